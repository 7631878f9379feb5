"""Playing the Adventure with a mouse, a finger and a keyboard."""

import pytest
from playwright.sync_api import expect

from dave.games.lawn.levels import start_level
from dave.play.cartridges import load_cartridge
from tests.support.browser import on_the_brink
from tests.support.campaigns import veteran

LOCATE = """async ([view, x, y]) => {
    const { computeLayout } = await import("/static/lawn/layout.js");
    const box = document.querySelector(".stage").getBoundingClientRect();
    const place = computeLayout(box.width, box.height)[view];
    return [box.left + place.x + x * place.scale, box.top + place.y + y * place.scale];
}"""
TRAY_PLACE = """async (index) => {
    const { middle, trayBox } = await import("/static/lawn/layout.js");
    return middle(trayBox(index, Infinity));
}"""


def press(tab, x, y, view="lawn", touch=False):
    (tab.page.touchscreen.tap if touch else tab.page.mouse.click)(*tab.page.evaluate(LOCATE, [view, x, y]))


def cell_centre(tab, row, col):
    description = load_cartridge("lawn").description
    board, scene = description["board"], description["scenes"][tab.frame["scene"]]
    x = board["left"] + board["column_width"] * (col + 0.5)
    slope = max(0, 440 - x) / 4 if scene["roof"] else 0
    return x, scene["top"] + scene["row_height"] * (row + 0.5) + slope


def plant_first_packet(tab, touch=False):
    """Puts it in the first cell that takes it, and returns when it has been used."""
    packet = tab.until(lambda frame: frame["packets"] and frame["packets"][0]["ready"])["packets"][0]
    row, col = divmod((packet["cells"] & -packet["cells"]).bit_length() - 1, 9)
    place = tab.page.evaluate(TRAY_PLACE, 0 if packet["source"] == "belt" else 1)
    tab.page.evaluate("new Promise(requestAnimationFrame)")  # only a packet that has been drawn can be picked
    press(tab, **place, view="tray", touch=touch)
    press(tab, *cell_centre(tab, row, col), touch=touch)
    tab.until(
        lambda frame: frame["status"] or packet["slot"] not in [p["slot"] for p in frame["packets"] if p["ready"]]
    )


def advanced(level, ticks):
    game = start_level(level, 1)
    game.tick(ticks)
    return game


def test_a_new_player_wins_the_first_level_deals_with_dave_and_finds_it_all_after_a_reload(tab, provider):
    tab.new_campaign()
    tab.open()
    tab.button("Adventure").click()
    tab.button("Level 1-1, next to play").click()
    while not tab.page.get_by_role("textbox").count():
        tab.page.locator(".talk .go").first.click()
    tab.page.locator(".bubble-foot").get_by_role("button").first.click()
    tab.button("To the lawn!").click()
    tab.button("Double speed").click()
    tab.until(lambda frame: frame["hint"] == "plant_peashooter")

    while not (frame := tab.frame)["status"]:
        if frame["suns"]:
            press(tab, frame["suns"][0]["x"], frame["suns"][0]["y"])
        elif frame["packets"][0]["ready"]:
            plant_first_packet(tab)
        tab.page.wait_for_timeout(200)
    expect(tab.page.get_by_role("dialog", name="Level 1-1 won!")).to_contain_text("A new plantSunflowerMakes sun")
    assert tab.violations() == []

    tab.button("On to 1-2").click()
    tab.until(lambda frame: frame["level"] == "1-2")
    tab.call_dave()
    held = tab.frame
    provider.say("Have some sun, I found it in my sock.", offer={"kind": "sun_gift"})
    tab.say("I am short of sun")
    tab.button("Accept").click()
    expect(tab.page.get_by_text(f"Sun: {held['sun'] + 50}")).to_be_visible()
    assert tab.frame["tick"] == held["tick"]

    tab.page.reload()
    tab.button("Resume").wait_for()
    assert [tab.until(bool)[key] for key in ("level", "tick", "sun")] == ["1-2", held["tick"], held["sun"] + 50]
    tab.button("Resume").click()
    tab.button("Call Dave").click()
    expect(tab.page.get_by_role("log")).to_contain_text("I am short of sunHave some sun, I found it in my sock.")


def test_a_lost_level_can_be_tried_again(tab):
    tab.resume(game=on_the_brink("1-4", lambda frame: frame["status"]))

    expect(tab.page.get_by_role("dialog", name="The zombies got in")).to_be_visible()
    tab.button("Try again").click()
    assert tab.until(lambda frame: not frame["status"])["zombies"] == []


def test_the_keyboard_alone_goes_from_the_title_to_a_plant_and_a_talk(tab, provider):
    def press_on(name, key="Enter"):
        target = tab.button(name).first
        target.wait_for()
        for _ in range(60):
            if target.evaluate("(button) => button === document.activeElement"):
                return keys.press(key)
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    keys = tab.page.keyboard
    tab.new_campaign(**veteran("1-8"))
    tab.open()
    press_on("Adventure")
    press_on("Level 1-8, next to play")
    press_on("Sunflower 50", "Space")
    expect(tab.page.get_by_text("Your seed bank: 1 of 6")).to_be_visible()
    press_on("Let's go")
    expect(tab.page.get_by_role("application")).to_be_focused()

    for key in ("1", "ArrowRight", "ArrowUp", "Enter"):
        keys.press(key)
    [plant] = tab.until(lambda frame: frame["plants"])["plants"]
    assert (plant["kind"], plant["row"], plant["col"]) == ("sunflower", 1, 1)

    keys.press("t")
    expect(tab.page.locator(".transcript > .by-dave:not(.pending)")).to_have_count(2)
    provider.say("Typed like a pro.")
    keys.type("pfm are only letters here")
    keys.press("Enter")
    expect(tab.page.get_by_role("log")).to_contain_text("pfm are only letters hereTyped like a pro.")
    keys.press("Escape")
    expect(tab.page.get_by_role("application")).to_be_focused()
    keys.press("p")
    expect(tab.button("Resume")).to_be_focused()
    keys.press("p")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_a_finger_plants_on_a_phone(open_tab):
    tab = open_tab(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    tab.resume("1-1", tutorial=False)
    plant_first_packet(tab, touch=True)
    assert [plant["kind"] for plant in tab.frame["plants"]] == ["peashooter"]
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("level", ["1-5", "1-10", "2-1", "3-1", "3-5", "4-1", "4-10", "5-1", "5-5", "5-10"])
def test_each_world_and_special_level_takes_a_packet(tab, level):
    tab.resume(level, advanced(level, 700))
    plant_first_packet(tab)
    assert tab.frame["level"] == level


def test_the_mallet_beats_a_zombie(tab):
    tab.resume("2-5", advanced("2-5", 700))
    zombie = tab.until(lambda frame: any(z["state"] == "walking" for z in frame["zombies"]))["zombies"][0]
    while struck := [z for z in tab.frame["zombies"] if z["id"] == zombie["id"] and z["state"] != "dying"]:
        press(tab, struck[0]["x"], struck[0]["y"] - 40)
        tab.page.wait_for_timeout(100)
    assert all(row["mower"] == "parked" for row in tab.frame["rows"])


def test_a_click_breaks_a_vase(tab):
    tab.resume("4-5")
    vases = tab.until(lambda frame: frame["obstacles"])["obstacles"]
    press(tab, *cell_centre(tab, vases[0]["row"], vases[0]["col"]))
    assert tab.until(lambda frame: len(frame["obstacles"]) < len(vases))["obstacles"] == vases[1:]


def test_a_new_zombie_is_introduced(tab):
    tab.resume("1-3", on_the_brink("1-3", lambda frame: any(z["kind"] == "cone" for z in frame["zombies"])))
    expect(tab.page.locator(".newcomer")).to_contain_text("His traffic cone makes him")
