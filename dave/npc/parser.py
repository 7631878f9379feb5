"""Reading a model's reply. Nothing is searched for or mended: it is one JSON object or it is refused."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, NoReturn, get_args

from pydantic_core import from_json

from dave.errors import Problem
from dave.npc.record import Record
from dave.npc.situation import Trigger

REPLY_CHARACTERS = 12_000
TEXT_CHARACTERS = 900
MOST_AFFECTION = 3
MOST_IRRITATION = 10

Behavior = Literal["stay", "leave", "silent"]

_FENCE_OPENING = re.compile(r"```(?:json)?[ \t]*\r?\n", re.IGNORECASE)
_FENCED = re.compile(rf"{_FENCE_OPENING.pattern}(.*)```", re.IGNORECASE | re.DOTALL)
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


class Feeling(Record):
    """A new mood, and how far this turn moves each feeling."""

    mood: str | None = None
    affection: int = 0
    irritation: int = 0


class Parsed(NamedTuple):
    """A reply that is sound as a whole. Its `parts` are still to be judged one by one."""

    text: str
    behavior: Behavior
    parts: dict[str, Any]


def parse_reply(content: str | None, trigger: Trigger) -> Parsed:
    """Raises `reply_too_long` or `reply_invalid`."""
    if len(content or "") > REPLY_CHARACTERS:
        raise _too_long()
    parts = _read_object((content or "").strip())
    text = "" if parts.get("text") is None else parts["text"]
    behavior: Behavior = "stay" if parts.get("behavior") is None else parts["behavior"]
    if not isinstance(text, str):
        raise invalid("its text was not a string")
    if len(text.strip()) > TEXT_CHARACTERS:
        raise _too_long()
    if behavior not in get_args(Behavior):
        raise invalid("it asked for a behavior that does not exist")
    if behavior == "silent" and trigger != "proactive":
        raise invalid("it stayed silent when spoken to")
    return Parsed(text.strip(), behavior, parts)


def text_so_far(start: str) -> tuple[str, bool]:
    """The `text` in the start of a reply, and whether it is complete. An escape that is cut in two is held back."""
    start = start.lstrip()
    if opening := _FENCE_OPENING.match(start):
        start = start[opening.end() :]
    try:
        begun, complete = (from_json(start, allow_partial=mode) for mode in ("trailing-strings", "on"))
    except (ValueError, TypeError):
        return "", False
    if not isinstance(begun, dict) or not isinstance(begun.get("text"), str):
        return "", False
    return begun["text"].lstrip(), "text" in complete


def read_feeling(proposed: object, moods: Sequence[str]) -> Feeling | None:
    """The model's feeling with its changes clamped, or None if it is malformed."""
    if not isinstance(proposed, dict) or not proposed.keys() <= {"mood", "affection", "irritation"}:
        return None
    mood, affection, irritation = proposed.get("mood"), proposed.get("affection", 0), proposed.get("irritation", 0)
    if (mood is not None and mood not in moods) or not {type(affection), type(irritation)} <= {int, float}:
        return None
    return Feeling(
        mood=mood, affection=_clamp(affection, MOST_AFFECTION), irritation=_clamp(irritation, MOST_IRRITATION)
    )


def invalid(reason: str) -> Problem:
    return Problem("reply_invalid", f"The model's reply could not be used: {reason}. Nothing was charged. Try again.")


def _too_long() -> Problem:
    return Problem("reply_too_long", "The model's reply was far too long. Nothing was charged. Try again.")


def _read_object(content: str) -> dict[str, Any]:
    fenced = _FENCED.fullmatch(content)
    try:
        value = _DECODER.decode(fenced[1] if fenced else content)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise invalid("it was not the one JSON object that was asked for")
    return value


def _strict_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs) or not _is_text([*value, *value.values()]):
        raise ValueError("duplicate key, NUL or lone surrogate")
    return value


def _is_text(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_text, value))
    return not (isinstance(value, str) and _NOT_TEXT.search(value))


def _finite(literal: str) -> float:
    return number if math.isfinite(number := float(literal)) else _refuse_constant(literal)


def _refuse_constant(literal: str) -> NoReturn:
    raise ValueError(f"{literal} is not a finite number")


def _clamp(change: float, most: int) -> int:
    return round(min(most, max(-most, change)))


_DECODER = json.JSONDecoder(object_pairs_hook=_strict_object, parse_float=_finite, parse_constant=_refuse_constant)
