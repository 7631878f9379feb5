"""The app: its routes, what surrounds them, and what lives as long as it does."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from dave.api import local as local_routes
from dave.api import socket
from dave.api.envelope import Envelope
from dave.api.metrics import count_turn
from dave.api.openapi import openapi_document
from dave.api.problems import answer_with_problems
from dave.api.routes import ROUTERS, page
from dave.api.site import Site
from dave.runtime import Runtime
from dave.settings import Settings

_PAGE_HEAD_START_SECONDS = 2


def create_app(settings: Settings, *, local: bool = False) -> FastAPI:
    """`local` is for `dave play`: one player, on their own machine, who is also the operator."""
    app = FastAPI(
        lifespan=_lifespan,
        openapi_url=None,
        redirect_slashes=False,
        # FastAPI's own telemetry would export exception texts and rejected input.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    app.state.site = Site.of(settings, local=local)
    app.state.local = local_routes.LocalPlay() if local else None

    for router in (*ROUTERS, socket.router, page.router, *((local_routes.door, local_routes.router) if local else ())):
        app.include_router(router)
    app.add_route("/openapi.json", _describe)
    app.mount("/static", StaticFiles(directory=page.FOLDER))

    answer_with_problems(app)
    if settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Content-Type"],
            expose_headers=["Retry-After", "X-Request-Id"],
        )
    app.add_middleware(Envelope, site=app.state.site)
    return app


async def _describe(_: Request) -> JSONResponse:
    return JSONResponse(openapi_document())


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with Runtime.open(app.state.settings, local=app.state.local is not None) as runtime:
        app.state.runtime = runtime
        runtime.turn_watchers.append(lambda _, trace: count_turn(runtime.calls.catalogue, trace))
        if runtime.local:
            runtime.turn_watchers.append(app.state.local.watch_turn)
        runtime.calls.start()
        async with _model_client_loaded(runtime), socket.lifespan(app):
            yield


@asynccontextmanager
async def _model_client_loaded(runtime: Runtime) -> AsyncIterator[None]:
    """litellm takes seconds to import. A server waits, lest it stall live lawns; a lone player gets the page first."""
    if not runtime.local:
        runtime.calls.preload()
        yield
        return
    loop = asyncio.get_running_loop()
    later = loop.call_later(_PAGE_HEAD_START_SECONDS, loop.run_in_executor, None, runtime.calls.preload)
    try:
        yield
    finally:
        later.cancel()
