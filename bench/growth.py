"""Every endpoint but the turn, every command and every Python call, at a usual size and at ten times that.

Each figure is CPU time on SQLite at ten times the size, with the usual size as its baseline. Nothing may grow more than
its job, which is at most tenfold. What a command takes to start is given apart.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from bench.figure import Figure
from bench.growing.commands import time_commands
from bench.growing.endpoints import time_endpoints
from bench.growing.library import time_library
from bench.growing.world import Size, Stopwatch, World
from dave.cli.main import COMMANDS
from tests.support.provider import OPERATOR_KEY, stand_in_process

FACTOR = 10


def milliseconds_at(size: Size, provider_url: str) -> dict[str, float]:
    watch = Stopwatch()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # away from the checkout's .env
        world = World(Path(folder), size, provider_url)
        asyncio.run(world.fill())
        time_library(world, watch)
        time_commands(world, watch)
        asyncio.run(time_endpoints(world, watch))
    return watch.milliseconds()


def milliseconds_to_start(command: str) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-m", "dave", command, "--help"], check=True, capture_output=True)
    after = os.times()
    return (after.children_user + after.children_system - before.children_user - before.children_system) * 1000


def measure() -> list[Figure]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DAVE_")}
    with stand_in_process() as url, patch.dict(os.environ, environment | {"HOUSE_KEY": OPERATOR_KEY}, clear=True):
        usual, large = milliseconds_at(Size(), url), milliseconds_at(Size().times(FACTOR), url)
    return [
        *(
            Figure(f"`{work}`", large[work], "ms", base, base * FACTOR, f"{large[work] / base:.1f} times")
            for work, base in usual.items()
        ),
        *(Figure(f"`dave {name}`: start", milliseconds_to_start(name), "ms") for name in COMMANDS),
    ]
