from collections import Counter
from itertools import pairwise
from statistics import mode

import pytest

from dave.games.lawn.levels import levels, start_level
from dave.games.lawn.view import read_report
from dave.play.cartridges import load_cartridge
from tests.support.lawn import cells, frame, gather, refusal, until
from tests.support.lawn_saves import (
    ambush_tick,
    outlast,
    set_boss_health,
    set_sun,
    set_thaw,
    sweep,
    zombie_records,
)

NAMES = [f"{world}-{stage}" for world in range(1, 6) for stage in range(1, 11)]


def arrivals(game):
    """The row and kind of every zombie, seen or not."""
    kinds = game.cartridge.description["enums"]["zombie"]
    return ((row, kinds[kind]) for row, kind, *_ in zombie_records(game))


def play_waves(level, seed=1):
    return beat_waves(start_level(level, seed))


def beat_waves(game):
    """Each wave's tick and zombies, when each is beaten at once. The ambush is left on its way."""
    waves = []
    while len(waves) < frame(game)["waves"]:
        while (head := game.cartridge.decode(game.frame(50), head_only=True))["wave"] == len(waves):
            assert head["status"] == 0
        waves.append((head["tick"], list(arrivals(game))))
        sweep(game)
    return game, waves


def kinds_in(wave):
    return Counter(kind for _, kind in wave[1])


def test_the_level_table():
    assert [level.name for level in levels()] == NAMES
    plants = set(load_cartridge("lawn").description["plants"])
    assert {level.reward for level in levels()} & plants == plants - {"peashooter", "explode_o_nut"}
    assert [start_level(name, 1).query("seeds")["slots"] for name in ("1-2", "3-4", "3-5", "4-5", "5-5")] == [
        2,
        6,
        7,
        8,
        9,
    ]
    assert read_report(start_level("5-10", 1)).next_level == "1-1"


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("2-5", "4-5", "5-10")])
def test_a_level_sends_its_own_zombies_to_fit_rows_and_can_be_won(name):
    level = levels()[NAMES.index(name)]
    game, waves = play_waves(name)
    grounds = [row["ground"] for row in frame(game)["rows"]]
    sent = {kind for wave in waves for kind in kinds_in(wave)}
    assert set(level.zombies) - {"bobsled", "imp", "backup_dancer"} <= sent <= set(level.zombies)
    assert all(later[0] - earlier[0] >= 600 for earlier, later in pairwise(waves))
    for number, (_, zombies) in enumerate(waves, 1):
        assert 1 <= len(zombies) <= 50
        for row, kind in zombies:
            swims = kind in ("snorkel", "dolphin")
            floats = number >= 6 and kind in ("basic", "cone", "bucket", "flag", "balloon")
            assert (swims or floats) if grounds[row] == "water" else (not swims and grounds[row] != "dirt")
            assert (row, kind) != (0, "gargantuar")
    outlast(game, 501)
    assert read_report(game).events[-1].kind == "won"


def test_each_wave_spends_its_points():
    points = {kind: spec["points"] for kind, spec in load_cartridge("lawn").description["zombies"].items()}
    _, waves = play_waves("1-9")
    spent = [sum(points[kind] for _, kind in zombies) for _, zombies in waves]
    assert spent == [1, 1, 1, 2, 2, 2, 3, 3, 3, 10, 4, 4, 5, 5, 5, 6, 6, 6, 7, 17]
    assert [number for number, wave in enumerate(waves, 1) if "flag" in kinds_in(wave)] == [10, 20]


@pytest.mark.parametrize(
    ("level", "kind", "wave"), [("1-8", "bucket", 6), ("4-3", "balloon", 7), ("5-8", "gargantuar", 11)]
)
def test_a_new_zombie_makes_its_debut(level, kind, wave):
    assert [kind in kinds_in(each) for each in play_waves(level)[1]].index(True) + 1 == wave


def test_the_wave_clock():
    game = start_level("1-4", 1)
    assert [frame(game, ticks)["wave"] for ticks in (1799, 1, 2499, 600)] == [0, 1, 1, 2]
    until(game, lambda: sweep(game) or frame(game)["banner"] == "huge_wave")
    assert [frame(game, ticks)["wave"] for ticks in (0, 729, 21)] == [9, 9, 10]
    assert [event.kind for event in read_report(game).events] == ["huge_wave", "final_wave"]


def test_rows_seldom_repeat():
    rows = [wave[1][0][0] for seed in range(60) for wave in play_waves("1-6", seed)[1][1:3]]
    assert sum(first == second for first, second in zip(rows[::2], rows[1::2], strict=True)) < 8


@pytest.mark.parametrize(
    ("level", "count", "state"), [("2-7", 11, "rising"), ("3-1", 2, "rising"), ("5-3", 3, "lowered")]
)
def test_the_ambush_after_the_last_wave(level, count, state):
    game, _ = play_waves(level)
    until(game, lambda: frame(game)["zombies"], step=4)
    assert [each["state"] for each in frame(game)["zombies"]] == [state] * count


@pytest.mark.parametrize(("level", "count"), [("2-8", 11), ("4-1", 0)])
def test_an_ice_shroom_cancels_the_ambush_unless_it_is_from_graves(level, count):
    game = load_cartridge("lawn").start(level=level, seed=1)
    game.input("choose", plant="ice_shroom")
    game.input("begin")
    beat_waves(game)
    set_sun(game, 75)
    game.input("plant", slot=0, row=0, col=0)
    game.tick(204)
    assert len(list(arrivals(game))) == count
    sweep(game)
    assert game.tick(4) == "won"


@pytest.mark.parametrize(("level", "count"), [("3-1", 2), ("5-3", 3)])
def test_a_pool_or_roof_ambush_is_cancelled_until_the_thaw_and_the_level_is_won(level, count):
    for thaw_after_ambush, expected in ((0, (count, "running")), (1, (0, "won"))):
        game, _ = play_waves(level)
        set_thaw(game, ambush_tick(game) + thaw_after_ambush)
        status = game.tick(204)
        assert (len(list(arrivals(game))), status) == expected


def test_choosing_seeds():
    game = load_cartridge("lawn").start(level="1-8")
    assert (frame(game, 500)["tick"], refusal(game, "begin")) == (0, "bank_empty")
    assert refusal(game, "choose", plant="repeater") == "not_owned"
    *six, seventh = game.query("seeds")["owned"]
    for kind in six:
        game.input("choose", plant=kind)
    assert [refusal(game, "choose", plant=kind) for kind in (six[0], seventh)] == ["already_chosen", "bank_full"]
    assert refusal(game, "plant", slot=0, row=0, col=0) == "still_choosing"
    game.input("unchoose", plant=six[0])
    game.input("begin")
    assert [(each["slot"], each["kind"]) for each in frame(game)["packets"]] == list(enumerate(six[1:]))
    assert refusal(game, "choose", plant=seventh) == "not_choosing"


def test_a_replayed_level_has_the_plants_and_shovel_won_since():
    assert refusal(start_level("1-1", 1), "shovel", row=2, col=0) == "shovel_locked"
    game = start_level("1-1", 1, furthest="2-2")
    assert "sun_shroom" in game.query("seeds")["owned"] and "newspaper" in game.query("seeds")["met"]
    assert refusal(game, "shovel", row=2, col=0) == "nothing_there"


def test_packets_cost_sun_and_recharge():
    game = start_level("1-4", 1)
    assert [refusal(game, "plant", slot=slot, row=0, col=0) for slot in (0, 3, 9, 1)] == [
        "not_enough_sun", "recharging", "no_such_packet", None,
    ]  # fmt: skip
    assert frame(game)["sun"] == 0
    set_sun(game, 9990)
    assert [frame(game, ticks)["packets"][1]["ready"] for ticks in (749, 1)] == [0, 1]
    assert [frame(game, ticks)["packets"][3]["ready"] for ticks in (1249, 1)] == [0, 1]
    game.input("collect_all")
    assert frame(game)["sun"] == 9990


def test_sun_is_collected_once_or_fades():
    game = start_level("1-2", 1)
    [first] = frame(game, 700)["suns"]
    assert [refusal(game, "collect", id=first["id"]) for _ in range(2)] == [None, "nothing_there"]
    second = frame(game, 750)["suns"][0]
    assert second["id"] not in [sun["id"] for sun in frame(game, 1500)["suns"]]
    assert frame(game)["sun"] == 75


def test_the_tutorial_holds_the_first_wave_and_its_advice_wins():
    game = start_level("1-1", 1, tutorial=True)
    assert (frame(game, 9000)["wave"], frame(game)["hint"]) == (0, "plant_peashooter")
    game.input("plant", slot=0, row=2, col=0)
    assert frame(game, 750)["hint"] == "collect_sun"
    gather(game, 100)
    assert frame(game)["hint"] == "plant_another"
    game.input("plant", slot=0, row=2, col=1)
    assert (frame(game, 104)["wave"], game.tick(20_000)) == (1, "won")
    assert read_report(game).reward == "sunflower"


def test_a_bowled_nut_beats_a_zombie_and_glances_off():
    game = start_level("1-5", 1)
    [nut], target = (
        frame(game, 300)["packets"],
        next(each for each in frame(game)["zombies"] if each["kind"] == "basic"),
    )
    assert refusal(game, "plant", slot=nut["slot"], row=0, col=3) == "past_the_line"
    game.input("plant", slot=nut["slot"], row=target["row"], col=2)
    until(game, lambda: game.snapshot()["snapshot"]["events"], step=4)
    y = frame(game)["shots"][0]["y"]
    assert abs(frame(game, 10)["shots"][0]["y"] - y) == 20


def test_the_belt_fills_to_ten_and_no_sun_falls():
    game = start_level("1-10", 1)
    assert [len(frame(game, ticks)["packets"]) for ticks in (199, 1, 400)] == [0, 1, 2]
    outlast(game, 8000)
    assert (len(frame(game)["packets"]), frame(game)["suns"]) == (10, [])


def test_the_mallet_wins_its_level():
    game, blows, kinds = start_level("2-5", 1), Counter(), {}
    assert len(frame(game)["obstacles"]) == 9
    while not (seen := frame(game, 20))["status"]:
        for target in [each for each in seen["zombies"] if each["health"]][:1]:
            game.input("whack", x=target["x"], y=target["y"] - 50)
            blows[target["id"]] += 1
            kinds[target["id"]] = target["kind"]
    assert seen["status"] == 1
    usual = {kind: mode(blows[each] for each in blows if kinds[each] == kind) for kind in kinds.values()}
    assert usual == {"basic": 1, "cone": 2, "bucket": 3}
    assert refusal(start_level("2-4", 1), "whack", x=1, y=1) == "wrong_level"


def test_little_zombies_have_a_quarter_of_the_health():
    game = start_level("3-5", 1)
    game.tick(400)
    little, figures = game.query("forecast", ticks=1), game.cartridge.description["zombies"]
    full = sum(figures[kind]["body"] // 4 + figures[kind]["helmet"] // 4 for _, kind in arrivals(game))
    assert sum(row["health_left"] for row in little["rows"]) == full > 0


def test_three_rounds_of_vases():
    game = start_level("4-5", 1)
    for vases, marked, plants in ((15, 0, 10), (20, 2, 13), (25, 3, 15)):
        until(game, lambda: frame(game)["obstacles"])
        standing = frame(game)["obstacles"]
        for vase in standing:
            game.input("break_vase", row=vase["row"], col=vase["col"])
        loose = {(each["row"], each["col"]) for each in frame(game)["packets"] if each["source"] == "loose"}
        leafy = {(each["row"], each["col"]) for each in standing if each["kind"] == "leaf_vase"}
        assert (len(standing), len(leafy), len(loose), len(list(arrivals(game)))) == (
            vases,
            marked,
            plants,
            vases - plants,
        )
        assert leafy <= loose
        sweep(game)
    assert game.tick() == "won"


def test_the_storm_is_dark_between_flashes():
    game = start_level("4-10", 1)
    lit = [frame(game, 10)["light"] > 0 for _ in range(300)]
    assert 0.15 < sum(lit) / len(lit) < 0.6


def test_the_blitz_lowers_its_walkers_and_raids_with_bungees():
    game = start_level("5-5", 1)
    assert {each["state"] for each in frame(game, 210)["zombies"]} == {"lowered"}
    assert kinds_in(play_waves("5-5")[1][9]) == {"bungee": 5}


def boss_does(game, state):
    until(game, lambda: frame(game)["boss"][0]["state"] == state or sweep(game), step=50)
    return frame(game)["boss"][0]


def test_the_boss_is_hurt_only_with_his_head_down_and_his_ball_can_be_put_out():
    game = start_level("5-10", 1)
    slots = {each["kind"]: each["slot"] for each in frame(game)["packets"]}
    assert all(col < 8 for _, col in cells(frame(game, 1000)["packets"][0]["cells"]))
    game.input("plant", slot=slots["cabbage_pult"], row=0, col=0)
    boss = boss_does(game, "aiming")
    assert boss["health"] == 100
    boss_does(game, "spitting")
    assert boss["ball"] in [shot["kind"] for shot in frame(game)["shots"]]
    game.input("plant", slot=slots["ice_shroom" if boss["ball"] == "fire_ball" else "jalapeno"], row=boss["row"], col=1)
    assert boss["ball"] not in [shot["kind"] for shot in frame(game, 101)["shots"]]


def test_beating_the_boss_wins():
    game = start_level("5-10", 1)
    game.input("plant", slot=frame(game)["packets"][0]["slot"], row=0, col=0)
    set_boss_health(game, 40)
    boss_does(game, "lowering")
    assert game.tick(1000) == "won"


def test_the_boss_opens_each_stage_with_an_attack():
    game = start_level("5-10", 1)
    set_boss_health(game, 32_000)
    boss_does(game, "calling_bungees")
    assert [each["kind"] for each in frame(game, 210)["zombies"]] == ["bungee"] * 3
    set_boss_health(game, 20_000)
    camper = boss_does(game, "throwing_camper")
    assert 15 - len(frame(game, 400)["plants"]) == 2 * (3 - camper["col"])
    until(game, lambda: sweep(game) or frame(game)["packets"][-1]["kind"] == "flower_pot", step=100)
    game.input("plant", slot=frame(game)["packets"][-1]["slot"], row=0, col=6)
    boss_does(game, "stomping")
    assert all(each["col"] < 5 for each in frame(game, 200)["plants"])
