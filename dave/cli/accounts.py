"""`dave accounts`"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, TypeVar

import typer

from dave.accounts import Account, Accounts
from dave.cli.output import JsonOption, print_json, print_table, printable
from dave.settings import MOST_CREDITS, Settings

Result = TypeVar("Result")

app = typer.Typer(
    help="Create, list, fund and delete accounts.", no_args_is_help=True, add_completion=False, rich_markup_mode=None
)


@app.command()
def create(
    name: str,
    credits: Annotated[
        int | None, typer.Option(min=0, max=MOST_CREDITS, help="Default: DAVE_STARTING_CREDITS.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make an account and print its API token, which is shown only this once."""

    async def work(accounts: Accounts) -> dict[str, object]:
        return await _new_token(accounts, await accounts.create(name, credits=credits))

    _report(_run(work), as_json)


@app.command("list")
def list_(as_json: JsonOption = False) -> None:
    """List every account."""
    rows = [_summary(account) for account in _run(lambda accounts: accounts.all())]
    (print_json if as_json else print_table)(rows)


@app.command(context_settings={"ignore_unknown_options": True})  # or -50 would be read as an option
def grant(
    name: str,
    credits: Annotated[int, typer.Argument(min=-MOST_CREDITS, max=MOST_CREDITS, help="Negative takes back.")],
    reason: Annotated[str, typer.Option(help="Kept in the ledger.")] = "",
    as_json: JsonOption = False,
) -> None:
    """Add credits to a balance."""
    _report(_summary(_run_on(name, lambda accounts, account: accounts.grant(account, credits, reason))), as_json)


@app.command()
def token(name: str, as_json: JsonOption = False) -> None:
    """Print a further API token."""
    _report(_run_on(name, _new_token), as_json)


@app.command()
def reset_password(name: str, as_json: JsonOption = False) -> None:
    """Print a new password for the page. The account's sessions and tokens stop working."""
    password = secrets.token_urlsafe(12)
    _run_on(name, lambda accounts, account: accounts.passwords.reset(account, password))
    _report({"name": name, "password": password}, as_json)


@app.command()
def allow_players(name: str, count: int, as_json: JsonOption = False) -> None:
    """Let an account act as a game's back end, and make tokens for up to COUNT players."""
    _report(_summary(_run_on(name, lambda accounts, account: accounts.players.allow(account, count))), as_json)


@app.command()
def delete(name: str, as_json: JsonOption = False) -> None:
    """Delete an account for good, with its campaigns, keys and tokens."""
    _run_on(name, lambda accounts, account: accounts.delete(account))
    _report({"deleted": name}, as_json)


@app.command()
def rotate_secret(as_json: JsonOption = False) -> None:
    """Encrypt every stored key anew with DAVE_SECRET_KEY, reading it with that or DAVE_OLD_SECRET_KEYS."""
    rotation = _run(lambda accounts: accounts.keys.rotate())
    _report({"rewritten": rotation.rewritten, "unreadable": rotation.unreadable}, as_json)
    if rotation.unreadable:
        raise SystemExit("Some keys were left as they were. Add the secret that wrote them to DAVE_OLD_SECRET_KEYS.")


def _run(work: Callable[[Accounts], Awaitable[Result]]) -> Result:
    async def opened() -> Result:
        async with Accounts.open(Settings()) as accounts:
            return await work(accounts)

    return asyncio.run(opened())


def _run_on(name: str, work: Callable[[Accounts, Account], Awaitable[Result]]) -> Result:
    async def found(accounts: Accounts) -> Result:
        return await work(accounts, await accounts.named(name))

    return _run(found)


async def _new_token(accounts: Accounts, account: Account) -> dict[str, object]:
    issued = await accounts.tokens.issue(account, "from the operator")
    return {"name": account.name, "token": issued.token}


def _summary(account: Account) -> dict[str, object]:
    return {field: getattr(account, field) for field in ("name", "balance", "has_password", "max_players")}


def _report(facts: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print_json(facts)
    else:
        print("\n".join(f"{name}: {printable(value)}" for name, value in facts.items()))
