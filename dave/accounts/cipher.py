"""Sealing with the server's secret. Its library is large, so this is imported only once there is something to seal."""

import base64
import hashlib
import os
import secrets
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from filelock import FileLock

from dave.settings import Settings


class Cipher:
    """Seals with the current secret, and opens with old ones too. Making one blocks for a moment, so keep it."""

    def __init__(self, settings: Settings) -> None:
        # An operator's secret may be a phrase, so it is stretched.
        known = (secret.encode("utf-8") for secret in _secrets(settings))
        stretched = (hashlib.scrypt(secret, salt=b"dave", n=2**14, r=8, p=1, dklen=32) for secret in known)
        self._fernet = MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in stretched])

    def seal(self, plain: bytes) -> bytes:
        return self._fernet.encrypt(plain)

    def unseal(self, sealed: bytes | str) -> bytes | None:
        """None if no known secret opens it."""
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken:
            return None


def _secrets(settings: Settings) -> list[str]:
    """The current one first."""
    kept = settings.home / "secret.key"
    old = [secret.get_secret_value() for secret in settings.old_secret_keys]
    if settings.secret_key is None:
        return [_kept_secret(kept), *old]
    # A kept secret stays in the list when DAVE_SECRET_KEY is set later, or the keys sealed before then would be lost.
    return [settings.secret_key.get_secret_value(), *old, *([_read(kept)] if kept.exists() else [])]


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
