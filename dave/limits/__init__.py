"""Rate windows, leases and cooldowns: in this process, or in Redis when workers must share them."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from dave.limits.base import Lease, Limits
from dave.limits.memory import MemoryLimits
from dave.settings import Settings

__all__ = ["Lease", "Limits", "open_limits"]


@asynccontextmanager
async def open_limits(settings: Settings) -> AsyncIterator[Limits]:
    limits: Limits
    if settings.redis_url:
        from dave.limits.redis import RedisLimits

        limits = await RedisLimits.connect(settings.redis_url)
    else:
        limits = MemoryLimits()
    async with aclosing(limits):
        yield limits
