"""A walk through every screen, in each language and at each size, with axe-core looking on."""

import pytest
from playwright.sync_api import expect

from dave.play.cartridges import load_cartridge
from tests.support.browser import DESKTOP, phrases
from tests.support.campaigns import veteran

OVERFLOWING = """[...document.querySelectorAll("main > *, dialog, .sheet-body, .menu-body, .bubble-foot")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


@pytest.mark.parametrize(
    ("language", "viewport"),
    [("en", DESKTOP), ("es", {"width": 360, "height": 740}), ("zh", {"width": 780, "height": 360})],
)
def test_every_screen_is_accessible_and_fits(open_tab, provider, language, viewport):
    def visit(key, shown):
        if key:
            tab.button(words[key]).click()
        tab.page.locator(shown).first.wait_for()
        assert (tab.violations(), tab.page.evaluate(OVERFLOWING)) == ([], []), shown

    words = phrases(language)
    tab = open_tab(locale=language, viewport=viewport)
    tab.new_campaign(**veteran("3-1") | {"scenes_seen": []})
    tab.open()
    visit(None, ".signboard")
    visit("settings.title", ".rows")
    for page, shown in [("models.title", ".models"), ("account.title", ".form")]:
        tab.page.get_by_role("tab", name=words[page]).click()
        visit(None, shown)
    tab.page.keyboard.press("Escape")
    visit("arcade.title", ".cabinet")
    tab.page.go_back()
    visit("title.adventure", ".world")
    visit("almanac.title", ".entry")
    tab.page.keyboard.press("Escape")
    tab.page.locator(".stop.next").click()
    visit(None, ".bubble")
    visit("talk.skip", ".packets")
    tab.button(words["chooser.suggest"]).click()
    tab.button(words["chooser.begin"]).click()
    visit("pilot.title", ".pilot")
    provider.say("Sol, sun, 阳光!", offer={"kind": "sun_gift"})
    visit("talk.call", ".talk .offer strong")
    visit("notebook.title", ".feelings")
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("Escape")
    visit("game.pause", ".pause-menu")


def test_the_almanac_shows_the_cartridges_figures(tab):
    tab.new_campaign()
    tab.open()
    tab.button("Almanac").click()
    tab.button("Tall-nut").click()
    figures = load_cartridge("lawn").description["plants"]["tall_nut"]
    expect(tab.page.get_by_role("definition")).to_contain_text([f"{figures['cost']} sun", f"{figures['health']:,}"])


def test_a_change_of_language_reaches_dave_and_leads_away_from_an_english_only_model(tab, provider):
    tab.api("PATCH", "/v1/account/settings", {"model": "tiny"})
    tab.resume()
    tab.button("Pause").click()
    tab.button("Español").click()
    tab.button("Continuar").click()
    expect(tab.page.locator("html")).to_have_attribute("lang", "es")

    tab.call_dave()
    assert "Spanish" in provider.requests[-1].prompt
    expect(tab.page.get_by_text("Este modelo apenas habla español")).to_be_visible()
    tab.button("Elegir otro modelo").click()
    tab.page.get_by_role("radio", name="house").check()
    tab.button("Cerrar").click()
    expect(tab.page.get_by_text("Este modelo apenas habla español")).to_be_hidden()


def test_the_title_shows_how_the_models_download_is_going(tab):
    catalogue = tab.api("GET", "/v1/models")
    catalogue["items"][0]["embedded"] = True
    catalogue["embedded"] = {"state": "downloading", "done_bytes": 250_000_000, "total_bytes": 1_000_000_000}
    tab.page.route("**/v1/models", lambda route: route.fulfill(json=catalogue))
    tab.open()
    expect(tab.page.get_by_text("250 MB of 1,000 MB")).to_be_visible()
    expect(tab.page.get_by_role("progressbar")).to_have_attribute("value", "0.25")

    catalogue["embedded"] = {"state": "failed", "reason": "The disk is full.", "remedy": "Free 2 GB."}
    expect(tab.page.get_by_text("The disk is full. Free 2 GB.")).to_be_visible()
    expect(tab.button("Load it now")).to_be_visible()


def test_a_double_click_makes_one_request(tab):
    held = []
    tab.open()
    tab.button("Settings").click()
    tab.page.get_by_text("This one").wait_for()
    tab.page.route("**/v1/campaigns", lambda route: held.append(route))
    tab.button("New campaign").dblclick()
    tab.page.wait_for_timeout(500)
    assert len(held) == 1


def test_the_pause_menu_leaves_no_listener_behind(tab):
    def listeners():
        count = {"expression": "getEventListeners(window).keydown.length", "includeCommandLineAPI": True}
        return devtools.send("Runtime.evaluate", count)["result"]["value"]

    tab.resume()
    devtools = tab.page.context.new_cdp_session(tab.page)
    before = listeners()
    for state in ("visible", "detached"):
        tab.page.keyboard.press("p")
        tab.page.locator(".pause-menu").wait_for(state=state)
    assert listeners() == before
