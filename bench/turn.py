"""A whole turn over HTTP, on one worker with 32 accounts at once, beside LiteLLM Proxy only forwarding.

The turns are on a paid model, so each commit is notebook, debit and usage row. The provider answers at once.
"""

import asyncio
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from bench.figure import Figure
from bench.proxy import KEY, VERSION, running_proxy
from tests.support.deployment import KINDS, LAWN, Deployment, turn_body
from tests.support.provider import stand_in_process

ACCOUNTS = 32
ROUNDS = 45
STRETCHES = 5  # the median one is reported, as a shared machine has slow moments
WARM_UP_ROUNDS = 4
SENTENCE = "I keep telling the neighbors that this lawn has never looked better, and that it is all thanks to you. "
NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL and Redis"}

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


def cpu_seconds(process: psutil.Process) -> float:
    total = 0.0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])  # its own, and that of children who have ended
    return total


async def pace(server, send, services=()) -> Pace:
    """`send(account, round)` makes one request. Each account sends its next as soon as it has an answer."""

    async def run(rounds):
        async def one_account(account):
            for number in rounds:
                await send(account, number)

        await asyncio.gather(*map(one_account, range(ACCOUNTS)))

    def clocks():
        return cpu_seconds(server), time.perf_counter(), sum(map(cpu_seconds, services))

    async def stretch(rounds) -> Pace:
        before = clocks()
        await run(rounds)
        spent = zip(before, clocks(), strict=True)
        cpu, wall, services_cpu = ((end - start) / (ACCOUNTS * len(rounds)) for start, end in spent)
        return Pace(cpu * 1000, 1 / wall, services_cpu * 1000)

    await run(range(WARM_UP_ROUNDS))
    timed = range(WARM_UP_ROUNDS, WARM_UP_ROUNDS + ROUNDS)
    paces = [await stretch(timed[first::STRETCHES]) for first in range(STRETCHES)]
    return sorted(paces, key=lambda one: one.cpu_ms)[STRETCHES // 2]


async def pace_of_proxy(proxy) -> Pace:
    messages = [{"role": "system", "content": (SENTENCE * 60)[:5700]}, {"role": "user", "content": SENTENCE * 3}]
    async with aiohttp.ClientSession(proxy.url, headers={"Authorization": f"Bearer {KEY}"}) as session:

        async def send(_account, _number):
            async with session.post("/v1/chat/completions", json={"model": "house", "messages": messages}) as response:
                assert response.status == 200, await response.text()
                await response.read()

        return await pace(proxy.process, send)


class Table:
    """The accounts of one deployment, and the two ways in which they talk."""

    def __init__(self, deployment, session, players):
        self._session = session
        self._players = players
        self._revisions = [0] * ACCOUNTS
        self._server = psutil.Process(deployment.server.pid)
        services = (deployment.postgres, deployment.redis) if deployment.kind == "postgresql" else ()
        self._services = [psutil.Process(service.process.pid) for service in services]

    async def pace_when_empty(self) -> Pace:
        """Every turn is the first of a new campaign."""

        async def new_campaigns(account):
            made = range(WARM_UP_ROUNDS + ROUNDS)
            return [(await self._post(account, "/v1/campaigns", {"mod": "crazy-dave"}))["id"] for _ in made]

        campaigns = await asyncio.gather(*map(new_campaigns, range(ACCOUNTS)))

        async def send(account, number):
            await self._turn(account, f"/v1/campaigns/{campaigns[account][number]}", 0, number)

        return await pace(self._server, send, self._services)

    async def pace_when_full(self) -> Pace:
        async def send(account, number):
            answer = await self._turn(account, self._players[account].path(), self._revisions[account], number)
            self._revisions[account] = answer["revision"]

        async def fill(account):
            path = self._players[account].path
            events = [{"kind": "chapter", "subject": f"scene {n}"} for n in range(30)]
            events += [{"kind": "tin_bought", "amount": 75}] * 8
            events += [{"kind": "milestone", "level": "1-3", "subject": f"{n} {SENTENCE}"} for n in range(80)]
            await self._post(account, path("/events"), {"events": events})
            for n in range(8):
                await self._post(account, path("/notebook/pins"), {"revision": n, "text": f"{n} {SENTENCE * 2}"[:180]})
            self._revisions[account] = 8
            for number in range(24 - WARM_UP_ROUNDS):
                await send(account, number)

        await asyncio.gather(*map(fill, range(ACCOUNTS)))
        return await pace(self._server, send, self._services)

    async def _turn(self, account, campaign_path, revision, number):
        snapshot = LAWN | {"sun": account * 100 + number}  # no two lawns alike, so no cache flatters
        body = turn_body(f"{account} {number} {SENTENCE * 3}", revision, model="paid", snapshot=snapshot)
        return await self._post(account, f"{campaign_path}/turns", body)

    async def _post(self, account, path, body):
        async with self._session.post(path, json=body, headers=self._players[account].headers) as response:
            assert response.ok, await response.text()
            return await response.json()


async def paces_of_dave(deployment) -> tuple[Pace, Pace, Pace]:
    async with aiohttp.ClientSession(deployment.url) as session:
        table = Table(deployment, session, await deployment.enrol(ACCOUNTS, credits=10**9))
        empty, full = await table.pace_when_empty(), await table.pace_when_full()
        deployment.sql(_A_MILLION_ROWS)
        if deployment.kind == "postgresql":
            deployment.sql("VACUUM ANALYZE")  # or else it would run by itself, during the measurement
        return empty, full, await table.pace_when_empty()


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, stand_in_process() as provider_url:
        with running_proxy(provider_url, Path(folder)) as proxy:
            memory = proxy.process.memory_info().rss / 1e6
            peer = asyncio.run(pace_of_proxy(proxy))
        figures = [
            Figure(f"LiteLLM Proxy {VERSION}: start", proxy.start_seconds, "s"),
            Figure(f"LiteLLM Proxy {VERSION}: memory when idle", memory, "MB"),
        ]
        for kind in KINDS:
            with Deployment(kind, Path(folder) / kind, provider_url, workers=1) as deployment:
                figures += _figures(NAMES[kind], peer, *asyncio.run(paces_of_dave(deployment)))
    return figures


def _figures(name: str, peer: Pace, empty: Pace, full: Pace, crowded: Pace) -> list[Figure]:
    besides = f"the two servers use {empty.services_cpu_ms:.1f} ms besides" if empty.services_cpu_ms else ""
    return [
        Figure(f"A turn on {name}: CPU", empty.cpu_ms, "ms", peer.cpu_ms, peer.cpu_ms / 2, besides),
        Figure(f"Turns on {name}", empty.per_second, "a second", peer.per_second, peer.per_second * 2),
        *(
            Figure(
                f"A turn on {name}, {case}: CPU",
                it.cpu_ms,
                "ms",
                empty.cpu_ms,
                empty.cpu_ms * 1.25,
                f"{it.per_second:.0f} a second",
            )
            for case, it in {"full notebook": full, "a million usage rows": crowded}.items()
        ),
    ]
