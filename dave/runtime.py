"""Everything that a turn needs, opened together and closed together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Self

from dave.accounts import Accounts
from dave.calls import Calls
from dave.campaigns import Campaigns
from dave.limits import Limits, open_limits
from dave.limits.daily import DailyCaps
from dave.mods import load_mods
from dave.npc import Cut, Message, Mod
from dave.settings import Settings
from dave.store import Database
from dave.store.switch import Switch
from dave.store.usage import Usage


@dataclass
class Trace:
    """The inside of one turn, filled in as far as it got. Show it only to a player on their own machine.

    `on_admitted` is called when no refusal is left and the call goes out. `usage` is the row that the call left.
    """

    on_admitted: Callable[[], None] | None = None
    prompt: list[Message] = field(default_factory=list)
    raw: str | None = None
    dropped: tuple[str, ...] = ()
    cuts: tuple[Cut, ...] = ()
    code: str | None = None
    usage: Usage | None = None


@dataclass(frozen=True)
class Runtime:
    """Each of `turn_watchers` is given the campaign's id and the trace of every turn, as that ends."""

    settings: Settings
    local: bool
    db: Database
    limits: Limits
    switch: Switch
    mods: Mapping[str, Mod]
    accounts: Accounts
    calls: Calls
    campaigns: Campaigns
    turn_watchers: list[Callable[[str, Trace], None]] = field(default_factory=list)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, settings: Settings, *, local: bool = False, mods: Mapping[str, Mod] | None = None
    ) -> AsyncIterator[Self]:
        """`local` says that the player owns this machine. Starts no model. Raises `SetupError` for a wrong setup."""
        if mods is None:
            mods = await asyncio.to_thread(load_mods, settings.mods)
        async with Database.open(settings) as db, open_limits(settings) as limits:
            switch, caps, accounts = Switch(db, settings), DailyCaps(db, settings), Accounts(db, limits, settings)
            campaigns = Campaigns(db, limits, mods, settings)
            async with Calls.open(
                settings, db=db, switch=switch, caps=caps, limits=limits, keys=accounts.keys, local=local
            ) as calls:
                yield cls(settings, local, db, limits, switch, mods, accounts, calls, campaigns)

    async def check(self) -> None:
        """Raises `unavailable` unless the database and the limits both answer."""
        await self.db.ping()
        await self.limits.ping()
