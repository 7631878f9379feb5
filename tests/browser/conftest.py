import pytest

from tests.support.browser import Tab
from tests.support.provider import HOUSE_MODELS
from tests.support.server import Server

ENGLISH_ONLY = {"id": "tiny", "route": "openai/tiny-model", "languages": ["en"]}


@pytest.fixture(scope="session")
def play_server(stand_in, tmp_path_factory):
    """One `dave play` for all these tests, each of which plays a campaign of its own."""
    home = tmp_path_factory.mktemp("play")
    env = stand_in.env(home, [*HOUSE_MODELS, ENGLISH_ONLY]) | {"DAVE_TURNS_PER_MINUTE": "1000"}
    with Server.play(home, env=env) as server:
        yield server


@pytest.fixture
def open_tab(new_page, play_server, provider):
    def enter(server=play_server, **options):
        tab = Tab(new_page(**options), server)
        tab.page.request.get(server.link)
        tab.api("PATCH", "/v1/account/settings", {"language": None, "model": None, "proactive": False})
        return tab

    return enter


@pytest.fixture
def tab(open_tab):
    return open_tab()
