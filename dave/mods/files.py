"""Reading and writing a mod's files. Every failure is a `SetupError` that names the file and the field."""

import json
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from dave.errors import SetupError, explain
from dave.npc.text import one_line

FILE_BYTES = 2_000_000

Model = TypeVar("Model", bound=BaseModel)


def read_text(path: Path, most_bytes: int = FILE_BYTES) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise SetupError(f"{path}: is larger than {most_bytes:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path}: is not UTF-8 text; save it as UTF-8") from None


def read_toml(path: Path) -> Any:
    return _parse(tomllib.loads, read_text(path), path, "TOML")


def parse_json(text: str, path: Path) -> Any:
    return _parse(lambda source: json.loads(source, object_pairs_hook=_without_duplicates), text, path, "JSON")


def validate(model: type[Model], data: object, path: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()[:20]
        # pydantic also calls a list too short if its items are wrong.
        holders = {fault["loc"][:depth] for fault in faults for depth in range(len(fault["loc"]))}
        causes = (fault for fault in faults if fault["type"] != "too_short" or fault["loc"] not in holders)
        raise SetupError("\n".join(f"{path}: {one_line(explain(fault))}" for fault in causes)) from None


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Never overwrites: the folder must be new or empty."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise SetupError(f"{folder}: is not empty; name a new folder")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"{folder}: {error.strerror}") from None


def _parse(parse: Callable[[str], Any], text: str, path: Path, form: str) -> Any:
    try:
        return parse(text)
    except ValueError as error:
        raise SetupError(f"{path}: is not valid {form}: {one_line(str(error))}") from None
    except RecursionError:
        raise SetupError(f"{path}: is nested too deeply") from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value and value[key] != item:
            raise ValueError(f"the key {key!r} stands twice, with different values")
        value[key] = item
    return value
