"""The other endpoints and the operator's commands, at a usual size and at ten times that.

Each figure is the time at ten times the size, with the usual size as its baseline: nothing may grow more than tenfold.
"""

import asyncio
import statistics
import tempfile
import time

import aiohttp

from bench.figure import Figure
from tests.support.deployment import Deployment
from tests.support.provider import stand_in_process

REPEATS = 15
USUAL = {"accounts": 50, "calls": 2000, "campaigns": 5, "checkpoints": 5, "tokens": 4, "events": 8}
COMMANDS = ("accounts list", "accounts grant {name} 1", "usage", "usage --by account", "usage --audit", "doctor")

_CALLS = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
INSERT INTO usage (account_id, purpose, request_id, model, status, input_tokens, output_tokens, cost, charged, own_key,
                   day, created_at)
SELECT id, 'turn', 'old' || i, 'house', 'heard', 900, 60, 0, 0, false, '2020-01-01', 1577836800
FROM n, accounts WHERE name = '{name}'
"""


async def _milliseconds_at(deployment, scale: int) -> dict[str, float]:
    size = {name: usual * scale for name, usual in USUAL.items()}
    player, *_ = await deployment.enrol(size["accounts"])
    deployment.sql(_CALLS.format(count=size["calls"], name=player.name))
    events = {"events": [{"kind": "milestone", "subject": f"Found gnome {n}"} for n in range(size["events"])]}
    reads = ["account", "account/export", "usage", "tokens", "keys", "models", "mods/crazy-dave", "campaigns"]
    requests = [
        ("POST", "/v1/campaigns/ID/events", events),
        ("PUT", "/v1/campaigns/ID/checkpoints/slot", None),
        ("POST", "/v1/campaigns/ID/checkpoints/slot/restore", None),
        *(("GET", f"/v1/{path}", None) for path in [*reads, "campaigns/ID/notebook", "campaigns/ID/checkpoints"]),
    ]
    async with aiohttp.ClientSession(deployment.url, headers=player.headers, raise_for_status=True) as session:

        async def send(method, path, body=None):
            started = time.perf_counter()
            async with session.request(method, path.replace("ID", player.campaign), json=body) as response:
                await response.read()
            return (time.perf_counter() - started) * 1000

        for _ in range(size["campaigns"]):
            await send("POST", "/v1/campaigns", {"mod": "crazy-dave"})
        for _ in range(size["tokens"]):
            await send("POST", "/v1/tokens", {})
        for number in range(size["checkpoints"]):
            await send("PUT", f"/v1/campaigns/ID/checkpoints/{number}")
        times = {
            f"{method} {path}": statistics.median([await send(method, path, body) for _ in range(REPEATS)])
            for method, path, body in requests
        }
    for command in COMMANDS:
        started = time.perf_counter()
        deployment.server.cli(*command.format(name=player.name).split())
        times[f"dave {command.format(name='NAME')}"] = (time.perf_counter() - started) * 1000
    return times


def measure() -> list[Figure]:
    times = []
    with stand_in_process() as provider_url:
        for scale in (1, 10):
            with tempfile.TemporaryDirectory() as home, Deployment("sqlite", home, provider_url) as deployment:
                times.append(asyncio.run(_milliseconds_at(deployment, scale)))
    usual, tenfold = times
    return [Figure(f"{work}, tenfold", tenfold[work], "ms", usual[work], usual[work] * 10) for work in usual]
