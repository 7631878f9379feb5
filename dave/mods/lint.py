"""What loads without a mistake, but is probably not what a mod's author meant."""

from collections.abc import Iterator
from pathlib import Path

from dave.mods.template import variables_in
from dave.npc import Mod
from dave.npc.situation import values_at

_READ = (
    "mod.toml",
    "lore.toml",
    "facts.toml",
    "scene.jinja",
    "snapshot.schema.json",
    "languages/*.toml",
    "evals/*.toml",
)
_DATA = {".toml", ".json", ".jinja", ".jinja2", ".j2", ".yaml", ".yml"}


def doubts(mod: Mod, folder: Path) -> list[str]:
    return [*_unread_files(folder), *_double_braces(mod), *_not_in_example(mod, folder)]


def _unread_files(folder: Path) -> Iterator[str]:
    read = {path for pattern in _READ for path in folder.glob(pattern)}
    for path in sorted({*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")} - read):
        if _DATA.intersection(path.suffixes):
            yield f"{path.relative_to(folder).as_posix()} is never read; a mod's files are {', '.join(_READ)}"


def _double_braces(mod: Mod) -> Iterator[str]:
    texts = {f"offers.{kind}.label": offer.label for kind, offer in mod.offers.items()}
    texts |= {f"events.{kind}.text": rule.text for kind, rule in mod.events.items()}
    for field, text in texts.items():
        if "{{" in (text or ""):
            yield f"mod.toml: {field} is not a Jinja template, so its blanks take single braces"


def _not_in_example(mod: Mod, folder: Path) -> Iterator[str]:
    example, grounding, template = mod.example_snapshot, mod.file.grounding, folder / "scene.jinja"
    if not example:
        return
    for path in (*grounding.present, *grounding.past):
        if not _may_hold(example, path):
            yield f"mod.toml: grounding: {path} leads to nothing in example_snapshot"
    if template.exists():
        for name in sorted(variables_in(template) - example.keys()):
            yield f"scene.jinja: {name} is not in example_snapshot, so it comes out empty"


def _may_hold(snapshot: object, path: str) -> bool:
    """An empty list on the way says nothing against the rest of the path."""
    parent = path.rpartition(".")[0]
    return bool(values_at(snapshot, path)) or (bool(parent) and [] in values_at(snapshot, parent))
