"""Folding what happened in the game into the notebook and the character's feelings."""

import math
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import StringConstraints

from dave.errors import Problem
from dave.npc.masking import mask_secrets
from dave.npc.mod import EventRule, Mod
from dave.npc.notebook import LEVEL_CHARACTERS, NOTE_CHARACTERS, Milestone, Notebook, write
from dave.npc.record import Amount, Id, Record
from dave.npc.text import fill, one_line, placeholders
from dave.npc.wording import notebook_lines

AWAY_SECONDS = 45
_CHAPTER_CHARACTERS = 40


class Event(Record):
    """Something that happened in the game. The mod says what each `kind` means."""

    kind: Id
    level: Annotated[str, StringConstraints(max_length=LEVEL_CHARACTERS)] | None = None
    subject: Annotated[str, StringConstraints(max_length=NOTE_CHARACTERS)] | None = None
    amount: Amount | None = None


def new_notebook(mod: Mod) -> Notebook:
    feelings = mod.file.feelings
    return Notebook(affection=feelings.affection, irritation=feelings.irritation, mood=mod.moods[0])


def check_event(mod: Mod, event: Event) -> None:
    if event.kind not in mod.events:
        raise Problem("invalid_request", f"kind: {mod.name} knows only these events: {', '.join(mod.events)}.")
    needs_subject = event.kind == "chapter" or "subject" in placeholders(mod.events[event.kind].text or "")
    if needs_subject and not one_line(event.subject or ""):
        raise Problem("invalid_request", f"subject: the event {event.kind} needs one.")
    if event.kind in ("offer_taken", "offer_refused") and event.subject not in (None, *mod.offers):
        raise Problem("invalid_request", f"{mod.name} has only these offers: {', '.join(mod.offers) or 'none'}.")


def check_present(notebook: Notebook, now: float) -> None:
    """Raise `away` while the character has walked off. `now` is in seconds since the epoch."""
    if now < notebook.away_until:
        seconds = math.ceil(notebook.away_until - now)
        raise Problem("away", f"Nobody is there just now. Try again in {seconds} s.", retry_after=seconds)


def fold(mod: Mod, notebook: Notebook, events: Iterable[Event], now: float) -> Notebook:
    """Apply events in order. A kind that the mod has since lost is passed over, so that it cannot block the rest."""
    for event in events:
        if event.kind in mod.events:
            notebook = _apply(mod, notebook, event, now)
    return notebook


def enter_level(mod: Mod, notebook: Notebook, level: str | None) -> Notebook:
    """On a new level irritation halves, and the prompt's notebook lines are fixed until the next."""
    level = one_line(level or "")[:LEVEL_CHARACTERS] or notebook.level
    if level == notebook.level and notebook.recap is not None:
        return notebook
    irritation = notebook.irritation // 2 if notebook.level not in (None, level) else notebook.irritation
    return replace(notebook, level=level, irritation=irritation, recap=notebook_lines(mod, notebook), visit=None)


def moved_feelings(notebook: Notebook, affection: int, irritation: int, mood: str | None) -> dict[str, Any]:
    return {
        "affection": min(100, max(0, notebook.affection + affection)),
        "irritation": min(100, max(0, notebook.irritation + irritation)),
        "mood": mood or notebook.mood,
    }


def _apply(mod: Mod, notebook: Notebook, event: Event, now: float) -> Notebook:
    if event.kind == "level_started":
        notebook = enter_level(mod, notebook, event.level)
    rule = mod.events[event.kind]
    subject = mask_secrets(one_line(event.subject or ""))
    changes = moved_feelings(notebook, rule.affection, rule.irritation, rule.mood)
    changes["counts"] = notebook.counts | {event.kind: notebook.counts.get(event.kind, 0) + 1}
    if rule.irritation > 0 and changes["irritation"] >= mod.file.feelings.leaves_at:
        changes["away_until"] = now + AWAY_SECONDS
    if event.kind == "chapter" and subject[:_CHAPTER_CHARACTERS] not in ("", *notebook.chapters):
        changes["chapters"] = (*notebook.chapters, subject[:_CHAPTER_CHARACTERS])
    if rule.text:
        section = "receipts" if rule.kept_as == "receipt" else "milestones"
        level = one_line(event.level or "") or notebook.level
        changes[section] = (*getattr(notebook, section), _milestone(mod, rule, event, level, subject))
    return write(notebook, **changes)


def _milestone(mod: Mod, rule: EventRule, event: Event, level: str | None, subject: str) -> Milestone:
    values = {
        "subject": mod.view().names.get(subject, subject),
        "amount": "" if event.amount is None else event.amount,
        "level": level or "",
    }
    return Milestone(
        level=level,
        kind=event.kind,
        subject=subject or None,
        amount=event.amount,
        text=one_line(fill(rule.text or "", values))[:NOTE_CHARACTERS],
        relationship=rule.kept_as == "relationship",
    )
