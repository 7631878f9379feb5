"""Tokens and sessions, kept as digests, and players' own provider keys, kept sealed."""

import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, RowMapping, bindparam, delete, func, insert, or_, select, update

from dave.store import accounts
from dave.store.tables import accounts as accounts_table
from dave.store.tables import own_keys, tokens, upsert

TOKEN_ID_LENGTH = 12

_TOKEN_ID = func.substr(tokens.c.digest, 1, TOKEN_ID_LENGTH)
_IS_SESSION = tokens.c.expires_at.is_not(None)
_BEARER = (
    select(*accounts.COLUMNS)
    .join_from(tokens, accounts_table)
    .where(tokens.c.digest == bindparam("digest"), or_(~_IS_SESSION, tokens.c.expires_at > bindparam("now")))
)
_SEALED = select(own_keys.c.sealed).where(
    own_keys.c.account_id == bindparam("account_id"), own_keys.c.provider == bindparam("provider")
)


def bearer(connection: Connection, digest: str) -> accounts.Account | None:
    row = connection.execute(_BEARER, {"digest": digest, "now": time.time()}).first()
    return accounts.Account(*row) if row else None


def add_token(
    connection: Connection, account_id: int, digest: str, label: str, created_at: float, expires_at: float | None = None
) -> None:
    values = {"digest": digest, "label": label, "created_at": created_at, "expires_at": expires_at}
    connection.execute(insert(tokens), {"account_id": account_id, **values})


def api_tokens(connection: Connection, account_id: int) -> Sequence[RowMapping]:
    listed = select(_TOKEN_ID.label("id"), tokens.c.label, tokens.c.created_at).order_by(tokens.c.created_at)
    return connection.execute(listed.where(tokens.c.account_id == account_id, ~_IS_SESSION)).mappings().all()


def remove_api_token(connection: Connection, account_id: int, token_id: str) -> bool:
    return _remove_tokens(connection, tokens.c.account_id == account_id, ~_IS_SESSION, _TOKEN_ID.in_([token_id]))


def remove_session(connection: Connection, digest: str) -> None:
    _remove_tokens(connection, tokens.c.digest == digest, _IS_SESSION)


def trim_tokens(connection: Connection, account_id: int, *, sessions: bool, keep: int) -> None:
    """Remove all but the newest of an account's sessions, or of its API tokens."""
    theirs = (tokens.c.account_id == account_id, _IS_SESSION if sessions else ~_IS_SESSION)
    newest = select(tokens.c.digest).where(*theirs).order_by(tokens.c.created_at.desc()).limit(keep)
    _remove_tokens(connection, *theirs, tokens.c.digest.not_in(newest))


def _remove_tokens(connection: Connection, *conditions: ColumnElement[bool]) -> bool:
    return connection.execute(delete(tokens).where(*conditions)).rowcount > 0


def put_key(connection: Connection, account_id: int, provider: str, sealed: str) -> None:
    accounts.lock(connection, account_id)
    new = upsert(connection, own_keys).values(account_id=account_id, provider=provider, sealed=sealed)
    connection.execute(new.on_conflict_do_update(index_elements=own_keys.primary_key, set_={"sealed": sealed}))


def sealed_key(connection: Connection, account_id: int, provider: str) -> str | None:
    sealed: str | None = connection.scalar(_SEALED, {"account_id": account_id, "provider": provider})
    return sealed


def key_providers(connection: Connection, account_id: int) -> list[str]:
    listed = select(own_keys.c.provider).where(own_keys.c.account_id == account_id).order_by(own_keys.c.provider)
    return list(connection.scalars(listed))


def remove_key(connection: Connection, account_id: int, provider: str) -> None:
    connection.execute(delete(own_keys).where(own_keys.c.account_id == account_id, own_keys.c.provider == provider))


def sealed_keys(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(own_keys.c.sealed)).all()


def every_key(connection: Connection) -> Sequence[RowMapping]:
    """Locked until the transaction ends."""
    return connection.execute(select(own_keys).with_for_update()).mappings().all()


def reseal_key(connection: Connection, key: RowMapping, sealed: str) -> None:
    same = (own_keys.c.account_id == key["account_id"], own_keys.c.provider == key["provider"])
    connection.execute(update(own_keys).where(*same).values(sealed=sealed))
