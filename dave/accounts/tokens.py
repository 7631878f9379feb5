"""API tokens and sign-in sessions. Only their digests are stored, and every use asks the database."""

import hashlib
import secrets
import time

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from dave.accounts import names
from dave.errors import Problem
from dave.settings import Settings
from dave.store import Database, accounts, credentials
from dave.store.accounts import Account

MOST_TOKENS = 50


class TokenInfo(BaseModel):
    id: str
    label: str
    created_at: float


class IssuedToken(TokenInfo):
    token: str = Field(repr=False, description="Shown only this once.")


class Tokens:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._session_seconds = settings.session_days * 86_400

    async def authenticate(self, token: str) -> Account:
        """The account of an API token or a session."""
        if account := await self._db.look_up(credentials.bearer, _digest(token)):
            return account
        raise Problem("unauthorized", "Sign in, or send a valid token.")

    async def issue(self, account: Account, label: str = "") -> IssuedToken:
        names.label(label, "A token's label", shortest=0)

        def issue_if_room(connection: Connection) -> IssuedToken:
            accounts.lock(connection, account.id)
            if len(credentials.api_tokens(connection, account.id)) >= MOST_TOKENS:
                raise Problem("invalid_request", f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
            return add_token(connection, account.id, label)

        return await self._db.write(issue_if_room)

    async def all(self, account: Account) -> list[TokenInfo]:
        return [TokenInfo(**row) for row in await self._db.read(credentials.api_tokens, account.id)]

    async def revoke(self, account: Account, token_id: str) -> None:
        if not (token_id.isalnum() and await self._db.write(credentials.remove_api_token, account.id, token_id)):
            raise Problem("not_found", "There is no such token.")

    async def start_session(self, account: Account) -> str:
        def start(connection: Connection) -> str:
            accounts.lock(connection, account.id)
            credentials.trim_tokens(connection, account.id, sessions=True, keep=MOST_TOKENS - 1)
            return add_token(connection, account.id, expires_at=time.time() + self._session_seconds).token

        return await self._db.write(start)

    async def end_session(self, token: str) -> None:
        await self._db.write(credentials.remove_session, _digest(token))


def add_token(connection: Connection, account_id: int, label: str = "", expires_at: float | None = None) -> IssuedToken:
    token, now = f"dave_{secrets.token_urlsafe(32)}", time.time()
    digest = _digest(token)
    credentials.add_token(connection, account_id, digest, label, now, expires_at)
    return IssuedToken(id=digest[: credentials.TOKEN_ID_LENGTH], label=label, created_at=now, token=token)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
