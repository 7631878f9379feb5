"""The lawn's briefing, on the real cartridge."""

import io
import json
from statistics import fmean

import pytest

from dave.games.lawn.briefing import BRIEFING
from dave.games.lawn.scenario import Scenario
from dave.pilot.briefing import Sight
from dave.pilot.deciders import Random, Rules
from dave.pilot.headless import Delay, play_in_game_time
from dave.pilot.latency import AT_ONCE, Window
from dave.pilot.loop import Loop, Policy
from dave.pilot.questions import Answer
from dave.play.cartridges import load_cartridge
from tests.support.pilot import lines_of, replayed, report, series

SPECIAL_LEVELS = ("1-5", "2-5", "3-10", "4-5", "4-10", "5-10")


def sight_of(game):
    return Sight(game.cartridge.decode(game.frame()), game.query)


def look(game, window=AT_ONCE):
    return BRIEFING(game.cartridge.description).look(sight_of(game), window)


def lawn_with(*packets, **scenario):
    game = Scenario.model_validate({"mowers": True, **scenario}).start(1)
    for kind in packets:
        game.input("add_packet", plant=kind)
    return game


def said(outlook):
    return outlook.questions()["placement"].options


def play(game, moves):
    for move in moves:
        game.input(move.command, **move.args)


async def test_the_rules_win_the_adventure_with_no_illegal_move():
    figures = await report(series("lawn", [1], levels=BRIEFING.levels), Rules())
    assert (figures["games"], figures["illegal_moves"]) == (50, 0)
    assert figures["wins"] >= 47


async def test_any_option_is_still_legal_when_a_slow_answer_lands():
    levels = (*SPECIAL_LEVELS, "2-7", "3-7", "4-9", "5-7")
    figures = await report(series("lawn", [2], levels=levels, delay=Delay(293, 1034), seconds=300), Random())
    assert figures["decisions"] > 500
    assert figures["illegal_moves"] == 0


@pytest.mark.parametrize("level", ["1-1", "1-2"])
async def test_the_rules_get_through_the_tutorial(level):
    with load_cartridge("lawn").start(level=level, seed=1, tutorial=True) as game:
        loop = Loop(game, BRIEFING(game.cartridge.description), Rules(), Policy(), None)
        await play_in_game_time(game, loop, None, 1, 600)
        assert game.tick(0) == "won"


async def test_requests_are_short_and_their_log_replays():
    from dave.models.lean_litellm import litellm  # set up to stay off the network

    log = io.BytesIO()
    await report(series("lawn", [3], levels=["3-9"]), Rules(), log)
    requests = [{part: line[part] for part in ("state", "questions")} for line in lines_of(log.getvalue(), "decision")]
    assert {tuple(request["questions"]) for request in requests} == {("priority", "lane", "severity", "placement")}
    assert max(len(request["questions"]["placement"]["criteria"]) for request in requests) == 9
    count = litellm.token_counter
    assert fmean(count(text=json.dumps(request, separators=(",", ":"))) for request in requests) <= 650
    assert [result.matches for result in replayed(log.getvalue().decode())] == [True]


@pytest.mark.parametrize(
    ("level", "needed"),
    [("2-3", {"sun_shroom", "fume_shroom"}), ("4-4", {"lily_pad", "cactus"}), ("5-9", {"flower_pot", "melon_pult"})],
)
def test_seeds_suit_the_level_and_keep_what_the_player_chose(level, needed):
    game = load_cartridge("lawn").start(level=level, seed=1)
    game.input("choose", plant="chomper")
    play(game, BRIEFING(game.cartridge.description).reflexes(sight_of(game)))
    seeds = game.query("seeds")
    assert set(seeds["chosen"]) >= needed | {"chomper"}
    assert (len(seeds["chosen"]), sight_of(game).frame["phase"]) == (seeds["slots"], "playing")


def test_options_say_what_they_lead_to_and_the_favourite_comes_true():
    game = lawn_with("sunflower", "squash", zombies=[{"kind": "bucket", "row": 3, "x": 300}])
    outlook = look(game)
    best, words = outlook.options[0], said(outlook)
    assert (best.id, words[best.id], best.verdict) == ("squash 4,4", "free, one blow; holds row 4", 0)
    assert words["wait"].startswith("keeps sun; row 4 loses its mower in ")
    play(game, best.moves)
    assert game.tick(500) == "won"


def test_a_move_that_would_land_too_late_is_not_promised():
    game = lawn_with("jalapeno", zombies=[{"kind": "football", "row": 0, "x": 25}])
    assert [look(game, window).options[0].verdict for window in (AT_ONCE, Window(10, 150))] == [0, 2]


def test_a_plant_on_water_brings_its_lily_pad():
    game = lawn_with("lily_pad", "squash", scene="pool", zombies=[{"kind": "cone", "row": 2, "x": 300}])
    play(game, look(game).options[0].moves)
    assert [plant["kind"] for plant in sight_of(game).frame["plants"]] == ["lily_pad", "squash"]


def test_an_option_is_off_once_its_cell_is_taken():
    game = lawn_with("peashooter")
    outlook = look(game)
    best = outlook.options[0]
    assert outlook.check(best, sight_of(game)) == "now"
    game.input("place_plant", plant="wall_nut", row=best.moves[0].args["row"], col=best.moves[0].args["col"])
    assert outlook.check(best, sight_of(game)) == "never"


def test_a_model_that_cries_critical_and_waits_is_overridden():
    outlook = look(lawn_with("squash", zombies=[{"kind": "bucket", "row": 3, "x": 300}]))
    answers = {"lane": Answer({"4": 1}), "placement": Answer({"wait": 1})}
    assert outlook.override(answers | {"severity": Answer({"3": 1})}) == "squash 4,4"
    assert outlook.override(answers | {"severity": Answer({"1": 1})}) is None


def test_what_is_under_fog_changes_no_request():
    seen = {"kind": "cone", "row": 0, "x": 250}
    lurking = {"kind": "football", "row": 4, "x": 700}
    one, other = (
        look(lawn_with("peashooter", "cherry_bomb", scene="fog", fog=5, zombies=zombies))
        for zombies in ([seen], [seen, lurking])
    )
    assert one.state()["threats"]
    assert (one.state(), one.questions()) == (other.state(), other.questions())
