"""`dave chat`: talk to a mod's character in the terminal."""

import io
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from dave.cli.output import JsonOption, print_json, printable
from dave.embed.asynchronous import Scene
from dave.embed.blocking import Character
from dave.errors import Problem, SetupError
from dave.turn import Answer, Trace

app = typer.Typer(add_completion=False, rich_markup_mode=None)

_HELP = "Commands: /notebook, /pin TEXT, /new (forget everything), /prompt (the last prompt and raw reply), /quit."


@app.command()
def chat(
    mod: Annotated[str, typer.Argument(help="A mod's folder, or the id of an installed mod.")],
    model: Annotated[str | None, typer.Option(help="A catalogue id, or provider/NAME.")] = None,
    language: Annotated[str | None, typer.Option(help="A code such as es. By default, the mod's first.")] = None,
    snapshot: Annotated[
        Path | None,
        typer.Option(help="JSON: a snapshot, or what `dave snapshot` prints.", exists=True, dir_okay=False),
    ] = None,
    player: Annotated[str, typer.Option(help="Whose conversation to go on with.")] = "guest",
    as_json: JsonOption = False,
) -> None:
    """Talk to a mod's character, a line at a time. It remembers you the next time."""
    scene = _read_scene(snapshot) if snapshot else Scene()
    if language:
        scene["language"] = language
    failed, trace = False, Trace()
    with Character(mod, player=player, **({"model": model} if model else {})) as character:
        _await_model(character)
        _note(f"Talking to {character.mod.name}. {_HELP}")
        for line in _lines():
            try:
                if line.startswith("/"):
                    _obey(character, line, trace)
                    continue
                scene["trace"] = trace = Trace()
                if as_json:
                    print_json(character.say(line, **scene).model_dump(mode="json"))
                else:
                    _converse(character, line, scene)
            except Problem as problem:
                failed = True
                if as_json:
                    print_json({"code": problem.code, "detail": problem.detail})
                _note(f"{problem.detail} ({problem.code})")
    if failed and not sys.stdin.isatty():
        raise typer.Exit(1)


def _lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():  # a file is UTF-8 whatever the locale
        sys.stdin.reconfigure(encoding="utf-8-sig")
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        except UnicodeDecodeError:
            raise SetupError("The input is not UTF-8 text. Save it as UTF-8.") from None
        if line == "/quit":
            return
        if line:
            yield line


def _converse(character: Character, line: str, scene: Scene) -> None:
    said = ""
    try:
        for event in character.stream(line, **scene):
            so_far = event.text if isinstance(event, Answer) else said + event.text
            if said and so_far.startswith(said):
                _show(so_far.removeprefix(said), end="")
            else:
                _show(("\n" if said else "") + f"{character.mod.name}: {so_far}", end="")
            said = so_far
    except Problem:
        if said:
            _show(" [withdrawn]")
        raise
    assert isinstance(event, Answer)
    _show("")
    if event.offer:
        _show(f"  offer: {event.offer.model_dump_json()}")
    if event.dropped:
        _show(f"  dropped: {', '.join(event.dropped)}")


def _obey(character: Character, line: str, trace: Trace) -> None:
    match line.split(maxsplit=1):
        case ["/notebook"]:
            _show(character.notebook().model_dump_json(indent=2))
        case ["/pin", text]:
            character.pin(text)
            _note("Pinned.")
        case ["/new"]:
            character.start_over()
            _note(f"{character.mod.name} has forgotten you.")
        case ["/prompt"]:
            for message in [*trace.prompt, {"role": "raw reply", "content": trace.raw or ""}]:
                _show(f"--- {message['role']}\n{message['content']}")
        case _:
            _note(_HELP)


def _await_model(character: Character) -> None:
    told = ""
    while (status := character.model_status).state not in ("idle", "ready", "failed"):
        news = f"{status.name}: {status.state}"
        if status.state == "downloading" and status.total_bytes:
            news += f", {status.done_bytes * 20 // status.total_bytes * 5}% of {status.total_bytes / 1e9:.1f} GB"
        if news != told:
            _note(told := news)
        time.sleep(0.1)


def _read_scene(path: Path) -> Scene:
    try:
        content: Any = json.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{path} is not JSON in UTF-8: {error}") from None
    if isinstance(content, dict) and content.keys() == {"snapshot", "offers"}:
        return Scene(snapshot=content["snapshot"], offers=content["offers"])
    return Scene(snapshot=content)


def _show(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def _note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
