"""Saved games. A game has one owner: claiming it raises a generation that every later write must match."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select, update

from dave.npc import Event
from dave.store import campaigns, tables
from dave.store.tables import saves


@dataclass(frozen=True)
class Claim:
    campaign_id: str
    game: str
    generation: int


@dataclass(frozen=True)
class Saved:
    """`save` is the cartridge's bytes, or None between games; `progress` is the host's JSON."""

    save: bytes | None
    progress: str


@dataclass(frozen=True)
class Draft:
    saved: Saved
    events: Sequence[Event]


_OWNERS = (
    select(saves.c.campaign_id, saves.c.game, saves.c.generation)
    .where(saves.c.campaign_id.in_(bindparam("campaigns", expanding=True)))
    .order_by(saves.c.campaign_id, saves.c.game)
    .with_for_update()
)
_WRITE = update(saves).where(saves.c.campaign_id == bindparam("campaign"), saves.c.game == bindparam("name"))


def claim(connection: Connection, campaign_id: str, game: str) -> tuple[Claim, Saved]:
    row = connection.execute(
        tables.upsert(connection, saves)
        .values(campaign_id=campaign_id, game=game, generation=1, save=None, progress="{}")
        .on_conflict_do_update(index_elements=["campaign_id", "game"], set_={"generation": saves.c.generation + 1})
        .returning(saves.c.generation, saves.c.save, saves.c.progress)
    ).one()
    return Claim(campaign_id, game, row.generation), Saved(row.save, row.progress)


def write(connection: Connection, drafts: dict[Claim, Draft | None]) -> set[Claim]:
    """Store each draft with its events, and return the claims that have lapsed, whose drafts were not stored.

    A claim with no draft is only checked.
    """
    owners = connection.execute(_OWNERS, {"campaigns": [claim.campaign_id for claim in drafts]})
    lapsed = drafts.keys() - {Claim(*owner) for owner in owners}
    due = {claim: draft for claim, draft in drafts.items() if draft and claim not in lapsed}
    if due:
        connection.execute(
            _WRITE,
            [{"campaign": claim.campaign_id, "name": claim.game, **vars(draft.saved)} for claim, draft in due.items()],
        )
    for claim, draft in due.items():
        if draft.events:
            campaigns.add_events(connection, claim.campaign_id, draft.events)
    return lapsed
