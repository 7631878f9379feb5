"""PostgreSQL through asyncpg."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import asyncpg
from sqlalchemy import URL, AdaptedConnection, Connection, event, exc
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn

from dave.store.database import Database

T = TypeVar("T")

_CONNECT_SECONDS = 5
_WAIT_SECONDS = 30


class PostgreSQL(Database):
    """A fixed pool. Dead connections are replaced, so service returns by itself."""

    _outages = (*Database._outages, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

    def __init__(self, url: URL, pool_size: int) -> None:
        super().__init__()
        # Given the whole URL, asyncpg reads libpq's options, such as sslmode.
        dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(dsn, timeout=_CONNECT_SECONDS, command_timeout=_WAIT_SECONDS),
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=pool_size,
            max_overflow=0,
            pool_timeout=_WAIT_SECONDS,
        )
        event.listen(self._engine.sync_engine, "checkout", _replace_if_closed)

    def _read(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        return asyncio.create_task(greenlet_spawn(self._plainly, query))

    _write_once = _read

    def _write(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        def in_transaction(connection: Connection) -> T:
            with connection.execution_options(isolation_level="READ COMMITTED").begin():
                return query(connection)

        return self._read(in_transaction)

    async def _close(self) -> None:
        await self._engine.dispose()

    def _plainly(self, query: Callable[[Connection], T]) -> T:
        """One greenlet does it all. `AsyncConnection` would take three, and a second task."""
        with self._engine.sync_engine.connect() as connection:
            return query(connection)


def _replace_if_closed(connection: AdaptedConnection, *_: object) -> None:
    """asyncpg notices when the server hangs up on an idle connection, so this costs no round trip."""
    if connection.driver_connection.is_closed():
        raise exc.DisconnectionError
