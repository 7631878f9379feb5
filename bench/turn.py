"""A whole turn over HTTP, on one worker with 32 accounts at once, beside LiteLLM Proxy only forwarding.

The turns are on a paid model, so each commit is notebook, debit and usage row. The provider answers at once. A shared
machine's speed drifts, so the loads take turns in short stretches, and the median stretch of each is reported.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

import aiohttp
import psutil

from bench.figure import Figure
from bench.proxy import KEY, VERSION, running_proxy
from tests.support.deployment import KINDS, LAWN, Deployment, turn_body
from tests.support.provider import stand_in_process

ACCOUNTS = 32
ROUNDS = 8  # requests from each account in a stretch
STRETCHES = 9  # and one before them, to warm up
SENTENCE = "I keep telling the neighbors that this lawn has never looked better, and that it is all thanks to you. "
PEERS_PROMPT = [{"role": "system", "content": (SENTENCE * 60)[:5700]}, {"role": "user", "content": SENTENCE * 3}]
NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL and Redis"}

_EVENTS = "text/event-stream"
_A_MILLION_ROWS = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000 / (SELECT count(*) FROM campaigns) + 1)
INSERT INTO usage (account_id, campaign_id, purpose, request_id, model, status, input_tokens, output_tokens, cost,
                   charged, own_key, day, created_at, fingerprint, answer)
SELECT account_id, id, 'turn', 'old' || i, 'house', 'heard', 900, 60, 0, 0, false, '2020-01-01', 1577836800, '', '{}'
FROM n, campaigns
"""


@dataclass(frozen=True)
class Pace:
    cpu_ms: float
    per_second: float
    services_cpu_ms: float


@dataclass(frozen=True)
class Load:
    """`send(account)` makes one request. Each account sends its next as soon as it has an answer."""

    server: psutil.Process
    send: Callable[[int], Awaitable[object]]
    services: Sequence[psutil.Process] = ()

    async def stretch(self) -> Pace:
        async def one_account(account):
            for _ in range(ROUNDS):
                await self.send(account)

        before = self._clocks()
        await asyncio.gather(*map(one_account, range(ACCOUNTS)))
        spent = zip(before, self._clocks(), strict=True)
        cpu, wall, services_cpu = ((end - start) / (ACCOUNTS * ROUNDS) for start, end in spent)
        return Pace(cpu * 1000, 1 / wall, services_cpu * 1000)

    def _clocks(self):
        return cpu_seconds(self.server), time.perf_counter(), sum(map(cpu_seconds, self.services))


def cpu_seconds(process: psutil.Process) -> float:
    total = 0.0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])  # its own, and that of children who have ended
    return total


async def side_by_side(loads: Sequence[Load]) -> list[Pace]:
    _warm_up, *laps = [[await load.stretch() for load in loads] for _ in range(STRETCHES + 1)]
    by_load = zip(*laps, strict=True)
    return [Pace(*map(statistics.median, zip(*map(astuple, paces), strict=True))) for paces in by_load]


def forwarding(proxy, session, **options) -> Load:
    url, body = f"{proxy.url}/v1/chat/completions", {"model": "house", "messages": PEERS_PROMPT, **options}
    return Load(proxy.process, lambda _account: _post(session, url, body, {"Authorization": f"Bearer {KEY}"}))


class Table:
    """The accounts of one deployment, and the ways in which they talk."""

    def __init__(self, deployment, session, players):
        self._url = deployment.url
        self._session = session
        self._players = players
        self._numbers = itertools.count()
        self._server = psutil.Process(deployment.server.pid)
        services = (deployment.postgres, deployment.redis) if deployment.kind == "postgresql" else ()
        self._services = [psutil.Process(service.process.pid) for service in services]

    @classmethod
    async def at(cls, deployment, session):
        return cls(deployment, session, await deployment.enrol(ACCOUNTS, credits=10**9))

    async def first_turns(self, *, new_menus=False, streamed=False) -> Load:
        """Every turn is the first of a new campaign."""

        async def new_campaigns(account):
            made = range((STRETCHES + 1) * ROUNDS)
            return [(await self._post(account, "/v1/campaigns", {"mod": "crazy-dave"}))["id"] for _ in made]

        campaigns = await asyncio.gather(*map(new_campaigns, range(ACCOUNTS)))

        def send(account):
            return self._turn(account, f"/v1/campaigns/{campaigns[account].pop()}", 0, new_menus, streamed)

        return Load(self._server, send, self._services)

    async def full_notebooks(self) -> Load:
        revisions = [8] * ACCOUNTS

        async def send(account):
            answer = await self._turn(account, self._players[account].path(), revisions[account])
            revisions[account] = answer["revision"]

        async def fill(account):
            path = self._players[account].path
            events = [{"kind": "chapter", "subject": f"scene {n}"} for n in range(30)]
            events += [{"kind": "tin_bought", "amount": 75}] * 8
            events += [{"kind": "milestone", "level": "1-3", "subject": f"{n} {SENTENCE}"} for n in range(80)]
            await self._post(account, path("/events"), {"events": events})
            for n in range(8):
                await self._post(account, path("/notebook/pins"), {"revision": n, "text": f"{n} {SENTENCE * 2}"[:180]})
            for _ in range(24):
                await send(account)

        await asyncio.gather(*map(fill, range(ACCOUNTS)))
        return Load(self._server, send, self._services)

    def _turn(self, account, campaign_path, revision, new_menu=False, streamed=False):
        number = next(self._numbers)  # no two lawns or lines are alike
        body = turn_body(f"{number} {SENTENCE * 3}", revision, model="paid", snapshot=LAWN | {"sun": number})
        if new_menu:
            low, high = divmod(number, 60)
            body["offers"] = [{"kind": "cherry_trade", "min_price": 25 + low % 60, "max_price": 90 + high}]
        if streamed:  # a turn on credits sends nothing early, so this one is free
            return self._post(account, f"{campaign_path}/turns", body | {"model": "house"}, Accept=_EVENTS)
        return self._post(account, f"{campaign_path}/turns", body)

    def _post(self, account, path, body, **headers):
        return _post(self._session, self._url + path, body, self._players[account].headers | headers)


async def _post(session, url, body, headers):
    async with session.post(url, json=body, headers=headers) as response:
        assert response.ok, await response.text()
        if response.content_type != _EVENTS:
            return await response.json()
        events = await response.text()
        assert "event: done" in events or "data: [DONE]" in events, events
        return events


def client_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=60))


async def paces(proxy, fresh, crowded) -> list[Pace]:
    async with client_session() as session:
        table, menus, crowd = [await Table.at(deployment, session) for deployment in (fresh, fresh, crowded)]
        loads = [
            forwarding(proxy, session),
            await table.first_turns(),
            await table.full_notebooks(),
            await crowd.first_turns(),
            await menus.first_turns(new_menus=True),
        ]
        crowded.sql(_A_MILLION_ROWS)
        if crowded.kind == "postgresql":
            crowded.sql("VACUUM ANALYZE")  # or else it would run by itself, during the measurement
        return await side_by_side(loads)


def measure() -> list[Figure]:
    with (
        tempfile.TemporaryDirectory() as folder,
        stand_in_process() as provider_url,
        running_proxy(provider_url, Path(folder)) as proxy,
    ):
        figures = [
            Figure(f"LiteLLM Proxy {VERSION}: start", proxy.start_seconds, "s"),
            Figure(f"LiteLLM Proxy {VERSION}: memory when idle", proxy.process.memory_info().rss / 1e6, "MB"),
        ]
        for kind in KINDS:
            with (
                Deployment(kind, Path(folder, kind, "fresh"), provider_url, workers=1) as fresh,
                Deployment(kind, Path(folder, kind, "crowded"), provider_url, workers=1) as crowded,
            ):
                figures += _figures(NAMES[kind], *asyncio.run(paces(proxy, fresh, crowded)))
    return figures


def _figures(name: str, peer: Pace, empty: Pace, full: Pace, crowded: Pace, new_menus: Pace) -> list[Figure]:
    def beside(case: str, pace: Pace, baseline: Pace, share: float) -> Figure:
        note = f"{pace.per_second:.0f} a second"
        note += f"; the two servers use {pace.services_cpu_ms:.1f} ms besides" if pace.services_cpu_ms else ""
        return Figure(f"A turn on {name}{case}: CPU", pace.cpu_ms, "ms", baseline.cpu_ms, baseline.cpu_ms * share, note)

    return [
        beside("", empty, peer, 0.5),
        Figure(f"Turns on {name}", empty.per_second, "a second", peer.per_second, peer.per_second * 2),
        beside(", full notebook", full, empty, 1.25),
        beside(", a million usage rows", crowded, empty, 1.25),
        beside(", a menu never seen before", new_menus, peer, 0.5),
    ]
