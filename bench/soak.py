"""10,000 turns with every fault mixed in, on each back end, and then the books are checked."""

import asyncio
import random
import tempfile
import time
from dataclasses import dataclass

import aiohttp

from bench.figure import Figure
from bench.soaking.books import check_audit, check_books
from bench.soaking.players import Client, Record
from bench.soaking.script import Script
from tests.support.deployment import KINDS, Deployment
from tests.support.provider import StandIn, until
from tests.support.server import wait_for

TURNS = 10_000
PLAYERS = 40


@dataclass
class Outcome:
    record: Record
    calls: int
    wrong: list[str]


async def soak(deployment, provider, *, turns, players, rounds=1, seed=1, fill_total_cap=False) -> Outcome:
    """`rounds` is how often each disaster strikes. The seed fixes what the players try, though not the timing."""
    account_cap = deployment.settings["daily_unpaid_calls"]
    total_cap = deployment.settings["daily_unpaid_calls_total"]
    provider.default = script = Script()
    record = Record()
    async with aiohttp.ClientSession(deployment.url, connector=aiohttp.TCPConnector(limit=0)) as session:

        async def new_clients(count, credits):
            return [
                Client(player, session, script, record, random.Random(f"{seed} {credits} {place}"))
                for place, player in enumerate(await deployment.enrol(count, credits))
            ]

        # A paid call's worst case is about 100 credits, so the poor run out on the way.
        crowd = await new_clients(players - 2, 100_000) + await new_clients(2, 110)
        for client in crowd:
            await client.bring_key()
        (steady,) = await new_clients(1, 1_000_000)
        async with asyncio.TaskGroup() as group:
            for client in crowd:
                group.create_task(client.play(turns // players))
            group.create_task(_strike(deployment, provider, steady, record, turns, rounds))

        greedy = await new_clients(total_cap // account_cap + 1 if fill_total_cap else 1, 0)
        await asyncio.gather(*(_use_up_cap(client, account_cap) for client in greedy))
        wrong = await check_books(
            [*crowd, steady, *greedy], script, record, account_cap=account_cap, total_cap=total_cap
        )
    wrong += await asyncio.to_thread(check_audit, deployment.server.home, deployment.server.env)
    return Outcome(record, len(script.calls), wrong)


async def _strike(deployment, provider, steady, record, turns, rounds):
    """Spreads the disasters over the run. `steady` makes sure that each has a turn to fall on."""

    async def kill_in_call():
        await asyncio.to_thread(lambda: deployment.kill_worker(wait_for(calling_worker, "a call in flight")))
        await asyncio.to_thread(deployment.revive)

    def calling_worker():
        for worker in deployment.server.workers():
            if any(link.raddr and link.raddr.port == provider.port for link in worker.net_connections("tcp")):
                return worker
        return None

    async def kill_in_commit():
        await asyncio.to_thread(deployment.kill_worker_in_commit)
        await asyncio.to_thread(deployment.revive)

    disasters = {"worker killed in a call": kill_in_call, "worker killed in a commit": kill_in_commit}
    if deployment.kind == "postgresql":
        disasters["PostgreSQL restarted"] = lambda: asyncio.to_thread(deployment.postgres.restart)
        disasters["Redis restarted"] = lambda: asyncio.to_thread(deployment.redis.restart)
    plan = list(disasters.items()) * rounds
    for place, (name, disaster) in enumerate(plan, 1):
        due = turns * place // (len(plan) + 2)
        await until(lambda due=due: len(record.owners) >= due, patience=None)
        striking = asyncio.ensure_future(disaster())
        while not striking.done():
            await steady.behave(steady.errand("paid"))
            await asyncio.wait([striking], timeout=0.2)
        await striking
        record.faults[name] += 1


async def _use_up_cap(client, cap):
    for _ in range(2 * cap + 1):  # the day may turn once meanwhile
        if await client.behave(client.errand("house")) == "daily_cap":
            return


def measure() -> list[Figure]:
    figures = []
    for kind in KINDS:
        caps = {"daily_unpaid_calls": TURNS // PLAYERS, "daily_unpaid_calls_total": TURNS * 6 // 10}
        with (
            tempfile.TemporaryDirectory() as home,
            StandIn(record=False) as provider,
            Deployment(kind, home, provider.url, **caps) as deployment,
        ):
            started = time.monotonic()
            outcome = asyncio.run(
                soak(deployment, provider, turns=TURNS, players=PLAYERS, rounds=3, fill_total_cap=True)
            )
        record = outcome.record
        disasters = ", ".join(
            f"{name} {n}x" for name, n in record.faults.items() if "killed" in name or "restart" in name
        )
        note = (
            f"{len(record.owners):,} turns, {outcome.calls:,} calls, {len(record.acknowledged):,} acknowledged, "
            f"{record.outcomes['daily_cap']} capped, in {time.monotonic() - started:.0f} s; {disasters}"
        )
        figures.append(
            Figure(
                f"Soak on {kind}: faults in the books",
                len(outcome.wrong),
                "",
                target=0,
                note="; ".join([note, *outcome.wrong[:5]]),
            )
        )
    return figures
