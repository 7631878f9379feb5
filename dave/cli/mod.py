"""`dave mod`: write, check and import mods."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from dave.cli.output import JsonOption, print_json, printable
from dave.mods import import_card, load_mod, write_starter
from dave.mods.lint import doubts
from dave.npc import Mod, new_notebook, warm_up

app = typer.Typer(
    help="Write, check and import mods.", no_args_is_help=True, add_completion=False, rich_markup_mode=None
)

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The mod's folder. Its name is the mod's id.")]


@app.command()
def new(folder: Folder, as_json: JsonOption = False) -> None:
    """Write a small working mod to start from."""
    write_starter(folder)
    _report(load_mod(folder), f"Wrote {folder}. Edit its mod.toml, or try it now: {_chat(folder)}", as_json)


@app.command()
def check(folder: Folder, as_json: JsonOption = False) -> None:
    """Name the file and field of each mistake in a mod."""
    mod = load_mod(folder)
    if any(folder.glob("evals/*.toml")):
        from dave.evals import load_suites  # it brings the database with it, which other mods need not wait for

        load_suites(mod, [folder / "evals"])
    notes = doubts(mod, folder)
    _report(mod, f"{folder} loads, but read the notes." if notes else f"No mistakes in {folder}.", as_json, notes)


@app.command("import")
def import_(
    card: Annotated[Path, typer.Argument(help="A Character Card V2 or V3, as .json or .png.")],
    folder: Folder,
    as_json: JsonOption = False,
) -> None:
    """Turn a Character Card into a mod."""
    notes = import_card(card, folder)
    _report(load_mod(folder), f"Wrote {folder}. Try it: {_chat(folder)}", as_json, notes)


def _chat(folder: Path) -> str:
    return shlex.join(["dave", "chat", str(folder)])


def _report(mod: Mod, headline: str, as_json: bool, notes: Sequence[str] = ()) -> None:
    (system,) = warm_up(mod, new_notebook(mod), language=mod.file.language)
    facts = {
        "id": mod.id,
        "name": mod.name,
        "languages": list(mod.languages),
        "offers": list(mod.offers),
        "events": list(mod.events),
        "names": len(mod.things),
        "lore": len(mod.lore),
        "prompt_characters": len(system["content"]),
    }
    if as_json:
        print_json(facts | {"notes": list(notes)})
        return
    shown = {key: (", ".join(value) or "none") if isinstance(value, list) else value for key, value in facts.items()}
    lines = [f"  {key.replace('_', ' ')}: {value}" for key, value in shown.items()]
    print(printable("\n".join((headline, *lines, *(f"Note: {note}." for note in notes)))))
