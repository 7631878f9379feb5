"""What an operator's machinery asks: alive, ready, and the metrics."""

import secrets
from typing import Literal

from fastapi import Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from dave.api.auth import bearer_token
from dave.api.metrics import exposition
from dave.api.routing import Running, public_router
from dave.errors import Problem

router = public_router("health")


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def check_alive() -> Health:
    """The process answers."""
    return Health()


@router.get("/readyz")
async def check_ready(runtime: Running) -> Health:
    """The database answers, and so does Redis if it is in use."""
    await runtime.check()
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(request: Request, runtime: Running) -> PlainTextResponse:
    """Prometheus metrics, for the bearer of `DAVE_METRICS_TOKEN`."""
    # The caller's address proves nothing: behind a proxy on this machine, everyone comes from loopback.
    expected = runtime.settings.metrics_token
    given = (bearer_token(request) or "").encode("utf-8")
    if expected is None or not secrets.compare_digest(given, expected.get_secret_value().encode("utf-8")):
        raise Problem("unauthorized", "Set DAVE_METRICS_TOKEN, and send it as `Authorization: Bearer TOKEN`.")
    return PlainTextResponse(exposition(), media_type="text/plain; version=0.0.4")
