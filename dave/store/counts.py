"""The counters behind the daily caps."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from functools import cache

from sqlalchemy import Connection, Date, TextClause, bindparam, exc, select, text, update

from dave.store.tables import daily_counts

_GIVE_BACK = (
    update(daily_counts)
    .where(daily_counts.c.day == bindparam("on_day"), daily_counts.c.scope == bindparam("in_scope"))
    .where(daily_counts.c.used > 0)
    .values(used=daily_counts.c.used - 1)
)


def day_of(timestamp: float) -> date:
    return datetime.fromtimestamp(timestamp, UTC).date()


def scopes(purpose: str, account_id: int | None, sponsor_id: int | None) -> dict[str, str]:
    """The counters that one call is counted in, by whose they are. The fixed order keeps out deadlocks."""
    owners = {"account": account_id, "backend": sponsor_id}
    named = {whose: f"{purpose}:{whose}:{owner}" for whose, owner in owners.items() if owner is not None}
    return named | {"server": f"{purpose}:server"}


def take(connection: Connection, day: date, caps: Mapping[str, int]) -> bool:
    """Count one call in every scope, or in none if any is at its cap. One statement: the table's CHECK decides."""
    values: dict[str, object] = {"day": day}
    for n, (scope, cap) in enumerate(caps.items()):
        values |= {f"scope{n}": scope, f"cap{n}": cap}
    try:
        connection.execute(_take(len(caps)), values)
    except exc.IntegrityError:
        return False
    return True


def give_back(connection: Connection, day: date, counted_in: Iterable[str]) -> None:
    connection.execute(_GIVE_BACK, [{"on_day": day, "in_scope": scope} for scope in counted_in])


def used(connection: Connection, day: date, scope: str) -> int:
    count = select(daily_counts.c.used).where(daily_counts.c.day == day, daily_counts.c.scope == scope)
    return connection.scalar(count) or 0


@cache
def _take(rows: int) -> TextClause:
    # Written as text because SQLAlchemy compiles an INSERT of several rows anew each time it runs.
    values = ", ".join(f"(:day, :scope{n}, 1, :cap{n})" for n in range(rows))
    return text(
        f"INSERT INTO daily_counts (day, scope, used, cap) VALUES {values} "
        "ON CONFLICT (day, scope) DO UPDATE SET used = daily_counts.used + 1, cap = excluded.cap"
    ).bindparams(bindparam("day", type_=Date))
