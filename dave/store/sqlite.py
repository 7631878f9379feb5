"""SQLite in WAL mode. A whole query crosses to a thread and back once, however many statements it has."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from filelock import FileLock
from sqlalchemy import URL, Connection, NullPool, create_engine, event

from dave.batches import Batches
from dave.errors import SetupError
from dave.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_BUSY_SECONDS = 15
_READERS = 2


class SQLite(Database):
    """One thread writes, so this process never contends with itself. Each thread keeps a connection of its own.

    Writes that wait together share a commit, and so one sync to disk. Each stands or falls alone, in a savepoint.
    """

    _outages = (*Database._outages, sqlite3.Error)

    def __init__(self, url: URL) -> None:
        super().__init__()
        if url.database in (None, "", ":memory:"):
            raise SetupError("DAVE_DATABASE_URL: should name a file, as in sqlite:///dave.db")
        self._path = Path(str(url.database)).absolute()
        self._engine = create_engine(
            URL.create("sqlite", database=str(self._path)),
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            connect_args={"timeout": _BUSY_SECONDS, "check_same_thread": False},
        )
        event.listen(self._engine, "connect", _configure)
        self._connections: dict[int, Connection] = {}
        self._impatient: Connection
        self._writes = Batches[Callable[[Connection], Any], Any](self._commit)
        self._writer = ThreadPoolExecutor(1, "dave-sqlite-write")
        self._readers = ThreadPoolExecutor(_READERS, "dave-sqlite-read")

    async def look_up(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs on the event loop, as the trip to a thread costs more than the query. Any trouble is left to `read`."""
        await asyncio.sleep(0)  # so that a caller who polls cannot starve the loop
        with suppress(*self._outages):
            return query(self._impatient, *args, **kwargs)
        return await self.read(query, *args, **kwargs)

    async def _prepare(self) -> None:
        await super()._prepare()
        self._impatient = await self._finish(self._read(self._connect_impatiently))

    def _connect_impatiently(self, _beside: Connection) -> Connection:
        connection = self._engine.connect()
        self._connections[id(connection)] = connection
        connection.exec_driver_sql("PRAGMA busy_timeout = 0").close()
        return connection

    def _read(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, self._plainly, query)

    def _write(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        return self._writes.add(query)

    _write_once = _write

    def _commit(self, queries: Sequence[Callable[[Connection], T]]) -> asyncio.Future[list[T | Exception]]:
        return asyncio.get_running_loop().run_in_executor(self._writer, self._in_transaction, queries)

    async def _close(self) -> None:
        await asyncio.to_thread(self._disconnect)

    def _plainly(self, query: Callable[[Connection], T]) -> T:
        return query(self._connection())

    def _in_transaction(self, queries: Sequence[Callable[[Connection], T]]) -> list[T | Exception]:
        connection = self._connection()
        connection.exec_driver_sql("PRAGMA temp_store = MEMORY")  # or a savepoint copies notebooks to a temporary file
        # A deferred transaction that has already read cannot wait for another process's write: it fails at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        try:
            outcomes = [_in_savepoint(connection, query) for query in queries]
            connection.commit()
        except BaseException:
            connection.rollback()
            raise
        return outcomes

    def _connection(self) -> Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Switching a new file to WAL does not wait its turn when several processes try it together.
            with FileLock(f"{self._path}.lock"):
                if not self._path.exists():
                    self._path.touch(mode=0o600)
                self._connections[thread] = self._engine.connect()
        return self._connections[thread]

    def _disconnect(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        for connection in self._connections.values():
            connection.close()
        self._engine.dispose()


def _in_savepoint(connection: Connection, query: Callable[[Connection], T]) -> T | Exception:
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    driver.execute("SAVEPOINT one")
    outcome: T | Exception
    try:
        outcome = query(connection)
    except Exception as error:
        if not driver.in_transaction:  # a fault such as a full disk has undone the others too
            raise
        driver.execute("ROLLBACK TO one")
        outcome = error
    driver.execute("RELEASE one")
    return outcome


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}").close()
