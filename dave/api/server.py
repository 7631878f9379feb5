"""Running the app under uvicorn, in this process."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from dave.api.logs import configure_logs
from dave.errors import SetupError
from dave.settings import Settings

_MAX_SOCKET_MESSAGE_BYTES = 8 * 1024
_BACKLOG = 2048
# Longer than the 60 s for which proxies keep an idle connection, so that they never send on one being closed.
_KEEP_ALIVE_SECONDS = 75


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        raise SetupError(f"Cannot listen on {host} port {port}: {error}") from None


def serve_on(listener: socket.socket, app: FastAPI, on_ready: Callable[[int], None] | None = None) -> None:
    """Serve until SIGINT or SIGTERM. `on_ready` is given the port."""
    settings: Settings = app.state.settings
    local = app.state.local is not None
    configure_logs("warning" if local and "log_level" not in settings.model_fields_set else settings.log_level)
    _allow_many_connections()
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=_MAX_SOCKET_MESSAGE_BYTES,
        # A lawn must stop soon after its player's connection has silently gone.
        ws_ping_interval=2,
        ws_ping_timeout=5,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies) and not local,
        forwarded_allow_ips=[str(proxy) for proxy in settings.trusted_proxies],
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1 if local else settings.shutdown_seconds,
    )
    _Server(config, app, on_ready).run([listener])


class _Server(uvicorn.Server):
    """Runs the app's lifespan itself, so that a wrong setting reaches the caller and a forced stop still saves."""

    def __init__(self, config: uvicorn.Config, app: FastAPI, on_ready: Callable[[int], None] | None) -> None:
        super().__init__(config)
        self._app = app
        self._on_ready = on_ready
        self._running = AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._running.enter_async_context(self._app.router.lifespan_context(self._app))
        calm_the_collector()
        await super().startup(sockets)
        if self._on_ready:
            self._on_ready(self.servers[0].sockets[0].getsockname()[1])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        async with self._running:
            await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, does not raise the signal again afterwards: a stop that was asked for exits with 0."""
        self.force_exit = self.should_exit and sig == signal.SIGINT
        self.should_exit = True


def calm_the_collector() -> None:
    """Most objects alive now stay so, and most later ones go with their turn. Walking either is time lost."""
    gc.freeze()
    gc.set_threshold(50_000)


def _allow_many_connections() -> None:
    """A waiting turn holds two sockets, and the usual soft limit is 1,024 open files."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
