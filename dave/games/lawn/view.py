"""The lawn's answers to queries, typed."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from engine_bridge import Argument, Game


class _Answer(BaseModel):
    model_config = ConfigDict(frozen=True)


class Event(_Answer):
    number: int
    kind: str
    row: int | None
    amount: int


class Report(_Answer):
    """What outlasts one game, and what has happened in it."""

    level: str
    next_level: str
    reward: str
    offers_used: int
    given_sun: bool
    tin_closed: bool
    tin_contents: int | None
    last_event: int
    events: tuple[Event, ...]


class Outlook(_Answer):
    """How one row fares. `breach` and `cleared` are ticks from now; `nearest` is in pixels."""

    row: int
    verdict: Literal["safe", "pressed", "falling"]
    breach: int | None
    cleared: int | None
    plants_lost: int
    sun_lost: int
    nearest: int | None
    health_left: int


class Forecast(_Answer):
    ticks: int
    refusal: str | None
    rows: tuple[Outlook, ...]


def read_report(game: Game, after: int = 0) -> Report:
    """The report, with only the events numbered above `after`."""
    return Report(**game.query("report", after=after))


def forecast(game: Game, **question: Argument) -> Forecast:
    """Play what is visible forward. With `plant`, `row` and `col`, that plant is imagined first."""
    return Forecast(**game.query("forecast", place="plant" in question, **question))
