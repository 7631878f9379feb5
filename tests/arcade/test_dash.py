import pytest

from dave.games.dash.briefing import Dash
from dave.play.cartridges import load_cartridge
from tests.support.arcade import Arcade

PIXEL = 20
ACTIONS = ["nothing", "left", "right", "run_right", "jump", "jump_right", "running_jump_right"]


class Gnome(Arcade):
    def __init__(self, seed=1):
        game = load_cartridge("dash").start(seed=seed)
        super().__init__(game, Dash(game.cartridge.description))

    def play_until(self, holds):
        while not holds(frame := self.after(3)):
            assert frame["status"] == 0
            if outlook := self.look():
                self.game.input("act", action=outlook.options[0].id)
        return frame

    def approach(self, kind):
        def is_near(frame):
            hazard = (outlook := self.look()) and outlook.state()["next_hazard"]
            return frame["grounded"] and hazard and hazard["kind"] == kind and hazard["tiles"] < 4

        return self.play_until(is_near)

    def until(self, holds):
        while not holds(frame := self.after(1)):
            assert frame["status"] == 0
        return frame


@pytest.mark.parametrize(("run", "speed", "take_off"), [(0, 4.0, 13.5), (1, 6.6, 15.5)])
def test_speeds_and_gravity(run, speed, take_off):
    gnome = Gnome()
    gnome.game.input("steer", heading=1, run=run)
    assert gnome.after(8)["speed_x"] / PIXEL == speed
    gnome.game.input("jump")
    assert [gnome.after(1)["speed_y"] / PIXEL for _ in range(2)] == [-take_off, -take_off + 0.75]


def test_no_fall_is_faster_than_12():
    gnome = Gnome()
    gnome.game.input("jump")
    assert max(gnome.after(1)["speed_y"] for _ in range(40)) == 12 * PIXEL


@pytest.mark.parametrize(("ticks_off_the_ledge", "jumps"), [(5, True), (6, False)])
def test_a_jump_counts_for_six_ticks_after_a_ledge(ticks_off_the_ledge, jumps):
    gnome = Gnome()
    gnome.approach("pit")
    gnome.game.input("steer", heading=1)
    gnome.until(lambda frame: not frame["grounded"])
    gnome.after(ticks_off_the_ledge)
    gnome.game.input("jump")
    assert (gnome.after(1)["speed_y"] < 0) == jumps


@pytest.mark.parametrize(
    ("hazard", "action", "fate"), [("pit", "right", "fell"), ("thorns overhead", "jump_right", "pricked")]
)
def test_pits_and_thorns_end_the_game(hazard, action, fate):
    gnome = Gnome(3)
    gnome.approach(hazard)
    while (frame := gnome.after(1))["status"] == 0:
        gnome.game.input("act", action=action)
    assert frame["fate"] == fate


def test_a_snail_bites_when_the_forecast_says():
    def standing_still():
        return gnome.game.query("forecast")["actions"]["nothing"][0]

    gnome = Gnome(3)
    gnome.play_until(lambda frame: frame["grounded"] and frame["x"] > 90 * 32 * PIXEL)
    gnome.game.input("act", action="nothing")
    gnome.until(lambda _: standing_still()["fate"] == "bitten")
    outcome, now = standing_still(), gnome.after()["tick"]
    gnome.game.input("act", action="nothing")
    frame = gnome.after(500)
    assert (frame["fate"], frame["tick"]) == ("bitten", now + outcome["ticks"] + outcome["harm"])


def test_landing_on_a_snail_stomps_it_and_suns_are_taken():
    frame = Gnome(3).play_until(lambda frame: any(snail["stomped"] for snail in frame["snails"]))
    assert (frame["fate"], frame["speed_y"] < 0, frame["suns_taken"] > 0) == ("alive", True, True)


def test_an_action_is_queued_until_he_lands_and_then_played_out():
    gnome = Gnome()
    x = gnome.after()["x"]
    gnome.game.input("act", action="jump")
    gnome.after(10)
    gnome.game.input("act", action="right")
    assert gnome.until(lambda frame: frame["grounded"])["x"] == x
    assert gnome.after(60)["x"] == x + 18 * 4 * PIXEL
    assert gnome.game.tick(10_000) == "lost"


def test_the_state_has_velocity_the_next_hazard_and_jump_range():
    gnome = Gnome()
    gnome.game.input("steer", heading=1)
    gnome.after(10)
    state = gnome.look().state()
    assert list(gnome.look().questions()["move"].options) == ACTIONS
    assert state["velocity"] == {"right": 4, "up": 0}
    assert state["next_hazard"] == {"kind": "barrier", "tiles": 5.9, "ticks_to_impact": 47}
    assert state["jump_range_tiles"] == {"jump": 4.5, "running_jump": 8.5}


def test_neither_frame_nor_forecast_shows_what_is_off_the_screen():
    gnome = Gnome()
    assert [column["column"] for column in gnome.after()["columns"]] == list(range(23))
    gnome.play_until(lambda frame: frame["x"] > 60 * 32 * PIXEL)
    edge = gnome.after()["columns"][-1]["column"] * 32 * PIXEL
    gnome.game.input("steer", heading=1, run=1)
    far = gnome.game.query("forecast", earliest=0, latest=120, step=3)["actions"]["running_jump_right"]
    assert all(outcome["fate"] != "alive" for outcome in far if outcome["x"] > edge + 2 * 32 * PIXEL)


def test_courses_are_about_140_tiles_long():
    assert all(130 <= Gnome(seed).after()["goal"] / PIXEL / 32 <= 150 for seed in range(200))


@pytest.mark.parametrize("action", ACTIONS)
def test_no_constant_action_clears_a_course(action):
    for seed in range(1, 11):
        with load_cartridge("dash").start(seed=seed) as game:
            while (status := game.tick(15)) == "running":
                game.input("act", action=action)
            assert status == "lost"
