"""Finds a game's briefing by the game's name."""

from importlib import import_module
from pkgutil import iter_modules

from dave.errors import Problem
from dave.pilot.briefing import Briefing

_GAMES = "dave.games"


def find_briefing(game: str) -> type[Briefing]:
    games = sorted(module.name for module in iter_modules(import_module(_GAMES).__path__) if module.ispkg)
    if game not in games:
        raise Problem("not_found", f"There is no game called {game[:40]!r}. The games are {', '.join(games)}.")
    briefing: type[Briefing] = import_module(f"{_GAMES}.{game}.briefing").BRIEFING
    return briefing
