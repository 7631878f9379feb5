"""One clock for all live games."""

import asyncio
import time
from collections.abc import Callable
from itertools import cycle

FRAMES_PER_SECOND = 20

# Games take turns in phases, so that no frame waits behind all the others.
_PHASES = 5
_PHASE_SECONDS = 1 / FRAMES_PER_SECOND / _PHASES
_MOST_CATCH_UP_SECONDS = 0.25

Step = Callable[[], None]


class Clock:
    """Calls each step once a frame. After a long stall it drops the lost time rather than racing the games."""

    def __init__(self) -> None:
        self._phases: list[set[Step]] = [set() for _ in range(_PHASES)]
        self._wanted = asyncio.Event()

    def add(self, step: Step) -> None:
        min(self._phases, key=len).add(step)
        self._wanted.set()

    def remove(self, step: Step) -> None:
        for phase in self._phases:
            phase.discard(step)
        if not any(self._phases):
            self._wanted.clear()

    async def run(self) -> None:
        due = time.monotonic()
        for phase in cycle(self._phases):
            await self._wanted.wait()
            now = time.monotonic()
            due = due + _PHASE_SECONDS if now - due < _MOST_CATCH_UP_SECONDS else now
            await asyncio.sleep(due - now)
            for step in tuple(phase):
                step()
