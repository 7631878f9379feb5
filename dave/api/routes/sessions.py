"""Signing up, in and out, for the page."""

from fastapi import Depends, Request, Response
from pydantic import SecretStr

from dave.api.auth import COOKIE, site_of, start_session
from dave.api.routes.account import AccountView
from dave.api.routing import Body, Running, public_router
from dave.errors import Problem


async def _from_own_page(request: Request) -> None:
    """Else another site could sign a visitor in to an account of its choosing."""
    site_of(request).check_origin(request)


router = public_router("sessions")
router.dependencies.append(Depends(_from_own_page))


class Credentials(Body):
    name: str
    password: SecretStr


@router.post("/v1/accounts", status_code=201)
async def sign_up(request: Request, response: Response, runtime: Running, body: Credentials) -> AccountView:
    """Make an account and start its session. Forbidden until the operator opens sign-up."""
    if runtime.local:
        raise Problem("forbidden", "This game has one player. Open the link that `dave play` printed.")
    account = await runtime.accounts.passwords.sign_up(body.name, body.password.get_secret_value(), _address(request))
    await start_session(request, response, account)
    return AccountView.of(account)


@router.post("/v1/session")
async def sign_in(request: Request, response: Response, runtime: Running, body: Credentials) -> AccountView:
    """Start a session, kept in a cookie."""
    account = await runtime.accounts.passwords.sign_in(body.name, body.password.get_secret_value(), _address(request))
    await start_session(request, response, account)
    return AccountView.of(account)


@router.delete("/v1/session", status_code=204)
async def sign_out(request: Request, response: Response, runtime: Running) -> None:
    """End the cookie's session, if there is one."""
    if token := request.cookies.get(COOKIE):
        await runtime.accounts.tokens.end_session(token)
    response.delete_cookie(COOKIE)


def _address(request: Request) -> str:
    return request.client.host if request.client else "unknown"
