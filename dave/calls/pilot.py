"""The pilot's calls: through the same gate as turns, with a rate and a daily cap of their own, and recorded."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from dave.accounts import Account
from dave.calls.books import Entry
from dave.calls.gate import Gate
from dave.calls.route import Route, Router
from dave.errors import Problem
from dave.limits import Limits
from dave.models import Chat, Completion, Judgement, Message
from dave.models.chat import Endpoint
from dave.models.client import Client
from dave.models.system_one import JEV, JEV_KEYS, find_jev, server_at
from dave.settings import Settings
from dave.store import Database, accounts

_Answer = TypeVar("_Answer", Completion, Judgement)
_LIKELIEST_TOKENS = 20


class PilotCalls:
    def __init__(
        self, settings: Settings, db: Database, limits: Limits, router: Router, gate: Gate, client: Client
    ) -> None:
        self._settings = settings
        self._db = db
        self._limits = limits
        self._router = router
        self._gate = gate
        self._client = client

    @property
    def has_jev(self) -> bool:
        return any(self._settings.variable(name) for name in JEV_KEYS)

    async def route(self, account: Account | None, name: str, *, operator: bool = False) -> Route:
        """`name` is `jev`, a model's id or, for the operator only, the address of a System One server."""
        is_address = name.startswith(("http://", "https://"))
        if name != JEV and not is_address:
            route = await self._router.route(account, name, operator=operator)
            return replace(route, fallback=None)
        if is_address and not operator:
            raise Problem("forbidden", "Only the operator can give a decider's address.")
        try:
            endpoint = server_at(name, self._settings) if is_address else find_jev(self._settings)
        except ValueError as error:
            raise Problem("invalid_request", f"The decider's address or key is wrong: it {error}.") from None
        if endpoint is None:
            raise Problem("invalid_request", f"Jev needs a key in one of {', '.join(JEV_KEYS)}.")
        return Route(account, "free", endpoint)

    async def system_one(self, route: Route, state: Any, questions: Mapping[str, Any]) -> Judgement:
        like = Chat.standing_for([state, questions])
        return await self._call(route, like, lambda to: self._client.system_one(to, state, questions))

    async def first_token(self, route: Route, messages: Sequence[Message]) -> Completion:
        return await self.chat(route, Chat(messages, max_tokens=1, top_logprobs=_LIKELIEST_TOKENS, expect_cut=True))

    async def chat(self, route: Route, chat: Chat) -> Completion:
        chat = replace(chat, max_tokens=min(chat.max_tokens, route.output_limit))
        return await self._call(route, chat, lambda to: self._client.complete(to, chat))

    async def _call(self, route: Route, chat: Chat, ask: Callable[[Endpoint], Awaitable[_Answer]]) -> _Answer:
        account, worst_case = route.account, route.worst_case(chat)
        if account and route.payer == "credits" and await self._balance(account) < worst_case:
            raise Problem("insufficient_credits", f"Your balance does not cover a decision by {route.model.name}.")
        await self._limits.take(f"pilot:{account and account.id}", self._settings.pilot_calls_per_minute, 60)
        entry = Entry(self._db, "pilot", route, chat)
        async with self._gate.admit(route, route.endpoint, "pilot") as endpoint, entry:
            entry.open()
            answer = await ask(endpoint)
        await entry.settle(answer.usage, route.charge(answer.usage, worst_case))
        return answer

    async def _balance(self, account: Account) -> int:
        return (await self._db.read(accounts.with_id, account.id)).balance
