"""The JSON schema of one turn's reply, for providers that can hold a model to one."""

import re
from collections.abc import Sequence
from typing import Any

from dave.npc import grammar
from dave.npc.offers import Menu, MenuEntry
from dave.npc.parser import MOST_AFFECTION, MOST_IRRITATION
from dave.npc.situation import Trigger

Schema = dict[str, Any]

INTERJECTION_CHARACTERS = 15

_LETTER = r'[^"\\\n_(){}.!?。！？]'
_END = r"([.。]|[.]{3}|[!?！？]{1,2})"
_SENTENCE = f"{_LETTER}+{_END}"
_INTERJECTION = f"{_LETTER}{{1,{INTERJECTION_CHARACTERS - 1}}}{_END}"
_NO_DIGIT = _LETTER.replace("[^", "[^0-9")
_PUNCHLINE = f"({_NO_DIGIT}+|{_NO_DIGIT}*[0-9]{{1,4}}{_NO_DIGIT}*){_END}"  # given more numbers, it counts for ever
_NOT_LITERAL = re.compile(r"[^\w ,':-]")


def reply_schema(moods: Sequence[str], menu: Menu, trigger: Trigger, *, strict: bool) -> Schema:
    """`text` comes first, so that it can stream, and has no `maxLength`, which would cut it mid-word.

    Hosted providers' strict modes want every key required and some refuse bounds, so `strict` makes the optional keys
    nullable and puts bounds in words. Without it a slow model can stop as soon as it has said its line.
    """
    parts: dict[str, list[Schema]] = {}
    if menu:
        parts["offer"] = [_offer(entry, strict) for entry in menu.values()]
    if trigger == "player":
        parts["memoryQuote"] = [{"type": "string"}]
    feeling = {
        "mood": _one_of(moods, strict),
        "affection": _one_of(range(-MOST_AFFECTION, MOST_AFFECTION + 1), strict),
        "irritation": _one_of(range(-MOST_IRRITATION, MOST_IRRITATION + 1), strict),
    }
    parts["feeling"] = [_object(feeling, None if strict else ["mood"])]
    nothing = [{"type": "null"}] if strict else []
    behaviors = ("stay", "leave", "silent") if trigger == "proactive" else ("stay", "leave")
    properties = {
        "text": {"type": "string"},
        **{name: _any_of([*options, *nothing]) for name, options in parts.items()},
        "behavior": _one_of(behaviors, strict),
    }
    return _object(properties, None if strict else ["text"])


def guided(schema: Schema, most_sentences: int, aside: str | None, *, must_offer: bool, language: str) -> Schema:
    """Narrows a schema for a small model, which rambles, and closes the object before any optional key.

    The text can end only where a sentence does. An aside is the start of its last sentence: the model meets it only
    after it has answered, so it cannot muddle the answer as it would from the prompt.
    """
    text = f"({_SENTENCE}){{2,{most_sentences}}}"
    if aside:
        text = f"({_INTERJECTION})?({_SENTENCE}){{1,{most_sentences - 1}}} {_NOT_LITERAL.sub('', aside)} {_PUNCHLINE}"
    if must_offer and language in grammar.AGREEMENT:  # or after a run of refusals its words refuse this too
        text = f"({grammar.AGREEMENT[language]}){text}"
    return schema | {
        "properties": schema["properties"] | {"text": {"type": "string", "pattern": f"^{text}$"}},
        "required": ["text", "offer"] if must_offer else ["text"],
    }


def _offer(entry: MenuEntry, strict: bool) -> Schema:
    fields: dict[str, Sequence[str | int]] = {"kind": (entry.kind,), "price": entry.prices}
    fields |= {name: argument.values for name, argument in entry.arguments.items()}
    return _object({name: _one_of(values, strict) for name, values in fields.items() if values})


def _one_of(values: Sequence[str | int], strict: bool) -> Schema:
    if not isinstance(values, range):
        return {"type": "string", "enum": list(values)}
    if strict:
        return {"type": "integer", "description": f"From {values[0]} to {values[-1]}"}
    return {"type": "integer", "minimum": values[0], "maximum": values[-1]}


def _any_of(options: list[Schema]) -> Schema:
    return options[0] if len(options) == 1 else {"anyOf": options}


def _object(properties: dict[str, Schema], required: list[str] | None = None) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required or list(properties),
        "additionalProperties": False,
    }
