"""Lets callers that arrive together share one round trip, or one sync to disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextvars import Context
from functools import partial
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
        self._running: asyncio.Future[Sequence[Result | Exception]] | None = None

    def add(self, item: Item) -> asyncio.Future[Result]:
        """The item is run even if its future is cancelled."""
        loop = asyncio.get_running_loop()
        if not (self._waiting or self._running):
            loop.call_soon(self._start, context=Context())  # a batch belongs to no one request
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((item, future))
        return future

    # Callbacks lead from one batch to the next: a task would be cancelled when the loop shuts down, with items waiting.

    def _start(self) -> None:
        items, futures = zip(*self._waiting[: self._most], strict=True)
        del self._waiting[: len(items)]
        try:
            self._running = asyncio.ensure_future(self._run(list(items)))
        except Exception as error:
            self._running = asyncio.Future()
            self._running.set_exception(error)
        self._running.add_done_callback(partial(self._finish, futures))

    def _finish(
        self, futures: Sequence[asyncio.Future[Result]], batch: asyncio.Future[Sequence[Result | Exception]]
    ) -> None:
        for number, future in enumerate(futures):
            if batch.cancelled():
                future.cancel()
            else:
                _resolve(future, batch.exception() or batch.result()[number])
        self._running = None
        if self._waiting:
            self._start()


def _resolve(future: asyncio.Future[Result], outcome: Result | BaseException) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, BaseException):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
