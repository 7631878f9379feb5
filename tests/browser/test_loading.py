"""A game whose art or script is slow to come, or does not come."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import phrases
from tests.support.campaigns import veteran

LONG_WAIT = "01:00"


def hold(tab, path):
    """Leaves the first request for `path` unanswered, and lets later ones through. Its route is put in the list."""
    held = []
    tab.page.route(f"**/{path}", lambda route: route.continue_() if held else held.append(route))
    return held


def start_level(tab):
    tab.new_campaign(**veteran("1-4"))
    tab.open("map")
    tab.button("Level 1-4, next to play").click()
    tab.page.locator("canvas.stage").wait_for()


def start_dash(tab):
    tab.new_campaign()
    tab.open("arcade")
    tab.page.locator(".cabinet", has_text="Dash").click()
    tab.page.locator("canvas.stage").wait_for()


def resume_from_the_menu(tab):
    expect(tab.page.get_by_role("dialog", name="Paused")).to_be_visible()
    paused_at = tab.until(lambda frame: tab.state["paused"])["tick"]
    tab.button("Resume").click()
    tab.until(lambda frame: frame["tick"] > paused_at)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_a_game_left_while_its_art_loads_is_paused(tab):
    tab.page.route("**/art/sheets/props.svg", lambda route: None)
    start_level(tab)
    tab.page.go_back()
    tab.page.locator(".world").first.wait_for()

    tab.page.wait_for_timeout(1000)
    assert tab.state["paused"]


def test_a_game_waits_for_slow_art_and_then_goes_on(tab):
    held = hold(tab, "art/sheets/props.svg")
    start_level(tab)
    waited_at = tab.until(lambda frame: tab.state["paused"])["tick"]

    held[0].continue_()
    tab.until(lambda frame: frame["tick"] > waited_at + 50)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("art", "answer", "language"),
    [
        ("sheets/props.svg", {"status": 503}, "en"),
        ("scenes.svg", {"status": 404}, "es"),
        ("sheets/props.svg", {"body": "<html><body>Sign in to this network</body></html>"}, "zh"),
    ],
)
def test_a_level_whose_art_fails_is_paused_until_a_retry_works(open_tab, art, answer, language):
    tab, words = open_tab(locale=language), phrases(language)
    tab.new_campaign(**veteran("1-4"))
    tab.page.route(f"**/art/{art}", lambda route: route.fulfill(**answer))
    tab.open("map")
    tab.page.locator(".stop.next").click()
    notice = tab.page.get_by_role("dialog", name=words["game.not_loaded"])
    expect(notice).to_contain_text(words["game.not_loaded.why"])
    stopped_at = tab.until(lambda frame: tab.state["paused"])["tick"]
    assert tab.violations() == []

    with tab.page.expect_response(f"**/art/{art}*"):
        tab.button(words["common.retry"]).click()
    expect(notice).to_be_visible()
    assert tab.frame["tick"] == stopped_at

    tab.page.unroute(f"**/art/{art}")
    tab.button(words["common.retry"]).click()
    tab.page.locator(".pause-menu .go").click()
    tab.until(lambda frame: frame["tick"] > stopped_at)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_an_arcade_game_whose_art_fails_does_not_start_and_can_be_left(tab):
    tab.new_campaign()
    tab.page.route("**/arcade/sheets/dash.svg", lambda route: route.abort())
    tab.open("dash")
    expect(tab.page.get_by_role("dialog", name="The game did not load")).to_be_visible()
    assert not tab.state["playing"]

    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".cabinets")).to_be_visible()


@pytest.mark.parametrize("art", ["art/sheets/props.svg", "art/scenes.svg"])
def test_a_level_whose_art_hangs_says_so_and_then_offers_a_retry_that_works(tab, art):
    tab.page.clock.install()
    hold(tab, art)
    start_level(tab)
    expect(tab.page.get_by_text("Loading…")).to_be_visible()
    assert tab.violations() == []

    tab.page.clock.fast_forward(LONG_WAIT)
    expect(tab.page.get_by_role("dialog", name="The game did not load")).to_be_visible()
    tab.button("Retry").click()
    resume_from_the_menu(tab)


def test_art_that_comes_after_the_offer_to_retry_is_used_and_the_game_stays_paused(tab):
    tab.page.clock.install()
    held = hold(tab, "art/sheets/props.svg")
    start_level(tab)
    tab.page.clock.fast_forward(LONG_WAIT)
    expect(tab.page.get_by_role("dialog", name="The game did not load")).to_be_visible()

    held[0].continue_()
    resume_from_the_menu(tab)


@pytest.mark.parametrize(
    ("start", "pause"),
    [
        (start_level, lambda tab: tab.button("Pause").click()),
        (start_level, lambda tab: tab.page.keyboard.press("p")),
        (start_dash, lambda tab: tab.button("Pause").click()),
    ],
    ids=["button", "key", "arcade"],
)
def test_a_pause_made_while_the_art_loads_holds(tab, start, pause):
    held = hold(tab, "art/sheets/props.svg")
    start(tab)
    expect(tab.page.get_by_text("Loading…")).to_be_visible()
    pause(tab)

    held[0].continue_()
    resume_from_the_menu(tab)
    expect(tab.page.get_by_text("Loading…")).to_be_hidden()


@pytest.mark.parametrize("script", ["dash.js", "cabinet.js"])
def test_an_arcade_game_whose_script_fails_starts_after_a_retry(tab, script):
    tab.page.route(f"**/arcade/{script}", lambda route: route.abort(), times=1)
    start_dash(tab)
    expect(tab.page.get_by_role("dialog", name="The game did not load")).to_be_visible()
    assert not tab.state["playing"]

    tab.button("Retry").click()
    tab.until(lambda frame: frame["tick"] > 0)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_a_retry_in_an_outage_keeps_the_page(tab):
    tab.page.route("**/arcade/dash.js", lambda route: route.abort())
    start_dash(tab)
    notice = tab.page.get_by_role("dialog", name="The game did not load")
    expect(notice).to_be_visible()

    tab.server.kill()
    try:
        expect(tab.page.get_by_text("Connection lost")).to_be_visible()
        tab.button("Retry").click()
        expect(notice).to_be_visible()
    finally:
        tab.server.start()

    expect(tab.page.get_by_text("Connection lost")).to_be_hidden()
    tab.page.unroute("**/arcade/dash.js")
    tab.button("Retry").click()
    tab.until(lambda frame: frame["tick"] > 0)
