"""The caller's own provider keys. They go in, and never come out."""

from fastapi import Request
from pydantic import BaseModel, Field, SecretStr

from dave.api.routing import Body, Caller, Listing, Running, signed_in_router
from dave.api.streaming import while_connected
from dave.errors import Problem
from dave.models import PROVIDERS

router = signed_in_router("keys")


class NewKey(Body):
    key: SecretStr = SecretStr("")
    model: str | None = Field(None, description="The provider's model with which to check the key.")
    api_base: str | None = Field(None, description="Only in `dave play`, for Ollama or a compatible server.")


class KeyView(BaseModel):
    provider: str


@router.get("/keys")
async def list_keys(runtime: Running, account: Caller) -> Listing[KeyView]:
    return Listing(items=[KeyView(provider=name) for name in await runtime.accounts.keys.providers(account)])


@router.put("/keys/{provider}")
async def put_key(request: Request, runtime: Running, account: Caller, provider: str, body: NewKey) -> KeyView:
    """Check the key with one small real call, then store it encrypted."""
    if provider not in PROVIDERS:
        raise Problem("not_found", f"There is no such provider. There are: {', '.join(PROVIDERS)}.")
    if not runtime.local and (body.api_base is not None or not PROVIDERS[provider].hosted):
        raise Problem(
            "forbidden", "A server calls only the hosted providers. An address of your own needs `dave play`."
        )
    await runtime.accounts.keys.throttle_check(account)
    async with while_connected(request.receive):
        key = await runtime.calls.check_key(provider, body.key.get_secret_value(), body.api_base, body.model)
    await runtime.accounts.keys.put(account, provider, key, body.api_base)
    return KeyView(provider=provider)


@router.delete("/keys/{provider}", status_code=204)
async def delete_key(runtime: Running, account: Caller, provider: str) -> None:
    await runtime.accounts.keys.remove(account, provider)
