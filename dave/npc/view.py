"""The part of a notebook that its player reads. This shape is public, and the stored one can change apart from it."""

from typing import Any, Self

from dave.npc.notebook import Notebook
from dave.npc.offers import Offer
from dave.npc.record import Record


class Exchange(Record):
    """`player` is None when the character spoke first."""

    level: str | None = None
    player: str | None = None
    text: str
    offer: Offer | None = None


class Milestone(Record):
    """A game event. `text` is what the model reads; a game can word it for the player from the other fields."""

    level: str | None = None
    kind: str
    subject: str | None = None
    amount: int | None = None
    text: str
    relationship: bool = False


class NotebookView(Record):
    """Each list is oldest first."""

    turns: tuple[Exchange, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    pins: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    receipts: tuple[Milestone, ...] = ()
    chapters: tuple[str, ...] = ()
    affection: int = 30
    irritation: int = 0
    mood: str | None = None

    @classmethod
    def of(cls, notebook: Notebook, **more: Any) -> Self:
        shown = {name: getattr(notebook, name) for name in NotebookView.model_fields}
        return cls.model_validate(shown | more, from_attributes=True)
