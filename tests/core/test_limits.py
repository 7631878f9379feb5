import asyncio
from contextlib import AsyncExitStack

import pytest

from dave.errors import Problem, SetupError
from dave.limits import open_limits, redis
from dave.limits.base import Lease
from dave.settings import Settings
from tests.support.backends import free_port
from tests.support.talk import refusal


@pytest.fixture
async def workers(redis_server):
    redis_server.flush()
    async with AsyncExitStack() as stack:
        yield lambda: stack.enter_async_context(open_limits(Settings(redis_url=redis_server.url)))


@pytest.fixture(params=["memory", "redis"])
async def limits(request, workers):
    async with open_limits(Settings()) as in_process:
        yield in_process if request.param == "memory" else await workers()


async def enter(limits, key="ann", per_minute=8, counts=True):
    async with limits.lease(key, per_minute) as lease:
        lease.counts = counts


async def eventually(question):
    async with asyncio.timeout(60):
        while not await question():  # noqa: ASYNC110 - time changes the answer
            await asyncio.sleep(0.01)


async def test_refusals_do_not_use_the_window(limits):
    first, _ = await limits.take("ann", 2, 600), await limits.take("ann", 2, 600)
    for _ in range(5):
        with pytest.raises(Problem) as raised:
            await limits.take("ann", 2, 600)
    await limits.give_back("ann", first)

    assert (raised.value.code, 500 < raised.value.retry_after <= 600) == ("rate_limited", True)
    assert await limits.take("ann", 2, 600)
    assert await limits.take("bob", 2, 600)


async def test_the_window_slides(limits):
    await limits.take("ann", 1, 0.02)
    await asyncio.sleep(0.03)

    assert await limits.take("ann", 1, 0.02)


async def test_a_lease_has_one_holder_and_a_refused_rival_cannot_release_it(limits):
    async with limits.lease("ann", 8):
        assert [await refusal(enter(limits)) for _ in range(2)] == ["turn_in_flight"] * 2
        assert await limits.is_leased("ann")

    assert not await limits.is_leased("ann")


async def test_only_a_lease_that_counts_uses_the_window(limits):
    await enter(limits, per_minute=1, counts=False)
    await enter(limits, per_minute=1)

    assert await refusal(enter(limits, per_minute=1)) == "rate_limited"
    assert not await limits.is_leased("ann")


async def test_a_cooldown_ends(limits):
    await limits.start_cooldown("long", 600)
    await limits.start_cooldown("short", 0.01)
    await asyncio.sleep(0.02)

    assert 500 < await limits.cooldown_left("long") <= 600
    assert [await limits.cooldown_left(key) for key in ("short", "never")] == [0, 0]


async def test_workers_share_one_window_exactly(workers):
    both = [await workers(), await workers()]
    tries = await asyncio.gather(*(both[n % 2].take("ann", 8, 600) for n in range(100)), return_exceptions=True)

    assert sum(isinstance(outcome, str) for outcome in tries) == 8


async def test_a_dead_workers_lease_lapses(workers, monkeypatch):
    assert redis.LEASE_SECONDS <= 15
    monkeypatch.setattr(redis, "LEASE_SECONDS", 0.2)
    dying, living = await workers(), await workers()
    assert await dying._acquire(Lease("ann", "holder"), 8) == 0
    dying._renewing.cancel()

    await eventually(lambda: _is_free(living))
    await enter(living)


async def test_a_lease_is_renewed_for_as_long_as_its_call_even_if_redis_forgets_it(workers, redis_server, monkeypatch):
    monkeypatch.setattr(redis, "RENEW_SECONDS", 0.001)
    holder, rival = await workers(), await workers()
    async with holder.lease("ann", 8):
        redis_server.flush()
        await eventually(lambda: rival.is_leased("ann"))
        assert await refusal(enter(rival)) == "turn_in_flight"

    await eventually(lambda: _is_free(rival))


async def test_a_redis_that_is_not_there_stops_the_start():
    with pytest.raises(SetupError, match="DAVE_REDIS_URL: cannot reach Redis"):
        async with open_limits(Settings(redis_url=f"redis://127.0.0.1:{free_port()}")):
            pass


async def _is_free(limits):
    return not await limits.is_leased("ann")
