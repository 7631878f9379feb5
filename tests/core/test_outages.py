"""While PostgreSQL or Redis is down turns get `unavailable`, and service returns by itself."""

import asyncio

import pytest

from dave.npc import Event
from tests.support.talk import Player, refusal

pytestmark = pytest.mark.parametrize("backend", ["postgresql"], indirect=True)


async def test_postgresql_goes_down_during_a_call(ann, provider, postgres):
    try:
        async with ann.waiting(provider, model="paid", request_id="again") as turn:
            await asyncio.to_thread(postgres.stop)
        assert [await refusal(attempt) for attempt in (turn, ann.say(), ann.runtime.check())] == ["unavailable"] * 3
    finally:
        await asyncio.to_thread(postgres.start)

    answer = await ann.say(model="paid", request_id="again")
    assert (answer.revision, answer.balance) == (1, 998)


async def test_postgresql_restarts_between_turns_unnoticed(ann, postgres):
    await ann.say()
    await asyncio.to_thread(postgres.restart)

    assert (await ann.say()).revision == 2


async def test_redis_goes_down_and_comes_back_empty(open_runtime, provider, redis_server):
    ann = await Player.join(await open_runtime(daily_unpaid_calls=2))
    try:
        async with ann.waiting(provider) as turn:
            await asyncio.to_thread(redis_server.stop)
        assert (await turn).revision == 1
        assert [await refusal(attempt) for attempt in (ann.say(), ann.runtime.check())] == ["unavailable"] * 2
        await ann.runtime.campaigns.report(ann.account, ann.campaign, [Event(kind="milestone", subject="Still here")])
    finally:
        await asyncio.to_thread(redis_server.start)

    assert (await ann.say()).revision == 2
    await asyncio.to_thread(redis_server.restart)
    assert await refusal(ann.say()) == "daily_cap"
    assert provider.count == 2
