"""The cartridge's forecast of the visible lawn, and what each outcome would cost in sun."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dave.games.lawn.briefing.board import Board, Planting
from dave.pilot.briefing import Sight

HORIZON = 4500
MOWER_WORTH = 400
HOUSE_WORTH = 2000
HEALTH_WORTH = 0.15
VERDICTS = ("safe", "pressed", "falling")


@dataclass(frozen=True)
class Fate:
    """How one row fares if no more zombies come. `breach` is in ticks from now."""

    verdict: str = "safe"
    breach: int | None = None
    plants_lost: int = 0
    harm: float = 0

    @property
    def severity(self) -> int:
        return VERDICTS.index(self.verdict)


Fates = Mapping[int, Fate]


def foresee(sight: Sight, board: Board, rows: Iterable[int], planting: Planting | None = None) -> Fates:
    fates = dict.fromkeys(rows, Fate())
    imagined = {"place": 1, "plant": planting.kind, "row": planting.row, "col": planting.col} if planting else {}
    forecast = sight.query("forecast", ticks=HORIZON, rows=sum(1 << row for row in fates), **imagined)
    for each in forecast["rows"]:
        if each["row"] in fates and each["verdict"] != "safe":
            harm = each["sun_lost"] + HEALTH_WORTH * each["health_left"]
            if each["breach"] is not None:
                stake = MOWER_WORTH if board.has_mower(each["row"]) else HOUSE_WORTH
                harm += stake * (1 - each["breach"] / HORIZON / 2)
            fates[each["row"]] = Fate(each["verdict"], each["breach"], each["plants_lost"], harm)
    return fates
