"""A live game in this process, as its page sees it."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest


class Tab:
    def __init__(self, session, leave):
        self.session = session
        self.leave = leave
        self.heard = []
        self.frame = None
        self.state = None
        self._read = 0
        self._changed = asyncio.Event()
        self.reading = asyncio.create_task(self._listen())

    async def send(self, kind, **fields):
        await self.session.receive(json.dumps({"type": kind, **fields}))
        await asyncio.sleep(0)

    async def expect(self, *kinds):
        """The next message of one of these kinds."""

        def found():
            while self._read < len(self.heard):
                self._read += 1
                if self.heard[self._read - 1]["type"] in kinds:
                    return self.heard[self._read - 1]
            return None

        return await self.until(found)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not (result := condition()):
                self._changed.clear()
                await self._changed.wait()
        return result

    async def say(self, message, request_id=None):
        await self.send("say", request_id=request_id or f"line-{len(self.heard)}", message=message)
        return await self.settled()

    async def settled(self):
        """How the turn in flight ends, with the state that follows an answer."""
        ending = await self.expect("answer", "turn_failed")
        if ending["type"] == "answer":
            await self.expect("state")
        return ending

    def play(self, frames):
        """Run frames without waiting for the clock."""
        for _ in range(frames):
            self.session.step()

    def all(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    async def _listen(self):
        async for message in self.session.outbox:
            if isinstance(message, bytes):
                self.frame = self.session.cartridge.decode(message)
            else:
                self.heard.append(json.loads(message))
                self.state = self.heard[-1] if self.heard[-1]["type"] == "state" else self.state
            self._changed.set()


class Table:
    """One account and campaign, with a hall to play in."""

    def __init__(self, runtime, hall, account, campaign, exits):
        self.runtime, self.hall, self.account, self.campaign, self._exits = runtime, hall, account, campaign, exits

    async def open_tab(self, game="lawn", hall=None):
        from dave.api.socket import GAMES
        from dave.play.outbox import Outbox

        async def authenticate():
            return self.account

        seated = await self._exits.enter_async_context(AsyncExitStack())
        seat = (hall or self.hall).seat(GAMES[game], game, self.campaign.id, authenticate, Outbox())
        tab = Tab(await seated.enter_async_context(seat), seated.aclose)
        await tab.expect("state")
        return tab

    async def resume(self, game, **progress):
        """A tab on a prepared lawn, paused."""
        from tests.support.campaigns import veteran

        level = game.cartridge.decode(game.frame())["level"]
        last_event = game.query("report")["last_event"]
        await self.seed(game.save(), **veteran(level) | {"level": level, "last_event": last_event} | progress)
        return await self.open_tab()

    async def seed(self, save=None, **progress):
        from tests.support.campaigns import put_adventure

        await self.runtime.db.write(put_adventure, self.campaign.id, save, progress)

    async def notebook(self):
        return (await self.runtime.campaigns.get(self.account, self.campaign.id)).notebook

    async def another_hall(self):
        """What another worker would have."""
        from dave.play.hall import Hall

        return await self._exits.enter_async_context(Hall.open(self.runtime))

    async def neighbour(self):
        account = await self.runtime.accounts.create("neighbour")
        campaign = await self.runtime.campaigns.create(account, "crazy-dave")
        return Table(self.runtime, self.hall, account, campaign, self._exits)


@pytest.fixture
def table_settings(tmp_path):
    return {"home": tmp_path}


@pytest.fixture
async def table(table_settings, provider, tmp_path):
    from dave.play.hall import Hall
    from dave.runtime import Runtime
    from dave.settings import Settings

    settings = Settings(models=provider.catalogue(tmp_path), turns_per_minute=100, **table_settings)
    async with Runtime.open(settings) as runtime, Hall.open(runtime) as hall, AsyncExitStack() as exits:
        account = await runtime.accounts.create("ann")
        yield Table(runtime, hall, account, await runtime.campaigns.create(account, "crazy-dave"), exits)
