"""The two stages alone in Chromium: what keys and fingers send, and that a whole game draws."""

import pytest

from dave.pilot.briefing import Sight
from dave.pilot.briefings import find_briefing
from dave.pilot.latency import AT_ONCE
from dave.play.cartridges import load_cartridge
from tests.support.stage import mount_stage, show

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}


def mount(page, name):
    game = load_cartridge(name).start(seed=3)
    mount_stage(page, game.cartridge.description, f"/arcade/{name}.js")
    show(page, game.frame())
    return game


def sent(page):
    return page.evaluate("sent.splice(0)")


def test_crossing_takes_keys_swipes_and_taps_and_sends_no_blocked_hop(new_page):
    page = new_page(**PHONE)
    mount(page, "crossing")
    for key in ("ArrowUp", "a", "ArrowDown"):
        page.keyboard.press(key)
    page.mouse.move(100, 300)
    page.mouse.down()
    page.mouse.move(160, 305)
    page.mouse.up()
    page.touchscreen.tap(300, 680)
    page.touchscreen.tap(120, 545)
    assert [args["direction"] for _, args in sent(page)] == ["up", "left", "right", "up", "left"]

    page.evaluate("stage.setPaused(true)")
    page.keyboard.press("ArrowUp")
    assert sent(page) == []


def test_dash_sends_only_changes_and_lets_go_after_a_pause(new_page):
    page = new_page()
    mount(page, "dash")
    for key in ("ArrowRight", "ArrowRight", "Shift", "Space", "Space"):
        page.keyboard.down(key)
    page.evaluate("stage.setPaused(true)")
    page.keyboard.up("ArrowRight")
    page.evaluate("stage.setPaused(false)")
    assert sent(page) == [
        ["steer", {"heading": 1, "run": 0}],
        ["steer", {"heading": 1, "run": 1}],
        ["jump", {}],
        ["steer", {"heading": 0, "run": 0}],
    ]


def test_dash_lets_go_of_keys_that_were_down_when_the_game_was_saved(new_page):
    page = new_page()
    game = load_cartridge("dash").start(seed=3)
    game.input("steer", heading=1, run=1)
    mount_stage(page, game.cartridge.description, "/arcade/dash.js")
    show(page, game.frame(10))
    page.evaluate("stage.setPaused(true), stage.setPaused(false)")
    assert sent(page) == [["steer", {"heading": 0, "run": 0}]]


def test_dash_keeps_a_key_down_when_told_again_that_it_is_not_paused(new_page):
    page = new_page()
    mount(page, "dash")
    page.keyboard.down("ArrowRight")
    page.evaluate("stage.setPaused(false)")
    assert sent(page) == [["steer", {"heading": 1, "run": 0}]]


def test_dash_has_buttons_on_a_touch_screen(new_page):
    page = new_page(**PHONE)
    mount(page, "dash")
    for x in (137, 253, 48, 342):
        page.touchscreen.tap(x, 652)
    stop = ["steer", {"heading": 0, "run": 0}]
    run_right, walk_left = ["steer", {"heading": 1, "run": 1}], ["steer", {"heading": -1, "run": 0}]
    assert sent(page) == [run_right, stop, walk_left, stop, ["jump", {}]]


@pytest.mark.parametrize(("name", "sounds"), [("crossing", {"pop", "sun", "lose"}), ("dash", {"boing", "sun", "win"})])
def test_a_whole_game_draws_and_sounds(new_page, name, sounds):
    """The rules play until a pad is filled, and then the worst move is taken."""
    page = new_page(viewport={"width": 260, "height": 200})
    game = mount(page, name)
    briefing, frames = find_briefing(name)(game.cartridge.description), []
    while True:
        frames.append(game.frame(6))
        if (frame := game.cartridge.decode(frames[-1]))["status"]:
            break
        if outlook := briefing.look(Sight(frame, game.query), AT_ONCE):
            for move in outlook.options[-1 if frame.get("pads") else 0].moves:
                game.input(move.command, **move.args)
    page.evaluate("stage.highlight({args: {direction: 'up', action: 'run_right'}})")
    show(page, *frames)
    assert set(page.evaluate("heard")) >= sounds
