"""The cartridge's forecast of the visible lawn, and what each outcome would cost in sun."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dave.games.lawn.briefing.board import Board, Planting
from dave.pilot.briefing import Sight
from dave.pilot.latency import Window
from dave.pilot.questions import Json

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

    def badness(self) -> tuple[int, float]:
        return self.severity, self.harm


Fates = Mapping[int, Fate]


class Foresight:
    """`fates` is what will happen if nothing is planted."""

    def __init__(self, sight: Sight, board: Board, window: Window) -> None:
        self._sight = sight
        self._board = board
        self._window = window
        quiet = not board.zombies and not board.frame["boss"]
        self.fates = dict.fromkeys(board.rows, Fate()) if quiet else self._forecast(board.rows)

    def after(self, planting: Planting) -> Fates:
        """The fates of the rows that a planting reaches, at the worse end of the window in which it could land."""
        rows = self._board.rows_near(planting.row, planting.use.rows_reached)
        if all(self.fates[row].verdict == "safe" for row in rows):
            return {row: self.fates[row] for row in rows}
        ends = [
            self._forecast(rows, place=1, plant=planting.kind, row=planting.row, col=planting.col, delay=delay)
            for delay in sorted({self._window.earliest, self._window.latest})
        ]
        return {row: max((fates[row] for fates in ends), key=Fate.badness) for row in rows}

    def _forecast(self, rows: Sequence[int], **planting: int | str) -> Fates:
        forecast = self._sight.query("forecast", ticks=HORIZON, rows=sum(1 << row for row in rows), **planting)
        return {each["row"]: self._fate(each) for each in forecast["rows"] if each["row"] in rows}

    def _fate(self, outcome: Json) -> Fate:
        harm = outcome["sun_lost"] + HEALTH_WORTH * outcome["health_left"]
        if outcome["breach"] is not None:
            stake = MOWER_WORTH if self._board.has_mower(outcome["row"]) else HOUSE_WORTH
            harm += stake * (1 - outcome["breach"] / HORIZON / 2)
        return Fate(outcome["verdict"], outcome["breach"], outcome["plants_lost"], harm)
