"""A character for a game with a loop of its own. The work is done on a background thread."""

import asyncio
import copy
import os
import queue
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import aclosing
from typing import Any, Self, TypeVar, Unpack

from dave.campaigns import CampaignNotebook
from dave.embed.asynchronous import NOT_OPEN, AsyncCharacter, Scene
from dave.models import ModelStatus
from dave.npc import Section
from dave.turn import Answer, Sentence

T = TypeVar("T")


class PendingTurn:
    """A turn on its way. `text`, `done` and `cancel` never wait, so they can be used in every frame."""

    def __init__(
        self,
        events: AsyncGenerator[Sentence | Answer, None],
        start: Callable[[Coroutine[Any, Any, Answer]], Future[Answer]],
    ) -> None:
        self._said = ""
        self._sentences: queue.SimpleQueue[Sentence | None] = queue.SimpleQueue()
        self._future = start(self._listen(events))
        self._future.add_done_callback(lambda _: self._sentences.put(None))

    @property
    def text(self) -> str:
        """What to show now: the sentences so far, then the answer's text, or nothing if the turn failed."""
        if not self._future.done():
            return self._said
        return "" if self._future.cancelled() or self._future.exception() else self._future.result().text

    def done(self) -> bool:
        return self._future.done()

    def result(self, timeout: float | None = None) -> Answer:
        """Wait for the answer. Raises the turn's `Problem`, or `TimeoutError`, or `CancelledError` after `cancel`."""
        return self._future.result(timeout)

    def cancel(self) -> None:
        """Stop the call. Unless the reply was already committed, the character will not remember the exchange."""
        self._future.cancel()

    def _events(self) -> Iterator[Sentence | Answer]:
        try:
            yield from iter(self._sentences.get, None)
            yield self.result()
        finally:
            self.cancel()

    async def _listen(self, events: AsyncGenerator[Sentence | Answer, None]) -> Answer:
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Answer):
                    answer = event
                else:
                    self._said += event.text
                    self._sentences.put(event)
        return answer


class Character:
    """Use it with `with`. It takes the same arguments as `AsyncCharacter`, and has the same methods and `ask`."""

    def __init__(self, mod: str | os.PathLike[str], *, player: str = "guest", **settings: Any) -> None:
        self._character = AsyncCharacter(mod, player=player, **settings)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._requests: set[Future[Any]] = set()
        self.mod = self._character.mod

    def __enter__(self) -> Self:
        opening: Future[asyncio.AbstractEventLoop] = Future()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._live(opening)), name="dave", daemon=True)
        self._thread.start()
        self._loop = opening.result()
        return self

    def __exit__(self, *_: object) -> None:
        """Cancels any turn in flight."""
        if loop := self._loop:
            self._loop = None
            for request in self._requests.copy():
                request.cancel()
            loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    @property
    def model_status(self) -> ModelStatus:
        return self._character.model_status

    def ask(self, message: str | None = None, **scene: Unpack[Scene]) -> PendingTurn:
        """Start a turn and return at once. The snapshot is copied, so the game may go on changing it."""
        if "snapshot" in scene:
            scene["snapshot"] = copy.deepcopy(scene["snapshot"])
        return PendingTurn(self._character.stream(message, **scene), self._start)

    def say(self, message: str | None = None, **scene: Unpack[Scene]) -> Answer:
        return self._wait(self._character.say(message, **scene))

    def stream(self, message: str | None = None, **scene: Unpack[Scene]) -> Iterator[Sentence | Answer]:
        return self.ask(message, **scene)._events()

    def report(
        self, kind: str, subject: str | None = None, *, level: str | None = None, amount: int | None = None
    ) -> None:
        self._wait(self._character.report(kind, subject, level=level, amount=amount))

    def notebook(self) -> CampaignNotebook:
        return self._wait(self._character.notebook())

    def pin(self, text: str) -> None:
        self._wait(self._character.pin(text))

    def unpin(self, index: int) -> None:
        self._wait(self._character.unpin(index))

    def forget(self, section: Section | None = None, index: int | None = None) -> None:
        self._wait(self._character.forget(section, index))

    def checkpoint(self, name: str) -> None:
        self._wait(self._character.checkpoint(name))

    def restore(self, name: str) -> None:
        self._wait(self._character.restore(name))

    def start_over(self) -> None:
        self._wait(self._character.start_over())

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        if self._loop is None:
            work.close()
            raise RuntimeError(NOT_OPEN)
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._requests.add(future)
        future.add_done_callback(self._requests.discard)
        return future

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        future = self._start(work)
        try:
            return future.result()
        finally:
            future.cancel()  # does nothing, unless Ctrl-C ended the wait

    async def _live(self, opening: Future[asyncio.AbstractEventLoop]) -> None:
        try:
            await self._character.__aenter__()
        except BaseException as error:
            opening.set_exception(error)
            return
        opening.set_result(asyncio.get_running_loop())
        await self._closing.wait()
        await self._character.__aexit__()
