"""`dave switch`"""

import asyncio
from enum import StrEnum
from typing import Annotated

import typer
from sqlalchemy import make_url

from dave.cli.output import JsonOption, print_json, printable
from dave.settings import Settings
from dave.store import Database
from dave.store.switch import Switch

app = typer.Typer(add_completion=False, rich_markup_mode=None)


class Position(StrEnum):
    ON = "on"
    OFF = "off"
    STATUS = "status"


@app.command()
def switch(position: Annotated[Position, typer.Argument()] = Position.STATUS, as_json: JsonOption = False) -> None:
    """Turn all model calls off or on, on every worker and with no restart. The game itself goes on."""
    settings = Settings()
    settings.require_database()
    is_on = asyncio.run(_flip(settings, position))
    # A shell that lacks the server's settings flips another database's switch, so the answer says whose it was.
    database = _database_name(settings)
    if as_json:
        print_json({"on": is_on, "disabled_by_setting": settings.disabled, "database": database})
        return
    print(printable(f"Model calls are {'on' if is_on else 'off'} for the servers on {database}"))
    if settings.disabled:
        print("DAVE_DISABLED is set here. A server started with it makes no calls, whatever this switch says.")


def _database_name(settings: Settings) -> str:
    if settings.database_url is None:
        return f"the SQLite database in {settings.home}"
    return make_url(settings.database_url).set(query={}).render_as_string(hide_password=True)


async def _flip(settings: Settings, position: Position) -> bool:
    async with Database.open(settings) as db:
        # The row is reported as it is: this shell's DAVE_DISABLED says nothing of the servers'.
        live = Switch(db, settings.model_copy(update={"disabled": False}))
        if position is not Position.STATUS:
            await live.set(position is Position.ON)
        return await live.is_on()
