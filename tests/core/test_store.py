import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint, exc, inspect, text, update

from dave.errors import SetupError
from dave.settings import Settings
from dave.store import Database, accounts, campaigns, counts, migrate, reports, tables, usage
from tests.support.backends import free_port


@pytest.fixture
async def db(backend):
    async with Database.open(Settings(**backend)) as database:
        yield database


async def test_the_migrations_build_exactly_the_tables(db):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    def checks(connection):
        inspector = inspect(connection)
        return {check["name"] for name in tables.metadata.tables for check in inspector.get_check_constraints(name)}

    declared = [constraint for table in tables.metadata.tables.values() for constraint in table.constraints]
    assert await db.read(differences) == []
    assert await db.read(checks) == {check.name for check in declared if isinstance(check, CheckConstraint)}
    assert ScriptDirectory(str(migrate.migrations_folder())).get_heads() == [migrate.HEAD]


async def test_the_database_itself_refuses_a_large_notebook_and_a_debt(db):
    ann = await db.write(accounts.create, "ann", "ann")
    stored = await db.write(campaigns.create, ann.id, "keeper", "🌻".encode() * 16_384)

    with pytest.raises(exc.IntegrityError):
        await db.write(campaigns.swap, stored, stored.notebook + b"!", 1)
    with pytest.raises(exc.IntegrityError):
        await db.write(lambda connection: connection.execute(update(tables.accounts).values(balance=-1)))


async def test_commits_are_durable(db, backend):
    asked = ["SHOW synchronous_commit"] if backend["database_url"] else ["PRAGMA synchronous", "PRAGMA journal_mode"]
    answers = await db.write(lambda connection: [connection.scalar(text(question)) for question in asked])

    assert answers in (["on"], [2, "wal"])


async def test_what_is_deleted_leaves_no_trace_in_the_sqlite_file(tmp_path):
    async with Database.open(Settings(home=tmp_path)) as db:
        account = await db.write(accounts.create, "Zebedee", "zebedee")
        await db.write(accounts.create, "ann", "ann")
        await db.write(accounts.remove, account.id)

    assert not any(b"ebedee" in path.read_bytes() for path in tmp_path.glob("dave.db*"))


async def test_a_write_that_has_begun_finishes_though_its_caller_is_cancelled(backend):
    async with Database.open(Settings(**backend)) as db:
        writing = asyncio.create_task(db.write(accounts.create, "ann", "ann"))
        await asyncio.sleep(0)
        writing.cancel()

    async with Database.open(Settings(**backend)) as db:
        assert [account.name for account in await db.read(accounts.every)] == ["ann"]


def test_sqlite_writes_that_are_waiting_when_the_loop_shuts_down_are_kept(tmp_path):
    async def write_in_the_background(begun):
        async with Database.open(Settings(home=tmp_path)) as db, asyncio.TaskGroup() as writes:
            writes.create_task(db.write(accounts.create, "ann", "ann"))
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            begun.set()
            await db.write(accounts.create, "bob", "bob")

    async def leave_early():
        begun = asyncio.Event()
        background = asyncio.create_task(write_in_the_background(begun))
        await begun.wait()
        assert not background.done()

    asyncio.run(leave_early())

    with closing(sqlite3.connect(tmp_path / "dave.db")) as stored:
        assert stored.execute("SELECT name FROM accounts").fetchall() == [("ann",), ("bob",)]


async def test_a_write_to_a_closed_sqlite_database_fails_and_does_not_wait(tmp_path):
    async with Database.open(Settings(home=tmp_path)) as db:
        pass

    with pytest.raises(RuntimeError):
        await db.write(accounts.create, "ann", "ann")


async def test_of_writes_that_come_together_only_the_one_that_fails_is_undone(db):
    def create_and_fail(connection):
        accounts.create(connection, "bob", "bob")
        raise KeyError

    writes = [db.write(accounts.create, "ann", "ann"), db.write(create_and_fail), db.write(accounts.create, "cy", "cy")]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [accounts.Account, KeyError, accounts.Account]
    assert sorted(account.name for account in await db.read(accounts.every)) == ["ann", "cy"]


async def test_a_fault_that_ends_a_shared_transaction_fails_every_write_and_keeps_none(tmp_path):
    def fill_the_disk(connection):
        connection.execute(update(tables.accounts).where(tables.accounts.c.id == 1).values(model="b" * 100_000))

    async with Database.open(Settings(home=tmp_path)) as db:
        await db.write(lambda connection: connection.scalar(text("PRAGMA max_page_count = 1")))  # no more than it has
        writes = [
            db.write(accounts.create, "ann", "ann"),
            db.write(fill_the_disk),
            db.write(accounts.create, "cy", "cy"),
        ]
        outcomes = await asyncio.gather(*writes, return_exceptions=True)

        assert [outcome.code for outcome in outcomes] == ["unavailable"] * 3
        await db.write(accounts.create, "dee", "dee")
        assert [account.name for account in await db.read(accounts.every)] == ["dee"]


async def test_calls_that_are_counted_together_stop_exactly_at_each_cap(db):
    today = date(2027, 1, 1)
    calls = [counts.Call(today, {name: 2, "server": 4}) for name in ("ann", "ann", "ann", "bob", "bob", "cy")]

    assert await db.write_once(counts.take, calls[:1] + calls[3:4]) == [True, True]
    assert await db.write_once(counts.take, calls[1:3] + calls[4:]) == [True, False, True, False]
    assert [await db.read(counts.used, today, scope) for scope in ("ann", "bob", "cy", "server")] == [2, 2, 0, 4]


async def test_reports_group_by_day_and_the_audit_finds_a_tampered_balance(db):
    ann = await db.write(accounts.create, "ann", "ann", credits=10)
    for day in (0, 1, 1, 2):
        call = {"purpose": "pilot", "request_id": "", "model": "m", "status": "heard", "created_at": day * 86_400.0}
        await db.write(usage.record, usage.Usage(account_id=ann.id, charged=1, **call))
    days = await db.read(reports.totals, ["day"], date(1970, 1, 2), date(1970, 1, 3))

    assert [(row["day"], row["charged"]) for row in days] == [("1970-01-02", 2), ("1970-01-03", 1)]
    assert [balance.sound for balance in await db.read(reports.audit)] == [True]
    await db.write(accounts.change, ann.id, {"balance": 7})
    assert [balance.sound for balance in await db.read(reports.audit)] == [False]


def test_processes_that_start_together_migrate_once_and_later_ones_load_no_alembic(backend):
    script = """
import asyncio, sys
from dave.settings import Settings
from dave.store import Database

async def main():
    for _ in sys.stdin:
        async with Database.open(Settings()):
            print("alembic" in sys.modules)

print(flush=True)
asyncio.run(main())
"""
    env = {f"DAVE_{name.upper()}": str(value) for name, value in backend.items() if value}

    def start_together(count):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        processes = [subprocess.Popen([sys.executable, "-c", script], env=env, **pipes) for _ in range(count)]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            print(file=process.stdin, flush=True)
        return [(process.communicate()[0].strip(), process.returncode) for process in processes]

    assert [code for _, code in start_together(3)] == [0, 0, 0]
    assert start_together(1) == [("False", 0)]


async def test_a_data_folder_may_have_any_name_and_is_private(tmp_path):
    home = tmp_path / "내 게임 100% #1?"
    async with Database.open(Settings(home=home)) as db:
        await db.ping()

    assert (home / "dave.db").stat().st_mode & 0o077 == 0


async def test_a_database_that_cannot_be_opened_stops_the_start_with_the_reason(tmp_path):
    async def error(**values):
        with pytest.raises(SetupError) as raised:
            async with Database.open(Settings(**{"home": tmp_path, **values})):
                pass
        return str(raised.value)

    unreachable = await error(database_url=f"postgresql://dave:hunter2@127.0.0.1:{free_port()}/dave")
    assert unreachable.startswith("DAVE_DATABASE_URL: cannot open") and "hunter2" not in unreachable
    assert (await error(database_url="sqlite://")).startswith("DAVE_DATABASE_URL: should name a file")

    with closing(sqlite3.connect(tmp_path / "dave.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer version of Dave" in await error()

    (tmp_path / "dave.db").write_bytes(b"not a database" * 100)
    assert await error() == "DAVE_HOME: cannot open the database: file is not a database"


async def test_a_look_up_that_sqlite_cannot_answer_at_once_is_made_on_a_thread(tmp_path):
    def where(connection):
        if threading.current_thread() is threading.main_thread() and troubled:
            raise exc.OperationalError("SELECT", None, sqlite3.OperationalError("database is locked"))
        return threading.current_thread() is threading.main_thread()

    async with Database.open(Settings(home=tmp_path)) as db:
        troubled = False
        assert await db.look_up(where) is True
        troubled = True
        assert await db.look_up(where) is False
