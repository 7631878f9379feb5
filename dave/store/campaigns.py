"""Campaigns, the game events that wait to enter their notebooks, and checkpoints."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel
from sqlalchemy import Connection, RowMapping, and_, bindparam, delete, exists, func, insert, select, update

from dave.errors import Problem
from dave.store.tables import accounts, campaigns, checkpoints, own_keys, pending_events, saves, upsert, usage


@dataclass(frozen=True, slots=True)
class PendingEvent:
    id: int
    event: str
    created_at: float


@dataclass(frozen=True, slots=True)
class Stored:
    """A campaign with all that a turn must know before its call. `answer` is set if the request was heard."""

    id: str
    mod: str
    salt: int
    revision: int
    writes: int
    created_at: float
    notebook: bytes
    balance: int
    fingerprint: str | None
    answer: str | None
    has_own_keys: bool
    pending: Sequence[PendingEvent] = ()


_HEARD = and_(
    usage.c.campaign_id == campaigns.c.id, usage.c.request_id == bindparam("request_id"), usage.c.answer.is_not(None)
)
_LOAD = (
    select(
        *campaigns.c["id", "mod", "salt", "revision", "writes", "created_at", "notebook"],
        accounts.c.balance,
        *usage.c["fingerprint", "answer"],
        exists().where(own_keys.c.account_id == accounts.c.id),
        exists().where(pending_events.c.campaign_id == campaigns.c.id),
    )
    .select_from(campaigns.join(accounts).outerjoin(usage, _HEARD))
    .where(campaigns.c.id == bindparam("id"), campaigns.c.account_id == bindparam("account_id"))
)
_PENDING = (
    select(*pending_events.c["id", "event", "created_at"], campaigns.c.writes)
    .join_from(pending_events, campaigns)
    .where(campaigns.c.id == bindparam("id"))
    .order_by(pending_events.c.id)
)
_SWAP = update(campaigns).where(campaigns.c.id == bindparam("campaign"), campaigns.c.writes == bindparam("seen"))
_DROP_EVENT = delete(pending_events).where(pending_events.c.id == bindparam("event_id"))


def missing() -> Problem:
    return Problem("not_found", "There is no such campaign.")


def create(connection: Connection, account_id: int, mod: str, notebook: bytes) -> Stored:
    campaign_id = secrets.token_hex(12)
    values = {"id": campaign_id, "mod": mod, "salt": secrets.randbits(31), "notebook": notebook}
    values |= {"account_id": account_id, "revision": 0, "writes": 0, "created_at": time.time()}
    connection.execute(insert(campaigns), values)
    return load(connection, account_id, campaign_id)


def load(connection: Connection, account_id: int, campaign_id: str, request_id: str = "") -> Stored:
    """One round trip, unless events are pending. Another account's campaign is as missing as one that never was."""
    if not (campaign_id.isascii() and campaign_id.isalnum()):
        raise missing()
    wanted = {"id": campaign_id, "account_id": account_id, "request_id": request_id}
    while row := connection.execute(_LOAD, wanted).first():
        *columns, has_pending = row
        stored = Stored(*columns)
        if not has_pending:
            return stored
        pending = connection.execute(_PENDING, {"id": campaign_id}).all()
        if pending and pending[0].writes == stored.writes:  # or else a write came between the two reads
            return replace(stored, pending=[PendingEvent(*event[:-1]) for event in pending])
    raise missing()


def lock(connection: Connection, account_id: int, campaign_id: str) -> Stored:
    """Load a campaign, and make its other writers wait for this transaction."""
    load(connection, account_id, campaign_id)
    connection.execute(select(campaigns.c.id).where(campaigns.c.id == campaign_id).with_for_update(key_share=True))
    return load(connection, account_id, campaign_id)


def swap(connection: Connection, seen: Stored, notebook: bytes, revision: int) -> bool:
    """Replace the notebook and drop the events it has taken in. False if anything wrote it since it was `seen`."""
    values = {"notebook": notebook, "revision": revision, "writes": seen.writes + 1}
    if not connection.execute(_SWAP, {"campaign": seen.id, "seen": seen.writes, **values}).rowcount:
        return False
    if seen.pending:
        connection.execute(_DROP_EVENT, [{"event_id": event.id} for event in seen.pending])
    return True


def of_account(connection: Connection, account_id: int) -> Sequence[RowMapping]:
    listed = select(*campaigns.c["id", "mod", "revision", "created_at"]).where(campaigns.c.account_id == account_id)
    return connection.execute(listed.order_by(campaigns.c.created_at.desc())).mappings().all()


def remove(connection: Connection, account_id: int, campaign_id: str) -> None:
    """Its usage rows stay, without the words of their answers."""
    lock(connection, account_id, campaign_id)
    connection.execute(delete(campaigns).where(campaigns.c.id == campaign_id))
    drop_answers(connection, campaign_id)


def drop_answers(connection: Connection, campaign_id: str) -> None:
    """A request that is sent again after this is refused for its old revision, so it is still charged only once."""
    heard = (usage.c.campaign_id == campaign_id, usage.c.answer.is_not(None))
    connection.execute(update(usage).where(*heard).values(fingerprint=None, answer=None))


def add_events(connection: Connection, campaign_id: str, events: Sequence[BaseModel]) -> None:
    """Queue game events, as part of any transaction."""
    if events:
        common = {"campaign_id": campaign_id, "created_at": time.time()}
        connection.execute(insert(pending_events), [{"event": event.model_dump_json(), **common} for event in events])


def saves_of(connection: Connection, campaign_id: str) -> Sequence[RowMapping]:
    listed = select(*saves.c["game", "progress"]).where(saves.c.campaign_id == campaign_id)
    return connection.execute(listed).mappings().all()


def put_checkpoint(connection: Connection, campaign_id: str, name: str, revision: int, notebook: bytes) -> RowMapping:
    values = {"revision": revision, "notebook": notebook, "created_at": time.time()}
    new = upsert(connection, checkpoints).values(campaign_id=campaign_id, name=name, **values)
    put = new.on_conflict_do_update(index_elements=checkpoints.primary_key, set_=values)
    return connection.execute(put.returning(*checkpoints.c["name", "revision", "created_at"])).mappings().one()


def count_checkpoints(connection: Connection, campaign_id: str) -> int:
    return int(connection.execute(select(func.count()).where(checkpoints.c.campaign_id == campaign_id)).scalar_one())


def checkpoints_of(connection: Connection, campaign_id: str) -> Sequence[RowMapping]:
    listed = select(*checkpoints.c["name", "revision", "created_at"]).where(checkpoints.c.campaign_id == campaign_id)
    return connection.execute(listed.order_by(checkpoints.c.created_at.desc())).mappings().all()


def checkpoint_notebook(connection: Connection, campaign_id: str, name: str) -> bytes:
    named = (checkpoints.c.campaign_id == campaign_id, checkpoints.c.name == name)
    notebook: bytes | None = connection.scalar(select(checkpoints.c.notebook).where(*named))
    if notebook is None:
        raise Problem("not_found", "This campaign has no checkpoint of that name.")
    return notebook


def remove_checkpoint(connection: Connection, campaign_id: str, name: str) -> None:
    checkpoint_notebook(connection, campaign_id, name)
    connection.execute(delete(checkpoints).where(checkpoints.c.campaign_id == campaign_id, checkpoints.c.name == name))
