"""Chromium, and a player's tab in it."""

import json
import shutil
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "dave" / "web"
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 60_000
DESKTOP = {"width": 1024, "height": 640}
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# With no GPU, sixty pictures a second would take a whole core.
SLOW_DISPLAY = """
    window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200);
    window.cancelAnimationFrame = clearTimeout;
"""


def launch_chromium(playwright):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, None)
    assert path, "the browser tests need chromium on PATH"
    return playwright.chromium.launch(executable_path=path, args=[*QUIET_FLAGS, "--disable-gpu"])


def phrases(language):
    books = (WEB / "text" / language).glob("*.json")
    return {key: text for book in books for key, text in json.loads(book.read_text(encoding="utf-8")).items()}


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright runs it holds the thread's event loop, which async tests need."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile. A script error, a missing phrase or a broken CSP rule fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket connection")):
            faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"viewport": DESKTOP, "locale": "en", "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SLOW_DISPLAY)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
        context.on("console", note)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def on_the_brink(level, happened, **start):
    """`level`, with its sun collected and nothing planted, half a second at most before `happened(frame)`."""
    from dave.games.lawn.levels import start_level

    game = start_level(level, 1, **start)
    before = game.save()
    while not happened(frame := game.cartridge.decode(game.frame(50))):
        if frame["suns"]:
            game.input("collect_all")
        before = game.save()
        assert not frame["status"], "the level ended first"
    game.load(before)
    return game


class Tab:
    """The page as a player uses it. It also overhears the game's socket, to know what the canvas is showing."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.state = None
        self._game = None
        self._frame = None
        page.on("websocket", lambda socket: socket.on("framereceived", self._overhear))

    def _overhear(self, payload):
        if isinstance(payload, bytes):
            self._frame = payload
        elif (message := json.loads(payload))["type"] == "state":
            self.state = message
        elif message["type"] == "hello":
            self._game, self._frame = message["game"], None

    @property
    def frame(self):
        from dave.play.cartridges import load_cartridge

        return self._frame and load_cartridge(self._game).decode(self._frame)

    def until(self, holds):
        """The first frame of which `holds` is true."""
        for _ in range(PATIENCE_MS // 50):
            if (frame := self.frame) and holds(frame):
                return frame
            self.page.wait_for_timeout(50)
        raise AssertionError(f"gave up waiting, at {self.state} and {self.frame}")

    def api(self, method, path, body=None):
        response = self.page.request.fetch(
            self.server.url + path, method=method, data=body, headers={"Origin": self.server.url}
        )
        assert response.ok, response.text()
        return response.json() if response.body() else None

    def new_campaign(self, **progress):
        """The page opens the newest campaign. `progress` puts it at a later point of the Adventure."""
        from tests.support.campaigns import seed_adventure

        if self.page.url.startswith(self.server.url):
            self.page.evaluate("localStorage.removeItem('campaign')")
        self.campaign = self.api("POST", "/v1/campaigns", {"mod": "crazy-dave"})["id"]
        if progress:
            seed_adventure({"home": self.server.home}, self.campaign, **progress)

    def open(self, screen=""):
        self.page.goto("about:blank")
        self.page.goto(f"{self.server.url}/#{screen}")

    def resume(self, level="1-4", game=None, **progress):
        """Play `level`, from its start or from a prepared `game`."""
        from dave.games.lawn.levels import start_level
        from tests.support.campaigns import veteran

        with game or start_level(level, 1) as prepared:
            self.new_campaign(**veteran(level) | progress, level=level, save=prepared.save())
        self.open("lawn")
        self.page.locator(".pause-menu .go").click()
        self.page.locator("dialog").wait_for(state="detached")

    def button(self, name):
        """The button of that name in the uppermost dialog, or on the page if there is none."""
        return self.page.locator("main, dialog").last.get_by_role("button", name=name, exact=True)

    def call_dave(self):
        """Open his bubble, and wait for the end of his opening remark."""
        self.page.locator(".call").click()
        self.page.locator(".transcript > .by-dave:not(.pending)").nth(1).wait_for()

    def say(self, message):
        self.page.locator(".composer textarea").fill(message)
        self.page.keyboard.press("Enter")

    def violations(self):
        """What axe-core finds wrong with the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then((report) => report.violations)")
        return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]
