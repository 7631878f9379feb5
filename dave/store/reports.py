"""What an operator asks of the books."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import BigInteger, ColumnElement, Connection, case, cast, func, literal_column, select

from dave.store.tables import accounts, grants, usage

Grouping = Literal["day", "model", "account", "cause", "purpose"]

_GROUPS: dict[Grouping, ColumnElement[Any]] = {
    "day": usage.c.day,
    "model": usage.c.model,
    "account": func.coalesce(accounts.c.name, literal_column("'(none)'")),
    "cause": usage.c.code,
    "purpose": usage.c.purpose,
}


@dataclass(frozen=True)
class Balance:
    account: str
    balance: int
    granted: int
    charged: int

    @property
    def sound(self) -> bool:
        return self.balance == self.granted - self.charged


def totals(
    connection: Connection, by: Sequence[Grouping] = (), since: date | None = None, until: date | None = None
) -> list[dict[str, Any]]:
    """Calls, tokens, cost and charges for each group, both days included. By cause, only unheard calls count."""
    groups = [_GROUPS[name].label(name) for name in dict.fromkeys(by)]
    statuses = [_sum(case((usage.c.status == name, 1), else_=0)).label(name) for name in ("heard", "unheard")]
    sums = [_sum(usage.c[name]).label(name) for name in ("input_tokens", "output_tokens", "cost", "charged")]
    query = select(*groups, func.count().label("calls"), *statuses, *sums).group_by(*groups).order_by(*groups)
    query = query.select_from(usage.outerjoin(accounts) if "account" in by else usage)
    if "cause" in by:
        query = query.where(usage.c.status == "unheard")
    if since:
        query = query.where(usage.c.day >= since)
    if until:
        query = query.where(usage.c.day <= until)
    rows = connection.execute(query).mappings()
    return [{**row, "day": row["day"].isoformat()} if "day" in by else dict(row) for row in rows]


def audit(connection: Connection) -> list[Balance]:
    """Every balance beside its grants and charges. One statement, so it is exact while turns go on."""
    granted = select(_sum(grants.c.credits)).where(grants.c.account_id == accounts.c.id).scalar_subquery()
    charged = select(_sum(usage.c.charged)).where(usage.c.account_id == accounts.c.id).scalar_subquery()
    rows = connection.execute(select(accounts.c.name, accounts.c.balance, granted, charged).order_by(accounts.c.handle))
    return [Balance(*row) for row in rows]


def _sum(values: ColumnElement[int]) -> ColumnElement[int]:
    return cast(func.coalesce(func.sum(values), 0), BigInteger)
