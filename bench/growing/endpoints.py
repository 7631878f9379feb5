"""Every HTTP endpoint but the turn. A round leaves the world as large as it found it."""

import gc
from contextlib import AsyncExitStack
from typing import Any

import httpx

from bench.growing.world import METRICS_TOKEN, Stopwatch, World
from dave.api.app import create_app
from dave.api.openapi import openapi_document
from dave.api.server import calm_the_collector
from dave.settings import Settings

ROUNDS = 5  # an account may check six keys a minute

_CAMPAIGN = "/v1/campaigns/{campaign_id}"
_UNTIMED = {f"POST {_CAMPAIGN}/turns", "POST /v1/models/embedded/start"}  # each has a benchmark of its own
_READS = (
    *(f"/v1/{path}" for path in ("account", "usage", "tokens", "keys", "campaigns")),
    *(f"/v1/{path}" for path in ("server", "models", "mods", "mods/{mod_id}")),
    *(_CAMPAIGN + path for path in ("", "/notebook", "/notebook/export", "/checkpoints")),
    *("/healthz", "/readyz", "/openapi.json", "/"),
)


class _Caller:
    def __init__(self, client: httpx.AsyncClient, watch: Stopwatch, world: World) -> None:
        self._client = client
        self._watch = watch
        self._token = world.token
        self._blanks = {"campaign_id": world.campaign, "mod_id": world.mod.name}
        self._blanks |= {"name": "slot", "provider": "openai", "player_id": "new"}

    async def __call__(
        self, route: str, body: object = None, *, token: str | None = None, query: str = "", **blanks: object
    ) -> Any:
        """With an empty `token`, the session cookie signs in."""
        method, pattern = route.split()
        token = self._token if token is None else token
        headers = {"Authorization": f"Bearer {token}"} if token else {"Origin": "http://127.0.0.1"}
        path = pattern.format_map(self._blanks | blanks) + query
        with self._watch.timing(route):
            response = await self._client.request(method, path, json=body, headers=headers)
        assert response.is_success, f"{route}: {response.text}"
        return response.json() if response.content and "json" in response.headers["content-type"] else None


async def time_endpoints(world: World, watch: Stopwatch) -> None:
    """Ends by deleting the world's owner, so it comes last."""
    app = create_app(Settings(**world.settings))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
    async with app.router.lifespan_context(app), client, AsyncExitStack() as afterwards:
        afterwards.callback(gc.unfreeze)
        afterwards.callback(gc.set_threshold, *gc.get_threshold())
        calm_the_collector()  # as a server does; commands and Python calls are timed without it
        call = _Caller(client, watch, world)
        for number in range(ROUNDS):
            for path in _READS:
                await call(f"GET {path}")
            await call("GET /metrics", token=METRICS_TOKEN)
            await _notebook(call, world)
            await _credentials(call)
            created = await call("POST /v1/campaigns", {"mod": world.mod.name})
            await call(f"DELETE {_CAMPAIGN}", campaign_id=created["id"])
            if number < 2:  # hashing a password is slow on purpose
                await _sessions(call, f"ann{number}")
        for _ in range(ROUNDS):  # apart, or clearing up after it would be laid to the next call
            await call("GET /v1/account/export")
        await call("DELETE /v1/account")
    routes = {f"{method.upper()} {path}" for path, item in openapi_document()["paths"].items() for method in item}
    assert not (missed := routes - _UNTIMED - watch.milliseconds().keys()), f"not timed: {missed}"


async def _notebook(call: _Caller, world: World) -> None:
    await call(f"PUT {_CAMPAIGN}/checkpoints/{{name}}")
    await call(f"POST {_CAMPAIGN}/events", {"events": [event.model_dump() for event in world.events]})
    noted = await call(f"POST {_CAMPAIGN}/offer-outcomes", {"kind": "sell0", "outcome": "taken", "price": 3})
    noted = await call(f"POST {_CAMPAIGN}/notebook/pins", {"revision": noted["revision"], "text": "I like tea."})
    noted = await call(f"DELETE {_CAMPAIGN}/notebook/pins/{{index}}", query=f"?revision={noted['revision']}", index=0)
    await call(f"POST {_CAMPAIGN}/notebook/forget", {"revision": noted["revision"], "list": "milestones", "index": 0})
    await call(f"POST {_CAMPAIGN}/checkpoints/{{name}}/restore")
    await call(f"DELETE {_CAMPAIGN}/checkpoints/{{name}}")


async def _credentials(call: _Caller) -> None:
    await call("PATCH /v1/account/settings", {"language": "en"})
    await call("DELETE /v1/tokens/{token_id}", token_id=(await call("POST /v1/tokens", {}))["id"])
    await call("PUT /v1/keys/{provider}", {"key": "sk-own-key"})
    await call("DELETE /v1/keys/{provider}")
    await call("POST /v1/players/{player_id}/tokens")
    await call("POST /v1/players/{player_id}/credits", {"credits": 1})
    await call("DELETE /v1/players/{player_id}")


async def _sessions(call: _Caller, name: str) -> None:
    password = "a long enough password"
    await call("POST /v1/accounts", {"name": name, "password": password}, token="")
    await call("POST /v1/session", {"name": name, "password": password}, token="")
    await call("PUT /v1/account/password", {"current": password, "new": password + "!"}, token="")
    await call("DELETE /v1/session", token="")
