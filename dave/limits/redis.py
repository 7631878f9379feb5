"""Limits that workers share through Redis. Each step is one script, timed by Redis's clock alone."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import Any, NamedTuple, Self

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from dave.batches import Batches
from dave.cancellation import uninterrupted
from dave.errors import Problem, SetupError
from dave.limits.base import LEASE_WINDOW_SECONDS, Lease, Limits

LEASE_SECONDS = 12.0
RENEW_SECONDS = 3.0
_WAIT_SECONDS = 5

_log = logging.getLogger(__name__)

# A command may be sent twice when its connection breaks, so each script gives the same result when it is repeated.
_TAKE_FUNCTION = """
local function take(window, use, limit, span)
    if redis.call('ZSCORE', window, use) then return 0 end
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    redis.call('ZREMRANGEBYSCORE', window, '-inf', now)
    if redis.call('ZCARD', window) >= tonumber(limit) then
        return redis.call('ZRANGE', window, 0, 0, 'WITHSCORES')[2] - now
    end
    redis.call('ZADD', window, now + span, use)
    redis.call('PEXPIRE', window, span)
    return 0
end
"""
_TAKE = _TAKE_FUNCTION + "return take(KEYS[1], ARGV[1], ARGV[2], ARGV[3])"
_ACQUIRE = f"""{_TAKE_FUNCTION}
if (redis.call('GET', KEYS[2]) or ARGV[1]) ~= ARGV[1] then return -1 end
local wait = take(KEYS[1], ARGV[1], ARGV[2], ARGV[3])
if wait == 0 then redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[4]) end
return wait
"""
_RELEASE = """
if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('DEL', KEYS[2]) end
if ARGV[2] == '0' then redis.call('ZREM', KEYS[1], ARGV[1]) end
"""
# A lease that is missing is taken again: Redis has restarted, and the call is still going on.
_RENEW = """
for n, key in ipairs(KEYS) do
    local holder = ARGV[n + 1]
    if (redis.call('GET', key) or holder) == holder then redis.call('SET', key, holder, 'PX', ARGV[1]) end
end
"""


class _Command(NamedTuple):
    words: tuple[str | int, ...]
    deadline: float


class RedisLimits(Limits):
    """Commands go out in the order in which they were given, and those that wait together share a round trip."""

    def __init__(self, client: Redis) -> None:
        self._client = client
        self._commands = Batches[_Command, Any](self._send)
        self._held: dict[str, Lease] = {}
        self._renewing = asyncio.create_task(self._keep_renewing())

    @classmethod
    async def connect(cls, url: str) -> Self:
        """Raises `SetupError` when Redis does not answer."""
        try:
            # The one retry replaces a connection that died while it was idle.
            pool = BlockingConnectionPool.from_url(url, socket_timeout=None, retry=Retry(NoBackoff(), 1))
        except ValueError:
            raise SetupError("DAVE_REDIS_URL: should look like redis://:password@host:6379/0") from None
        client = Redis.from_pool(pool)
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await client.ping()
        except (RedisError, OSError) as error:
            await client.aclose()
            raise SetupError(f"DAVE_REDIS_URL: cannot reach Redis: {str(error) or 'no answer'}") from None
        return cls(client)

    async def give_back(self, key: str, use: str) -> None:
        await self._ask("ZREM", _window(key), use)

    async def is_leased(self, key: str) -> bool:
        return bool(await self._ask("EXISTS", _lease(key)))

    async def start_cooldown(self, key: str, seconds: float) -> None:
        await self._ask("SET", _cooldown(key), 1, "PX", _ms(seconds))

    async def cooldown_left(self, key: str) -> float:
        return max(0, int(await self._ask("PTTL", _cooldown(key)))) / 1000

    async def ping(self) -> None:
        await self._ask("PING")

    async def aclose(self) -> None:
        self._renewing.cancel()
        await asyncio.wait([self._renewing])
        await self._client.aclose()

    async def _take(self, key: str, use: str, limit: int, seconds: float) -> float:
        return int(await self._run(_TAKE, [_window(key)], use, limit, _ms(seconds))) / 1000

    async def _acquire(self, lease: Lease, per_minute: int) -> float | None:
        arguments = (lease.holder, per_minute, _ms(LEASE_WINDOW_SECONDS), _ms(LEASE_SECONDS))
        wait = int(await self._run(_ACQUIRE, [_window(lease.key), _lease(lease.key)], *arguments))
        if wait == 0:
            self._held[lease.holder] = lease
        return None if wait < 0 else wait / 1000

    async def _release(self, lease: Lease) -> None:
        self._held.pop(lease.holder, None)
        await self._run(_RELEASE, [_window(lease.key), _lease(lease.key)], lease.holder, int(lease.counts))

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            if keys := [_lease(lease.key) for lease in self._held.values()]:
                with suppress(Problem):
                    await self._run(_RENEW, keys, _ms(LEASE_SECONDS), *self._held)

    async def _run(self, script: str, keys: Sequence[str], *arguments: str | int) -> Any:
        return await self._ask("EVAL", script, len(keys), *keys, *arguments)

    async def _ask(self, *words: str | int) -> Any:
        """A command that was cut off could leave a lease with no holder."""
        command = _Command(words, asyncio.get_running_loop().time() + _WAIT_SECONDS)
        try:
            return await uninterrupted(self._commands.add(command))
        except (RedisError, OSError) as error:
            _log.warning("Redis is unavailable: %s", str(error) or "no answer")
            detail = "The server is short of a part it needs. Try again soon."
            raise Problem("unavailable", detail, retry_after=2) from None

    async def _send(self, commands: Sequence[_Command]) -> list[Any]:
        async with asyncio.timeout_at(commands[0].deadline), self._client.pipeline(transaction=False) as pipeline:
            for command in commands:
                pipeline.execute_command(*command.words)
            return await pipeline.execute(raise_on_error=False)


def _window(key: str) -> str:
    return f"dave:window:{key}"


def _lease(key: str) -> str:
    return f"dave:lease:{key}"


def _cooldown(key: str) -> str:
    return f"dave:cooldown:{key}"


def _ms(seconds: float) -> int:
    return ceil(seconds * 1000)
