"""A character's calls: choosing the route, and making the call with its fallback."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from typing import Self

from dave.accounts import Account
from dave.accounts.keys import Keys
from dave.calls.books import Entry
from dave.calls.gate import Gate
from dave.calls.key_check import check_key
from dave.calls.pilot import PilotCalls
from dave.calls.route import Route, Router
from dave.calls.warming import Warmer
from dave.errors import Problem
from dave.limits import Limits
from dave.limits.daily import DailyCaps
from dave.models import Catalogue, Chat, Completion, Message, load_catalogue
from dave.models.chat import FreeQuotaSpent
from dave.models.client import Client, import_litellm
from dave.models.embedded.keeper import Embedded
from dave.settings import Settings
from dave.store import Database
from dave.store.switch import Switch

_COOLDOWN_SECONDS = 60


class Calls:
    def __init__(
        self,
        settings: Settings,
        catalogue: Catalogue,
        db: Database,
        switch: Switch,
        caps: DailyCaps,
        limits: Limits,
        keys: Keys,
    ) -> None:
        self.catalogue = catalogue
        self.embedded = Embedded(settings, catalogue.embedded_window)
        self._db = db
        self._limits = limits
        self._client = Client(settings.timeout_seconds)
        self._router = Router(catalogue, switch, keys)
        self.warmer = Warmer(self._client, self.embedded, switch)
        self.gate = Gate(switch, caps, self.embedded, self.warmer, settings.max_concurrent)
        self.pilot = PilotCalls(settings, db, limits, self._router, self.gate, self._client)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        settings: Settings,
        *,
        db: Database,
        switch: Switch,
        caps: DailyCaps,
        limits: Limits,
        keys: Keys,
        local: bool = False,
    ) -> AsyncIterator[Self]:
        """`local` says that the player owns this machine. Starts no model."""
        catalogue = await asyncio.to_thread(load_catalogue, settings, local=local)
        calls = cls(settings, catalogue, db, switch, caps, limits, keys)
        async with aclosing(calls._client), aclosing(calls.embedded), aclosing(calls.warmer):
            yield calls

    def preload(self) -> None:
        """Imports litellm now. Left to the first call, that would stall live games."""
        import_litellm()

    def start(self) -> None:
        """Begins to fetch and start the embedded model, if it is the default."""
        if self.catalogue.default.embedded:
            self.embedded.start()

    async def ready(self, route: Route) -> None:
        """Waits until a call can be made at once."""
        if route.model.embedded:
            self.embedded.start()
        if not route.model.system_one:
            await self._client.prepare()
        if route.model.embedded and (status := await self.embedded.wait()).state == "failed":
            raise Problem("unavailable", status.sentence())

    async def route(self, account: Account | None, model_id: str | None = None, *, may_have_keys: bool = True) -> Route:
        """A caller that has just read that the account has no keys can spare the look-up."""
        return await self._router.route(account, model_id, may_have_keys=may_have_keys)

    async def chat(
        self, route: Route, chat: Chat, *, stream: bool = False, on_admitted: Callable[[], object] | None = None
    ) -> AsyncGenerator[str | Completion]:
        """Yields the pieces of the text if `stream` is set, then the completion.

        Raises `CallFailed` once a request has gone out, and any other `Problem` before that.
        """
        await self._client.prepare()
        deadline = self._client.deadline()
        endpoint = route.endpoint
        cooldown = f"fallback:{route.model.id}"
        if route.fallback and await self._limits.cooldown_left(cooldown):
            endpoint = route.fallback
        async with self.gate.admit(route, endpoint) as admitted:
            if on_admitted:
                on_admitted()
            spoke = False
            try:
                async with aclosing(self._client.chat(admitted, chat, stream=stream, deadline=deadline)) as events:
                    async for event in events:
                        spoke = True
                        yield event
                return
            except FreeQuotaSpent:
                if route.fallback is None or endpoint is route.fallback or spoke:
                    raise
        await self._limits.start_cooldown(cooldown, _COOLDOWN_SECONDS)
        async with (
            self.gate.admit(route, route.fallback, counted=False) as admitted,
            aclosing(self._client.chat(admitted, chat, stream=stream, deadline=deadline)) as events,
        ):
            async for event in events:
                yield event

    async def try_model(self, route: Route, chat: Chat, *, stream: bool = False) -> AsyncGenerator[str | Completion]:
        """Like `chat`, for an operator who is testing this very model: it has no fallback, and writes its usage row."""
        alone = replace(route, fallback=None)
        async with (
            Entry(self._db, "operator", alone, chat) as entry,
            aclosing(self.chat(alone, chat, stream=stream, on_admitted=entry.open)) as events,
        ):
            async for event in events:
                if isinstance(event, Completion):
                    await entry.settle(event.usage)
                yield event

    def warm(self, route: Route, messages: Sequence[Message]) -> None:
        """Has the embedded model read the start of a coming prompt, in the background. Other models get no call."""
        self.warmer.warm(route.model, messages)

    async def check_key(self, provider: str, key: str, api_base: str | None = None, model: str | None = None) -> str:
        """The key as it should be stored, once it has really chatted."""
        return await check_key(self.catalogue, self.gate, self._client, provider, key, api_base, model)
