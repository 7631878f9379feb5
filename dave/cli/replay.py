"""`dave replay`: plays a pilot log again and checks its state hashes."""

from dataclasses import asdict
from typing import Annotated

import typer

from dave.cli.output import JsonOption, print_json, print_table
from dave.errors import SetupError
from dave.pilot.briefings import find_briefing
from dave.pilot.replay import replay as replay_log
from dave.play.cartridges import load_cartridge
from engine_bridge import Cartridge

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command(help="Replay a pilot log. Exits with 1 unless every game reaches its logged state hash.")
def replay(
    log: Annotated[typer.FileText, typer.Argument(encoding="utf-8-sig", help="A log, or - for standard input.")],
    json: JsonOption = False,
) -> None:
    try:
        games = [asdict(game) for game in replay_log(log, _cartridge, _unseal)]
    except UnicodeDecodeError:
        raise SetupError(f"{log.name} is not UTF-8 text, so it is not a pilot log as it was written.") from None
    if not games:
        raise SetupError(f"{log.name} is empty.")
    matches = all(game["matches"] for game in games)
    if json:
        print_json({"matches": matches, "games": games})
    else:
        print_table(games)
    if not matches:
        raise SetupError("The replay reached a state other than the logged one.")


def _cartridge(game: str) -> Cartridge:
    find_briefing(game)
    return load_cartridge(game)


def _unseal(sealed: bytes) -> bytes:
    from dave.accounts.keys import make_cipher
    from dave.settings import Settings

    if (plain := make_cipher(Settings()).unseal(sealed)) is None:
        raise SetupError(
            "This log is sealed, because it holds what the player could not see. "
            "Replay it with the DAVE_HOME or DAVE_SECRET_KEY of the server that wrote it."
        )
    return plain
