"""Fills the embedded model's prompt cache while nobody is waiting for it."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from dave.errors import Problem
from dave.models import Chat, Message, Model
from dave.models.client import Client
from dave.models.embedded.keeper import Embedded
from dave.store.switch import Switch


class Warmer:
    """The model has one cache, so only the latest warm-up matters, and a real call beats any."""

    def __init__(self, client: Client, embedded: Embedded, switch: Switch) -> None:
        self._client = client
        self._embedded = embedded
        self._switch = switch
        self._tasks: set[asyncio.Task[None]] = set()
        self._real_calls = 0

    def warm(self, model: Model, messages: Sequence[Message]) -> None:
        if model.embedded and not self._real_calls:
            self._cancel()
            task = asyncio.create_task(self._fill(model, Chat(messages, max_tokens=1, expect_cut=True)))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    @contextmanager
    def yielding(self) -> Iterator[None]:
        """Wraps a real call to the embedded model."""
        self._cancel()
        self._real_calls += 1
        try:
            yield
        finally:
            self._real_calls -= 1

    async def settled(self) -> None:
        """Returns when no warm-up is under way."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def aclose(self) -> None:
        self._cancel()
        await self.settled()

    def _cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _fill(self, model: Model, chat: Chat) -> None:
        """The first level starts before the model does, so its warm-up waits."""
        if self._embedded.status().state == "failed":
            return
        with suppress(Problem):
            await self._switch.require_on()
            await self._embedded.wait()
            await self._switch.require_on()
            await self._client.complete(self._embedded.endpoint(model), chat)
