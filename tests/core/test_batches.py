import asyncio
from contextvars import ContextVar

from dave.batches import Batches


class Doubler:
    def __init__(self):
        self.seen = []
        self.may_end = asyncio.Event()

    async def __call__(self, numbers):
        self.seen.append(numbers)
        await self.may_end.wait()
        if 0 in numbers:
            raise ZeroDivisionError
        return [number * 2 if number > 0 else ValueError(number) for number in numbers]


async def started(most=None):
    """With a batch of one under way."""
    run = Doubler()
    batches = Batches(run, most)
    first = batches.add(1)
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    return run, batches, first


async def test_what_arrives_during_a_batch_goes_together_in_order():
    run, batches, first = await started(most=3)
    later = [batches.add(number) for number in (2, 3, 4, 5)]
    run.may_end.set()

    assert await asyncio.gather(first, *later) == [2, 4, 6, 8, 10]
    assert run.seen == [[1], [2, 3, 4], [5]]


async def test_an_item_fails_alone_and_a_batch_together():
    run, batches, first = await started(most=2)
    later = [batches.add(number) for number in (-2, 3, 0, 4, 5)]
    run.may_end.set()

    outcomes = await asyncio.gather(first, *later, return_exceptions=True)
    kinds = [type(outcome) for outcome in outcomes]
    assert kinds == [int, ValueError, int, ZeroDivisionError, ZeroDivisionError, int]


async def test_an_item_whose_caller_has_gone_is_still_run():
    run, batches, first = await started()
    batches.add(2).cancel()
    first.cancel()
    run.may_end.set()

    assert await batches.add(3) == 6
    assert run.seen == [[1], [2, 3]]


async def test_a_cancelled_batch_leaves_no_caller_waiting():
    run, batches, first = await started()
    second = batches.add(2)
    batches._running.cancel()
    run.may_end.set()

    assert await second == 4
    assert first.cancelled()


async def test_a_batch_sees_nothing_of_the_request_that_began_it():
    request = ContextVar("request", default=None)

    async def whose(items):
        return [request.get()]

    request.set("ann's")
    assert await Batches(whose).add(1) is None
