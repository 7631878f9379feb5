"""The game goes on through a second tab, a killed server and a damaged save."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import Tab
from tests.support.campaigns import veteran

BREAKABLE_SOCKET = """
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(window.isCutOff ? url.replace("/play/", "/nowhere/") : url);
        window.socket = this;
      }
    };
"""


@contextmanager
def outage(tab):
    """Needs BREAKABLE_SOCKET in the page."""
    tab.page.evaluate("window.isCutOff = true, socket.close()")
    expect(tab.page.get_by_text("Connection lost")).to_be_visible()
    yield
    tab.page.evaluate("window.isCutOff = false")
    expect(tab.page.get_by_text("Connection lost")).to_be_hidden()


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(tab):
    tab.resume()
    played = tab.until(lambda frame: frame["tick"] > 50)["tick"]

    second = Tab(tab.page.context.new_page(), tab.server)
    second.open("lawn")
    expect(tab.page.get_by_role("dialog", name="Playing in another tab")).to_be_visible()
    assert second.until(bool)["tick"] >= played

    tab.button("Play here").click()
    expect(second.page.get_by_role("dialog", name="Playing in another tab")).to_be_visible()
    tab.button("Resume").click()
    tab.until(lambda frame: frame["tick"] > second.frame["tick"])


def test_play_resumes_by_itself_after_the_server_is_killed(tab):
    tab.resume()
    tab.page.keyboard.press("f")
    tab.until(lambda frame: tab.state["speed"] == 2)

    tab.server.kill()
    try:
        expect(tab.page.get_by_text("Connection lost")).to_be_visible()
        last_seen = tab.frame["tick"]
    finally:
        tab.server.start()

    expect(tab.page.get_by_text("Connection lost")).to_be_hidden()
    tab.until(lambda frame: frame["tick"] > last_seen)
    assert (tab.state["paused"], tab.state["speed"]) == (False, 2)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_a_game_left_in_an_outage_does_not_resume_behind_the_map(tab):
    tab.page.add_init_script(BREAKABLE_SOCKET)
    tab.resume()
    with outage(tab):
        tab.page.evaluate("location.hash = 'map'")
        tab.page.locator(".world").first.wait_for()

    tab.page.wait_for_timeout(1000)
    assert tab.state["paused"]


def test_a_first_answer_sent_in_an_outage_stays_in_the_box(tab):
    tab.page.add_init_script(BREAKABLE_SOCKET)
    tab.new_campaign()
    tab.open("map")
    tab.button("Level 1-1, next to play").click()
    tab.button("Skip").click()
    with outage(tab):
        tab.say("I once owned a cactus")
        assert tab.page.get_by_role("textbox").input_value() == "I once owned a cactus"


def test_a_damaged_save_is_explained_and_the_campaign_is_kept(tab):
    tab.new_campaign(**veteran("1-4"), level="1-4", save=b"not a save")
    tab.open("lawn")

    expect(tab.page.get_by_text("Your campaign is safe")).to_be_visible()
    tab.button("Level 1-4, next to play").click()
    tab.until(lambda frame: frame["tick"] > 0)
