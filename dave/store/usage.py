"""One row for each call to a model, and the debit that goes with it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection, RowMapping, bindparam, exists, insert, select, update

from dave.errors import Problem
from dave.store import counts
from dave.store.tables import accounts, usage

Purpose = Literal["turn", "pilot", "key_check", "operator"]
Status = Literal["heard", "unheard"]


@dataclass(frozen=True, kw_only=True)
class Usage:
    """`cost` is what the call cost the operator and `charged` what the account pays, both in credits.

    `created_at` is when the call began. A heard turn keeps its `answer`, with the `fingerprint` of its request.
    """

    account_id: int | None
    purpose: Purpose
    request_id: str
    model: str
    status: Status
    code: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    cost: int = 0
    charged: int = 0
    own_key: bool = False
    campaign_id: str | None = None
    created_at: float = field(default_factory=time.time)
    fingerprint: str | None = None
    answer: str | None = field(default=None, repr=False)


_THE_ACCOUNT = accounts.c.id == bindparam("account")
# The row of a call whose account was deleted meanwhile is kept, with no owner.
_OWNER = select(accounts.c.id).where(_THE_ACCOUNT).with_for_update(read=True, key_share=True)
_INSERT = insert(usage).values(account_id=_OWNER.scalar_subquery()).inline()
_DEBIT = (
    update(accounts)
    .where(_THE_ACCOUNT, accounts.c.balance >= bindparam("credits"))
    .values(balance=accounts.c.balance - bindparam("credits"))
    .returning(accounts.c.balance, accounts.c.sponsor_id)
)
_LISTED = [column for column in usage.c if column.name not in ("account_id", "fingerprint", "answer", "cost", "day")]


def record(connection: Connection, row: Usage) -> int | None:
    """Write the row and take its charge. Gives the new balance when there was a charge."""
    balance = debit(connection, row) if row.charged else None
    add(connection, row)
    return balance


def debit(connection: Connection, row: Usage) -> int:
    """Gives the new balance. A call that earns credits stops counting against the daily caps on unpaid calls."""
    paid = connection.execute(_DEBIT, {"account": row.account_id, "credits": row.charged}).first()
    if paid is None:
        raise Problem("insufficient_credits", "Your balance no longer covers this reply. Pick a free model.")
    scopes = counts.scopes(row.purpose, row.account_id, paid.sponsor_id)
    counts.give_back(connection, counts.day_of(row.created_at), scopes.values())
    return int(paid.balance)


def add(connection: Connection, row: Usage) -> None:
    values = vars(row) | {"day": counts.day_of(row.created_at)}
    values["account"] = values.pop("account_id")
    connection.execute(_INSERT, values)


def add_unless_heard(connection: Connection, row: Usage) -> None:
    """For a call that seems to have failed: its commit may have gone through, with only the word of it lost."""
    same_call = (usage.c.campaign_id == row.campaign_id, usage.c.request_id == row.request_id)
    heard = exists().where(*same_call, usage.c.answer.is_not(None), usage.c.created_at == row.created_at)
    if not connection.scalar(select(heard)):
        add(connection, row)


def history(connection: Connection, account_id: int, before: int | None, limit: int) -> Sequence[RowMapping]:
    """An account's rows, newest first."""
    rows = select(*_LISTED).where(usage.c.account_id == account_id).order_by(usage.c.id.desc()).limit(limit)
    return connection.execute(rows if before is None else rows.where(usage.c.id < before)).mappings().all()
