"""What surrounds every request: the host check, an id, protective headers, a log line and a count."""

import logging
import secrets
import time

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dave.api.logs import request_id
from dave.api.metrics import count_request
from dave.api.problems import ProblemResponse, unexpected
from dave.api.site import Site
from dave.errors import Problem

logger = logging.getLogger(__name__)

CLIENT_LEFT = 499  # as nginx logs it

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none'; "
        b"base-uri 'none'; frame-ancestors 'none'; form-action 'self'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Envelope:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        identifier = secrets.token_hex(8)
        request_id.set(identifier)
        if scope["type"] == "websocket":
            return await self._serve_socket(scope, receive, send)
        return await self._serve_request(scope, receive, send, identifier)

    async def _serve_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self.site.check_host(HTTPConnection(scope))
        except Problem:
            return await send({"type": "websocket.close"})
        return await self.app(scope, receive, send)

    async def _serve_request(self, scope: Scope, receive: Receive, send: Send, identifier: str) -> None:
        started = time.perf_counter()
        status = None
        is_api = scope["path"].startswith("/v1/")

        async def send_wrapped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [
                    *message["headers"],
                    *_HEADERS,
                    # The page's files are kept but asked about each time, so an upgrade shows at once.
                    (b"cache-control", b"no-store" if is_api else b"no-cache"),
                    (b"x-request-id", identifier.encode("ascii")),
                ]
            await send(message)

        try:
            self.site.check_host(HTTPConnection(scope))
            await self.app(scope, receive, send_wrapped)
        except ClientDisconnect:
            status = CLIENT_LEFT
        except Problem as problem:
            await ProblemResponse(problem)(scope, receive, send_wrapped)
        except Exception:
            logger.exception("request failed")
            if status is None:
                await ProblemResponse(unexpected(), 500)(scope, receive, send_wrapped)
        finally:
            _record(scope, status or CLIENT_LEFT, time.perf_counter() - started, is_api=is_api)


def _record(scope: Scope, status: int, seconds: float, *, is_api: bool) -> None:
    # The route's pattern, never the path: that holds whatever the client chose to put there.
    route = getattr(scope.get("route"), "path", "other")
    state = scope.get("state", {})
    count_request(route, status, seconds)
    logger.log(
        logging.INFO if is_api or status >= 400 else logging.DEBUG,
        "request",
        extra={
            "method": scope["method"],
            "route": route,
            "status": status,
            "code": state.get("code"),
            "account": state["account"].id if "account" in state else None,
            "ms": round(seconds * 1000, 1),
        },
    )
