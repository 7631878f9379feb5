"""Players' own provider keys, sealed with the server's secret."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from dave.errors import Problem
from dave.limits import Limits
from dave.settings import Settings
from dave.store import Database, credentials
from dave.store.accounts import Account

if TYPE_CHECKING:
    from dave.accounts.cipher import Cipher

CHECKS_A_MINUTE = 6


@dataclass(frozen=True)
class OwnKey:
    key: str = field(repr=False)
    api_base: str | None = None


@dataclass(frozen=True)
class Rotation:
    rewritten: int
    unreadable: int


class Keys:
    def __init__(self, db: Database, limits: Limits, settings: Settings) -> None:
        self._db = db
        self._limits = limits
        self._settings = settings
        self._known_cipher: Cipher | None = None

    async def throttle_check(self, account: Account) -> None:
        """Call it before trying a key on its provider, so that this server is no place to test stolen keys."""
        await self._limits.take(f"key-check:{account.id}", CHECKS_A_MINUTE, 60)

    async def put(self, account: Account, provider: str, key: str, api_base: str | None = None) -> None:
        # Owner and provider are sealed in too, so a row that is copied elsewhere in the table is of no use.
        plain = json.dumps([account.id, provider, key.strip(), api_base])
        sealed = (await self._cipher()).seal(plain.encode("ascii")).decode("ascii")
        await self._db.write(credentials.put_key, account.id, provider, sealed)

    async def get(self, account: Account, provider: str) -> OwnKey | None:
        sealed = await self._db.look_up(credentials.sealed_key, account.id, provider)
        if sealed is None:
            return None
        if plain := (await self._cipher()).unseal(sealed):
            *owner, key, api_base = json.loads(plain)
            if owner == [account.id, provider]:
                return OwnKey(key, api_base)
        raise Problem("invalid_request", f"Your {provider} key can no longer be read. Enter it again.")

    async def providers(self, account: Account) -> list[str]:
        return await self._db.read(credentials.key_providers, account.id)

    async def remove(self, account: Account, provider: str) -> None:
        await self._db.write(credentials.remove_key, account.id, provider)

    async def count_unreadable(self) -> int:
        """How many stored keys none of the known secrets opens."""
        stored = await self._db.read(credentials.sealed_keys)
        return sum([(await self._cipher()).unseal(sealed) is None for sealed in stored])

    async def rotate(self) -> Rotation:
        """Seal every key with the current secret, after which the old secrets can be dropped."""
        return await self._db.write(_reseal, await self._cipher())

    async def _cipher(self) -> "Cipher":
        if self._known_cipher is None:
            self._known_cipher = await asyncio.to_thread(make_cipher, self._settings)
        return self._known_cipher


def make_cipher(settings: Settings) -> "Cipher":
    from dave.accounts.cipher import Cipher

    return Cipher(settings)


def _reseal(connection: Connection, cipher: "Cipher") -> Rotation:
    keys = credentials.every_key(connection)
    readable = [(key, plain) for key in keys if (plain := cipher.unseal(key["sealed"]))]
    for key, plain in readable:
        credentials.reseal_key(connection, key, cipher.seal(plain).decode("ascii"))
    return Rotation(len(readable), len(keys) - len(readable))
