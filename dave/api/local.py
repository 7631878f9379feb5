"""What only `dave play` serves: the link that signs its one player in, and a look inside the latest turn."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from dave.api.auth import start_session
from dave.api.routing import Caller, Running, public_router, signed_in_router
from dave.errors import Problem
from dave.turn import Trace

door = public_router("local")
router = signed_in_router("local")


class Inspection(BaseModel):
    prompt: list[Mapping[str, object]]
    reply: str | None
    dropped: list[str]
    cuts: list[dict[str, str]]
    code: str | None


@dataclass
class LocalPlay:
    key: str = field(default_factory=secrets.token_urlsafe, repr=False)
    latest_turns: dict[str, Trace] = field(default_factory=dict)

    def watch_turn(self, campaign_id: str, trace: Trace) -> None:
        if trace.prompt:
            self.latest_turns[campaign_id] = trace


def local_link(app: FastAPI, port: int) -> str:
    """Good until the process ends. The session that it starts is stored, and so outlives a restart."""
    return f"http://127.0.0.1:{port}/enter?key={app.state.local.key}"


@door.get("/enter")
async def enter(request: Request, runtime: Running, key: str = "") -> Response:
    # A stale link leads to the page too: its earlier cookie may still be good.
    response = RedirectResponse("/", status_code=303)
    if secrets.compare_digest(key.encode("utf-8"), request.app.state.local.key.encode("utf-8")):
        await start_session(request, response, await runtime.accounts.local())
    return response


@router.get("/campaigns/{campaign_id}/inspection")
async def inspect_turn(request: Request, runtime: Running, account: Caller, campaign_id: str) -> Inspection:
    campaign = await runtime.campaigns.get(account, campaign_id)
    trace: Trace | None = request.app.state.local.latest_turns.get(campaign.id)
    if trace is None:
        raise Problem("not_found", "This campaign has had no turn since the game was started.")
    cuts = [cut._asdict() for cut in trace.cuts]
    return Inspection(
        prompt=list(trace.prompt), reply=trace.raw, dropped=list(trace.dropped), cuts=cuts, code=trace.code
    )
