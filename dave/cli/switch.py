"""`dave switch`"""

import asyncio
from enum import StrEnum
from typing import Annotated

import typer

from dave.cli.output import JsonOption, print_json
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
    is_on = asyncio.run(_flip(settings, position))
    if as_json:
        print_json({"on": is_on, "disabled_by_setting": settings.disabled})
    elif settings.disabled:
        print("Model calls are off, and stay off while DAVE_DISABLED is set.")
    else:
        print(f"Model calls are {'on' if is_on else 'off'}.")


async def _flip(settings: Settings, position: Position) -> bool:
    async with Database.open(settings) as db:
        live = Switch(db, settings)
        if position is not Position.STATUS:
            await live.set(position is Position.ON)
        return await live.is_on()
