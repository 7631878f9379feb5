"""What the commands share: the --json flag, tables, and seed ranges."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_LAST_SEED = 2**31 - 1


def print_json(value: object) -> None:
    """One line, in ASCII, so that any locale and any pipe can carry it."""
    print(json.dumps(value, default=str), flush=True)


def print_table(rows: Sequence[Mapping[str, object]], title: str | None = None) -> None:
    if not rows:
        print(f"{title}: none" if title else "none")
        return
    table = Table(title=title and Text(title), title_justify="left", box=None, header_style="bold")
    for name, value in rows[0].items():
        table.add_column(Text(name), justify="right" if isinstance(value, int | float) else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(row.get(name))) for name in rows[0]))
    console = Console()
    (console if console.is_terminal else Console(width=400)).print(table)


def printable(value: object) -> str:
    """Text with nothing in it that a terminal would obey."""
    text = "" if value is None else str(value)
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)


def parse_seeds(text: str) -> range:
    """`A:B`, ends included, or `N` for `1:N`."""
    first, colon, last = text.rpartition(":")
    try:
        seeds = range(int(first) if colon else 1, int(last) + 1)
    except ValueError:
        seeds = range(0)
    if not seeds or seeds[0] < 0 or seeds[-1] > _LAST_SEED:
        raise typer.BadParameter(f"{text!r} is not N, or A:B with 0 <= A <= B <= {_LAST_SEED}", param_hint="--seeds")
    return seeds
