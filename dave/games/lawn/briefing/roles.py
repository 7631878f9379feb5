"""What each plant is for, and where it belongs. Costs and damage come from the cartridge; this is only judgement."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    PRODUCER = auto()
    SHOOTER = auto()
    WALL = auto()
    TRAP = auto()  # waits in a zombie's path
    BOMB = auto()
    SUPPORT = auto()


@dataclass(frozen=True)
class Use:
    role: Role
    gives: str
    """What it buys, in the words that a model reads."""
    columns: tuple[int, ...] = ()
    """Its places in a finished row, best first."""
    power: float = 0
    """Its worth in a fight, in Peashooters."""
    rows_reached: int = 0
    """To either side."""
    lasts: bool = True


EVERY_ROW = 5

_BACK = (2, 3, 1, 4, 0, 5, 6)
_MIDDLE = (3, 4, 2, 5, 6, 1)
_FRONT = (4, 5, 3, 6, 7)
_WALL = (6, 5, 7)


def _shooter(gives: str, power: float, columns: tuple[int, ...] = _BACK, rows_reached: int = 0) -> Use:
    return Use(Role.SHOOTER, gives, columns, power, rows_reached)


def _once(role: Role, gives: str, rows_reached: int = 0) -> Use:
    return Use(role, gives, _FRONT, rows_reached=rows_reached, lasts=False)


USES: Mapping[str, Use] = {
    "sunflower": Use(Role.PRODUCER, "more sun", (0, 1, 2)),
    "sun_shroom": Use(Role.PRODUCER, "more sun", (0, 1, 2)),
    "peashooter": _shooter("lasting fire", 1),
    "repeater": _shooter("double fire", 2),
    "snow_pea": _shooter("slowing fire", 1),
    "threepeater": _shooter("fire in 3 rows", 1, rows_reached=1),
    "cactus": _shooter("pops balloons", 1),
    "split_pea": _shooter("fires both ways", 1),
    "starfruit": _shooter("fire across rows", 0.5, _MIDDLE, rows_reached=2),
    "scaredy_shroom": _shooter("cheap fire", 0.9, (1, 2, 0, 3)),
    "puff_shroom": _shooter("short fire", 0.4, (4, 3, 5, 6, 2, 7)),
    "sea_shroom": _shooter("short fire", 0.4, _FRONT),
    "fume_shroom": _shooter("piercing fire", 1.3, _MIDDLE),
    "cabbage_pult": _shooter("lobbed fire", 1),
    "kernel_pult": _shooter("stunning fire", 1),
    "melon_pult": _shooter("heavy fire", 3.5),
    "wall_nut": Use(Role.WALL, "blocks", _WALL),
    "tall_nut": Use(Role.WALL, "blocks jumpers", _WALL),
    "pumpkin": Use(Role.WALL, "shields a plant", (6, 5, 4, 3, 2, 1, 0)),
    "chomper": Use(Role.TRAP, "eats one at a time", (2, 1, 3, 0, 4, 5), power=1),
    "spikeweed": Use(Role.TRAP, "wrecks vehicles", (7, 6, 8, 5), power=0.3),
    "potato_mine": _once(Role.TRAP, "one slow blast"),
    "squash": _once(Role.TRAP, "one blow"),
    "tangle_kelp": _once(Role.TRAP, "drowns one"),
    "hypno_shroom": _once(Role.TRAP, "turns one"),
    "cherry_bomb": _once(Role.BOMB, "one blast", 1),
    "explode_o_nut": _once(Role.BOMB, "one blast", 1),
    "jalapeno": _once(Role.BOMB, "burns the row"),
    "doom_shroom": _once(Role.BOMB, "one huge blast", EVERY_ROW),
    "ice_shroom": _once(Role.BOMB, "freezes all", EVERY_ROW),
    "blover": _once(Role.BOMB, "blows balloons away", EVERY_ROW),
    "torchwood": Use(Role.SUPPORT, "doubles peas", (5, 4, 6)),
    "plantern": Use(Role.SUPPORT, "clears fog", (5, 4, 3)),
    "magnet_shroom": Use(Role.SUPPORT, "steals metal", (3, 2, 4, 1)),
    "umbrella_leaf": Use(Role.SUPPORT, "stops air raids", (1,)),
    "grave_buster": Use(Role.SUPPORT, "removes a grave", lasts=False),
    "lily_pad": Use(Role.SUPPORT, "room to plant", (2, 3, 1, 4, 0, 5, 6, 7)),
    "flower_pot": Use(Role.SUPPORT, "room to plant", (0, 1, 2, 3, 4, 5, 6, 7)),
}
"""The pilot leaves Coffee Bean and Garlic alone."""

BASES = {"water": "lily_pad", "roof": "flower_pot"}
NEED_SOIL = {"water": {"potato_mine", "spikeweed"}, "roof": {"spikeweed"}}
PEAS = {"peashooter", "repeater", "threepeater", "split_pea"}
LOBBERS = {"cabbage_pult", "kernel_pult", "melon_pult"}
