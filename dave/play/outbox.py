"""What waits to be sent to one player. Bounded, so that a slow reader costs nobody else anything."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from enum import IntEnum
from typing import Any

import orjson

from dave.errors import Problem

_MOST_MESSAGES = 500
# A pilot's log is one message of several megabytes.
_MOST_CHARACTERS = 12 << 20


class Close(IntEnum):
    """WebSocket close codes. A page reconnects by itself after any but the last two."""

    NORMAL = 1000
    FAULT = 1011
    TRY_AGAIN = 1013
    TAKEN_OVER = 4001
    REFUSED = 4003


def describe(problem: Problem) -> dict[str, object]:
    return {"code": problem.code, "detail": problem.detail, "retry_after": problem.retry_after}


class Outbox:
    """Frames are bytes and all else is JSON text. Iteration ends once it is closed and empty."""

    def __init__(self) -> None:
        self.closed: Close | None = None
        self._waiting: deque[bytes | str] = deque()
        self._filled = asyncio.Event()

    def show(self, frame: bytes) -> None:
        if self._waiting and isinstance(self._waiting[-1], bytes):
            self._waiting.pop()
        self._put(frame)

    def send(self, kind: str, /, **fields: Any) -> None:
        self._put(orjson.dumps({"type": kind, **fields}).decode())

    def report(self, problem: Problem) -> None:
        self.send("error", problem=describe(problem))

    def close(self, code: Close) -> None:
        self.closed = self.closed or code
        self._filled.set()

    async def __aiter__(self) -> AsyncIterator[bytes | str]:
        while self._waiting or not self.closed:
            if self._waiting:
                yield self._waiting.popleft()
            else:
                self._filled.clear()
                await self._filled.wait()

    def _put(self, message: bytes | str) -> None:
        if len(self._waiting) >= _MOST_MESSAGES or sum(map(len, self._waiting)) > _MOST_CHARACTERS:
            self._waiting.clear()
            self.close(Close.TRY_AGAIN)
        if not self.closed:
            self._waiting.append(message)
            self._filled.set()
