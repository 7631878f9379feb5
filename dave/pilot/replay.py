"""Plays a log's inputs again, with no decider, and compares the state hashes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter, ValidationError

from dave.errors import SetupError
from dave.pilot.log import Seal
from engine_bridge import Argument, Cartridge, DamagedSave, Game, Refused

LAST_TICK = 10_000_000

_Tick = Annotated[int, Field(ge=0, le=LAST_TICK)]


class _Start(BaseModel):
    type: Literal["start"]
    version: Literal[1]
    game: str
    arguments: dict[str, Argument] = {}
    save: Base64Bytes | None = None
    sealed_save: bytes | None = None


class _Action(BaseModel):
    type: Literal["input", "offer"]
    tick: _Tick
    name: str
    args: dict[str, Argument]


class _Note(BaseModel):
    type: Literal["decision", "stray"]


class _End(BaseModel):
    type: Literal["end"]
    tick: _Tick
    state_hash: str | None = None
    sealed_hash: bytes | None = None


_Line = _Start | _Action | _Note | _End
_LINE: TypeAdapter[_Line] = TypeAdapter(Annotated[_Line, Field(discriminator="type")])


@dataclass(frozen=True)
class Replayed:
    game: str
    outcome: str
    ticks: int
    decisions: int
    inputs: int
    state_hash: str
    matches: bool


def replay(lines: Iterable[str], cartridges: Callable[[str], Cartridge], unseal: Seal) -> Iterator[Replayed]:
    """One result for each game in the log. Raises `SetupError` for a log that cannot be followed."""
    entries = ((number, _parse(number, line)) for number, line in enumerate(lines, 1) if line.strip())
    for number, start in entries:
        if not isinstance(start, _Start):
            raise SetupError(f"Line {number} should start a game.")
        cartridge = cartridges(start.game)
        save = unseal(start.sealed_save) if start.sealed_save else start.save
        try:
            game = cartridge.start(**start.arguments) if save is None else cartridge.load(save)
        except (Refused, DamagedSave) as error:
            raise SetupError(f"Line {number}: the game does not start: {error}") from None
        with game:
            yield _follow(game, entries, unseal)


def _parse(number: int, line: str) -> _Line:
    try:
        return _LINE.validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        field = "".join(f"{part}: " for part in fault["loc"][1:2])
        raise SetupError(
            f"Line {number} is not part of a pilot log: {field}{fault['type'].replace('_', ' ')}"
        ) from None


def _follow(game: Game, entries: Iterator[tuple[int, _Line]], unseal: Seal) -> Replayed:
    decisions = inputs = 0
    for number, entry in entries:
        match entry:
            case _Note():
                decisions += entry.type == "decision"
            case _Action():
                inputs += 1
                _run_to(game, entry.tick)
                try:
                    (game.input if entry.type == "input" else game.apply_offer)(entry.name, **entry.args)
                except Refused as refusal:
                    raise SetupError(
                        f"Line {number}: the game refuses this move ({refusal.reason}). "
                        "The log was changed, or comes from a release with other rules."
                    ) from None
            case _End():
                outcome = _run_to(game, entry.tick)
                logged = unseal(entry.sealed_hash).decode("ascii") if entry.sealed_hash else entry.state_hash
                reached = game.state_hash()
                return Replayed(game.cartridge.name, outcome, entry.tick, decisions, inputs, reached, reached == logged)
            case _Start():
                break
    raise SetupError("The log is cut short: a game has no end line.")


def _run_to(game: Game, tick: int) -> str:
    now = game.cartridge.decode(game.frame(), head_only=True)["tick"]
    return game.tick(max(0, tick - now))
