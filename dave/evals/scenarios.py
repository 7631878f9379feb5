"""Scenario files: one state of the game and the notebook, and lines to say there with what must hold of the reply."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from dave import npc
from dave.errors import Problem, SetupError, explain
from dave.mods.files import read_toml, validate
from dave.npc.notebook import Visit
from dave.npc.record import LanguageCode, Record


def straightened(text: str) -> str:
    """Models differ in the apostrophe that they write, so patterns and replies are compared with the straight one."""
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _compiled(pattern: object) -> object:
    try:
        return re.compile(straightened(pattern), re.IGNORECASE) if isinstance(pattern, str) else pattern
    except (re.error, OverflowError) as error:
        raise ValueError(f"is not a regular expression: {error}") from None


_Pattern = Annotated[re.Pattern[str], BeforeValidator(_compiled)]


class Scenario(Record):
    """With no `message` it is the character's opening remark, which the file's later scenarios then follow."""

    id: str = Field(min_length=1)
    topic: str = "other"
    message: str | None = None
    language: LanguageCode = "en"
    says: _Pattern | None = None
    rivals: _Pattern | None = None
    never_says: _Pattern | None = None
    false_claims: _Pattern | None = None
    offer: str | None = None

    @model_validator(mode="after")
    def _rivals_have_an_answer(self) -> Self:
        if self.rivals and not self.says:
            raise ValueError("rivals are the wrong answers to says, which is missing")
        return self


class Said(Record):
    player: str | None = None
    reply: str


class Level(Record):
    """What happened in one earlier level."""

    level: str | None = None
    talk: tuple[Said, ...] = ()
    events: tuple[npc.Event, ...] = ()


class Suite(Record):
    """A file of scenarios. Those of a `held_out` file are kept from whoever tunes the prompt."""

    format: Literal[1]
    held_out: bool = False
    snapshot: dict[str, Any] | None = None
    offers: tuple[npc.MenuEntry, ...] = ()
    pins: tuple[str, ...] = ()
    history: tuple[Level, ...] = ()
    scenarios: tuple[Scenario, ...] = Field(min_length=1)

    def situation(self, mod: npc.Mod, scenario: Scenario) -> npc.Situation:
        return npc.Situation(
            message=scenario.message,
            trigger="open" if scenario.message is None else "player",
            language=scenario.language,
            snapshot=mod.example_snapshot if self.snapshot is None else self.snapshot,
            offers=self.offers,
        )

    def notebook(self, mod: npc.Mod) -> npc.Notebook:
        """The history, written down by the same rules as in play, and so forgotten as in play."""
        notebook = npc.new_notebook(mod)
        for note in self.pins:
            notebook = npc.pin(notebook, note)
        for level in self.history:
            notebook = npc.fold(mod, notebook, [npc.Event(kind="level_started", level=level.level)], now=0)
            for said in level.talk:
                notebook = _after(mod, notebook, said)
            for event in level.events:
                npc.check_event(mod, event)
            notebook = npc.fold(mod, notebook, level.events, now=0)
        return notebook


def _after(mod: npc.Mod, notebook: npc.Notebook, said: Said) -> npc.Notebook:
    situation = npc.Situation(message=said.player, trigger="open" if said.player is None else "player")
    prompt = npc.Prompt([], mod, notebook, situation, {}, Visit(language="en", scene="", first_turn=0, notes=()))
    return replace(npc.remember(prompt, npc.Reply(text=said.reply), now=0).notebook, visit=None)


def load_suites(mod: npc.Mod, paths: Sequence[Path]) -> list[Suite]:
    """The files at `paths`, which may be folders. With none, a few scenarios that any character should pass."""
    files = [file for path in paths for file in (sorted(path.glob("*.toml")) if path.is_dir() else [path])]
    if paths and not files:
        raise SetupError(f"{paths[0]}: holds no .toml scenario files")
    suites = [_load(mod, file) for file in files or [Path(__file__).with_name("any_character.toml")]]
    for name, count in Counter(scenario.id for suite in suites for scenario in suite.scenarios).items():
        if count > 1:
            raise SetupError(f"{count} scenarios have the id {name!r}")
    return suites


def _load(mod: npc.Mod, path: Path) -> Suite:
    suite = validate(Suite, read_toml(path), path)
    field = "pins or history"
    try:
        suite.notebook(mod)
        for number, scenario in enumerate(suite.scenarios):
            field = f"scenarios[{number}]"
            npc.check_situation(mod, suite.situation(mod, scenario))
            if scenario.offer not in (None, "none", *(entry.kind for entry in suite.offers)):
                raise SetupError(f'{path}: {field}.offer: should be "none" or a kind that is in offers')
    except Problem as problem:
        raise SetupError(f"{path}: {field}: {problem.detail}") from None
    except ValidationError as error:
        raise SetupError(f"{path}: {field}: {explain(error.errors()[0])}") from None
    return suite
