"""The usage row of a call that is not a turn."""

import asyncio
import time
import uuid
from dataclasses import dataclass, field
from typing import Self

from dave.calls.route import Route
from dave.errors import Problem
from dave.models import CallFailed, Chat, Usage
from dave.store import Database, usage


@dataclass
class Entry:
    """A context around the call. If the call goes out and then fails or is cancelled, it writes an unheard row."""

    db: Database
    purpose: usage.Purpose
    route: Route
    chat: Chat
    began: float = field(default_factory=time.time)
    is_open: bool = False

    def open(self) -> None:
        self.is_open = True

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self.is_open and isinstance(error, CallFailed):
            await self._write(error.usage, error.code)
        elif self.is_open and isinstance(error, asyncio.CancelledError | GeneratorExit):
            await self._write(self.chat.prompt_usage(), "cancelled")

    async def settle(self, used: Usage, charged: int = 0) -> None:
        self.is_open = False
        try:
            await self._write(used, charged=charged)
        except Problem as problem:  # the balance was spent meanwhile
            await self._write(used, problem.code)
            raise

    async def _write(self, used: Usage, code: str | None = None, *, charged: int = 0) -> None:
        route = self.route
        row = usage.Usage(
            account_id=route.account.id if route.account else None,
            purpose=self.purpose,
            request_id=uuid.uuid4().hex,
            model=route.model.id,
            status="unheard" if code else "heard",
            code=code,
            input_tokens=used.input_tokens,
            output_tokens=used.output_tokens,
            cost=route.cost(used),
            charged=charged,
            own_key=route.payer == "own_key",
            created_at=self.began,
        )
        await self.db.write(usage.record, row)
