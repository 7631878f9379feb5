"""How many moves a place is from an open pad, with the traffic moving as the frame shows it.

A set of places is one integer with a bit for each, row after row, so all routes advance together in a few shifts.
The search only ranks moves. Whether a move is safe is for the cartridge's forecast to say.
"""

from collections.abc import Iterable, Sequence

from dave.pilot.latency import Window
from dave.pilot.questions import Json
from dave.pilot.verdicts import RISKY_UNDER

PLACES_IN_A_CELL = 20
MOST_MOVES = 45


class Routes:
    """Assumes slowish answers, and keeps the margins that an answer landing early or late would need."""

    def __init__(self, description: Json, frame: Json, open_pads: Sequence[int], window: Window) -> None:
        board = description["board"]
        self._grounds: list[str] = board["rows"]
        self._grain: int = board["cell"] // PLACES_IN_A_CELL
        self._width: int = board["columns"] * PLACES_IN_A_CELL
        # A cell of no man's land after each row stops a hop from spilling into the next one.
        self._stride: int = self._width + 2 * PLACES_IN_A_CELL
        self._first = (window.earliest + window.latest) // 2
        self._slack = (window.latest - window.earliest) // 2
        self._pace = max(description["hop_ticks"], (self._first + 3 * window.latest) // 4)
        self._speeds: dict[int, int] = {mover["row"]: mover["speed"] for mover in frame["movers"]}

        last = len(self._grounds) - 1
        reach = board["pad_reach"] - abs(self._speeds[last - 1]) * self._slack
        self._pads = self._cover((x - reach, x + reach) for x in open_pads) << last * self._stride
        self._lanes = {row: self._footing(row, frame["movers"], board["frog_radius"]) for row in self._speeds}
        self._bounds = self._pads | sum(self._inside(row) << row * self._stride for row in range(last))
        self._banks = sum(self._whole_row(row) for row, ground in enumerate(self._grounds) if ground == "bank")
        self._moments: list[tuple[int, list[tuple[int, int]]]] = []

    def moves_to_pad(self, row: int, x: int) -> int:
        """For a frog that stands there when the next answer lands. `MOST_MOVES` if no route is that short."""
        reached = 1 << row * self._stride + max(0, x) // self._grain
        for moves in range(MOST_MOVES):
            if reached & self._pads:
                return moves
            safe, currents = self._moment(moves)
            for lane, drift in currents:
                afloat = reached & lane
                reached ^= afloat ^ (afloat << drift if drift > 0 else afloat >> -drift)
            sideways = reached << PLACES_IN_A_CELL | reached >> PLACES_IN_A_CELL
            reached = (reached | sideways | reached << self._stride | reached >> self._stride) & safe
        return MOST_MOVES

    def _moment(self, moves: int) -> tuple[int, list[tuple[int, int]]]:
        """The places that are safe when the move after `moves` lands, and how far each river lane drifts till then."""
        if moves == len(self._moments):
            ticks = self._first + (moves + 1) * self._pace
            safe, currents = self._banks | self._pads, []
            for row, speed in self._speeds.items():
                travelled = speed * ticks // self._grain
                safe |= self._rotated(self._lanes[row], travelled) << row * self._stride
                if self._grounds[row] == "river":
                    currents.append((self._whole_row(row), travelled - speed * (ticks - self._pace) // self._grain))
            self._moments.append((safe & self._bounds, currents))
        return self._moments[moves]

    def _footing(self, row: int, movers: Sequence[Json], frog_radius: int) -> int:
        """Where a hop into this lane would be safe now. Turtles that dive are not counted on."""
        speed = self._speeds[row]
        spans = [
            (m["x"] - m["length"] // 2, m["x"] + m["length"] // 2) for m in movers if m["row"] == row and not m["dives"]
        ]
        if self._grounds[row] == "river":
            margin = abs(speed - self._speeds.get(row - 1, 0)) * self._slack
            return self._cover((left + margin, right - margin) for left, right in spans)
        behind, ahead = sorted((-speed * self._slack, speed * (self._slack + RISKY_UNDER)))
        swept = self._cover((left + behind - frog_radius, right + ahead + frog_radius) for left, right in spans)
        return self._whole_row(0) & ~swept

    def _inside(self, row: int) -> int:
        """The part of a row from which no current soon carries a frog off the board."""
        carried = self._speeds[row] * RISKY_UNDER if self._grounds[row] == "river" else 0
        edge = self._grain * PLACES_IN_A_CELL // 3
        return self._cover([(edge + max(0, -carried), self._width * self._grain - edge - max(0, carried))])

    def _cover(self, spans: Iterable[tuple[int, int]]) -> int:
        places = 0
        for left, right in spans:
            count = min(self._width, max(1, (right - left) // self._grain))
            places |= self._rotated((1 << count) - 1, left // self._grain)
        return places

    def _rotated(self, places: int, by: int) -> int:
        by %= self._width
        return (places << by | places >> self._width - by) & (1 << self._width) - 1

    def _whole_row(self, row: int) -> int:
        return ((1 << self._width) - 1) << row * self._stride
