"""The lawn cartridge under wasmtime, beside the figures of the native emulator dnartz/PvZ-Emulator."""

import time
from collections.abc import Callable
from statistics import median

from bench.figure import Figure
from dave.games.lawn.scenario import Plant, Scenario, Siege

TICKS = 1_000_000
SEEDS = range(1, 6)

_LIGHT_ROW = ("sunflower", "sunflower", "peashooter", "peashooter")
_LAND_ROW = ("sunflower", "melon_pult", "threepeater", "repeater", "torchwood", "snow_pea", "tall_nut")
_WATER_ROW = ("sunflower", "repeater", "snow_pea", "wall_nut")
_WALKERS = ("basic", "cone", "bucket", "pole", "football", "newspaper", "door")
_SWIMMERS = ("basic", "cone", "bucket", "snorkel")


def _planted(*rows: tuple[str, ...]) -> tuple[Plant, ...]:
    return tuple(Plant(kind=kind, row=row, col=col) for row, kinds in enumerate(rows) for col, kind in enumerate(kinds))


LIGHT = Scenario(plants=_planted(*[_LIGHT_ROW] * 5), siege=Siege(zombies=10, rows=(("basic",),) * 5))
HEAVY = Scenario(
    scene="pool",
    plants=_planted(_LAND_ROW, _LAND_ROW, _WATER_ROW, _WATER_ROW, _LAND_ROW, _LAND_ROW),
    siege=Siege(zombies=50, rows=(_WALKERS, _WALKERS, _SWIMMERS, _SWIMMERS, _WALKERS, _WALKERS)),
)


def measure() -> list[Figure]:
    return [
        _tick_rate("light", LIGHT, baseline=617_000, target=3_100_000, their_spawns="5,820"),
        _tick_rate("heavy", HEAVY, baseline=114_000, target=570_000, their_spawns="5,730 to 5,780"),
        *_heavy_calls(),
    ]


def _tick_rate(name: str, scenario: Scenario, *, baseline: int, target: int, their_spawns: str) -> Figure:
    rates, spawns = [], []
    for seed in SEEDS:
        with scenario.start(seed) as game:
            rates.append(TICKS / _seconds(lambda: game.tick(TICKS), repeats=1))
            spawns.append(game.query("inspect")["recruited"])
    note = f"{min(spawns):,} to {max(spawns):,} zombies a run; the corrected emulator spawns {their_spawns}"
    return Figure(f"Engine ticks, {name}", median(rates), "ticks/s", baseline, target, note)


def _heavy_calls() -> list[Figure]:
    with HEAVY.start(seed=1) as game:
        game.tick(10_000)
        played = game.query("forecast", ticks=2000)["ticks"]
        snapshot = _seconds(lambda: game.query("glance"), repeats=2000)
        save_and_load = _seconds(lambda: game.load(game.save()), repeats=2000)
        forecast = _seconds(lambda: game.query("forecast", ticks=2000), repeats=200)
    return [
        Figure("Heavy lawn: snapshot into Python, forecast apart", snapshot * 1e6, "µs", 249, 125),
        Figure("Heavy lawn: save and load", save_and_load * 1e6, "µs", target=200),
        Figure("Heavy lawn: a 20 s forecast", forecast * 1e3, "ms", 17, 3.5, f"{played} ticks played"),
    ]


def _seconds(work: Callable[[], object], *, repeats: int) -> float:
    began = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - began) / repeats
