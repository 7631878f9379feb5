"""Laying out a prompt so that as much of it as can be is the same as last time.

The order is: persona and rules; the notebook as it stood at the level's start; past turns; what is new since; the
scene and menu; this visit's exchanges. Within a visit each prompt is the one before it with more at the end.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from msgspec.structs import replace

from dave.errors import Problem
from dave.npc import wording
from dave.npc.events import enter_level
from dave.npc.mod import Mod
from dave.npc.notebook import SHOWN_TURNS, Notebook, Visit
from dave.npc.offers import Menu, build_menu
from dave.npc.recall import aside_for, asked_for, fact_for, lore_for, recall
from dave.npc.schema import guided, reply_schema
from dave.npc.situation import Situation, values_at
from dave.npc.text import estimate_tokens

PAST_TURNS = 8  # at a visit's start, which leaves it room to grow to SHOWN_TURNS
TURN_BLOCK = 4
VISIT_TOKENS = 700  # kept free of history, so that a small window does not fill at the second question
MOST_CHANGED_LINES = 4
_ROOM_FOR_EXAMPLES = 2000  # in a smaller window, what the player said matters more
_MESSAGE_TOKENS = 5  # the chat template's own
_FEWEST_TOKENS_A_CHARACTER = 0.2


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Prompt:
    """The messages for one turn, with all that judging and remembering its reply needs."""

    messages: list[Message]
    mod: Mod
    notebook: Notebook
    situation: Situation
    menu: Menu
    visit: Visit

    @property
    def tokens(self) -> int:
        return _tokens(self.messages)

    def schema(self, *, strict: bool = False, most_sentences: int | None = None) -> dict[str, Any]:
        """`most_sentences` asks for the schema that leads a small model by the hand."""
        if strict or not most_sentences:
            return reply_schema(self.mod.moods, self.menu, self.situation.trigger, strict=strict)
        asked = asked_for(self.menu, self.situation.message)
        # Once it has given a hinted answer, whatever else it says of the game is made up. So the joke comes next.
        is_answer = self.situation.message is not None and wording.has_direction(self.visit.notes[-1])
        jokes = not asked and (is_answer or self.notebook.turn_count % 2 == 0)
        aside = aside_for(self.mod, self.notebook, self.situation.language) if jokes else None
        schema = reply_schema(self.mod.moods, asked or self.menu, self.situation.trigger, strict=False)
        sentences = 2 if is_answer else most_sentences
        return guided(schema, sentences, aside, must_offer=bool(asked), language=self.situation.language)


def build_prompt(
    mod: Mod, notebook: Notebook, situation: Situation, *, window: int | None = None, terse: bool = False
) -> Prompt:
    """`window` is how many tokens the prompt may take. `terse` shows only the first sentence of each past reply.

    Raises `invalid_request` for a snapshot or menu that the mod refuses, and `too_large` if persona, pins, scene and
    message cannot fit by themselves.
    """
    menu = build_menu(mod.offers, situation.offers)
    described = mod.scene(situation.snapshot, situation.language)
    levels = [str(level) for level in values_at(situation.snapshot, mod.file.level_path) if level is not None]
    notebook = enter_level(mod, notebook, levels[0] if levels else None)
    scene = "\n".join(filter(None, (described, wording.feelings_line(mod, notebook), wording.menu_line(mod, menu))))
    layout = _Layout(mod, notebook, situation.language, window, terse)
    messages, visit = layout.extend_visit(situation, scene) or layout.open_visit(situation, scene)
    return Prompt(messages, mod, notebook, situation, menu, visit)


def warm_up(
    mod: Mod, notebook: Notebook, *, language: str = "en", window: int | None = None, terse: bool = False
) -> list[Message]:
    """The messages that the next visit's prompt will start with, for filling a model's cache ahead of time."""
    layout = _Layout(mod, enter_level(mod, notebook, None), language, window, terse)
    return layout.history(layout.first_past_turn())


class _Layout:
    def __init__(self, mod: Mod, notebook: Notebook, language: str, window: int | None, terse: bool) -> None:
        self.mod = mod
        self.notebook = notebook
        self.language = language
        self.terse = terse
        self.window = window or float("inf")
        self.history_window = self.window - min(VISIT_TOKENS, self.window / 2)
        self.oldest_turn = notebook.turn_count - len(notebook.turns)
        self.recap = notebook.recap or ()
        self.rules = wording.rules(mod, language)
        if self.window >= _ROOM_FOR_EXAMPLES:
            self.rules += wording.examples(mod)
        self.system = self._system(self.history_window)

    def extend_visit(self, situation: Situation, scene: str) -> tuple[list[Message], Visit] | None:
        visit = self.notebook.visit
        if visit is None or visit.language != self.language:
            return None
        if visit.first_turn < max(self.oldest_turn, self.notebook.turn_count - SHOWN_TURNS):
            return None
        changed = _changed_lines(visit.scene, scene)
        if changed is None or (changed and situation.trigger != "player"):
            return None
        told = "\n".join(visit.notes)
        note = self._note(situation, self._news(told), wording.changes_line(changed), lore=self._lore(situation, told))
        messages = [*self.history(visit.first_turn, visit.notes), _user(note, situation.message)]
        if _tokens(messages) > self.window:
            return None
        return messages, replace(visit, scene=scene, notes=(*visit.notes, note))

    def open_visit(self, situation: Situation, scene: str) -> tuple[list[Message], Visit]:
        last_turn = self.notebook.turn_count
        note = self._note(situation, self._news(), [scene], lore=self._lore(situation))
        for first_turn in range(self.first_past_turn(), last_turn + 1):
            messages = [*self.history(first_turn), _user(note, situation.message)]
            if _tokens(messages) <= self.window:
                return messages, Visit(language=self.language, scene=scene, first_turn=first_turn, notes=(note,))
        return self._barest_visit(situation, scene)

    def first_past_turn(self) -> int:
        """Old turns go a block at a time, so that most visits start with the history that the last one had."""
        last_turn = self.notebook.turn_count
        first = max(self.oldest_turn, math.ceil((last_turn - PAST_TURNS) / TURN_BLOCK) * TURN_BLOCK)
        while first < last_turn and _tokens(self.history(first)) > self.history_window:
            first += TURN_BLOCK if first + TURN_BLOCK < last_turn else 1
        return first

    def history(self, first_turn: int, notes: Sequence[str] = ()) -> list[Message]:
        turns = self.notebook.turns[first_turn - self.oldest_turn :]
        messages = [Message(role="system", content=self.system)]
        for turn, note in zip(turns, [""] * (len(turns) - len(notes)) + list(notes), strict=True):
            reply = wording.own_reply(turn, terse=self.terse)
            messages += (_user(note, turn.player), Message(role="assistant", content=reply))
        return messages

    def _barest_visit(self, situation: Situation, scene: str) -> tuple[list[Message], Visit]:
        """Only what is never dropped. The estimate is cautious, so this is refused only if it cannot possibly fit."""
        pins = [line for line in wording.pin_lines(self.notebook) if line not in self.recap]
        note = self._note(situation, pins, [scene])
        messages = [Message(role="system", content=self._system(0)), _user(note, situation.message)]
        if sum(len(message["content"]) for message in messages) * _FEWEST_TOKENS_A_CHARACTER > self.window:
            raise Problem("too_large", "This model's context window is too small for this character. Pick another.")
        return messages, Visit(language=self.language, scene=scene, first_turn=self.notebook.turn_count, notes=(note,))

    def _system(self, room: float) -> str:
        recap = list(self.recap)
        system = wording.system(self.rules, recap)
        if estimate_tokens(system) <= room:
            return system
        pins = wording.pin_lines(self.notebook)
        while recap and recap[-1] not in pins and estimate_tokens(wording.system(self.rules, recap)) > room:
            recap.pop()
        return wording.system(self.rules, recap)

    def _news(self, told: str = "") -> list[str]:
        known = {*self.recap, *told.split("\n")}
        return [line for line in wording.notebook_lines(self.mod, self.notebook) if line not in known]

    def _lore(self, situation: Situation, told: str = "") -> list[str]:
        if situation.message is None:
            return []
        lore = (wording.lore_line(entry.text) for entry in lore_for(self.mod, situation.message))
        return [line for line in lore if line not in told]

    def _note(self, situation: Situation, *parts: Sequence[str], lore: Sequence[str] = ()) -> str:
        """All that the game says in one turn. The player's line goes at the blank line."""
        recalled = recall(self.notebook, situation.message or "")
        after = [
            *lore,
            *wording.direction(fact_for(self.mod, situation), recalled),
            *wording.closing_lines(self.mod, situation.trigger, self.language),
        ]
        return "\n".join(line for part in parts for line in part) + "\n\n" + "\n".join(after)


def _user(note: str, message: str | None) -> Message:
    before, _, after = note.partition("\n\n")
    return Message(role="user", content="\n".join(filter(None, (before, wording.player_line(message), after))))


def _changed_lines(before: str, after: str) -> list[str] | None:
    """The few "label: value" lines that differ, or None if the scene has changed too much to be told that way."""
    old, new = before.split("\n"), after.split("\n")
    if [line.partition(":")[0] for line in old] != [line.partition(":")[0] for line in new]:
        return None
    changed = [line for line, was in zip(new, old, strict=True) if line != was]
    return changed if len(changed) <= MOST_CHANGED_LINES else None


def _tokens(messages: Sequence[Message]) -> int:
    return estimate_tokens("".join([message["content"] for message in messages])) + _MESSAGE_TOKENS * len(messages)
