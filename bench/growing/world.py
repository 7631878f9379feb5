"""An installation in which everything that can pile up has piled up, and a stopwatch for CPU time."""

import json
import sqlite3
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Self

from dave.mods.files import write_folder
from dave.npc import Event
from dave.runtime import Runtime
from dave.settings import Settings
from tests.support.provider import write_catalogue

OWNER = "studio"
METRICS_TOKEN = "metrics-token-for-the-bench"

_USAGE = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
INSERT INTO usage (account_id, campaign_id, purpose, request_id, model, status, input_tokens, output_tokens, cost,
                   charged, own_key, day, created_at, answer)
SELECT ?, ?, 'turn', 'old' || i, 'house', 'heard', 900, 60, 0, 0, false,
       date('2020-01-01', (i / 500) || ' days'), 0, '{}'
FROM n
"""


@dataclass(frozen=True)
class Size:
    """The defaults are the usual size. Tenfold, each is still within the product's limits."""

    accounts: int = 50
    campaigns: int = 5
    usage_rows: int = 2000
    tokens: int = 4
    checkpoints: int = 5
    events: int = 8
    turns: int = 2
    mods: int = 1
    lore: int = 40
    names: int = 40
    offers: int = 5
    snapshot_items: int = 15
    scenarios: int = 4
    ticks: int = 1000
    seeds: int = 2
    log_seconds: int = 15

    def times(self, factor: int) -> Self:
        return type(self)(*(count * factor for count in astuple(self)))


class Stopwatch:
    """CPU time of this process, all threads included. The stand-in provider is another process."""

    def __init__(self) -> None:
        self._laps: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, work: str) -> Iterator[None]:
        began = time.process_time()
        yield
        self._laps[work].append(time.process_time() - began)

    def milliseconds(self) -> dict[str, float]:
        return {work: statistics.median_low(laps) * 1000 for work, laps in self._laps.items()}


class World:
    """The owner is a game's back end. All other accounts are its players, and its newest campaign is the busy one."""

    def __init__(self, folder: Path, size: Size, provider_url: str) -> None:
        self.folder = folder
        self.size = size
        self.mod = folder / "mods" / "shop0"
        self.events = [Event(kind="milestone", subject=f"Found gnome {n}") for n in range(size.events)]
        self.snapshot = {"bag": [{"item": f"thing{n % size.names}", "count": n} for n in range(size.snapshot_items)]}
        self.settings: dict[str, Any] = {
            "home": folder / "home",
            "models": write_catalogue(provider_url, folder),
            "mods": self.mod.parent,
            "metrics_token": METRICS_TOKEN,
            "signup": True,
            "signups_per_hour": 100,
        }
        self.token = self.campaign = ""
        for number in range(size.mods):
            write_folder(self.mod.with_name(f"shop{number}"), _mod_files(size))
        write_folder(folder / "files", {"card.json": _card(size), "lawn.json": _scenario(size.ticks)})
        write_folder(folder / "files/short", {"lawn.json": _scenario(Size().ticks)})

    async def fill(self) -> None:
        async with Runtime.open(Settings(**self.settings)) as runtime:
            accounts, campaigns = runtime.accounts, runtime.campaigns
            owner = await accounts.players.allow(await accounts.create(OWNER, credits=1000), 10_000)
            for number in range(self.size.accounts):
                await accounts.players.token_for(owner, str(number))
            for _ in range(self.size.tokens):
                self.token = (await accounts.tokens.issue(owner)).token
            for _ in range(self.size.campaigns):
                self.campaign = (await campaigns.create(owner, self.mod.name)).id
                await campaigns.report(owner, self.campaign, self.events)
            for number in range(self.size.checkpoints):
                await campaigns.checkpoint(owner, self.campaign, str(number))
            for number in range(self.size.events // 12):
                await campaigns.pin(owner, self.campaign, number, f"Note {number}")
        with closing(sqlite3.connect(self.settings["home"] / "dave.db")) as connection, connection:
            connection.execute(_USAGE, (self.size.usage_rows, owner.id, self.campaign))


def _mod_files(size: Size) -> dict[str, str]:
    def repeated(count: int, text: str) -> str:
        return "".join(text.replace("#", str(number)) for number in range(count))

    character = 'format = 1\nname = "Marla"\npersona = "You keep a shop."\ngrounding.present = ["bag.item"]\n'
    offer = '[offers.sell#]\ndescription = "sell lot #"\nmin_price = 1\nmax_price = 9\nconsent = ["I take lot #"]\n'
    return {
        "mod.toml": character + repeated(size.offers, offer),
        "lore.toml": repeated(size.lore, '[[entries]]\nkeywords = ["cave #"]\ntext = "Cave # flooded last spring."\n'),
        "languages/en.toml": "[names]\n" + repeated(size.names, 'thing# = { name = "Lamp #", also = ["torch #"] }\n'),
        "scene.jinja": "{% for slot in bag %}Bag: {{ slot.count }} {{ slot.item|name }}\n{% endfor %}",
        "evals/shop.toml": "format = 1\n" + repeated(size.scenarios, '[[scenarios]]\nid = "s#"\nmessage = "Cave #?"\n'),
    }


def _card(size: Size) -> str:
    entries = [{"keys": [f"cave {n}"], "content": "{{char}} told {{user}} of it. " * 10} for n in range(size.lore)]
    data = {"name": "Zoe", "description": "{{char}} mends nets. " * size.lore, "character_book": {"entries": entries}}
    return json.dumps({"spec": "chara_card_v2", "data": data})


def _scenario(ticks: int) -> str:
    """A standoff, so that it runs for all its ticks."""
    plants = [{"kind": "tall_nut", "row": row, "col": col} for row in range(5) for col in range(4, 9)]
    zombies = [{"kind": "basic", "row": row} for row in range(5)]
    return json.dumps({"scene": "day", "ticks": ticks, "plants": plants, "zombies": zombies})
