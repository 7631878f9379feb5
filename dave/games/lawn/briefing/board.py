"""One frame, arranged for asking where things are and what can be planted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dave.games.lawn.briefing.roles import BASES, NEED_SOIL, USES, Role, Use
from dave.pilot.briefing import Move
from dave.pilot.questions import Json

_FALLEN = {"dying", "burnt", "blown", "dragged"}


@dataclass(frozen=True)
class Planting:
    """A plant in a cell that can take it. `packets` starts with a Lily Pad or Flower Pot if the cell needs one."""

    kind: str
    row: int
    col: int
    packets: tuple[Json, ...]
    uproots: str | None = None
    """The plant that is dug up to make room."""

    @property
    def use(self) -> Use:
        return USES[self.kind]

    @property
    def cost(self) -> int:
        return sum(packet["cost"] for packet in self.packets)

    @property
    def moves(self) -> list[Move]:
        cell = {"row": self.row, "col": self.col}
        digging = [Move("shovel", cell)] if self.uproots else []
        return digging + [Move("plant", {"slot": packet["slot"], **cell}) for packet in self.packets]


def hostile_zombies(description: Json, frame: Json) -> list[Json]:
    """Those that can still do harm, nearest the house first."""
    flags = description["enums"]["zombie_flag"]
    harmless = 1 << flags.index("headless") | 1 << flags.index("hypnotized")
    hostile = [each for each in frame["zombies"] if not each["flags"] & harmless and each["state"] not in _FALLEN]
    return sorted(hostile, key=lambda zombie: zombie["x"])


class Board:
    def __init__(self, description: Json, frame: Json) -> None:
        self.description = description
        self.frame = frame
        self.sun: int = frame["sun"]
        self.columns: int = description["board"]["columns"]
        self.level: Json = description["levels"][description["enums"]["level"].index(frame["level"])]
        self.scene: Json = description["scenes"][frame["scene"]]
        self.grounds: list[str] = [row["ground"] for row in frame["rows"]]
        self.rows = [row for row, ground in enumerate(self.grounds) if ground != "dirt"]
        self.zombies = hostile_zombies(description, frame)
        self.plants: list[list[Json]] = [[] for _ in self.grounds]
        for plant in frame["plants"]:
            if plant["kind"] in USES:
                self.plants[plant["row"]].append(plant)
        self.packets: dict[str, Json] = {}
        """The cheapest, then oldest, packet of each kind that is recharged, whether or not there is sun for it."""
        for packet in sorted(frame["packets"], key=lambda packet: packet["cost"]):
            if packet["kind"] in USES and (packet["source"] != "bank" or packet["charge"] == 100):
                self.packets.setdefault(packet["kind"], packet)

    def planting(self, kind: str, row: int, col: int) -> Planting | None:
        """None unless it is certain to be allowed, sun apart."""
        packet = self.packets.get(kind)
        if packet is None or not 0 <= col < self.columns or not self.sees(row, col):
            return None
        if packet["cells"] & self._bit(row, col):
            return Planting(kind, row, col, (packet,))
        ground = self.grounds[row]
        base = self.packets.get(BASES.get(ground, ""))
        if base and base["cells"] & self._bit(row, col) and self._stands_on_base(kind, ground):
            return Planting(kind, row, col, (base, packet))
        return None

    def replanting(self, kind: str, row: int, col: int) -> Planting | None:
        """In place of the cell's one plant. The shovel stays away while it would lose the player a bet."""
        growing = [each for each in self.plants[row] if each["col"] == col and each["kind"] not in BASES.values()]
        if kind not in self.packets or len(growing) != 1 or not self.frame["shovel"] or self.frame["bet"]:
            return None
        old = growing[0]["kind"]
        same_footing = not any(self.description["plants"][each]["aquatic"] for each in (kind, old))
        icy = self.frame["rows"][row]["ice_x"] < self.description["board"]["width"]
        if same_footing and not icy and USES[old].role in (Role.PRODUCER, Role.SHOOTER):
            return Planting(kind, row, col, (self.packets[kind],), old)
        return None

    def plantings(self, kind: str, row: int, cols: Iterable[int]) -> Iterator[Planting]:
        return filter(None, (self.planting(kind, row, col) for col in cols))

    def first_planting(self, kind: str, row: int, cols: Iterable[int]) -> Planting | None:
        return next(self.plantings(kind, row, cols), None)

    def sees(self, row: int, col: int) -> bool:
        return not self.frame["hidden"] & self._bit(row, col)

    def zombies_in(self, row: int) -> list[Json]:
        return [zombie for zombie in self.zombies if zombie["row"] == row]

    def rows_near(self, row: int, reach: int) -> list[int]:
        return [each for each in self.rows if abs(each - row) <= reach]

    def column_of(self, zombie: Json) -> int:
        """The last column for one that is still in the street."""
        board = self.description["board"]
        return int(min(max(0, (zombie["x"] - board["left"]) // board["column_width"]), self.columns - 1))

    def health_of(self, zombie: Json) -> int:
        figures = self.description["zombies"][zombie["kind"]]
        armor = figures["helmet"] + figures["shield"]
        return int(figures["body"] * zombie["health"] + armor * zombie["armor"]) // 100

    def has_mower(self, row: int) -> bool:
        return bool(self.frame["rows"][row]["mower"] == "parked")

    def count(self, what: str | Role, rows: Iterable[int]) -> int:
        return sum(what in (plant["kind"], USES[plant["kind"]].role) for row in rows for plant in self.plants[row])

    def expects(self, *kinds: str) -> bool:
        """Whether the level has any of these zombies, as its seed chooser shows."""
        return any(kind in self.level["zombies"] for kind in kinds)

    def _bit(self, row: int, col: int) -> int:
        return 1 << row * self.columns + col

    def _stands_on_base(self, kind: str, ground: str) -> bool:
        aquatic = self.description["plants"][kind]["aquatic"]
        return not aquatic and kind not in NEED_SOIL[ground] and kind not in (*BASES.values(), "grave_buster")
