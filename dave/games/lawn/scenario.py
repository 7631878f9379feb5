"""A lawn set up by hand, with no waves: for `dave sim`, tests and benchmarks."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from dave.errors import SetupError
from dave.play.cartridges import load_cartridge
from engine_bridge import Argument, Game, Refused

MAX_FILE_BYTES = 256 * 1024
MAX_TICKS = 10_000_000


def _one_of(enum: str) -> AfterValidator:
    def check(name: str) -> str:
        known = load_cartridge("lawn").description["enums"][enum]
        if name not in known:
            raise ValueError(f"{name!r} is no {enum}; use one of {', '.join(known)}")
        return name

    return AfterValidator(check)


_Number = Annotated[int, Field(ge=0, lt=2**31, strict=True)]
_Zombie = Annotated[str, _one_of("zombie")]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Plant(_Part):
    kind: Annotated[str, _one_of("plant")]
    row: _Number
    col: _Number


class Obstacle(_Part):
    kind: Literal["grave", "crater"]
    row: _Number
    col: _Number


class Zombie(_Part):
    """Where `x` or `health` is left out, the kind's usual one stands."""

    kind: _Zombie
    row: _Number
    x: Annotated[_Number, Field(gt=0)] | None = None
    health: Annotated[_Number, Field(gt=0)] | None = None
    held: bool = False
    chilled: bool = False


class Siege(_Part):
    """Keeps `zombies` on the lawn, each row going round its own list of kinds, and replants what is lost."""

    zombies: _Number
    rows: tuple[tuple[_Zombie, ...], ...]


class Scenario(_Part):
    scene: Annotated[str, _one_of("scene")] = "day"
    ticks: Annotated[_Number, Field(le=MAX_TICKS)] = 20_000
    mowers: bool = False
    fog: _Number = 0
    storm: bool = False
    obstacles: tuple[Obstacle, ...] = ()
    plants: tuple[Plant, ...] = ()
    zombies: tuple[Zombie, ...] = ()
    siege: Siege | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `SetupError`, naming the file and the field."""
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise ValueError(f"a scenario is at most {MAX_FILE_BYTES} bytes")
            return cls.model_validate(json.loads(path.read_bytes(), object_pairs_hook=_without_repeats))
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "the top level"
            raise SetupError(f"{path}: {field!r}: {fault['msg'].removeprefix('Value error, ')}") from None
        except (OSError, ValueError, RecursionError) as error:
            raise SetupError(f"{path}: {error}") from None

    def start(self, seed: int, **more: Argument) -> Game:
        """Raises `SetupError` for whatever cannot stand where the scenario puts it."""
        field = "fog"
        try:
            game = load_cartridge("lawn").start(
                scenario=True, seed=seed, scene=self.scene, mowers=self.mowers, fog=self.fog, storm=self.storm, **more
            )
            for field, command, arguments in self._setup():  # noqa: B007 (the handler names the field)
                game.input(command, **arguments)
        except Refused as refused:
            reason = "out of range" if refused.reason == "bad_argument" else refused.reason.replace("_", " ")
            raise SetupError(f"{field!r} does not fit the {self.scene} scene: {reason}") from None
        return game

    def run(self, seed: int) -> dict[str, Any]:
        """The final lawn, with its `seed`, `ticks` and `outcome`."""
        with self.start(seed) as game:
            game.tick(self.ticks)
            return {"seed": seed, **game.query("inspect")}

    def _setup(self) -> Iterator[tuple[str, str, dict[str, Argument]]]:
        for noun, parts in (("obstacle", self.obstacles), ("plant", self.plants), ("zombie", self.zombies)):
            for index, part in enumerate(parts):
                arguments = part.model_dump(exclude_none=True)
                arguments[noun] = arguments.pop("kind")
                yield f"{noun}s.{index}", f"place_{noun}", arguments
        if self.siege:
            for row, kinds in enumerate(self.siege.rows):
                for kind in kinds:
                    yield f"siege.rows.{row}", "add_recruit", {"zombie": kind, "row": row}
            yield "siege.zombies", "besiege", {"zombies": self.siege.zombies}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"{name!r} stands twice in one object")
        fields[name] = value
    return fields
