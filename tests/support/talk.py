"""A runtime on the stand-in provider, with a small mod, and a player to talk to it."""

import asyncio
import itertools
import threading
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

KEEPER = """
format = 1
name = "Keeper"
persona = "You keep a lighthouse."

[offers.oil]
description = "sell lamp oil"
min_price = 1
max_price = 9

[events.insulted]
text = "The player insulted you."
irritation = 40
"""


class Player:
    """One account in one campaign. `say` sends a new request_id and the revision last seen, unless told otherwise."""

    ids = itertools.count()

    def __init__(self, runtime, account, campaign):
        self.runtime, self.account, self.campaign = runtime, account, campaign
        self.revision = 0

    @classmethod
    async def join(cls, runtime, name="ann", credits=0, account=None):
        account = account or await runtime.accounts.create(name, credits=credits)
        return cls(runtime, account, (await runtime.campaigns.create(account, "keeper")).id)

    def on(self, runtime):
        """The same player, served by another worker."""
        return Player(runtime, self.account, self.campaign)

    def request(self, message="Hello.", **fields):
        from dave.turn import TurnRequest

        return TurnRequest(**{"request_id": f"r{next(self.ids)}", "revision": self.revision, **fields}, message=message)

    async def say(self, message="Hello.", trace=None, **fields):
        from dave.turn import take_turn

        answer = await take_turn(self.runtime, self.account, self.campaign, self.request(message, **fields), trace)
        self.revision = answer.revision
        return answer

    def stream(self, message="Hello.", **fields):
        from dave.turn import run_turn

        return run_turn(self.runtime, self.account, self.campaign, self.request(message, **fields), stream=True)

    @asynccontextmanager
    async def waiting(self, provider, message="Hello.", **fields):
        """Gives a turn's task once the provider has its request. The reply comes when the block ends."""
        from tests.support.provider import Reply

        hold, expected = threading.Event(), provider.count + 1
        provider.queue(Reply(hold=hold))
        turn = asyncio.create_task(self.say(message, **fields))
        try:
            await provider.arrived(expected)
            yield turn
        finally:
            hold.set()
            await asyncio.wait([turn])

    async def notebook(self):
        return (await self.runtime.campaigns.get(self.account, self.campaign)).view()

    async def balance(self):
        return (await self.runtime.accounts.get(self.account.id)).balance

    async def usage(self):
        """(status, code, charged) of each call, oldest first."""
        page = await self.runtime.accounts.usage(self.account, limit=1000)
        return [(item.status, item.code, item.charged) for item in reversed(page.items)]


async def refusal(request):
    """The code of the problem that an awaitable raises."""
    from dave.errors import Problem

    with pytest.raises(Problem) as raised:
        await request
    return raised.value.code


@pytest.fixture
def keeper(tmp_path):
    folder = tmp_path / "keeper"
    folder.mkdir()
    (folder / "mod.toml").write_text(KEEPER, encoding="utf-8")
    return folder


@pytest.fixture
async def open_runtime(backend, provider, keeper, tmp_path):
    """Opens workers on one back end, with any settings. At the end, every balance must add up."""
    from dave.mods import load_mod
    from dave.runtime import Runtime
    from dave.settings import Settings
    from dave.store import reports

    async with AsyncExitStack() as stack:
        opened = []

        async def open_one(**values):
            settings = Settings(**{**backend, "models": provider.catalogue(tmp_path), **values})
            opened.append(await stack.enter_async_context(Runtime.open(settings, mods={"keeper": load_mod(keeper)})))
            return opened[-1]

        yield open_one
        for runtime in opened[:1]:
            assert all(balance.sound for balance in await runtime.db.read(reports.audit))


@pytest.fixture
async def runtime(open_runtime):
    return await open_runtime()


@pytest.fixture
async def ann(runtime):
    return await Player.join(runtime, credits=1000)
