"""The caller's own account: settings, password, usage, export and deletion."""

from typing import Annotated, Self

import orjson
from fastapi import Query, Request, Response
from pydantic import BaseModel, Field, SecretStr

from dave.accounts import Account, Preferences, UsagePage
from dave.api.auth import COOKIE, start_session
from dave.api.routing import Body, Caller, Running, download, signed_in_router
from dave.calls.route import named_model

router = signed_in_router("account")


class AccountView(BaseModel):
    name: str
    balance: int
    has_password: bool
    settings: Preferences

    @classmethod
    def of(cls, account: Account) -> Self:
        settings = Preferences.model_validate(account, from_attributes=True)
        return cls(name=account.name, balance=account.balance, has_password=account.has_password, settings=settings)


class PasswordChange(Body):
    current: SecretStr | None = Field(None, description="Needed if the account has a password.")
    new: SecretStr


class Farewell(Body):
    password: SecretStr | None = Field(None, description="Needed if the account has a password.")


@router.get("/account")
async def read_account(account: Caller) -> AccountView:
    return AccountView.of(account)


@router.patch("/account/settings")
async def change_settings(runtime: Running, account: Caller, body: Preferences) -> AccountView:
    if body.model and not runtime.calls.catalogue.find(body.model):
        named_model(body.model)  # or the mistake would show only at the next turn
    return AccountView.of(await runtime.accounts.configure(account, body))


@router.put("/account/password", status_code=204)
async def change_password(
    request: Request, response: Response, runtime: Running, account: Caller, body: PasswordChange
) -> None:
    """Ends every other session."""
    await runtime.accounts.passwords.change(account, _reveal(body.current), body.new.get_secret_value())
    if COOKIE in request.cookies:
        await start_session(request, response, account)


@router.get("/account/export")
async def export_account(runtime: Running, account: Caller) -> Response:
    """All that is stored about the account, except its keys and tokens themselves."""
    # The keys are column names, of SQLAlchemy's own subclass of str.
    content = orjson.dumps(await runtime.accounts.export(account), option=orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2)
    return download(content, "dave-account.json")


@router.delete("/account", status_code=204)
async def delete_account(response: Response, runtime: Running, account: Caller, body: Farewell | None = None) -> None:
    """Delete the account with its campaigns, keys and tokens."""
    await runtime.accounts.passwords.confirm(account, _reveal(body.password) if body else None)
    await runtime.accounts.delete(account)
    response.delete_cookie(COOKIE)


@router.get("/usage")
async def list_usage(
    runtime: Running,
    account: Caller,
    before: Annotated[int | None, Query(description="The `next` of the page before.")] = None,
    limit: int = 50,
) -> UsagePage:
    """The account's model calls, newest first."""
    return await runtime.accounts.usage(account, before=before, limit=limit)


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
