from typing import Annotated

import typer

from dave.cli.output import JsonOption, print_json
from dave.games.lawn.levels import start_level

app = typer.Typer(add_completion=False, rich_markup_mode=None)

_LARGEST = 2**31 - 1


@app.command()
def snapshot(
    level: Annotated[str, typer.Option(help="From 1-1 to 5-10.")] = "1-1",
    seed: Annotated[int, typer.Option(min=0, max=_LARGEST)] = 1,
    ticks: Annotated[int, typer.Option(min=0, max=1_000_000, help="How long to leave it alone; 100 is a second.")] = 0,
    _: JsonOption = True,
) -> None:
    """Print what Dave sees of a level, and his menu, ready to post as part of a turn."""
    with start_level(level, seed) as game:
        game.tick(ticks)
        print_json(game.snapshot())
