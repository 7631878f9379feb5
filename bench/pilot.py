"""The pilot's own work in a live tick, and the size of its requests, against a stand-in that takes 293 to 1,034 ms."""

import asyncio
import json
import tempfile
import time
from statistics import fmean

from bench.figure import Figure
from dave.pilot.briefings import find_briefing
from dave.pilot.deciders import Rules
from dave.pilot.headless import play_in_game_time
from dave.pilot.latency import FRAMES_PER_SECOND
from dave.pilot.live import LivePilot
from dave.pilot.loop import Loop, Policy
from dave.pilot.model_deciders import open_decider
from dave.pilot.report import percentiles
from dave.play.cartridges import load_cartridge
from dave.runtime import Runtime
from dave.settings import Settings
from tests.support.pilot import lines_of
from tests.support.provider import stand_in_process

SECONDS = {"lawn": 30, "crossing": 15, "dash": 15}
LAWN_LEVEL = "1-9"
LAWN_HEAD_START_SECONDS = 150


async def fly(runtime, url, name):
    import litellm  # only after `preload` has set it up to stay off the network

    briefing = find_briefing(name)
    game = load_cartridge(name).start(**briefing.start_arguments(LAWN_LEVEL if name == "lawn" else None, 1))
    if name == "lawn":
        loop = Loop(game, briefing(game.cartridge.description), Rules(), Policy(), None)
        await play_in_game_time(game, loop, None, 1, LAWN_HEAD_START_SECONDS)
    pilot = LivePilot(game, briefing, await open_decider(runtime.calls, None, url, operator=True), runtime.settings)
    pilot.mode = "driving"
    work, began, status = [], time.perf_counter(), "running"
    while status == "running" and len(work) < SECONDS[name] * FRAMES_PER_SECOND:
        before = time.perf_counter()
        pilot.step()
        work.append((time.perf_counter() - before) * 1000)
        status = game.tick(pilot.loop.frame_ticks)
        await asyncio.sleep(began + len(work) / FRAMES_PER_SECOND - time.perf_counter())
    rate = len(work) / (time.perf_counter() - began)
    pilot.close()
    await asyncio.gather(*pilot.calls_under_way, return_exceptions=True)

    asked = [{part: line[part] for part in ("state", "questions")} for line in lines_of(pilot.log_text(), "decision")]
    tokens = fmean(litellm.token_counter(text=json.dumps(request, separators=(",", ":"))) for request in asked)
    tally = pilot.loop.tally
    note = f"{len(work)} ticks; decided by {dict(tally.by)}; {tally.illegal_moves} illegal moves"
    return [
        Figure(f"Pilot on {name}: loop rate", rate, "Hz", 3.9, 20, note),
        Figure(f"Pilot on {name}: own work in a tick, p99", percentiles(work)["p99"], "ms", None, 5),
        Figure(f"Pilot on {name}: a request", tokens, "input tokens", 1290 if name == "lawn" else None, 650),
    ]


async def figures(url, home, names):
    async with Runtime.open(Settings(home=home), mods={}) as runtime:
        runtime.calls.preload()
        return [figure for name in names for figure in await fly(runtime, url, name)]


def measure(names=tuple(SECONDS)) -> list[Figure]:
    with stand_in_process(delay="0.293:1.034") as url, tempfile.TemporaryDirectory() as home:
        return asyncio.run(figures(url, home, names))
