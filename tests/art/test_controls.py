"""Mouse, touch and keys turn into the commands that the cartridge accepts."""

import pytest

from dave.games.lawn.levels import start_level
from dave.play.cartridges import load_cartridge
from tests.support.stage import mount_stage, show

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": False, "device_scale_factor": 2}
ON_SCREEN = """async ([area, spot]) => {
  const { computeLayout, middle, trayBox } = await import("/lawn/layout.js");
  const { createBoard } = await import("/lawn/board.js");
  const layout = computeLayout(canvas.width, canvas.height);
  const onLawn = () => ("row" in spot ? createBoard(description, "day").centre(spot) : spot);
  const { x, y } = area === "tray" ? middle(trayBox(spot, layout.trayColumns)) : onLawn();
  const view = layout[area];
  return [(view.x + x * view.scale) / devicePixelRatio, (view.y + y * view.scale) / devicePixelRatio];
}"""
PLANTING = ["plant", {"slot": 0, "row": 2, "col": 1}]


class Lawn:
    def __init__(self, page, level, ticks=0):
        self.page = page
        self.cartridge = load_cartridge("lawn")
        self.game = start_level(level, seed=1)
        mount_stage(page, self.cartridge.description)
        frame = self.game.frame(ticks)
        self.frame = self.cartridge.decode(frame)
        show(page, frame)

    def packet(self, place):
        return self.page.evaluate(ON_SCREEN, ["tray", place])

    def spot(self, **where):
        return self.page.evaluate(ON_SCREEN, ["lawn", where])

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def played(self):
        """The commands sent so far, each of which the cartridge has now accepted."""
        sent = self.page.evaluate("sent")
        for command, args in sent:
            self.game.input(command, **args)
        return sent


def test_two_clicks_plant(new_page):
    lawn = Lawn(new_page(), "1-1")
    lawn.page.mouse.click(*lawn.packet(1))
    lawn.page.mouse.click(*lawn.spot(row=2, col=1))
    assert lawn.played() == [PLANTING]


def test_a_drag_plants(new_page):
    lawn = Lawn(new_page(), "1-1")
    lawn.page.mouse.move(*lawn.packet(1))
    lawn.page.mouse.down()
    lawn.page.mouse.move(*lawn.spot(row=2, col=1))
    lawn.page.mouse.up()
    assert lawn.played() == [PLANTING]


def test_two_taps_plant_on_an_upright_phone(new_page):
    lawn = Lawn(new_page(**PHONE), "1-1")
    lawn.page.touchscreen.tap(*lawn.packet(1))
    lawn.page.touchscreen.tap(*lawn.spot(row=2, col=1))
    assert lawn.played() == [PLANTING]


def test_keys_collect_and_plant_but_not_while_paused(new_page):
    lawn = Lawn(new_page(), "1-1", ticks=800)
    lawn.page.evaluate("stage.setPaused(true)")
    lawn.press("c", "1", "Enter")
    lawn.page.evaluate("stage.setPaused(false)")
    lawn.press("c", "1", "ArrowRight", "Enter")
    assert lawn.played() == [["collect_all", {}], PLANTING]


def test_a_click_near_a_sun_collects_it(new_page):
    lawn = Lawn(new_page(), "1-4", ticks=1000)
    sun = lawn.frame["suns"][0]
    lawn.page.mouse.click(*lawn.spot(x=sun["x"] + 45, y=sun["y"]))
    assert lawn.played() == [["collect", {"id": sun["id"]}]]


def test_a_packet_that_costs_too_much_stays_in_the_tray(new_page):
    lawn = Lawn(new_page(), "1-4")
    lawn.press("1", "Enter")
    assert lawn.played() == []
    assert lawn.page.evaluate("heard") == ["refused"]


@pytest.mark.parametrize(("level", "command"), [("2-5", "whack"), ("4-5", "break_vase")])
def test_an_empty_hand_strikes(new_page, level, command):
    lawn = Lawn(new_page(), level)
    lawn.page.mouse.click(*lawn.spot(row=1, col=7))
    assert [name for name, _ in lawn.played()] == [command]
