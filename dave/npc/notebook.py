"""What a character remembers of one campaign, and the limits that keep it small."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct, field
from msgspec.json import Decoder, Encoder
from msgspec.structs import replace

from dave.errors import Problem
from dave.npc.masking import mask_secrets
from dave.npc.offers import Offer
from dave.npc.text import one_line

EVICT_ABOVE_BYTES = 48_000
NOTE_CHARACTERS = 180
LEVEL_CHARACTERS = 40
SHOWN_TURNS = 12
LIMITS = {"turns": 24, "milestones": 80, "pins": 8, "quotes": 8, "receipts": 8, "chapters": 30}

Section = Literal["turns", "milestones", "pins", "quotes", "receipts"]


class _Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Every turn reads and writes a hundred of these, which msgspec does in a third of pydantic's time."""


class Exchange(_Entry, frozen=True, kw_only=True):
    level: str | None = None
    player: str | None = None
    text: str
    offer: Offer | None = None


class Milestone(_Entry, frozen=True, kw_only=True):
    level: str | None = None
    kind: str
    subject: str | None = None
    amount: int | None = None
    text: str
    relationship: bool = False


class Visit(_Entry, frozen=True):
    """The latest run of turns on one scene, kept word for word so that the next prompt can extend the last.

    `first_turn` numbers the oldest turn shown. `notes` holds what the game said before each turn of the visit.
    """

    language: str
    scene: str
    first_turn: int
    notes: tuple[str, ...]


class Notebook(Struct, frozen=True, forbid_unknown_fields=True):
    """The stored form. `recap` is the prompt's notebook lines as of `level`'s start; None asks for new ones."""

    version: Literal[1] = 1
    turns: tuple[Exchange, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    pins: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    receipts: tuple[Milestone, ...] = ()
    chapters: tuple[str, ...] = ()
    affection: int = 30
    irritation: int = 0
    mood: str | None = None
    level: str | None = None
    away_until: float = 0
    counts: dict[str, int] = field(default_factory=dict)
    turn_count: int = 0
    recap: tuple[str, ...] | None = None
    visit: Visit | None = None

    @staticmethod
    def load(stored: bytes) -> "Notebook":
        return _decode(stored)

    def dump(self) -> bytes:
        return _encode(self)

    def texts(self) -> Iterator[str]:
        yield from (*self.pins, *self.quotes)
        yield from (entry.text for entry in (*self.milestones, *self.receipts))
        yield from (text for turn in self.turns for text in (turn.player, turn.text) if text)


_decode = Decoder(Notebook, dec_hook=lambda _kind, offer: Offer.model_validate(offer)).decode
_encode = Encoder(enc_hook=lambda offer: offer.model_dump(exclude_none=True)).encode


class Written(NamedTuple):
    """A notebook with its stored form, which had to be made to learn its size."""

    notebook: Notebook
    stored: bytes


def write(notebook: Notebook, **changes: Any) -> Notebook:
    return write_out(notebook, **changes).notebook


def write_out(notebook: Notebook, **changes: Any) -> Written:
    """Change fields, then bring each list and the whole back within their limits."""
    for section in changes.keys() & LIMITS.keys():
        changes[section] = changes[section][-LIMITS[section] :]
    notebook = replace(notebook, **changes)
    stored = notebook.dump()
    for evict in _EVICTIONS:
        excess = len(stored) - EVICT_ABOVE_BYTES
        if excess <= 0:
            break
        notebook = replace(notebook, **evict(notebook, excess))
        stored = notebook.dump()
    return Written(notebook, stored)


def pin(notebook: Notebook, text: str) -> Notebook:
    """Add a note of the player's own. Raises `invalid_request` or `pins_full`."""
    note = one_line(text)
    if len(note) <= NOTE_CHARACTERS:
        note = mask_secrets(note)
    if not 0 < len(note) <= NOTE_CHARACTERS:
        raise Problem("invalid_request", f"A note needs 1 to {NOTE_CHARACTERS} characters.")
    if len(notebook.pins) >= LIMITS["pins"]:
        raise Problem("pins_full", f"The notebook holds {LIMITS['pins']} pinned notes. Unpin one first.")
    return write(notebook, pins=(*notebook.pins, note))


def unpin(notebook: Notebook, index: int) -> Notebook:
    return forget(notebook, "pins", index)


def forget(notebook: Notebook, section: Section | None = None, index: int | None = None) -> Notebook:
    """Remove one entry, one list, or with no section all but the pins. Raises `not_found` for a wrong index.

    A quote and the turn in which it was said go together, or he would still know it.
    """
    if section is None:
        if index is not None:
            raise Problem("invalid_request", "Say which list the entry to forget is in.")
        return write(notebook, turns=(), milestones=(), quotes=(), receipts=(), recap=None, visit=None)
    if section not in get_args(Section):
        raise Problem("invalid_request", f"The notebook's lists are {', '.join(get_args(Section))}.")
    entries = getattr(notebook, section)
    if index is not None and not 0 <= index < len(entries):
        raise Problem("not_found", f"The notebook has no such entry among its {section}.")
    gone = entries if index is None else entries[index : index + 1]
    changes = {section: () if index is None else entries[:index] + entries[index + 1 :]}
    if section == "quotes":
        changes["turns"] = tuple(turn for turn in notebook.turns if not any(_holds(turn, quote) for quote in gone))
    if section == "turns":
        changes["quotes"] = tuple(quote for quote in notebook.quotes if not any(_holds(turn, quote) for turn in gone))
    return write(notebook, **changes, recap=None, visit=None)


def _holds(turn: Exchange, quote: str) -> bool:
    return quote in (turn.player or "")


_Eviction = Callable[[Notebook, int], dict[str, Any]]


def _oldest(section: str, only: Callable[[Any], bool] = lambda _: True, sparing: int = 0) -> _Eviction:
    def evict(notebook: Notebook, excess: int) -> dict[str, Any]:
        entries = getattr(notebook, section)
        kept = []
        for index, entry in enumerate(entries):
            if excess > 0 and index < len(entries) - sparing and only(entry):
                excess -= len(_encode(entry))
            else:
                kept.append(entry)
        return {section: tuple(kept)}

    return evict


_EVICTIONS: tuple[_Eviction, ...] = (
    _oldest("turns", sparing=SHOWN_TURNS),
    # These two only repeat other entries, for the cache's sake, so they go before anything that is still shown.
    lambda _notebook, _excess: {"visit": None, "recap": None},
    _oldest("turns", sparing=1),
    _oldest("receipts"),
    _oldest("milestones", only=lambda milestone: milestone.relationship),
    _oldest("milestones"),
)
