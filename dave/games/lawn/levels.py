"""The Adventure's levels, as the cartridge describes them."""

from functools import cache

from pydantic import BaseModel, ConfigDict

from dave.errors import SetupError
from dave.play.cartridges import load_cartridge
from engine_bridge import Argument, Game


class Level(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    scene: str
    mode: str
    waves: int
    flags: int
    zombies: tuple[str, ...]
    reward: str
    difficulty: str
    fog: int
    storm: bool
    conveyor: bool


@cache
def levels() -> tuple[Level, ...]:
    return tuple(Level(**level) for level in load_cartridge("lawn").description["levels"])


def start_level(level: str, seed: int, **more: Argument) -> Game:
    """A level that is ready to tick. Where seeds must be chosen, it has the cartridge's suggestion."""
    names = [known.name for known in levels()]
    if level not in names:
        raise SetupError(f"there is no level {level!r}: they run from {names[0]} to {names[-1]}")
    cartridge = load_cartridge("lawn")
    game = cartridge.start(level=level, seed=seed, **more)
    if cartridge.decode(game.frame(), head_only=True)["phase"] == "choosing":
        game.input("suggest_seeds")
        game.input("begin")
    return game
