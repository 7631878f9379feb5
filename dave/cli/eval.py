"""`dave eval`: measure how well a model plays a mod's character."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from dave.calls import Route
from dave.cli.output import JsonOption, print_json, print_table, printable
from dave.errors import Problem, SetupError
from dave.evals import NotRun, Outcome, Scenario, Suite, load_suites, run_suites, summarize
from dave.mods import load_mod
from dave.mods.loader import BUILT_IN
from dave.npc import Mod
from dave.runtime import Runtime
from dave.settings import Settings

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command("eval")
def evaluate(
    mod: Annotated[str, typer.Argument(help="A mod's folder, or the id of an installed mod.")] = "crazy-dave",
    model: Annotated[str | None, typer.Option(help="A catalogue id, or provider/NAME.")] = None,
    scenarios: Annotated[
        list[Path] | None, typer.Option(help="A file or folder, in place of the mod's evals/.", exists=True)
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help="A scenario's id or topic; * matches anything.")] = None,
    part: Annotated[Literal["all", "tuning", "held-out"], typer.Option(help="Which files to run.")] = "all",
    language: Annotated[list[str] | None, typer.Option(help="By default, each that the model speaks.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Put scenarios to a model, and report how often it is valid, truthful and right. Each is one real call."""
    settings = Settings(model=model) if model else Settings()
    folder = _folder_of(mod, settings)
    character = load_mod(folder)
    own = [folder / "evals"] if (folder / "evals").is_dir() else []
    suites = [suite for suite in load_suites(character, scenarios or own) if part in ("all", _part_of(suite.held_out))]

    def chosen(scenario: Scenario) -> bool:
        named = not only or any(fnmatch(name, each) for each in only for name in (scenario.id, scenario.topic))
        return named and (not language or scenario.language in language)

    report = asyncio.run(_run(settings, character, suites, chosen, force_language=bool(language)))
    if as_json:
        print_json(report)
    else:
        _print(report)
    if missed := report["not_run"]:
        count = f"{len(missed)} of {len(missed) + report['turns']} scenarios"
        raise Problem(missed[-1]["code"], f"{count} could not be run, and are not scored. {missed[-1]['detail']}")


async def _run(
    settings: Settings, mod: Mod, suites: Sequence[Suite], chosen: Callable[[Scenario], bool], *, force_language: bool
) -> dict[str, Any]:
    async with Runtime.open(settings, mods={mod.id: mod}) as runtime:
        route = await runtime.calls.route(None)

        def wanted(scenario: Scenario) -> bool:
            return chosen(scenario) and (force_language or route.model.speaks(scenario.language))

        every = [scenario for suite in suites for scenario in suite.scenarios]
        if not any(map(wanted, every)):
            raise SetupError(f"No scenario matches, in a language that {route.model.name} speaks.")
        _note(f"Putting {sum(map(wanted, every))} scenarios to {route.model.name}.")
        await _await_model(runtime, route)
        results = []
        async for result in run_suites(runtime.calls, route, mod, suites, wanted):
            results.append(result)
            _note(_told(result))
    outcomes = [each for each in results if isinstance(each, Outcome)]
    parts = {
        _part_of(held_out): summarize([each for each in outcomes if each.held_out == held_out])
        for held_out in sorted({each.held_out for each in results})
    }
    return {
        "mod": mod.id,
        "model": route.model.id,
        "skipped": [scenario.id for scenario in every if chosen(scenario) and not wanted(scenario)],
        "not_run": [asdict(each) for each in results if isinstance(each, NotRun)],
        **summarize(outcomes),
        "parts": parts,
        "outcomes": [asdict(outcome) for outcome in outcomes],
    }


async def _await_model(runtime: Runtime, route: Route) -> None:
    ready = asyncio.create_task(runtime.calls.ready(route))
    while not (await asyncio.wait([ready], timeout=5))[0]:
        if (status := runtime.calls.embedded.status()).state not in ("idle", "ready"):
            _note(status.sentence())
    await ready


def _folder_of(mod: str, settings: Settings) -> Path:
    named = Path(mod).expanduser()
    installed = [settings.mods / mod, settings.mods.parent / mod] if settings.mods else []
    return next((folder for folder in (named, *installed, BUILT_IN / mod) if (folder / "mod.toml").exists()), named)


def _part_of(held_out: bool) -> str:
    return "held-out" if held_out else "tuning"


def _told(outcome: Outcome | NotRun) -> str:
    if isinstance(outcome, NotRun):
        return f"{outcome.id}: not run ({outcome.code})"
    verdict = outcome.code or {True: "right", False: "WRONG", None: "passed"}[outcome.right]
    extras = [f"offers {outcome.offer}"] * bool(outcome.offer) + [f"dropped {part}" for part in outcome.dropped]
    asked = f"  > {outcome.message}\n" if outcome.message else ""
    return f"{outcome.id}: {', '.join([verdict, *extras])}\n{asked}  {outcome.text or outcome.raw or ''}"


def _print(report: Mapping[str, Any]) -> None:
    parts = report["parts"] if len(report["parts"]) > 1 else {}
    columns = {name: dict(_figures(summary)) for name, summary in {"all": report, **parts}.items()}
    rows = [{"": label} | {name: column.get(label) for name, column in columns.items()} for label in columns["all"]]
    print_table(rows, f"{report['mod']} on {report['model']}")
    if report["skipped"]:
        print(f"{len(report['skipped'])} scenarios are in languages that it does not speak. --language runs them.")
    for code in dict.fromkeys(each["code"] for each in report["not_run"]):
        names = ", ".join(each["id"] for each in report["not_run"] if each["code"] == code)
        print(printable(f"Not run ({code}): {names}"))


def _figures(summary: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    turns = summary["turns"]
    yield "valid replies", _share(summary["valid"], turns)
    yield "passed the fence", _share(summary["passed_fence"], turns)
    for fault, count in summary["before_fence"].items():
        yield f"{fault.replace('_', ' ')}, before / after the fence", f"{count} / {summary['after_fence'][fault]}"
    for topic, score in summary["topics"].items():
        yield f"right: {topic}", _share(score["right"], score["asked"])
    yield "made an offer", _share(summary["offers"], turns)
    yield "repeated a sentence", _share(summary["repeats"], turns)
    yield from ((name.replace("_", " "), value) for name, value in summary.items() if name.startswith("median_"))


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})" if total else "none run"


def _note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
