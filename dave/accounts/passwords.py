"""Signing up and in, with guessing throttled."""

import asyncio
import hashlib
import ipaddress
import unicodedata
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache

from pwdlib import PasswordHash
from sqlalchemy import Connection

from dave.accounts import names
from dave.errors import Problem
from dave.limits import Limits
from dave.settings import Settings
from dave.store import Database, accounts, credentials
from dave.store.accounts import Account

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 256
# One address is stopped well before it can lock a name out for everyone.
GUESSES_AT_A_NAME_FROM_AN_ADDRESS = 5
GUESSES_FROM_AN_ADDRESS = 30
GUESSES_AT_A_NAME = 50
_GUESS_SECONDS = 900

# Argon2 takes 64 MB and tens of milliseconds, so a crowd at the door must queue for one thread.
_hashing = ThreadPoolExecutor(1, "dave-passwords")
_argon2 = cache(PasswordHash.recommended)


class Passwords:
    def __init__(self, db: Database, limits: Limits, settings: Settings) -> None:
        self._db = db
        self._limits = limits
        self._settings = settings

    async def sign_up(self, name: str, password: str, address: str) -> Account:
        if not self._settings.signup:
            raise Problem("forbidden", "Sign-up is closed. Ask the operator of this server for an account.")
        name = names.account_name(name)
        _check_length(password)
        if await self._db.read(accounts.with_handle, names.handle(name)):
            raise Problem("name_taken", f"The name {name} is taken.")
        await self._limits.take(f"signup:{_network(address)}", self._settings.signups_per_hour, 3600)
        credits, hashed = self._settings.starting_credits, await hash_password(password)
        return await self._db.write(accounts.create, name, names.handle(name), credits=credits, password_hash=hashed)

    async def sign_in(self, name: str, password: str, address: str) -> Account:
        async with self._guess(name, address):
            account = await self._db.read(accounts.with_handle, names.handle(name)) if name.isprintable() else None
            if await self._matches(account, password) and account:
                return account
            raise Problem("unauthorized", "The name or the password is wrong.")

    async def confirm(self, account: Account, password: str | None) -> None:
        """Before a grave step by someone who is already signed in. An account with no password passes."""
        await self._limits.take(f"password:{account.id}", GUESSES_AT_A_NAME_FROM_AN_ADDRESS, _GUESS_SECONDS)
        if account.has_password and not await self._matches(account, password or ""):
            raise Problem("forbidden", "The current password is wrong.")

    async def change(self, account: Account, old: str | None, new: str) -> None:
        """Ends every session. An account that has no password yet needs no `old` one."""
        if account.sponsor_id is not None:
            raise Problem("forbidden", "This account is signed in by its game, and has no password.")
        _check_length(new)
        await self.confirm(account, old)
        await self._db.write(_replace, account.id, await hash_password(new), keep_api_tokens=True)

    async def reset(self, account: Account, new: str) -> None:
        """For the operator. The account may have been stolen, so its tokens go with its sessions."""
        await self._db.write(_replace, account.id, await hash_password(new), keep_api_tokens=False)

    @asynccontextmanager
    async def _guess(self, name: str, address: str) -> AsyncIterator[None]:
        """Counted first, so that guesses sent together all count. Only a wrong one stays counted."""
        who, where = hashlib.sha256(_encode(names.handle(name))).hexdigest()[:32], _network(address)
        windows = {
            f"guess:{who}:{where}": GUESSES_AT_A_NAME_FROM_AN_ADDRESS,
            f"guess:{where}": GUESSES_FROM_AN_ADDRESS,
            f"guess:{who}": GUESSES_AT_A_NAME,
        }
        taken: dict[str, str] = {}
        try:
            for key, limit in windows.items():
                taken[key] = await self._limits.take(key, limit, _GUESS_SECONDS)
            yield
        except Problem as problem:
            if problem.code == "unauthorized":
                taken.clear()
            raise
        finally:
            for key, use in taken.items():
                await self._limits.give_back(key, use)

    async def _matches(self, account: Account | None, password: str) -> bool:
        hashed = await self._db.read(accounts.password_hash, account.id) if account else None
        return await asyncio.get_running_loop().run_in_executor(_hashing, _verify, password, hashed)


async def hash_password(password: str) -> str:
    _check_length(password)
    return await asyncio.get_running_loop().run_in_executor(_hashing, lambda: _argon2().hash(_encode(password)))


def _verify(password: str, hashed: str | None) -> bool:
    if hashed is None:
        _argon2().hash(b"")  # a wrong name takes as long as a wrong password
        return False
    return _argon2().verify(_encode(password), hashed)


def _check_length(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Problem("invalid_request", f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")


def _encode(typed: str) -> bytes:
    """Keyboards differ in how they compose accents."""
    return unicodedata.normalize("NFKC", typed).encode("utf-8", "replace")


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


def _replace(connection: Connection, account_id: int, hashed: str, *, keep_api_tokens: bool) -> None:
    accounts.change(connection, account_id, {"password_hash": hashed})
    credentials.trim_tokens(connection, account_id, sessions=True, keep=0)
    if not keep_api_tokens:
        credentials.trim_tokens(connection, account_id, sessions=False, keep=0)
