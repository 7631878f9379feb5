import pytest

from dave.games.crossing.briefing import Crossing
from dave.pilot.verdicts import Verdict
from dave.play.cartridges import load_cartridge
from engine_bridge import Refused
from tests.support.arcade import Arcade


class Frog(Arcade):
    def __init__(self, seed=1, observation="verdicts"):
        game = load_cartridge("crossing").start(seed=seed)
        super().__init__(game, Crossing(game.cartridge.description, observation))

    def play_until(self, holds):
        while not holds(frame := self.after(3)):
            assert frame["status"] == 0
            for move in outlook.options[0].moves if (outlook := self.look()) else ():
                self.game.input(move.command, **move.args)
        return frame

    def would(self, move, fate):
        """Whether the move would end that way at once."""
        outcome = self.game.query("forecast").get(move, [{}])[0]
        return (outcome.get("fate"), outcome.get("harm")) == (fate, 0)


def test_the_board_is_five_road_lanes_a_bank_five_river_lanes_and_five_pads():
    description = load_cartridge("crossing").description
    board = description["board"]
    assert board["rows"] == ["bank", *["road"] * 5, "bank", *["river"] * 5, "pads"]
    assert (board["columns"], len(board["pads"]), description["ticks_per_second"]) == (13, 5, 60)


def test_traffic_follows_the_seed():
    assert Frog(1).after(99) == Frog(1).after(99) != Frog(2).after(99)


@pytest.mark.parametrize(("row", "fate"), [(0, "squashed"), (6, "drowned"), (11, "missed")])
def test_a_bad_hop_costs_a_life_and_a_new_frog_starts(row, fate):
    frog = Frog()
    frog.play_until(lambda frame: frame["row"] == row and not frame["busy"] and frog.would("up", fate))
    frog.game.input("hop", direction="up")
    assert (frog.after()["fate"], frog.after()["deaths"]) == (fate, 1)
    with pytest.raises(Refused, match="blocked"):
        frog.game.input("hop", direction="up")
    assert (frog.after(48)["fate"], frog.after()["row"]) == ("alive", 0)


def test_a_log_carries_the_frog_along_and_off_the_edge():
    frog = Frog()
    frame = frog.play_until(lambda frame: frame["row"] == 8 and not frame["busy"])
    speed = next(mover["speed"] for mover in frame["movers"] if mover["row"] == 8)
    assert frog.after(5)["x"] == frame["x"] + 5 * speed
    while (frame := frog.after(1))["fate"] == "alive":
        pass
    assert frame["fate"] == "swept_away"


def test_a_diving_turtle_warns_and_then_drowns_its_rider():
    def on_a_sinking_turtle(frame):
        under = [m for m in frame["movers"] if m["row"] == frame["row"] and abs(m["x"] - frame["x"]) < m["length"] / 2]
        return any(mover["depth"] for mover in under) and frog.game.query("forecast")["wait"][0]["fate"] == "drowned"

    frog = Frog()
    frog.play_until(on_a_sinking_turtle)
    harm = frog.game.query("forecast")["wait"][0]["harm"]
    assert [frog.after(harm - 1)["fate"], frog.after(1)["fate"]] == ["alive", "drowned"]


def test_a_hop_asked_for_too_soon_waits_its_turn():
    frog = Frog()
    x = frog.after()["x"]
    for _ in range(2):
        frog.game.input("hop", direction="left")
    assert [frog.after(8)["x"], frog.after(1)["x"]] == [x - 600, x - 1200]


def test_five_pads_clear_the_row_and_win_when_the_minute_is_up():
    frog = Frog()
    assert frog.play_until(lambda frame: frame["pads"] == 5)["filled"] == 0b11111
    assert frog.after(30)["filled"] == 0
    assert (frog.game.tick(10_000), frog.after()["tick"]) == ("won", 3600)
    assert Frog().game.tick(10_000) == "lost"


def test_the_third_death_ends_the_game():
    frog = Frog()
    while (frame := frog.after(9))["status"] == 0:
        if frame["fate"] == "alive":
            frog.game.input("hop", direction="up")
    assert (frame["status"], frame["deaths"], frame["tick"] < 3600) == (2, 3, True)


def test_under_15_ticks_is_deadly_and_under_30_risky():
    assert [Verdict.of(ticks).word for ticks in (14, 15, 29, 30)] == ["deadly", "risky", "risky", "safe"]


def test_the_raw_observation_has_tick_counts_in_place_of_verdicts():
    worded, raw = (Frog(observation=observation).look() for observation in ("verdicts", "raw"))
    assert list(raw.questions()) == ["move", "in_danger", "near_pad"]
    assert worded.state()["moves"] == {move: Verdict.of(n).word for move, n in raw.state()["ticks_until_harm"].items()}
    assert not any(word in str((raw.state(), raw.questions())) for word in ("safe", "risky", "deadly", "quickest"))
