"""API tokens: the caller's own, and those that a game's back end makes for its players."""

from pydantic import BaseModel, Field

from dave.accounts import IssuedToken, TokenInfo
from dave.api.routing import Body, Caller, Listing, Running, signed_in_router
from dave.settings import MOST_CREDITS

router = signed_in_router("tokens")


class NewToken(Body):
    label: str = ""


class Gift(Body):
    credits: int = Field(ge=-MOST_CREDITS, le=MOST_CREDITS, description="Negative takes back.")


class PlayerBalance(BaseModel):
    name: str
    balance: int


@router.get("/tokens")
async def list_tokens(runtime: Running, account: Caller) -> Listing[TokenInfo]:
    return Listing(items=await runtime.accounts.tokens.all(account))


@router.post("/tokens", status_code=201)
async def create_token(runtime: Running, account: Caller, body: NewToken) -> IssuedToken:
    """The token is shown only this once."""
    return await runtime.accounts.tokens.issue(account, body.label)


@router.delete("/tokens/{token_id}", status_code=204)
async def revoke_token(runtime: Running, account: Caller, token_id: str) -> None:
    await runtime.accounts.tokens.revoke(account, token_id)


@router.post("/players/{player_id}/tokens", status_code=201)
async def create_player_token(runtime: Running, account: Caller, player_id: str) -> IssuedToken:
    """For a game's back end: a token for one of its players, whose account is made on first use."""
    return await runtime.accounts.players.token_for(account, player_id)


@router.post("/players/{player_id}/credits")
async def give_player_credits(runtime: Running, account: Caller, player_id: str, body: Gift) -> PlayerBalance:
    """For a game's back end: move credits from its own balance to a player's."""
    player = await runtime.accounts.players.give(account, player_id, body.credits)
    return PlayerBalance(name=player.name, balance=player.balance)


@router.delete("/players/{player_id}", status_code=204)
async def delete_player(runtime: Running, account: Caller, player_id: str) -> None:
    """For a game's back end: delete a player with their campaigns and tokens."""
    await runtime.accounts.players.remove(account, player_id)
