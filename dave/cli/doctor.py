"""`dave doctor`"""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer

from dave.accounts import Accounts
from dave.calls.key_check import HELLO
from dave.cli.output import JsonOption, print_json, print_table
from dave.errors import DaveError, SetupError
from dave.limits import open_limits
from dave.models import Model, load_catalogue
from dave.models.chat import FreeQuotaSpent
from dave.mods import load_mods
from dave.play.cartridges import load_cartridge
from dave.runtime import Runtime
from dave.settings import Settings
from dave.store import Database, reports
from dave.store.switch import Switch
from engine_bridge import CartridgeError

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


@app.command()
def doctor(
    call: Annotated[bool, typer.Option("--call", help="Also make one small real call to each hosted model.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check settings, storage and models, and say what is wrong with each. Exits with 1 if anything is."""
    findings = asyncio.run(_examine(call))
    if as_json:
        print_json([asdict(finding) for finding in findings])
    else:
        print_table([{"check": f.check, "result": "ok" if f.ok else "FAILED", "detail": f.detail} for f in findings])
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)


async def _examine(call: bool) -> list[Finding]:
    try:
        settings = Settings()
    except SetupError as error:
        return [Finding("settings", False, str(error))]
    findings = [Finding("settings", True, "all are valid")]
    findings += [await _try(name, partial(check, settings)) for name, check in _CHECKS.items()]
    if call and all(finding.ok for finding in findings):
        async with Runtime.open(settings) as runtime:
            hosted = [model for model in runtime.calls.catalogue.models if not model.embedded]
            findings += [await _try(f"call to {model.id}", partial(_call, runtime, model)) for model in hosted]
    return findings


async def _try(name: str, check: Callable[[], Awaitable[str]]) -> Finding:
    try:
        return Finding(name, True, await check())
    except (DaveError, CartridgeError) as error:
        return Finding(name, False, str(error))


async def _data_folder(settings: Settings) -> str:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.home).close()
    except OSError as error:
        raise SetupError(f"DAVE_HOME: cannot write to {settings.home}: {error.strerror}") from None
    return str(settings.home)


async def _database(settings: Settings) -> str:
    async with Database.open(settings) as db:
        balances = await db.read(reports.audit)
        calls = "on" if await Switch(db, settings).is_on() else "OFF"
    if unsound := sum(not balance.sound for balance in balances):
        raise DaveError(f"{unsound} balances do not equal grants less charges. See `dave usage --audit`.")
    kind = "PostgreSQL" if settings.uses_postgresql else "SQLite"
    return f"{kind}; the balances of {len(balances)} accounts add up; model calls are {calls}"


async def _secret(settings: Settings) -> str:
    async with Accounts.open(settings) as accounts:
        if lost := await accounts.keys.count_unreadable():
            raise DaveError(f"{lost} players' keys were stored under another secret. Add it to DAVE_OLD_SECRET_KEYS.")
    return "it opens every stored key"


async def _limits(settings: Settings) -> str:
    async with open_limits(settings) as limits:
        await limits.ping()
    return "shared through Redis" if settings.redis_url else "in process, so for one worker"


async def _models(settings: Settings) -> str:
    catalogue = load_catalogue(settings)
    if catalogue.default.embedded and find_spec("xllamacpp") is None:
        raise SetupError("The embedded model has no build for this platform. Choose another with DAVE_MODEL.")
    return ", ".join(model.id for model in catalogue.models) + f"; the default is {catalogue.default.name}"


async def _mods(settings: Settings) -> str:
    return ", ".join(load_mods(settings.mods))


async def _game(_: Settings) -> str:
    game = load_cartridge("lawn").start(level="1-1", seed=1)
    game.tick(100)
    game.close()
    return "the lawn runs"


async def _call(runtime: Runtime, model: Model) -> str:
    route = await runtime.calls.route(None, model.id)
    try:
        async with aclosing(runtime.calls.try_model(route, HELLO)) as events:
            await anext(events)
    except FreeQuotaSpent:
        if route.fallback is None:
            raise
        return f"its quota is spent, so turns go to {route.fallback.model.id}"
    return "it answers"


_CHECKS = {
    "data folder": _data_folder,
    "database": _database,
    "secret": _secret,
    "limits": _limits,
    "models": _models,
    "mods": _mods,
    "game": _game,
}
