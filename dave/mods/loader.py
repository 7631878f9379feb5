"""Turning a folder of data into a `Mod`."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import Field

from dave.errors import Problem, SetupError
from dave.mods.files import read_toml, validate
from dave.mods.scene import Scene, read_schema
from dave.mods.template import TEMPLATE_BYTES, parse_template, read_template
from dave.npc import Language, Lore, Mod, ModFile
from dave.npc.facts import Fact
from dave.npc.record import LANGUAGE_CODE, Phrase, Record

FORMAT = 1
BUILT_IN = Path(__file__).parent

T = TypeVar("T")


class LoreFile(Record):
    entries: tuple[Lore, ...] = Field(default=(), max_length=2000)


class FactEntry(Record):
    when: tuple[Phrase, ...] = ()
    on_remark: bool = False
    text: str = Field(max_length=TEMPLATE_BYTES)


class FactsFile(Record):
    facts: tuple[FactEntry, ...] = Field(max_length=64)


def load_mods(folder: Path | None = None) -> dict[str, Mod]:
    """The built-in mods, and each one in `folder`, which takes the place of a built-in one of the same id.

    `folder` may also be a single mod.
    """
    mods = dict(_built_in())
    if folder is None:
        return mods
    if not folder.is_dir():
        raise SetupError(f"DAVE_MODS: {folder} is not a folder")
    folders = [folder] if (folder / "mod.toml").exists() else _subfolders(folder)
    return mods | {mod.id: mod for mod in map(load_mod, folders)}


def load_mod(folder: Path | str) -> Mod:
    """Raises `SetupError` with one line for each mistake, naming its file and field."""
    folder = Path(folder)
    if folder.is_file():
        raise SetupError(f"{folder}: is a file; name the mod's folder")
    if not (folder / "mod.toml").is_file():
        raise SetupError(f"{folder}: is not a mod's folder, as it has no mod.toml")
    mistakes: list[str] = []

    def attempt(read: Callable[[Path], T], path: Path) -> T | None:
        try:
            return read(path) if path.exists() else None
        except SetupError as error:
            mistakes.append(str(error))
            return None

    file = attempt(_read_mod_file, folder / "mod.toml")
    lore = attempt(_read_lore, folder / "lore.toml")
    scene = Scene(attempt(read_schema, folder / "snapshot.schema.json"), attempt(read_template, folder / "scene.jinja"))
    facts = attempt(_read_facts, folder / "facts.toml")
    paths = sorted(folder.glob("languages/[!.]*.toml"))
    translations = {path.stem: language for path in paths if (language := attempt(_read_language, path))}
    if file is None or mistakes:
        raise SetupError("\n".join(mistakes))
    mod = Mod(folder.resolve().name, file, scene.describe, translations, lore or (), facts or ())
    if mistakes := [*_translation_mistakes(mod, folder), *_lore_mistakes(mod, folder), *_scene_mistakes(mod, folder)]:
        raise SetupError("\n".join(mistakes))
    return mod


@cache
def _built_in() -> Mapping[str, Mod]:
    return {mod.id: mod for mod in map(load_mod, _subfolders(BUILT_IN))}


def _subfolders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith((".", "_")))


def _read_mod_file(path: Path) -> ModFile:
    data = read_toml(path)
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise SetupError(f"{path}: format: this release reads format {FORMAT}, not {data['format']}; upgrade Dave")
    return validate(ModFile, data, path)


def _read_lore(path: Path) -> tuple[Lore, ...]:
    return validate(LoreFile, read_toml(path), path).entries


def _read_facts(path: Path) -> tuple[Fact, ...]:
    entries = validate(FactsFile, read_toml(path), path).facts
    templates = (parse_template(entry.text, path, f"facts[{index}].text") for index, entry in enumerate(entries))
    return tuple(
        Fact.of(entry.when, entry.on_remark, Scene(None, template).describe)
        for entry, template in zip(entries, templates, strict=True)
    )


def _read_language(path: Path) -> Language:
    if not re.fullmatch(LANGUAGE_CODE, path.stem):
        raise SetupError(f"{path}: name the file by its language's code, such as es.toml or pt-BR.toml")
    return validate(Language, read_toml(path), path)


def _translation_mistakes(mod: Mod, folder: Path) -> Iterator[str]:
    for code, language in mod.translations.items():
        for kind, words in language.offers.items():
            where = f"{folder / 'languages' / code}.toml: offers.{kind}"
            if kind not in mod.offers:
                yield f"{where}: mod.toml has no such offer"
            elif mistake := mod.offers[kind].label_mistake(words.label):
                yield f"{where}: {mistake}"


def _lore_mistakes(mod: Mod, folder: Path) -> Iterator[str]:
    for index, entry in enumerate(mod.lore):
        if entry.about and entry.about not in mod.things:
            yield f"{folder / 'lore.toml'}: entries[{index}].about: no language file has {entry.about} among its names"


def _scene_mistakes(mod: Mod, folder: Path) -> Iterator[str]:
    try:
        if mod.example_snapshot:
            mod.scene(mod.example_snapshot)
    except Problem as problem:
        yield f"{folder / 'mod.toml'}: example_snapshot: {problem.detail}"
