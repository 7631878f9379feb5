"""Accounts that a game's own back end makes for its players.

They cannot raise the operator's bill: they start with no credits, and share one daily cap on unpaid calls.
"""

from sqlalchemy import Connection

from dave.accounts import names
from dave.accounts.tokens import MOST_TOKENS, IssuedToken, add_token
from dave.errors import Problem
from dave.store import Database, accounts, credentials
from dave.store.accounts import Account


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def allow(self, account: Account, max_players: int) -> Account:
        """For the operator: let an account make this many players. With 0 it is a back end no longer."""
        if account.sponsor_id is not None:
            raise Problem("invalid_request", "A back end's player cannot have players of its own.")
        if not 0 <= max_players < 2**31:
            raise Problem("invalid_request", f"A back end can have from 0 to {2**31 - 1:,} players.")
        return await self._db.write(accounts.change, account.id, {"max_players": max_players})

    async def token_for(self, backend: Account, player_id: str) -> IssuedToken:
        """A new token for this player, whose account is made on first use. The oldest tokens make way."""
        return await self._db.write(_token_for, backend.id, player_id)

    async def give(self, backend: Account, player_id: str, credits: int) -> Account:
        """Move credits from the back end to a player, or back when negative. Gives the player's account."""
        return await self._db.write(_give, backend.id, player_id, credits)

    async def remove(self, backend: Account, player_id: str) -> None:
        """The credits that the player has left go back to the back end."""
        await self._db.write(_remove, backend.id, player_id)


def _token_for(connection: Connection, backend_id: int, player_id: str) -> IssuedToken:
    backend, name, player = _look_up(connection, backend_id, player_id)
    if player is None:
        if accounts.count_players(connection, backend.id) >= backend.max_players:
            raise Problem("forbidden", f"The operator allows this game {backend.max_players} players.")
        player = accounts.create(connection, name, names.handle(name), sponsor_id=backend.id)
    credentials.trim_tokens(connection, player.id, sessions=False, keep=MOST_TOKENS - 1)
    return add_token(connection, player.id)


def _give(connection: Connection, backend_id: int, player_id: str, credits: int) -> Account:
    player = _existing(connection, backend_id, player_id)
    accounts.grant(connection, backend_id, -credits, "moved to or from a player")
    return accounts.grant(connection, player.id, credits, "moved from or to the game")


def _remove(connection: Connection, backend_id: int, player_id: str) -> None:
    player = _existing(connection, backend_id, player_id)
    if left := accounts.remove(connection, player.id):
        accounts.grant(connection, backend_id, left, "left by a deleted player")


def _existing(connection: Connection, backend_id: int, player_id: str) -> Account:
    _, _, player = _look_up(connection, backend_id, player_id)
    if player is None:
        raise Problem("not_found", "This game has no such player.")
    return player


def _look_up(connection: Connection, backend_id: int, player_id: str) -> tuple[Account, str, Account | None]:
    """The back end, locked; the name of its player's account; and that account, if there is one."""
    backend = accounts.lock(connection, backend_id)
    if not backend.max_players:
        raise Problem("forbidden", "Only a game's back end has players. The operator can make this account one.")
    if player_id != player_id.strip():
        raise Problem("invalid_request", "A player's id cannot start or end with a space.")
    name = f"{backend.name}/{names.label(player_id, 'The id of a player')}"
    return backend, name, accounts.with_handle(connection, names.handle(name))
