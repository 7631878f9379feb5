"""Limits for a single process. Its leases die with it, so they need no renewal."""

from time import monotonic

from dave.limits.base import LEASE_WINDOW_SECONDS, Lease, Limits

_SWEEP_SECONDS = 60


class MemoryLimits(Limits):
    def __init__(self) -> None:
        self._windows: dict[str, dict[str, float]] = {}  # when each use expires, soonest first
        self._holders: dict[str, str] = {}
        self._cooldowns: dict[str, float] = {}
        self._swept_at = monotonic()

    async def give_back(self, key: str, use: str) -> None:
        self._windows.get(key, {}).pop(use, None)

    async def is_leased(self, key: str) -> bool:
        return key in self._holders

    async def start_cooldown(self, key: str, seconds: float) -> None:
        self._cooldowns[key] = monotonic() + seconds

    async def cooldown_left(self, key: str) -> float:
        return max(0.0, self._cooldowns.get(key, 0.0) - monotonic())

    async def ping(self) -> None:
        pass

    async def aclose(self) -> None:
        pass

    async def _take(self, key: str, use: str, limit: int, seconds: float) -> float:
        now = monotonic()
        if now - self._swept_at > _SWEEP_SECONDS:
            self._windows = {name: uses for name, uses in self._windows.items() if _expire(uses, now)}
            self._swept_at = now
        uses = _expire(self._windows.setdefault(key, {}), now)
        if len(uses) >= limit:
            return next(iter(uses.values())) - now
        uses[use] = now + seconds
        return 0

    async def _acquire(self, lease: Lease, per_minute: int) -> float | None:
        if lease.key in self._holders:
            return None
        wait = await self._take(lease.key, lease.holder, per_minute, LEASE_WINDOW_SECONDS)
        if not wait:
            self._holders[lease.key] = lease.holder
        return wait

    async def _release(self, lease: Lease) -> None:
        if self._holders.get(lease.key) == lease.holder:
            del self._holders[lease.key]
        if not lease.counts:
            await self.give_back(lease.key, lease.holder)


def _expire(uses: dict[str, float], now: float) -> dict[str, float]:
    while uses and uses[oldest := next(iter(uses))] <= now:
        del uses[oldest]
    return uses
