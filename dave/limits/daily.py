"""Daily caps on calls that the operator pays for and no one else does.

A call is counted in the database before it is sent, so no crash or restart of anything can let more through.
"""

import time
from typing import Literal

from dave.batches import Batches
from dave.errors import Problem
from dave.settings import Settings
from dave.store import Database, counts
from dave.store.accounts import Account

_DAY_SECONDS = 86_400
_MOST_AT_ONCE = 32  # each size is a statement of its own, which the database must prepare
_WHOSE = {"account": "Your", "backend": "This game's", "server": "This server's"}


class DailyCaps:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._takes = Batches[counts.Call, bool](lambda calls: db.write_once(counts.take, calls), _MOST_AT_ONCE)
        self._caps = {
            "turn": {
                "account": settings.daily_unpaid_calls,
                "backend": settings.daily_unpaid_calls_backend,
                "server": settings.daily_unpaid_calls_total,
            },
            "pilot": {
                "account": settings.daily_pilot_calls,
                "backend": settings.daily_pilot_calls,
                "server": settings.daily_pilot_calls_total,
            },
        }

    async def take(self, account: Account | None, purpose: Literal["turn", "pilot"] = "turn") -> None:
        """Count a request that is about to go out on the operator's key, or raise `daily_cap`.

        Paid calls count too, since any of them may go unheard. The debit of one that is heard takes it off again.
        """
        now = time.time()
        day, caps = counts.day_of(now), self._caps[purpose]
        scopes = counts.scopes(purpose, *((account.id, account.sponsor_id) if account else (None, None)))
        if await self._takes.add(counts.Call(day, {scope: caps[whose] for whose, scope in scopes.items()})):
            return
        full = [whose for whose, scope in scopes.items() if await self._db.read(counts.used, day, scope) >= caps[whose]]
        raise Problem(
            "daily_cap",
            f"{_WHOSE[full[0] if full else 'server']} calls for today are used up. "
            "Use a key of your own, or come back after midnight UTC.",
            retry_after=_DAY_SECONDS - now % _DAY_SECONDS,
        )
