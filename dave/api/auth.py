"""Who is calling: a bearer token, or the page's session cookie."""

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from dave.accounts import Account
from dave.api.site import Site
from dave.errors import Problem
from dave.runtime import Runtime

COOKIE = "dave_session"

_DAY_SECONDS = 24 * 60 * 60


async def authenticate(connection: HTTPConnection) -> Account:
    """The account behind a request or a WebSocket. Raises `unauthorized`, or `forbidden` for another site's page."""
    runtime: Runtime = connection.app.state.runtime
    token = bearer_token(connection)
    if token is None and (token := connection.cookies.get(COOKIE)):
        site_of(connection).check_origin(connection)
    if not token:
        raise Problem("unauthorized", "Sign in, or send a token as `Authorization: Bearer TOKEN`.")
    return await runtime.accounts.tokens.authenticate(token)


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def start_session(request: Request, response: Response, account: Account) -> None:
    runtime: Runtime = request.app.state.runtime
    response.set_cookie(
        COOKIE,
        await runtime.accounts.tokens.start_session(account),
        max_age=runtime.settings.session_days * _DAY_SECONDS,
        httponly=True,
        secure=site_of(request).is_secure(request),
        samesite="lax",
    )
