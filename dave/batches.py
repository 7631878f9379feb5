"""Lets callers that arrive together share one round trip, or one sync to disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """One batch runs at a time, and what arrives meanwhile is the next. So a lone caller never waits for company.

    `run` gives each item its result or its own exception. If it raises, every item of that batch has failed.
    """

    def __init__(
        self, run: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]], most: int | None = None
    ) -> None:
        self._run = run
        self._most = most
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._working: asyncio.Task[None] | None = None

    def add(self, item: Item) -> asyncio.Future[Result]:
        """The item is run even if its future is cancelled."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._working is None:
            self._working = asyncio.create_task(self._work())
        return future

    async def _work(self) -> None:
        batch = []
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: len(batch)]
                try:
                    outcomes = await self._run([item for item, _ in batch])
                except Exception as error:
                    outcomes = [error] * len(batch)
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    _resolve(future, outcome)
        finally:
            for _, future in (*batch, *self._waiting):  # there are some only if the loop is shutting down
                future.cancel()
            self._waiting, self._working = [], None


def _resolve(future: asyncio.Future[Result], outcome: Result | Exception) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
