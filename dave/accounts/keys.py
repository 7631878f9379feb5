"""Players' own provider keys, sealed with the server's secret."""

import asyncio
import base64
import hashlib
import json
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from filelock import FileLock
from sqlalchemy import Connection

from dave.errors import Problem
from dave.limits import Limits
from dave.settings import Settings
from dave.store import Database, credentials
from dave.store.accounts import Account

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
        self._known_cipher: MultiFernet | None = None

    async def throttle_check(self, account: Account) -> None:
        """Call it before trying a key on its provider, so that this server is no place to test stolen keys."""
        await self._limits.take(f"key-check:{account.id}", CHECKS_A_MINUTE, 60)

    async def put(self, account: Account, provider: str, key: str, api_base: str | None = None) -> None:
        # Owner and provider are sealed in too, so a row that is copied elsewhere in the table is of no use.
        plain = json.dumps([account.id, provider, key.strip(), api_base])
        sealed = (await self._cipher()).encrypt(plain.encode("ascii")).decode("ascii")
        await self._db.write(credentials.put_key, account.id, provider, sealed)

    async def get(self, account: Account, provider: str) -> OwnKey | None:
        sealed = await self._db.look_up(credentials.sealed_key, account.id, provider)
        if sealed is None:
            return None
        unreadable = Problem("invalid_request", f"Your {provider} key can no longer be read. Enter it again.")
        try:
            *owner, key, api_base = json.loads((await self._cipher()).decrypt(sealed))
        except InvalidToken:
            raise unreadable from None
        if owner != [account.id, provider]:
            raise unreadable
        return OwnKey(key, api_base)

    async def providers(self, account: Account) -> list[str]:
        return await self._db.read(credentials.key_providers, account.id)

    async def remove(self, account: Account, provider: str) -> None:
        await self._db.write(credentials.remove_key, account.id, provider)

    async def count_unreadable(self) -> int:
        """How many stored keys none of the known secrets opens."""
        stored = await self._db.read(credentials.sealed_keys)
        return sum([not _opens(await self._cipher(), sealed) for sealed in stored])

    async def rotate(self) -> Rotation:
        """Seal every key with the current secret, after which the old secrets can be dropped."""
        return await self._db.write(_reseal, await self._cipher())

    async def _cipher(self) -> MultiFernet:
        if self._known_cipher is None:
            self._known_cipher = await asyncio.to_thread(make_cipher, self._settings)
        return self._known_cipher


def make_cipher(settings: Settings) -> MultiFernet:
    """Seals with the current secret, and opens with old ones too. It blocks for a moment, so keep the result."""
    kept = settings.home / "secret.key"
    known = [secret.get_secret_value() for secret in settings.old_secret_keys]
    # A kept secret stays in the list when DAVE_SECRET_KEY is set later, or the keys sealed before then would be lost.
    if settings.secret_key is None:
        known.insert(0, _kept_secret(kept))
    else:
        known = [settings.secret_key.get_secret_value(), *known, *([_read(kept)] if kept.exists() else [])]
    # An operator's secret may be a phrase, so it is stretched.
    stretched = (hashlib.scrypt(secret.encode("utf-8"), salt=b"dave", n=2**14, r=8, p=1, dklen=32) for secret in known)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in stretched])


def _kept_secret(path: Path) -> str:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not (path.exists() and _read(path)):
            path.touch(mode=0o600)
            with path.open("w", encoding="utf-8") as file:
                print(secrets.token_urlsafe(32), file=file, flush=True)
                os.fsync(file.fileno())
        return _read(path)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig").strip()


def _opens(cipher: MultiFernet, sealed: str) -> bool:
    try:
        cipher.decrypt(sealed)
    except InvalidToken:
        return False
    return True


def _reseal(connection: Connection, cipher: MultiFernet) -> Rotation:
    keys = credentials.every_key(connection)
    unreadable = 0
    for key in keys:
        try:
            credentials.reseal_key(connection, key, cipher.rotate(key["sealed"]).decode("ascii"))
        except InvalidToken:
            unreadable += 1
    return Rotation(len(keys) - unreadable, unreadable)
