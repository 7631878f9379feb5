"""Runs queries on SQLite or PostgreSQL, and turns an outage into the problem `unavailable`."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, exc, make_url, select

from dave.errors import Problem, SetupError
from dave.settings import Settings
from dave.store.migrate import is_current, migrate

P = ParamSpec("P")
T = TypeVar("T")

_log = logging.getLogger(__name__)


class Database(ABC):
    """One await runs one whole query function, so nothing can hold a connection while it waits for a provider."""

    _outages: tuple[type[Exception], ...] = (exc.DBAPIError, exc.TimeoutError, OSError)

    def __init__(self) -> None:
        self._running: set[asyncio.Future[Any]] = set()

    @staticmethod
    @asynccontextmanager
    async def open(settings: Settings) -> AsyncIterator["Database"]:
        """Connect, and bring the schema up to date. Raises `SetupError` when that cannot be done."""
        database = _connect(settings)
        try:
            await database._start(settings)
            yield database
        finally:
            await asyncio.gather(*database._running, return_exceptions=True)
            await database._close()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query that changes nothing, outside any transaction."""
        return await self._run(self._read, lambda connection: query(connection, *args, **kwargs))

    async def look_up(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `read`, for a query that finds a few rows by key, which a back end may then run at once."""
        return await self.read(query, *args, **kwargs)

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query as one durable transaction. It is rolled back if it raises, and finishes even if cancelled."""
        return await self._run(self._write, lambda connection: query(connection, *args, **kwargs))

    async def write_once(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `write`, for a query whose statements each stand alone, and so need no BEGIN and COMMIT."""
        return await self._run(self._write_once, lambda connection: query(connection, *args, **kwargs))

    async def ping(self) -> None:
        await self.read(lambda connection: connection.scalar(select(1)))

    async def _run(
        self, start: Callable[[Callable[[Connection], T]], asyncio.Future[T]], query: Callable[[Connection], T]
    ) -> T:
        try:
            return await self._finish(start(query))
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except self._outages as error:
            _log.warning("The database is unavailable: %s", _cause(error))
            raise Problem("unavailable", "The database cannot be reached. Try again soon.", retry_after=2) from None

    def _finish(self, work: asyncio.Future[T]) -> asyncio.Future[T]:
        """Cancelling a query would cost its connection and leave its outcome unknown, so it is left to finish."""
        self._running.add(work)
        work.add_done_callback(self._forget)
        return asyncio.shield(work)

    def _forget(self, work: asyncio.Future[T]) -> None:
        self._running.discard(work)
        if not work.cancelled():
            work.exception()  # a caller that was cancelled will never ask

    async def _start(self, settings: Settings) -> None:
        try:
            await self._prepare()
        except self._outages as error:
            setting = "DAVE_DATABASE_URL" if settings.database_url else "DAVE_HOME"
            raise SetupError(f"{setting}: cannot open the database: {_cause(error)}") from None

    async def _prepare(self) -> None:
        if not await self._finish(self._read(is_current)):
            await self._finish(self._write(migrate))

    @abstractmethod
    def _read(self, query: Callable[[Connection], T]) -> asyncio.Future[T]: ...

    @abstractmethod
    def _write(self, query: Callable[[Connection], T]) -> asyncio.Future[T]: ...

    @abstractmethod
    def _write_once(self, query: Callable[[Connection], T]) -> asyncio.Future[T]: ...

    @abstractmethod
    async def _close(self) -> None: ...


def _connect(settings: Settings) -> Database:
    try:
        url = make_url(settings.database_url or URL.create("sqlite", database=str(settings.home / "dave.db")))
    except (exc.ArgumentError, ValueError):
        raise SetupError("DAVE_DATABASE_URL: should look like postgresql://user:password@host:5432/name") from None
    if settings.uses_postgresql:
        from dave.store.postgresql import PostgreSQL

        return PostgreSQL(url, settings.database_pool_size)
    from dave.store.sqlite import SQLite

    return SQLite(url)


def _cause(error: Exception) -> str:
    """The driver's own words, without the statement and its parameters."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__
