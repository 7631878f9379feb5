"""Every command that ends by itself, run in this process so that its start does not hide its growth."""

import io
import os
import re
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from unittest.mock import patch

from bench.growing.world import OWNER, Stopwatch, World
from dave.cli.main import COMMANDS

ROUNDS = 3

_SERVERS = {"play", "serve"}
_LINES = (
    "accounts create {name}",
    "accounts grant {name} 5",
    "accounts token {name}",
    "accounts allow-players {name} 5",
    "accounts reset-password {name}",
    "accounts delete {name}",
    "accounts list",
    "accounts list --json",
    "accounts rotate-secret",
    "switch off",
    "switch on",
    "usage",
    "usage --by account --csv",
    "usage --audit",
    "doctor",
    "mod new {files}/shop{round}",
    "mod check {mod}",
    "mod import {files}/card.json {files}/zoe{round}",
    "chat {mod} --player {owner}",
    "eval {mod}",
    "snapshot --level 1-4 --ticks {ticks}",
    "sim {files}/lawn.json",
    "sim {files}/short/lawn.json --seeds {seeds}",
    "pilot dash --seconds 3 --seeds {seeds}",
    "pilot lawn --level 1-4 --seconds {log_seconds} --log {files}/log",
    "replay {files}/log",
)


def time_commands(world: World, watch: Stopwatch) -> None:
    assert {line.split()[0] for line in _LINES} == COMMANDS.keys() - _SERVERS
    blanks = vars(world.size) | {"name": "bob", "owner": OWNER, "mod": world.mod, "files": world.folder / "files"}
    with patch.dict(os.environ, {f"DAVE_{name.upper()}": str(value) for name, value in world.settings.items()}):
        for number in range(ROUNDS):
            for line in _LINES:
                name, *arguments = (word.format(**blanks, round=number) for word in line.split())
                app = import_module(f"dave.cli.{name}").app
                printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
                with (
                    patch("sys.stdin", io.StringIO("Hello.\n")),
                    redirect_stdout(printed),
                    redirect_stderr(printed),
                    watch.timing(_label(line)),
                ):
                    failed = app(arguments, standalone_mode=False)
                assert not failed, line


def _label(line: str) -> str:
    return "dave " + re.sub(r"{(\w+)}", lambda blank: blank[1].upper(), re.sub(r"{files}/|{round}", "", line))
