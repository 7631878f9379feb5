"""Turning a Character Card (V2 or V3, JSON or PNG) into a mod. Its macros are swapped or removed, not run."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from dave.errors import SetupError
from dave.mods.files import parse_json, read_text, validate, write_folder
from dave.mods.loader import FORMAT, LoreFile
from dave.npc import Language, ModFile
from dave.npc.text import one_line, visible

CARD_BYTES = 20_000_000
_SPECS = ("chara_card_v2", "chara_card_v3")
_CHARACTER = re.compile(r"\{\{char\}\}|<(?:bot|char)>", re.IGNORECASE)
_PLAYER = re.compile(r"\{\{user\}\}|<user>", re.IGNORECASE)
_CHOICE = re.compile(r"\{\{(?:random|pick)::?([^,:{}]*)[^{}]*\}\}", re.IGNORECASE)
_OTHER_MARKUP = re.compile(r"\{\{[^{}]*\}\}|<start>|^@@.*", re.IGNORECASE | re.MULTILINE)

_Line = Annotated[str, AfterValidator(one_line)]


class _CardPart(BaseModel):
    """Card editors add fields of their own, and write null for one left blank."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class _Entry(_CardPart):
    keys: list[str] = []
    content: str = ""
    enabled: bool = True
    constant: bool = False


class _Book(_CardPart):
    entries: list[_Entry] = []


class _Character(_CardPart):
    name: Annotated[_Line, Field(min_length=1)]
    nickname: _Line = ""
    description: str = ""
    personality: str = ""
    scenario: str = ""
    mes_example: str = ""
    first_mes: str = ""
    alternate_greetings: list[str] = []
    system_prompt: str = ""
    post_history_instructions: str = ""
    creator: _Line = ""
    character_book: _Book = _Book()

    def plain(self, text: str, player: str = "the player") -> str:
        text = _CHARACTER.sub(lambda _: self.nickname or self.name, visible(text).replace("\r\n", "\n"))
        text = _CHOICE.sub(r"\1", _PLAYER.sub(player, text))
        return _OTHER_MARKUP.sub("", text).strip()


class _Card(_CardPart):
    data: _Character


def import_card(card: Path, folder: Path) -> list[str]:
    """Write a new mod in `folder`, and return a note on each thing that it could not carry over."""
    character = _read_character(card)
    settings = {"format": FORMAT, "name": character.name, "persona": _persona(character)}
    greetings = [character.plain(text, "stranger") for text in (character.first_mes, *character.alternate_greetings)]
    lines = {"greeting": list(filter(None, greetings))}
    lore = list(_lore(character))
    credit = f"# From a character card by {character.creator}\n" if character.creator else ""

    validate(ModFile, settings, card)
    files = {"mod.toml": credit + _toml(settings)}
    if lines["greeting"]:
        validate(Language, {"lines": lines}, card)
        files["languages/en.toml"] = f"[lines]\n{_toml(lines)}"
    if lore:
        validate(LoreFile, {"entries": lore}, card)
        files["lore.toml"] = "\n".join(f"[[entries]]\n{_toml(entry)}" for entry in lore)
    write_folder(folder, files)
    return list(_left_out(character, len(lore)))


def _read_character(path: Path) -> _Character:
    data = parse_json(_text_in_image(path) if path.suffix.lower() == ".png" else read_text(path, CARD_BYTES), path)
    if not isinstance(data, dict) or not data.keys() & {"data", "description", "first_mes"}:
        raise SetupError(f"{path}: is not a Character Card, as it has no data and no description")
    if data.get("spec", _SPECS[0]) not in _SPECS:
        raise SetupError(f"{path}: spec: should be {' or '.join(_SPECS)}")
    # Cards from before V2 have the same fields with nothing round them.
    return validate(_Card, data, path).data if "data" in data else validate(_Character, data, path)


def _text_in_image(path: Path) -> str:
    from PIL import Image  # 40 ms that only this command should pay

    try:
        with Image.open(path, formats=["PNG"]) as image:
            chunks = {key.lower(): value for key, value in getattr(image, "text", {}).items()}
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SetupError(f"{path}: cannot be read as a PNG image: {error}") from None
    encoded = chunks.get("ccv3") or chunks.get("chara")
    if not encoded:
        raise SetupError(f"{path}: holds no card. Image editors and chat apps strip it: download the original file")
    try:
        return base64.b64decode(encoded + "==").decode("utf-8-sig")
    except ValueError:
        raise SetupError(f"{path}: the card inside is damaged") from None


def _persona(character: _Character) -> str:
    sections = {
        "": character.description,
        "Personality: ": character.personality,
        "Setting: ": character.scenario,
        "How you talk:\n": character.mes_example,
    }
    written = [heading + text for heading, source in sections.items() if (text := character.plain(source))]
    return "\n\n".join(written) or f"You are {character.name}."


def _lore(character: _Character) -> Iterator[dict[str, object]]:
    for entry in character.character_book.entries:
        text = character.plain(entry.content)
        words = (
            one_line(character.plain(word)) for key in entry.keys if not _is_pattern(key) for word in key.split(",")
        )
        keywords = list(filter(None, words))
        if entry.enabled and text and (entry.constant or keywords):
            yield {"always": True, "text": text} if entry.constant else {"keywords": keywords, "text": text}


def _is_pattern(key: str) -> bool:
    return bool(re.search(r"^/|[\\|\[\]()*+^$]", key))


def _left_out(character: _Character, lore_kept: int) -> Iterator[str]:
    for field in ("system_prompt", "post_history_instructions"):
        if getattr(character, field).strip():
            yield f"{field} was left out, as it would replace the rules for replies"
    entries = character.character_book.entries
    if patterns := sum(_is_pattern(key) for entry in entries for key in entry.keys):
        yield f"lorebook keys that are regular expressions were left out: {patterns}"
    if len(entries) > lore_kept:
        yield f"disabled, empty or keyless lorebook entries were left out: {len(entries) - lore_kept}"


def _toml(table: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_toml_value(value)}\n" for key, value in table.items())


def _toml_value(value: object) -> str:
    """JSON's strings, numbers, booleans and lists are TOML's too. Text of several lines is kept easy to edit."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_toml_value(line)[1:-1] for line in value.split("\n")) + '"""'
    return json.dumps(value, ensure_ascii=False)
