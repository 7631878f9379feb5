"""The pilot on the lawn, on seeds that it was not tuned on (those are under 1,000)."""

import asyncio
import io
import json
import subprocess
import sys
import tempfile
import time
from statistics import fmean

from bench.figure import Figure
from dave.games.lawn.briefing import BRIEFING
from dave.pilot.deciders import Random, Rules
from dave.pilot.headless import Delay
from dave.pilot.loop import Policy
from dave.pilot.model_deciders import open_decider
from dave.runtime import Runtime
from dave.settings import Settings
from tests.support.pilot import lines_of, report, series
from tests.support.small_model import SMALL_MODEL

SEEDS = range(5001, 5011)
BEST_PUBLIC_AGENT = 71
# A decision is four calls, which take this model many seconds, so it plays only the opening of one level.
MODEL_LEVEL = "1-4"
MODEL_SECONDS = 30


async def win_rate(label, decider, seeds, *, baseline=None, target=None, **options):
    figures = await report(series("lawn", seeds, levels=BRIEFING.levels, **options), decider)
    lost = {level: each for level, each in figures["levels"].items() if each["wins"] < each["games"]}
    rates = "".join(f"{level} {each['wins']}/{each['games']}, " for level, each in lost.items())
    note = (
        f"{figures['games']} games: {rates}{'the rest' if lost else 'every level'} {len(seeds)}/{len(seeds)}; "
        f"{figures['mowers_spent']} mowers spent; {figures['illegal_moves']} illegal moves"
    )
    return Figure(f"Lawn, {label}: wins", 100 * figures["win_rate"], "%", baseline, target, note)


def whole_adventure():
    began = time.perf_counter()
    command = [sys.executable, "-m", "dave", "pilot", "lawn", "--level", "all", "--seeds", f"{SEEDS[0]}:{SEEDS[0]}"]
    subprocess.run(command, check=True, capture_output=True)
    return Figure("dave pilot lawn --level all", time.perf_counter() - began, "s", None, 45)


async def request_size():
    from dave.models.lean_litellm import litellm  # set up to stay off the network

    log = io.BytesIO()
    await report(series("lawn", SEEDS[:1], levels=BRIEFING.levels), Rules(), log)
    asked = [{part: line[part] for part in ("state", "questions")} for line in lines_of(log.getvalue(), "decision")]
    tokens = [litellm.token_counter(text=json.dumps(request, separators=(",", ":"))) for request in asked]
    note = f"{len(tokens)} requests on 50 levels; the longest has {max(tokens)}"
    return Figure("Lawn: a request", fmean(tokens), "input tokens", 1290, 650, note)


async def opening(label, decider):
    """With no confidence gate, so that every choice is the decider's own."""
    log, options = io.BytesIO(), {"delay": Delay(293, 1034), "policy": Policy(least_confidence=0)}
    played = series("lawn", SEEDS[:1], levels=[MODEL_LEVEL], seconds=MODEL_SECONDS, **options)
    figures = await report(played, decider, log)
    decisions = [decision for decision in lines_of(log.getvalue(), "decision") if decision["chosen"]]
    agreed = sum(decision["chosen"] == decision["state"]["ranked"][0] for decision in decisions)
    sure = sum(decision["confidence"] >= Policy().least_confidence for decision in decisions)
    note = (
        f"first {MODEL_SECONDS} s of {MODEL_LEVEL}; chose {', '.join(decision['chosen'] for decision in decisions)}; "
        f"{sure} would pass the gate; {figures['illegal_moves']} illegal moves"
    )
    return Figure(f"Lawn, {label}: choices that are the rules' first", agreed, f"of {len(decisions)}", note=note)


async def openings():
    with tempfile.TemporaryDirectory() as home:
        async with Runtime.open(Settings(home=home, local_model=SMALL_MODEL), mods={}) as runtime:
            model = await open_decider(runtime.calls, None, runtime.calls.catalogue.default.id, operator=True)
            deciders = {"360M model": model, "rules": Rules(), "random": Random()}
            return [await opening(label, decider) for label, decider in deciders.items()]


async def adventures():
    return [
        await win_rate("rules", Rules(), SEEDS, baseline=BEST_PUBLIC_AGENT, target=90),
        await win_rate("rules, delayed 293 to 1,034 ms", Rules(), SEEDS[:2], delay=Delay(293, 1034)),
        await win_rate("random", Random(), SEEDS[:2]),
        await request_size(),
    ]


def measure() -> list[Figure]:
    return [whole_adventure(), *asyncio.run(adventures()), *asyncio.run(openings())]
