"""Making, finding, funding, exporting and deleting accounts."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from dave.accounts import names
from dave.accounts.keys import Keys
from dave.accounts.passwords import Passwords, hash_password
from dave.accounts.players import Players
from dave.accounts.tokens import Tokens
from dave.errors import Problem
from dave.limits import Limits
from dave.limits.memory import MemoryLimits
from dave.npc import Notebook, NotebookView
from dave.settings import Settings
from dave.store import Database, accounts, campaigns, credentials, usage
from dave.store.accounts import DEFAULT_OUTPUT_LIMIT, Account

_LONGEST_PAGE = 1000


class Preferences(BaseModel):
    """An account's own settings. Only those that are given change."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    model: str | None = Field(None, pattern=r"^[!-~]{1,200}$", description="The model for turns that name none.")
    # The floor leaves room for an answer after a reasoning model has done its thinking.
    output_limit: int = Field(DEFAULT_OUTPUT_LIMIT, ge=1024, le=65_536, description="Tokens that one reply may take.")
    language: str | None = Field(None, pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$")
    proactive: bool = False


class UsageItem(BaseModel):
    request_id: str
    campaign_id: str | None
    purpose: usage.Purpose
    model: str
    status: usage.Status
    code: str | None
    input_tokens: int
    output_tokens: int
    charged: int
    own_key: bool
    created_at: float


class UsagePage(BaseModel):
    items: list[UsageItem]
    next: int | None = Field(description="Pass it as `before` for the next page. Null on the last.")


class Accounts:
    def __init__(self, db: Database, limits: Limits, settings: Settings) -> None:
        self.db = db
        self.tokens = Tokens(db, settings)
        self.passwords = Passwords(db, limits, settings)
        self.keys = Keys(db, limits, settings)
        self.players = Players(db)
        self._starting_credits = settings.starting_credits

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator[Self]:
        """For an operator's commands, which must work when the catalogue is wrong or Redis is down."""
        async with Database.open(settings) as db:
            yield cls(db, MemoryLimits(), settings)

    async def create(self, name: str, *, credits: int | None = None, password: str | None = None) -> Account:
        name = names.account_name(name)
        credits = self._starting_credits if credits is None else credits
        if credits < 0:
            raise Problem("invalid_request", "An account cannot start with less than 0 credits.")
        hashed = None if password is None else await hash_password(password)
        return await self.db.write(accounts.create, name, names.handle(name), credits=credits, password_hash=hashed)

    async def local(self, name: str = "player") -> Account:
        """The account of whoever sits at this machine, made on first use."""
        if account := await self.db.read(accounts.with_handle, names.handle(names.account_name(name))):
            return account
        try:
            return await self.create(name)
        except Problem as problem:
            if problem.code != "name_taken":
                raise
            return await self.named(name)

    async def named(self, name: str) -> Account:
        if name.isprintable() and (account := await self.db.read(accounts.with_handle, names.handle(name))):
            return account
        raise Problem("not_found", f"There is no account called {name!r}.")

    async def get(self, account_id: int) -> Account:
        return await self.db.read(accounts.with_id, account_id)

    async def all(self) -> list[Account]:
        return await self.db.read(accounts.every)

    async def grant(self, account: Account, credits: int, reason: str = "") -> Account:
        """A negative number takes credits back, though never more than there are."""
        return await self.db.write(accounts.grant, account.id, credits, names.label(reason, "A reason", shortest=0))

    async def configure(self, account: Account, preferences: Preferences) -> Account:
        return await self.db.write(accounts.change, account.id, preferences.model_dump(exclude_unset=True))

    async def usage(self, account: Account, *, before: int | None = None, limit: int = 50) -> UsagePage:
        if not 1 <= limit <= _LONGEST_PAGE or not 0 <= (before or 0) < 2**63:
            raise Problem("invalid_request", f"A page has 1 to {_LONGEST_PAGE} rows, and follows another's `next`.")
        rows = await self.db.read(usage.history, account.id, before, limit + 1)
        items = [UsageItem.model_validate(dict(row)) for row in rows[:limit]]
        return UsagePage(items=items, next=rows[limit - 1]["id"] if len(rows) > limit else None)

    async def export(self, account: Account) -> dict[str, Any]:
        """All that is kept about an account, ready for JSON, but for secrets and what a game hides from its player."""
        rows: list[dict[str, Any]] = []
        # A page at a time: on PostgreSQL, rows are unpacked on the loop that also runs live games.
        while page := await self.db.read(usage.history, account.id, rows[-1]["id"] if rows else None, _LONGEST_PAGE):
            columns = [str(name) for name in page[0]]
            rows += (dict(zip(columns, row.values(), strict=True)) for row in page)
        return await self.db.read(_export, account.id) | {"usage": rows}

    async def delete(self, account: Account) -> None:
        await self.db.write(accounts.remove, account.id)


def _export(connection: Connection, account_id: int) -> dict[str, Any]:
    def notebook(stored: bytes) -> dict[str, Any]:
        return NotebookView.of(Notebook.load(stored)).model_dump(mode="json")

    def campaign(campaign_id: str) -> dict[str, Any]:
        stored = campaigns.load(connection, account_id, campaign_id)
        return {
            "notebook": notebook(stored.notebook),
            "pending_events": [json.loads(pending.event) for pending in stored.pending],
            "games": [dict(save) for save in campaigns.saves_of(connection, campaign_id)],
            "checkpoints": [
                {**mark, "notebook": notebook(campaigns.checkpoint_notebook(connection, campaign_id, mark["name"]))}
                for mark in campaigns.checkpoints_of(connection, campaign_id)
            ],
        }

    return {
        "account": asdict(accounts.with_id(connection, account_id)),
        "grants": [dict(grant) for grant in accounts.grants_of(connection, account_id)],
        "tokens": [dict(token) for token in credentials.api_tokens(connection, account_id)],
        "keys": credentials.key_providers(connection, account_id),
        "campaigns": [{**row, **campaign(row["id"])} for row in campaigns.of_account(connection, account_id)],
    }
