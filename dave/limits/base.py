"""What both kinds of limits do, and how they refuse."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from math import ceil

from dave.errors import Problem

LEASE_WINDOW_SECONDS = 60


@dataclass
class Lease:
    """Set `counts` once the work is under way. Until then, leaving the lease gives back its use of the rate window."""

    key: str
    holder: str
    counts: bool = False


class Limits(ABC):
    """Every method raises the problem `unavailable` while the limits cannot be reached."""

    async def take(self, key: str, limit: int, seconds: float) -> str:
        """Take one of `limit` uses in a sliding window, and name that use. A refusal takes none."""
        use = secrets.token_hex(8)
        _refuse_if_waiting(await self._take(key, use, limit, seconds))
        return use

    @asynccontextmanager
    async def lease(self, key: str, per_minute: int) -> AsyncIterator[Lease]:
        """Be the only holder of `key`, and take a use of its rate window, in one step."""
        lease = Lease(key, secrets.token_hex(8))
        try:
            wait = await self._acquire(lease, per_minute)
            if wait is None:
                raise Problem("turn_in_flight", "Wait for the reply to your last line.", retry_after=1)
            _refuse_if_waiting(wait)
            yield lease
        finally:
            # Also after a refusal or a cancellation, which may hide an acquisition. Only the holder can release.
            with suppress(Problem):
                await self._release(lease)

    @abstractmethod
    async def give_back(self, key: str, use: str) -> None: ...

    @abstractmethod
    async def is_leased(self, key: str) -> bool: ...

    @abstractmethod
    async def start_cooldown(self, key: str, seconds: float) -> None: ...

    @abstractmethod
    async def cooldown_left(self, key: str) -> float:
        """Seconds, or 0 when there is none."""

    @abstractmethod
    async def ping(self) -> None: ...

    @abstractmethod
    async def aclose(self) -> None: ...

    @abstractmethod
    async def _take(self, key: str, use: str, limit: int, seconds: float) -> float:
        """0 when the use was taken, or else the seconds until one is free."""

    @abstractmethod
    async def _acquire(self, lease: Lease, per_minute: int) -> float | None:
        """None when another holds the lease, or else as `_take`."""

    @abstractmethod
    async def _release(self, lease: Lease) -> None: ...


def _refuse_if_waiting(seconds: float) -> None:
    if seconds:
        raise Problem("rate_limited", f"That is too many too quickly. Wait {ceil(seconds)} s.", retry_after=seconds)
