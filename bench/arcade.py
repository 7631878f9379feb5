"""Crossing and Dash under the rules, on 100 seeds that no tuning used. Game time, so the machine does not matter."""

import asyncio
import io

from bench.figure import Figure
from dave.pilot.deciders import Random, Rules
from dave.pilot.headless import Delay
from dave.pilot.loop import Policy
from dave.play.cartridges import load_cartridge
from tests.support.pilot import replayed, report, series

SEEDS = range(5001, 5101)
DELAY = Delay(80, 300)


async def play(game, decider, replays, **options):
    log = io.BytesIO()
    figures = await report(series(game, SEEDS, **options), decider, log)
    replays += [result.matches for result in replayed(log.getvalue().decode("utf-8"))]
    return figures


def cleared_by_constant_actions():
    cartridge = load_cartridge("dash")
    cleared = 0
    for action in cartridge.description["enums"]["action"]:
        for seed in SEEDS:
            with cartridge.start(seed=seed) as game:
                while (status := game.tick(9)) == "running":
                    game.input("act", action=action)
            cleared += status == "won"
    return cleared


async def figures():
    replays = []
    window = await play("crossing", Rules(), replays, delay=DELAY)
    mean = await play("crossing", Rules(), replays, delay=DELAY, policy=Policy(planning="mean"))
    chance = await play("crossing", Random(), replays, delay=DELAY)
    prompt = await play("dash", Rules(), replays)
    delayed = await play("dash", Rules(), replays, delay=DELAY)
    dash_mean = await play("dash", Rules(), replays, delay=DELAY, policy=Policy(planning="mean"))
    on_mean = "baseline: planned on the mean latency"
    pads, deaths = "pads_per_minute", "deaths_per_minute"
    return [
        Figure("Crossing, rules, 80 to 300 ms", window[pads], "pads a minute", mean[pads], 8, on_mean),
        Figure("Crossing, rules, 80 to 300 ms", window[deaths], "deaths a minute", mean[deaths], 0.1, on_mean),
        Figure("Crossing, random, 80 to 300 ms", chance[pads], "pads a minute"),
        Figure("Dash, rules, no delay", prompt["wins"], "% cleared", None, 100, f"{prompt['seconds_to_goal']} s each"),
        Figure("Dash, rules, 80 to 300 ms", delayed["wins"], "% cleared", dash_mean["wins"], 95, on_mean),
        Figure("Dash, each of the 7 actions held", cleared_by_constant_actions(), "courses cleared", None, 0),
        Figure("Runs that replay to their state hash", sum(replays), "runs", None, len(replays)),
    ]


def measure() -> list[Figure]:
    return asyncio.run(figures())
