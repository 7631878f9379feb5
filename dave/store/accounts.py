"""Accounts and the ledger of their grants."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, delete, func, insert, or_, select, update

from dave.errors import Problem
from dave.settings import MOST_CREDITS
from dave.store.tables import accounts, campaigns, grants, upsert, usage

DEFAULT_OUTPUT_LIMIT = 4096


@dataclass(frozen=True, slots=True)
class Account:
    """An account as it stood when it was read.

    A game's back end may make up to `max_players` accounts, and is the sponsor of each.
    """

    id: int
    name: str
    balance: int
    output_limit: int
    model: str | None
    language: str | None
    proactive: bool
    sponsor_id: int | None
    max_players: int
    created_at: float
    has_password: bool


COLUMNS = [
    *(accounts.c[field.name] for field in fields(Account)[:-1]),
    accounts.c.password_hash.is_not(None).label("has_password"),
]


def missing() -> Problem:
    return Problem("not_found", "There is no such account.")


def create(
    connection: Connection,
    name: str,
    handle: str,
    *,
    credits: int = 0,
    password_hash: str | None = None,
    sponsor_id: int | None = None,
) -> Account:
    new = upsert(connection, accounts).values(
        name=name,
        handle=handle,
        password_hash=password_hash,
        balance=0,
        output_limit=DEFAULT_OUTPUT_LIMIT,
        proactive=False,
        sponsor_id=sponsor_id,
        max_players=0,
        created_at=time.time(),
    )
    account_id = connection.scalar(new.on_conflict_do_nothing().returning(accounts.c.id))
    if account_id is None:
        raise Problem("name_taken", f"The name {name} is taken.")
    return grant(connection, account_id, credits, "starting credits") if credits else with_id(connection, account_id)


def with_id(connection: Connection, account_id: int) -> Account:
    if account := _find(connection, accounts.c.id == account_id):
        return account
    raise missing()


def with_handle(connection: Connection, handle: str) -> Account | None:
    return _find(connection, accounts.c.handle == handle)


def every(connection: Connection) -> list[Account]:
    return [Account(*row) for row in connection.execute(select(*COLUMNS).order_by(accounts.c.handle))]


def lock(connection: Connection, account_id: int) -> Account:
    """Make other writers of this account wait for the transaction, so that what is counted next stays true."""
    found = select(*COLUMNS).where(accounts.c.id == account_id).with_for_update(key_share=True)
    if row := connection.execute(found).first():
        return Account(*row)
    raise missing()


def change(connection: Connection, account_id: int, values: Mapping[str, Any]) -> Account:
    if values:
        connection.execute(update(accounts).where(accounts.c.id == account_id).values(dict(values)))
    return with_id(connection, account_id)


def password_hash(connection: Connection, account_id: int) -> str | None:
    hashed: str | None = connection.scalar(select(accounts.c.password_hash).where(accounts.c.id == account_id))
    return hashed


def count_players(connection: Connection, sponsor_id: int) -> int:
    return int(connection.execute(select(func.count()).where(accounts.c.sponsor_id == sponsor_id)).scalar_one())


def grant(connection: Connection, account_id: int, credits: int, reason: str) -> Account:
    """Add credits, or take some back. With the debit of a call, this is the only way that a balance changes."""
    account = lock(connection, account_id)
    balance = account.balance + credits
    if balance < 0:
        raise Problem("insufficient_credits", f"{account.name} has only {account.balance} credits.")
    if balance > MOST_CREDITS:
        raise Problem("invalid_request", f"A balance can be at most {MOST_CREDITS:,} credits.")
    entry = {"account_id": account_id, "credits": credits, "reason": reason, "created_at": time.time()}
    connection.execute(insert(grants), entry)
    return change(connection, account_id, {"balance": balance})


def grants_of(connection: Connection, account_id: int) -> Sequence[RowMapping]:
    listed = select(grants.c.credits, grants.c.reason, grants.c.created_at).where(grants.c.account_id == account_id)
    return connection.execute(listed.order_by(grants.c.id)).mappings().all()


def remove(connection: Connection, account_id: int) -> int:
    """Delete an account and its players, and give the credits that it had left.

    Their usage rows stay for the operator's totals, with nothing personal in them.
    """
    doomed = select(accounts.c.id).where(or_(accounts.c.id == account_id, accounts.c.sponsor_id == account_id))
    # Campaigns go first, because a turn's commit also locks its campaign before its account.
    connection.execute(delete(campaigns).where(campaigns.c.account_id.in_(doomed)))
    blank = {"campaign_id": None, "request_id": "", "fingerprint": None, "answer": None}
    connection.execute(update(usage).where(usage.c.account_id.in_(doomed)).values(blank))
    return connection.scalar(delete(accounts).where(accounts.c.id == account_id).returning(accounts.c.balance)) or 0


def _find(connection: Connection, condition: ColumnElement[bool]) -> Account | None:
    row = connection.execute(select(*COLUMNS).where(condition)).first()
    return Account(*row) if row else None
