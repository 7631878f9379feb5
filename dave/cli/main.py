"""The `dave` command. Only the chosen command's module is imported, which keeps `--help` instant."""

import io
import sys
from importlib import import_module

import typer

from dave.errors import DaveError

COMMANDS = {
    "play": "Play the Adventure in your browser.",
    "serve": "Run the server for many players.",
    "chat": "Talk to a mod's character in the terminal.",
    "mod": "Write, check and import mods.",
    "eval": "Score a model on a mod's scenarios.",
    "accounts": "Create, list, fund and delete accounts.",
    "switch": "Turn all model calls off or on.",
    "usage": "Report calls, costs and charges.",
    "doctor": "Check settings, storage and models.",
    "pilot": "Let a decider play a game.",
    "replay": "Replay a pilot log and check its state hash.",
    "snapshot": "Print what Dave sees of a level.",
    "sim": "Run a lawn scenario.",
}


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the locale cannot spell must not end a command
        sys.stdout.reconfigure(errors="backslashreplace")
    chosen = sys.argv[1] if len(sys.argv) > 1 else None
    if chosen in COMMANDS:
        _run(chosen, sys.argv[2:])
    else:
        _overview()(prog_name="dave")


def _run(name: str, arguments: list[str]) -> None:
    app: typer.Typer = import_module(f"dave.cli.{name}").app
    # A traceback's locals could hold a key.
    app.pretty_exceptions_enable = False
    try:
        app(arguments, prog_name=f"dave {name}")
    except DaveError as error:
        sys.exit(f"dave {name}: {error}")


def _overview() -> typer.Typer:
    app = typer.Typer(
        help="Game characters driven by a language model.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
    )
    for name, summary in COMMANDS.items():
        app.command(name, help=summary)(lambda: None)
    return app
