"""Stores a sample of every format as this version writes it: `python -m tests.released.keep`, once for each release.

A folder that has been committed is never changed, since it stands for what users have.
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import chdir, closing
from importlib.metadata import version
from pathlib import Path

from dave.games.lawn.levels import start_level
from dave.mods import load_mods
from dave.npc import Event
from dave.play.cartridges import load_cartridge
from dave.runtime import Runtime
from dave.settings import Settings
from dave.turn import TurnRequest, take_turn
from tests.play.lawns import with_tin_on_sale
from tests.support.campaigns import put_adventure, veteran
from tests.support.provider import OPERATOR_KEY, StandIn
from tests.support.server import ROOT

SECRET = "a secret that guards only this sample"
PASSWORD = "a sample password"
OWN_KEY = "sample-own-key"


def games():
    yield "lawn-tin", with_tin_on_sale()
    for level in ("1-5", "2-8", "3-6", "4-5", "4-7", "5-10"):
        game = start_level(level, 1)
        game.tick(3000)
        yield f"lawn-{level}", game
    for name in ("crossing", "dash"):
        game = load_cartridge(name).start(seed=1)
        game.tick(200)
        yield f"{name}-start", game


def seen(game):
    frame = game.cartridge.decode(game.frame())
    return {name: frame[name] for name in ("tick", "sun", "wave", "tin", "plants", "zombies") if name in frame}


async def fill_database(home, provider):
    game = with_tin_on_sale()
    settings = Settings(home=home, secret_key=SECRET, models=provider.catalogue(home))
    async with Runtime.open(settings) as runtime:
        account = await runtime.accounts.create("sample", credits=1000, password=PASSWORD)
        await runtime.accounts.keys.put(account, "openai", OWN_KEY)
        campaign = (await runtime.campaigns.create(account, "crazy-dave")).id
        await runtime.campaigns.pin(account, campaign, 0, "Mi gato se llama 饼干 🐈")
        await runtime.campaigns.checkpoint(account, campaign, "slot 1")
        line = {"request_id": "first", "revision": 1, "message": "I love tacos.", "model": "paid"}
        request = TurnRequest(**line, **game.snapshot())
        provider.say("So do I!", memoryQuote="I love tacos", offer={"kind": "tin", "price": 50})
        answer = await take_turn(runtime, account, campaign, request)
        await runtime.campaigns.report(account, campaign, [Event(kind="tin_bought", level="1-6", amount=75)])
        await runtime.db.write(put_adventure, campaign, game.save(), veteran("1-7") | {"level": "1-6"})
        return {
            "token": (await runtime.accounts.tokens.issue(account)).token,
            "campaign": campaign,
            "request": request.model_dump(mode="json"),
            "answer": answer.model_dump(mode="json"),
            "notebook": (await runtime.campaigns.get(account, campaign)).view().model_dump(mode="json"),
        }


def keep(folder):
    (folder / "saves").mkdir(parents=True)
    expected = {"saves": {}}
    for name, game in games():
        (folder / "saves" / f"{name}.save").write_bytes(game.save())
        expected["saves"][name] = seen(game)
    shutil.copytree(ROOT / "examples/shopkeeper/marla", folder / "mods/marla")
    shutil.copytree(ROOT / "dave/mods/crazy-dave", folder / "mods/dave-copy", ignore=shutil.ignore_patterns("evals"))
    mods = load_mods(folder / "mods")
    expected["mods"] = {name: sorted(mods[name].offers) for name in ("marla", "dave-copy")}
    with tempfile.TemporaryDirectory() as home, StandIn() as provider:
        Path(home, ".env").write_text(f"HOUSE_KEY={OPERATOR_KEY}\n", encoding="utf-8")
        with chdir(home):
            expected |= asyncio.run(fill_database(Path(home), provider))
        with closing(sqlite3.connect(Path(home, "dave.db"))) as database:
            (folder / "dave.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    keep(Path(__file__).with_name(version("dave")))
