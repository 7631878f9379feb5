"""The counters behind the daily caps."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Date, TextClause, bindparam, exc, select, text, update

from dave.store.tables import daily_counts

_GIVE_BACK = (
    update(daily_counts)
    .where(daily_counts.c.day == bindparam("on_day"), daily_counts.c.scope == bindparam("in_scope"))
    .where(daily_counts.c.used > 0)
    .values(used=daily_counts.c.used - 1)
)


class Call(NamedTuple):
    """`caps` has the cap of each scope that it counts in."""

    day: date
    caps: Mapping[str, int]


def day_of(timestamp: float) -> date:
    return datetime.fromtimestamp(timestamp, UTC).date()


def scopes(purpose: str, account_id: int | None, sponsor_id: int | None) -> dict[str, str]:
    """The counters that one call is counted in, by whose they are. Writing them in order keeps out deadlocks."""
    owners = {"account": account_id, "backend": sponsor_id}
    named = {whose: f"{purpose}:{whose}:{owner}" for whose, owner in owners.items() if owner is not None}
    return named | {"server": f"{purpose}:server"}


def take(connection: Connection, calls: Sequence[Call]) -> list[bool]:
    """Count each call in all its scopes, or in none if any is at its cap. Gives which were counted."""
    if _take_all(connection, calls):
        return [True] * len(calls)
    return [len(calls) > 1 and _take_all(connection, [call]) for call in calls]


def _take_all(connection: Connection, calls: Sequence[Call]) -> bool:
    """One statement, so all or none: the table's CHECK decides."""
    uses = Counter((call.day, scope, cap) for call in calls for scope, cap in call.caps.items())
    values: dict[str, object] = {}
    for n, ((day, scope, cap), count) in enumerate(sorted(uses.items())):
        values |= {f"day{n}": day, f"scope{n}": scope, f"used{n}": count, f"cap{n}": cap}
    try:
        connection.execute(_take(len(uses)), values)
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
    values = ", ".join(f"(:day{n}, :scope{n}, :used{n}, :cap{n})" for n in range(rows))
    return text(
        f"INSERT INTO daily_counts (day, scope, used, cap) VALUES {values} "
        "ON CONFLICT (day, scope) DO UPDATE SET used = daily_counts.used + excluded.used, cap = excluded.cap"
    ).bindparams(*(bindparam(f"day{n}", type_=Date) for n in range(rows)))
