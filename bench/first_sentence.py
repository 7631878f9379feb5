"""How soon Dave starts to speak on the embedded model, through the real turn, warmed as the live game warms it."""

import asyncio
import tempfile
import time
import uuid
from collections import defaultdict
from contextlib import aclosing
from pathlib import Path
from statistics import median

from bench.figure import Figure
from dave import npc
from dave.errors import Problem
from dave.evals import Suite, load_suites
from dave.mods.loader import BUILT_IN
from dave.npc.notebook import write
from dave.runtime import Runtime
from dave.settings import Settings
from dave.store import campaigns
from dave.turn import TurnRequest, run_turn, warm_up

MOD = "crazy-dave"
LAWNS = ("day", "night", "pool")
LINES = ("Which row needs help?", "How much sun do I have?", "My name is Ada.", "Do you like tacos?", "What's my name?")


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), models=None, model=None, turns_per_minute=1000)
        return asyncio.run(_measure(settings))


async def _measure(settings: Settings) -> list[Figure]:
    async with Runtime.open(settings, local=True) as runtime:
        route = await runtime.calls.route(None)
        began = time.perf_counter()
        await runtime.calls.ready(route)
        figures = [Figure(f"Start {route.model.name}", time.perf_counter() - began, "s", note="with any download")]
        suites = load_suites(runtime.mods[MOD], [BUILT_IN / MOD / "evals" / f"{name}.toml" for name in LAWNS])

        cold = await _Player.join(runtime)
        figures.append(Figure("Dave's remark, cold cache", await cold.hear(suites[0], None), "s"))
        for name, full in (("new campaign", False), ("full notebook", True)):
            waits = await _visits(runtime, suites, full=full)
            figures += [
                Figure(
                    f"Warm-up at a level's start, {name}", max(waits["warm"]), "s", note="longest; unseen by the player"
                ),
                Figure(f"Dave's remark starts, {name}", median(waits["remark"]), "s", target=10),
                Figure(f"Dave's first sentence, {name}", median(waits["answer"]), "s", target=3, note=_spread(waits)),
            ]
        return figures


async def _visits(runtime: Runtime, suites: list[Suite], *, full: bool) -> dict[str, list[float]]:
    waits = defaultdict(list)
    for suite in suites:
        player = await _Player.join(runtime)
        if full:
            await player.fill_notebook(suites)
        waits["warm"].append(await player.start_level(suite))
        waits["remark"].append(await player.hear(suite, None))
        waits["answer"] += [await player.hear(suite, line) for line in LINES]
    return waits


def _spread(waits: dict[str, list[float]]) -> str:
    return f"median of {len(waits['answer'])}, from {min(waits['answer']):.1f} to {max(waits['answer']):.1f} s"


class _Player:
    def __init__(self, runtime, account, campaign_id):
        self.runtime, self.account, self.campaign_id = runtime, account, campaign_id

    @classmethod
    async def join(cls, runtime):
        account = await runtime.accounts.local()
        return cls(runtime, account, (await runtime.campaigns.create(account, MOD)).id)

    async def fill_notebook(self, suites):
        """24 turns, 80 milestones, 8 pins and 8 quotes, of the length that people write."""
        levels = [level for suite in suites for level in suite.history]
        wins = tuple(npc.Event(kind="won", level=f"{1 + n // 10 % 5}-{1 + n % 10}") for n in range(80))
        pins = tuple(f"Note {n}: remind me to plant more at the back before wave {n + 2}." for n in range(8))
        history = (levels[0].model_copy(update={"events": wins}), *levels)
        notebook = suites[0].model_copy(update={"history": history, "pins": pins}).notebook(self.runtime.mods[MOD])
        quotes = tuple(f"I once grew {n + 2} marrows the size of a canoe." for n in range(8))
        campaign = await self.runtime.campaigns.recall(self.account, self.campaign_id)
        stored = write(notebook, quotes=quotes).dump()
        await self.runtime.db.write(campaigns.swap, campaign.stored, stored, campaign.revision + 1)

    async def start_level(self, suite):
        started = npc.Event(kind="level_started", level=suite.snapshot["level"])
        await self.runtime.campaigns.report(self.account, self.campaign_id, [started])
        began = time.perf_counter()
        await warm_up(self.runtime, self.account, self.campaign_id)
        await self.runtime.calls.warmer.settled()
        return time.perf_counter() - began

    async def hear(self, suite, message):
        """Seconds to the first sentence. A rejected reply counts with all its time."""
        request = TurnRequest(
            request_id=uuid.uuid4().hex,
            revision=(await self.runtime.campaigns.get(self.account, self.campaign_id)).revision,
            message=message,
            trigger="player" if message else "open",
            snapshot=suite.snapshot,
            offers=suite.offers,
        )
        began, arrivals = time.perf_counter(), []
        try:
            async with aclosing(run_turn(self.runtime, self.account, self.campaign_id, request, stream=True)) as events:
                arrivals = [time.perf_counter() async for _ in events]
        except Problem as problem:
            if not problem.code.startswith("reply_"):
                raise
        return min(arrivals, default=time.perf_counter()) - began
