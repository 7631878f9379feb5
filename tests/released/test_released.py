"""What each released version stored still opens, whole."""

import json
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path

import pytest

from dave.mods import load_mods
from dave.play.cartridges import load_cartridge
from dave.play.hall import Hall
from dave.runtime import Runtime
from dave.settings import Settings
from dave.store import reports
from dave.turn import TurnRequest, take_turn
from tests.released.keep import OWN_KEY, PASSWORD, SECRET, seen
from tests.support.table import Table

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def holds(actual, stored):
    """Whether all that was stored is still there. A later version may add fields."""
    if isinstance(stored, dict):
        return all(name in actual and holds(actual[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(actual) == len(stored) and all(map(holds, actual, stored))
    return actual == stored


def test_saves_load_as_they_were_and_play_on(release, expected):
    for name, picture in expected["saves"].items():
        game = load_cartridge(name.partition("-")[0]).load((release / "saves" / f"{name}.save").read_bytes())
        assert holds(seen(game), picture), name
        game.tick(10)
        assert seen(game)["tick"] == picture["tick"] + 10


def test_mods_load(release, expected):
    mods = load_mods(release / "mods")
    assert {name: sorted(mods[name].offers) for name in expected["mods"]} == expected["mods"]
    assert all(mods[name].scene(mods[name].example_snapshot) for name in expected["mods"])


async def test_the_database_opens_with_its_account_notebook_books_and_game(release, expected, provider, tmp_path):
    with closing(sqlite3.connect(tmp_path / "dave.db")) as database:
        database.executescript((release / "dave.sql").read_text(encoding="utf-8"))
    settings = Settings(home=tmp_path, secret_key=SECRET, models=provider.catalogue(tmp_path))
    async with Runtime.open(settings) as runtime, Hall.open(runtime) as hall, AsyncExitStack() as exits:
        account = await runtime.accounts.tokens.authenticate(expected["token"])
        assert await runtime.accounts.passwords.sign_in("sample", PASSWORD, "127.0.0.1") == account
        assert (await runtime.accounts.keys.get(account, "openai")).key == OWN_KEY
        assert [(row.balance, row.sound) for row in await runtime.db.read(reports.audit)] == [
            (expected["answer"]["balance"], True)
        ]

        campaign = await runtime.campaigns.get(account, expected["campaign"])
        assert holds(campaign.view().model_dump(mode="json"), expected["notebook"])
        replayed = await take_turn(runtime, account, campaign.id, TurnRequest(**expected["request"]))
        assert holds(replayed.model_dump(mode="json"), expected["answer"])
        assert provider.requests == []

        tab = await Table(runtime, hall, account, campaign, exits).open_tab()
        assert (tab.state["unlocked"], tab.frame["tick"]) == ("1-7", expected["saves"]["lawn-tin"]["tick"])
        restored = await runtime.campaigns.restore(account, campaign.id, "slot 1")
        assert (list(restored.notebook.pins), restored.notebook.turns) == (expected["notebook"]["pins"], ())
