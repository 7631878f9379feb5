"""A whole installation on loopback: two workers on PostgreSQL and Redis of its own, or one on SQLite."""

import asyncio
import json
import sqlite3
import subprocess
import time
import uuid
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from tests.support.backends import Postgres, Redis, find_program
from tests.support.provider import OPERATOR_KEY, write_catalogue
from tests.support.server import Server, wait_for

KINDS = ("sqlite", "postgresql")
METRICS_TOKEN = "metrics-token-for-tests"
LAWN = {
    "level": "1-4",
    "wave": 3,
    "waves": 10,
    "difficulty": "easy",
    "sun": 75,
    "scene": "day",
    "fog": False,
    "storm": False,
    "graves": 0,
    "craters": 0,
    "rows": [{"row": row, "water": False, "mower": True, "verdict": "safe"} for row in range(5)],
    "plants": [
        {"kind": kind, "row": row, "col": col, "health": 100}
        for row in range(5)
        for col, kind in enumerate(["sunflower", "peashooter", "peashooter"])
    ],
    "zombies": [{"kind": "cone", "row": 2, "count": 2}, {"kind": "basic", "row": 4, "count": 1}],
    "seeds": ["peashooter", "sunflower", "cherry_bomb", "wall_nut"],
    "owned": ["peashooter", "sunflower", "cherry_bomb", "wall_nut"],
    "met": ["basic", "flag", "cone"],
    "events": [{"kind": "zombie_beaten", "subject": "basic", "row": 1}],
}


def turn_body(message="How is my lawn?", revision=0, **fields):
    body = {"request_id": uuid.uuid4().hex, "revision": revision, "message": message}
    return body | {"snapshot": LAWN, "offers": [{"kind": "sun_gift"}]} | fields


def parse_events(text):
    """Server-sent events as (name, data) pairs."""
    blocks = (block.split("\n") for block in text.split("\n\n")[:-1] if not block.startswith(":"))
    return [(name.removeprefix("event: "), json.loads(data.removeprefix("data: "))) for name, data in blocks]


@dataclass
class Player:
    name: str
    token: str
    campaign: str
    granted: int

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def path(self, rest=""):
        return f"/v1/campaigns/{self.campaign}{rest}"


async def enrol(runtime, name, credits=0):
    """An account with a token and a campaign."""
    account = await runtime.accounts.create(name, credits=credits)
    token = await runtime.accounts.tokens.issue(account)
    campaign = await runtime.campaigns.create(account, "crazy-dave")
    return Player(name, token.token, campaign.id, credits)


class Deployment:
    """Every model and provider in its catalogue is the stand-in at `provider_url`."""

    def __init__(self, kind, home, provider_url, *, workers=None, **settings):
        self.kind = kind
        self.home = Path(home)
        self.worker_count = workers or (2 if kind == "postgresql" else 1)
        self.home.mkdir(parents=True, exist_ok=True)
        self.settings = {
            "models": write_catalogue(provider_url, self.home),
            "metrics_token": METRICS_TOKEN,
            "turns_per_minute": 100_000,
            **settings,
        }

    def __enter__(self):
        with ExitStack() as stack:
            if self.kind == "postgresql":
                self.postgres = stack.enter_context(Postgres())
                self.redis = stack.enter_context(Redis())
                self.settings |= {"database_url": self.postgres.url, "redis_url": self.redis.url}
            env = {f"DAVE_{name.upper()}": str(value) for name, value in self.settings.items()}
            server = Server.serve(self.home, env | {"HOUSE_KEY": OPERATOR_KEY}, self.worker_count)
            self.server = stack.enter_context(server)
            self.url = server.url
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    async def enrol(self, count, credits=0):
        """New players, made in this process: a command for each would take a second."""
        from dave.runtime import Runtime
        from dave.settings import Settings

        async with Runtime.open(Settings(home=self.home, database_url=self.settings.get("database_url"))) as runtime:
            return [await enrol(runtime, f"p{uuid.uuid4().hex[:12]}", credits) for _ in range(count)]

    def sql(self, statement):
        """Run one statement behind the server's back. Gives the first column of its rows, as text."""
        if self.kind == "sqlite":
            with closing(self._sqlite(timeout=60)) as connection:
                return [str(row[0]) for row in connection.execute(statement)]
        command = [find_program("psql"), "-XqAt", self.postgres.url, "-c", statement]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.splitlines()

    def dump(self):
        if self.kind == "sqlite":
            return b"".join(path.read_bytes() for path in self.home.glob("dave.db*"))
        return subprocess.run([find_program("pg_dump"), self.postgres.url], check=True, capture_output=True).stdout

    @asynccontextmanager
    async def database_down(self):
        """SQLite has no server to stop. Its outage is a write lock that another program does not let go."""
        if self.kind == "sqlite":
            with closing(self._sqlite(timeout=60)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield
        else:
            async with _stopped(self.postgres):
                yield

    def redis_down(self):
        return _stopped(self.redis)

    def kill_worker(self, worker):
        """SIGKILL. `revive` undoes it."""
        if self.worker_count == 1:
            self.server.kill()
        else:
            worker.kill()
            wait_for(lambda: worker not in self.server.workers(), "the worker to die")

    def revive(self):
        if self.worker_count == 1:
            self.server.start()
        else:
            wait_for(lambda: len(self.server.workers()) == self.worker_count, "a new worker")

    def kill_worker_in_commit(self):
        """Stall turns' transactions after all their writes, and kill a worker that is in one. Needs turns going on."""
        stall, unstall, find_stalled = {
            "sqlite": (_SQLITE_STALL, "DROP TRIGGER stall", self._stalled_on_sqlite),
            "postgresql": (_POSTGRESQL_STALL, _POSTGRESQL_UNSTALL, self._stalled_on_postgresql),
        }[self.kind]
        self.sql(stall)
        self.kill_worker(wait_for(find_stalled, "a stalled commit"))
        self.sql(unstall)

    def _stalled_on_postgresql(self):
        ports = set(map(int, self.sql("SELECT client_port FROM pg_stat_activity WHERE wait_event = 'PgSleep'")))
        owners = (w for w in self.server.workers() if ports & {link.laddr.port for link in w.net_connections("tcp")})
        return next(owners, None)

    def _stalled_on_sqlite(self):
        with closing(self._sqlite(timeout=0)) as connection:
            for _ in range(100):
                try:
                    connection.execute("BEGIN IMMEDIATE")
                    return None
                except sqlite3.OperationalError:
                    time.sleep(0.005)
        return self.server.workers()[0]

    def _sqlite(self, timeout):
        return sqlite3.connect(self.home / "dave.db", timeout=timeout, isolation_level=None)


_SQLITE_STALL = """
CREATE TRIGGER stall AFTER INSERT ON usage WHEN NEW.status = 'heard' BEGIN
    SELECT count(*) FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1e8) SELECT i FROM n);
END
"""
_POSTGRESQL_STALL = """
CREATE OR REPLACE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END';
CREATE OR REPLACE TRIGGER stall AFTER INSERT ON usage FOR EACH ROW WHEN (NEW.status = 'heard') EXECUTE FUNCTION stall()
"""
_POSTGRESQL_UNSTALL = """
CREATE OR REPLACE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'
"""


@asynccontextmanager
async def _stopped(service):
    await asyncio.to_thread(service.stop)
    try:
        yield
    finally:
        await asyncio.to_thread(service.start)
