"""Answers that take long: cancelled when the client leaves, and sent as server-sent events on request."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from fastapi import Response
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import BaseModel
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from dave.api.problems import problem_document, unexpected
from dave.errors import Problem

logger = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 15


@asynccontextmanager
async def while_connected(receive: Receive) -> AsyncIterator[None]:
    """Cancel the block, and raise `ClientDisconnect`, if the client hangs up. The body must have been read."""
    deadline = asyncio.timeout(None)

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    watcher = asyncio.create_task(watch())
    try:
        async with deadline:
            yield
    except TimeoutError:
        if deadline.expired():
            raise ClientDisconnect from None
        raise
    finally:
        watcher.cancel()


class EventStream(Response):
    """Runs `produce`, and sends what it emits.

    Until the stream is opened nothing is sent, so a problem is still a plain HTTP error. After that, it is an
    `error` event.
    """

    media_type = "text/event-stream"

    def __init__(self, produce: Callable[["EventStream"], Awaitable[None]]) -> None:
        self.status_code = 200
        self.background = None
        self.init_headers({"X-Accel-Buffering": "no"})
        self._produce = produce
        self._opened = asyncio.Event()
        self._chunks: asyncio.Queue[bytes | None] = asyncio.Queue()

    def open(self) -> None:
        self._opened.set()

    def emit(self, event: str, data: BaseModel) -> None:
        self.open()
        self._chunks.put_nowait(format_sse_event(event=event, data_str=data.model_dump_json()))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A task apart, so that a client that reads slowly never holds up the model's call.
        sender = asyncio.create_task(self._send_chunks(send))
        try:
            async with while_connected(receive):
                await self._produce_or_report(scope)
            self._chunks.put_nowait(None)
            await sender
        finally:
            sender.cancel()

    async def _produce_or_report(self, scope: Scope) -> None:
        try:
            await self._produce(self)
        except Exception as error:
            if not self._opened.is_set():
                raise
            if not isinstance(error, Problem):
                logger.exception("stream failed")
            problem = error if isinstance(error, Problem) else unexpected()
            scope["state"]["code"] = problem.code
            self.emit("error", problem_document(problem))

    async def _send_chunks(self, send: Send) -> None:
        await self._opened.wait()
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        while chunk := await self._next_chunk():
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})

    async def _next_chunk(self) -> bytes | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                return await self._chunks.get()
        return KEEPALIVE_COMMENT
