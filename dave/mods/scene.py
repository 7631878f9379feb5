"""Checking a game's snapshot against a mod's schema, and putting it in words."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import jsonschema_rs

from dave.errors import Problem, SetupError
from dave.mods.files import parse_json, read_text
from dave.mods.template import SCENE_CHARACTERS, SceneTemplate, TemplateFailed
from dave.npc import mask_secrets
from dave.npc.mod import Snapshot
from dave.npc.text import defuse, one_line

_REASON_CHARACTERS = 200


@dataclass(frozen=True)
class Scene:
    """With no schema any object is a snapshot, and with no template each of its keys is one line of JSON."""

    schema: jsonschema_rs.Validator | None
    template: SceneTemplate | None

    def describe(self, snapshot: Snapshot, names: Mapping[str, str]) -> str:
        try:
            if self.schema is not None:
                self.schema.validate(snapshot)
            text = self.template.render(snapshot, names) if self.template else _as_json(snapshot)
        except jsonschema_rs.ValidationError as error:
            raise Problem("invalid_request", f"{_explain(error, 'snapshot')}.") from None
        except (TemplateFailed, ValueError, TypeError, RecursionError) as error:
            raise Problem("invalid_request", f"snapshot: {_brief(str(error))}.") from None
        return defuse("\n".join(filter(None, map(one_line, text.split("\n")))))


def read_schema(path: Path) -> jsonschema_rs.Validator:
    schema = parse_json(read_text(path), path)
    if not isinstance(schema, dict):
        raise SetupError(f"{path}: should hold one JSON object")
    try:
        return jsonschema_rs.validator_for(schema, retriever=_fetch_nothing)
    except jsonschema_rs.ValidationError as error:
        raise SetupError(f"{path}: {_explain(error, 'schema')}") from None
    except (jsonschema_rs.ReferencingError, ValueError) as error:
        raise SetupError(f"{path}: {_brief(str(error))}") from None


def _fetch_nothing(uri: str) -> NoReturn:
    raise ValueError("a $ref may only point within this file")


def _as_json(snapshot: Snapshot) -> str:
    text = "\n".join(f"{one_line(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in snapshot.items())
    if len(text) > SCENE_CHARACTERS:
        raise ValueError(f"it is over {SCENE_CHARACTERS:,} characters; give the mod a scene.jinja that sums it up")
    return text


def _explain(error: jsonschema_rs.ValidationError, root: str) -> str:
    return f"{_brief('.'.join([root, *map(str, error.instance_path)]))}: {_brief(error.message)}"


def _brief(reason: str) -> str:
    """A reason may quote the whole of a wrong value, and ends with what was wrong with it."""
    reason = mask_secrets(one_line(reason))
    half = _REASON_CHARACTERS // 2
    return reason if len(reason) <= _REASON_CHARACTERS else f"{reason[:half]}…{reason[-half:]}"
