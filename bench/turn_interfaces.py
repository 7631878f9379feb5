"""The turn's other two interfaces: streamed over HTTP beside LiteLLM Proxy, and from Python beside bare litellm."""

import asyncio
import itertools
import os
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from bench.figure import Figure
from bench.proxy import running_proxy
from bench.turn import PEERS_PROMPT, SENTENCE, STRETCHES, Table, client_session, forwarding, side_by_side
from dave import AsyncCharacter
from dave.models.lean_litellm import litellm
from tests.support.deployment import LAWN, Deployment
from tests.support.provider import OPERATOR_KEY, stand_in_process, write_catalogue

CALLS = 40  # in a stretch


async def streamed(proxy, deployment) -> list[Figure]:
    async with client_session() as session:
        table = await Table.at(deployment, session)
        loads = [forwarding(proxy, session, stream=True), await table.first_turns(streamed=True)]
        peer, ours = await side_by_side(loads)
    return [
        Figure("A streamed turn on SQLite: CPU", ours.cpu_ms, "ms", peer.cpu_ms, peer.cpu_ms / 2),
        Figure("Streamed turns on SQLite", ours.per_second, "a second", peer.per_second, peer.per_second * 2),
    ]


async def from_python(provider_url: str, home: Path) -> Figure:
    """One call at a time, as a game makes them, in a campaign that soon holds its 24 turns."""

    async def cpu_ms(call) -> float:
        began = time.process_time()
        for _ in range(CALLS):
            await call()
        return (time.process_time() - began) / CALLS * 1000

    def bare():
        return litellm.acompletion("openai/house-model", PEERS_PROMPT, api_base=f"{provider_url}/v1", api_key="none")

    numbers = itertools.count()
    async with AsyncCharacter("crazy-dave", home=home, models=write_catalogue(provider_url, home)) as dave:

        def say():
            number = next(numbers)
            return dave.say(f"{number} {SENTENCE * 3}", snapshot=LAWN | {"sun": number}, offers=[{"kind": "sun_gift"}])

        _warm_up, *laps = [(await cpu_ms(bare), await cpu_ms(say)) for _ in range(STRETCHES + 1)]
    await litellm.close_litellm_async_clients()
    peer, ours = map(statistics.median, zip(*laps, strict=True))
    return Figure("A turn from Python: CPU", ours, "ms", peer, peer / 2, "beside `litellm.acompletion` alone")


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, stand_in_process() as provider_url:
        with (
            running_proxy(provider_url, Path(folder)) as proxy,
            Deployment("sqlite", Path(folder, "server"), provider_url) as deployment,
        ):
            figures = asyncio.run(streamed(proxy, deployment))
        with patch.dict(os.environ, HOUSE_KEY=OPERATOR_KEY):
            return [*figures, asyncio.run(from_python(provider_url, Path(folder)))]
