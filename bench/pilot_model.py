"""The small real model in Crossing, told verdicts and told raw tick counts, with no confidence gate to save it."""

import asyncio
import io
import tempfile

from bench.figure import Figure
from dave.pilot.deciders import Random, Rules
from dave.pilot.headless import Delay
from dave.pilot.loop import Policy
from dave.pilot.model_deciders import open_decider
from dave.pilot.verdicts import Verdict
from dave.runtime import Runtime
from dave.settings import Settings
from tests.support.pilot import lines_of, report, series
from tests.support.small_model import SMALL_MODEL

# A model that never leaves the bank makes no deadly choice either, so read each figure with its note.
# A decision takes this model seconds, and a whole game has about 270.
SEEDS = range(5001, 5004)
SECONDS = 4


def verdicts(decision):
    state = decision["state"]
    return state.get("moves") or {move: Verdict.of(ticks).word for move, ticks in state["ticks_until_harm"].items()}


async def play(label, decider, observation="verdicts"):
    log, options = io.BytesIO(), {"delay": Delay(80, 300), "policy": Policy(least_confidence=0), "seconds": SECONDS}
    figures = await report(series("crossing", SEEDS, observation=observation, **options), decider, log)
    decisions = [decision for decision in lines_of(log.getvalue(), "decision") if decision["chosen"]]
    tempted = [decision for decision in decisions if "deadly" in verdicts(decision).values()]
    deadly = sum(verdicts(decision)[decision["chosen"]] == "deadly" for decision in tempted)
    picks = {move: sum(d["chosen"] == move for d in decisions) for move in ("up", "left", "right", "down", "wait")}
    sure = sum(decision["confidence"] >= Policy().least_confidence for decision in decisions)
    note = f"{figures['pads']} pads, {figures['deaths']} deaths; chose {picks}; {sure} would pass the gate"
    return Figure(f"Crossing, {label}: deadly choices", deadly, f"of {len(tempted)}", note=note)


async def figures(home):
    async with Runtime.open(Settings(home=home, local_model=SMALL_MODEL), mods={}) as runtime:
        model = await open_decider(runtime.calls, None, runtime.calls.catalogue.default.id, operator=True)
        return [
            await play("360M model told verdicts", model),
            await play("360M model told tick counts", model, "raw"),
            await play("rules", Rules()),
            await play("random", Random()),
        ]


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as home:
        return asyncio.run(figures(home))
