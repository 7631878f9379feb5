"""All the live games of one process: seating, takeovers, the clock, and regular saves."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count

from dave.accounts import Account
from dave.errors import Problem
from dave.play.clock import Clock
from dave.play.outbox import Close, Outbox
from dave.play.seat import Seat
from dave.play.session import Session, save_all
from dave.runtime import Runtime
from dave.store import saves

# At double speed this is four seconds of play. The saves are spread over it in batches.
_SAVE_SECONDS = 2
_SAVE_BATCHES = 10

log = logging.getLogger(__name__)


class Hall:
    """An account plays each game in one place at a time."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._clock = Clock()
        self._saving = asyncio.Lock()
        self._seated: dict[tuple[int, str], Session] = {}
        self._leaving: set[Session] = set()
        """Sessions whose player has gone, kept until their last save is stored."""

    @classmethod
    @asynccontextmanager
    async def open(cls, runtime: Runtime) -> AsyncIterator["Hall"]:
        hall = cls(runtime)
        tasks = [asyncio.create_task(hall._clock.run()), asyncio.create_task(hall._keep_saving())]
        try:
            yield hall
        finally:
            async with hall._saving:
                for task in tasks:
                    task.cancel()
            await asyncio.wait(tasks)
            await hall._save(list(hall._seated.values()))

    @asynccontextmanager
    async def seat(
        self,
        kind: type[Session],
        game: str,
        campaign_id: str,
        authenticate: Callable[[], Awaitable[Account]],
        outbox: Outbox,
    ) -> AsyncIterator[Session]:
        """Take over the campaign's game, wherever it was being played."""
        account = await authenticate()
        campaign = await self._runtime.campaigns.get(account, campaign_id)
        place = (account.id, game)
        while True:
            await self._vacate(self._seated.get(place))
            async with self._saving:
                if place in self._seated:  # another tab got in first
                    continue
                if len(self._seated) >= self._runtime.settings.max_live_lawns:
                    raise Problem("busy", "Every lawn on this server is in use. Try again shortly.", retry_after=10)
                claim, saved = await self._runtime.db.write(saves.claim, campaign_id, game)
                session = kind(Seat(self._runtime, outbox, authenticate, account, campaign, claim, saved, self._saving))
                session.open()
                self._seated[place] = session
                break
        self._clock.add(session.step)
        try:
            yield session
        finally:
            self._clock.remove(session.step)
            with suppress(Problem):  # the regular saves keep trying
                await self._vacate(session, Close.NORMAL)

    async def _vacate(self, session: Session | None, code: Close = Close.TAKEN_OVER) -> None:
        if session and session in self._seated.values():
            session.outbox.close(code)
            async with session.acting:
                await session.stop()
            self._leaving.add(session)
            await session.save()
            self._release([session])

    def _release(self, sessions: Sequence[Session]) -> None:
        if left := self._leaving.intersection(sessions):
            self._leaving -= left
            self._seated = {place: session for place, session in self._seated.items() if session not in left}
            for session in left:
                session.close()

    async def _keep_saving(self) -> None:
        for turn in count():
            await asyncio.sleep(_SAVE_SECONDS / _SAVE_BATCHES)
            batch = turn % _SAVE_BATCHES
            await self._save([held for (account, _), held in self._seated.items() if account % _SAVE_BATCHES == batch])

    async def _save(self, sessions: Sequence[Session]) -> None:
        if not sessions:
            return
        leaving = [session for session in sessions if session in self._leaving]
        try:
            await save_all(sessions)
        except Problem as problem:
            log.warning("live games could not be saved", extra={"games": len(sessions), "code": problem.code})
        except Exception:  # saving must outlive any one fault
            log.exception("live games could not be saved")
        else:
            self._release(leaving)
