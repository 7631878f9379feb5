from pathlib import Path
from typing import Annotated

import typer

from dave.cli.output import JsonOption, parse_seeds, print_json
from dave.games.lawn.scenario import Scenario

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command()
def sim(
    file: Annotated[Path, typer.Argument(help="A scenario, in JSON.")],
    seeds: Annotated[str, typer.Option(help="A:B, ends included, or N for 1:N.")] = "1",
    _: JsonOption = True,
) -> None:
    """Run a lawn scenario until it is decided, and print one line of JSON for each seed."""
    scenario = Scenario.read(file)
    for seed in parse_seeds(seeds):
        print_json(scenario.run(seed))
