"""The kill switch: `DAVE_DISABLED`, and a row that every worker watches."""

import asyncio
import math
import time

from sqlalchemy import Connection, select, update

from dave.errors import Problem
from dave.settings import Settings
from dave.store import tables
from dave.store.database import Database

_TRUSTED_SECONDS = 0.25
_READ = select(tables.switch.c.enabled)


class Switch:
    """A worker trusts what it read for a moment, and `set` outwaits that moment. Once it returns, all workers agree."""

    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._disabled = settings.disabled
        self._enabled = False
        self._read_at = -math.inf

    async def is_on(self) -> bool:
        if self._disabled:
            return False
        now = time.monotonic()
        if now - self._read_at < _TRUSTED_SECONDS:
            return self._enabled
        enabled = await self._db.look_up(_is_enabled)
        if now > self._read_at:
            self._enabled, self._read_at = enabled, now
        return self._enabled

    async def require_on(self) -> None:
        if not await self.is_on():
            raise Problem("disabled", "The operator has switched conversation off for now. The game goes on.")

    async def set(self, on: bool) -> None:
        await self._db.write(_set_enabled, on)
        await asyncio.sleep(_TRUSTED_SECONDS)


def _is_enabled(connection: Connection) -> bool:
    return bool(connection.scalar(_READ))


def _set_enabled(connection: Connection, enabled: bool) -> None:
    connection.execute(update(tables.switch).values(enabled=enabled))
