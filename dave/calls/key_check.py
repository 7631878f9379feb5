"""Tries a player's key with a real chat: some keys can list models and do nothing else."""

import asyncio

from dave.calls.gate import Gate
from dave.calls.route import Route, named_model, on_own_key
from dave.errors import Problem
from dave.models import PROVIDERS, CallFailed, Catalogue, Chat
from dave.models.client import Client
from dave.models.providers import NO_KEY, base_url, is_key

HELLO = Chat([{"role": "user", "content": "Say hi."}], max_tokens=16, expect_cut=True)
_PATIENCE_SECONDS = 90  # a local server may have to load the model first


async def check_key(
    catalogue: Catalogue, gate: Gate, client: Client, provider: str, key: str, api_base: str | None, model: str | None
) -> str:
    if provider not in PROVIDERS:
        raise Problem("invalid_request", f"The provider must be one of {', '.join(PROVIDERS)}.")
    service = PROVIDERS[provider]
    key = key.strip() or ("" if service.hosted else NO_KEY)
    if not is_key(key):
        raise Problem("invalid_request", "That is not a key: it is empty, or has spaces or odd characters inside.")
    try:
        api_base = api_base and base_url(api_base)
    except ValueError as error:
        raise Problem("invalid_request", f"The address {error}.") from None
    names = (model.strip().removeprefix(f"{provider}/"),) if model else service.suggested
    if not names:
        raise Problem("invalid_request", f"Name a model on your {service.label} to try it with.")

    for name in names:
        route = Route(None, "own_key", on_own_key(catalogue, named_model(f"{provider}/{name}"), key, api_base))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS), gate.admit(route, route.endpoint) as endpoint:
                await client.complete(endpoint, HELLO)
            break
        except TimeoutError:
            raise Problem("timeout", f"{service.label} did not answer in time. Try again.") from None
        except CallFailed as failure:
            if failure.code != "provider_unknown_model" or name == names[-1]:  # a suggestion may have been retired
                raise
    return key
