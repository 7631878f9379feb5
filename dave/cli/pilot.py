"""`dave pilot`: a decider plays a game, and is reported beside `rules` and `random`."""

import asyncio
import math
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from dave.cli.output import JsonOption, parse_seeds, print_json, print_table, printable
from dave.errors import SetupError
from dave.pilot.briefing import Briefing, Observation
from dave.pilot.briefings import find_briefing
from dave.pilot.deciders import Decider, Random, Rules
from dave.pilot.headless import Delay
from dave.pilot.latency import Planning
from dave.pilot.loop import Policy
from dave.pilot.questions import Json
from dave.pilot.report import summarize
from dave.pilot.series import LONGEST_GAME_SECONDS, Series
from dave.play.cartridges import load_cartridge
from dave.settings import Settings

app = typer.Typer(add_completion=False, rich_markup_mode=None)

LONGEST_DELAY_MS = 60_000


@app.command(help="Let a decider play a game, in game time, and report how it did.")
def pilot(
    game: Annotated[str, typer.Argument(help="lawn, crossing or dash.")],
    level: Annotated[str | None, typer.Option(help="A level, several with commas between, or all.")] = None,
    decider: Annotated[str, typer.Option(help="rules, random, jev, a System One URL, or a chat model.")] = "rules",
    seeds: Annotated[str, typer.Option(help="A:B, ends included, or N for 1:N.")] = "1",
    latency_ms: Annotated[str | None, typer.Option(help="Delay answers by A:B or N, not as measured.")] = None,
    planning: Annotated[Planning, typer.Option(help="Judge moves over the latency window, or at its mean.")] = "window",
    observation: Annotated[Observation, typer.Option(help="Tell a model verdicts, or raw numbers.")] = "verdicts",
    min_confidence: Annotated[float | None, typer.Option(min=0, max=1, help="Under this, the rules decide.")] = None,
    seconds: Annotated[
        int, typer.Option(min=1, max=LONGEST_GAME_SECONDS, help="Stop each game after this much game time.")
    ] = LONGEST_GAME_SECONDS,
    compare: Annotated[
        bool | None, typer.Option(help="Also play rules and random on the same seeds. On for a model.")
    ] = None,
    log: Annotated[Path | None, typer.Option(dir_okay=False, help="Write a log for `dave replay` here.")] = None,
    json: JsonOption = False,
) -> None:
    settings = Settings()
    briefing = find_briefing(game)
    if min_confidence is not None and math.isnan(min_confidence):
        raise typer.BadParameter("should be from 0 to 1", param_hint="--min-confidence")
    if observation not in briefing.observations:
        raise typer.BadParameter(f"{game} has no {observation} observation", param_hint="--observation")
    series = Series(
        load_cartridge(game),
        briefing,
        parse_seeds(seeds),
        _parse_levels(level, game, briefing),
        None if latency_ms is None else _parse_delay(latency_ms),
        observation,
        Policy(settings.pilot_min_confidence if min_confidence is None else min_confidence, planning),
        seconds,
    )
    report = asyncio.run(_run(series, settings, decider, compare, log))
    if json:
        print_json({"game": game, **report})
    else:
        _print(report)


async def _run(series: Series, settings: Settings, name: str, compare: bool | None, log: Path | None) -> Json:
    baselines: dict[str, Decider] = {Rules.name: Rules(), Random.name: Random()}
    async with AsyncExitStack() as stack:
        decider = baselines.pop(name, None) or await _open_model(stack, settings, name)
        results = await series.play(decider, stack.enter_context(_create(log)) if log else None)
    report = summarize(decider.name, series.briefing, results)
    if decider.is_model if compare is None else compare:
        report["baselines"] = {
            other: summarize(other, series.briefing, await series.play(baseline))
            for other, baseline in baselines.items()
        }
    return report


async def _open_model(stack: AsyncExitStack, settings: Settings, name: str) -> Decider:
    # Imported here so that `rules` and `random` start at once, and touch no data folder.
    from dave.pilot.model_deciders import open_decider
    from dave.runtime import Runtime

    runtime = await stack.enter_async_context(Runtime.open(settings, local=True))
    return await open_decider(runtime.calls, None, name, operator=True)


def _create(log: Path) -> BinaryIO:
    try:
        return log.expanduser().open("wb")
    except OSError as error:
        raise SetupError(f"Cannot write {log}: {error.strerror}.") from None


def _parse_levels(text: str | None, game: str, briefing: type[Briefing]) -> list[str | None]:
    known: list[str | None] = [*briefing.levels] or [None]
    if text is None or text == "all":
        return known if text else known[:1]
    levels: list[str | None] = [level.strip() for level in text.split(",")]
    if unknown := [level for level in levels if level not in known]:
        choices = f"they run from {known[0]} to {known[-1]}" if briefing.levels else "each seed makes its own"
        raise typer.BadParameter(f"{game} has no level {unknown[0]!r}: {choices}", param_hint="--level")
    return levels


def _parse_delay(text: str) -> Delay:
    shortest, colon, longest = text.partition(":")
    try:
        delay = Delay(float(shortest), float(longest if colon else shortest))
    except ValueError:
        delay = Delay(math.nan, math.nan)
    if not 0 <= delay.shortest_ms <= delay.longest_ms <= LONGEST_DELAY_MS:
        wanted = f"N, or A:B with 0 <= A <= B <= {LONGEST_DELAY_MS}"
        raise typer.BadParameter(f"{text!r} is not {wanted}", param_hint="--latency-ms")
    return delay


def _print(report: Json) -> None:
    reports = [report, *report.get("baselines", {}).values()]
    if len(report["levels"]) > 1:
        print_table(
            [
                {"level": level}
                | {each["decider"]: "{wins}/{games}".format(**each["levels"][level]) for each in reports}
                for level in report["levels"]
            ]
        )
        print()
    figures = [name for name in report if name not in ("decider", "levels", "baselines", "fallbacks")]
    print_table(
        [{"": name.replace("_", " ")} | {each["decider"]: _cell(each[name]) for each in reports} for name in figures]
    )
    for cause, fallback in report["fallbacks"].items():
        print(
            printable(f"The rules decided {fallback['count']} times for {cause}: {fallback['detail']}"), file=sys.stderr
        )


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_cell(figure)}" for name, figure in value.items())
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
