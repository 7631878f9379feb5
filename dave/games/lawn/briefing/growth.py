"""Building the lawn between emergencies: sun first, then whatever adds most fire for its cost to the weakest row."""

import math
from collections.abc import Iterator, Sequence

from dave.games.lawn.briefing.board import Board, Planting
from dave.games.lawn.briefing.ideas import Idea, Need
from dave.games.lawn.briefing.roles import BASES, LOBBERS, PEAS, USES, Role

PRODUCERS_A_ROW = 2
CHILL_GAIN = 0.7
WALL_GAIN = 0.45
OVERHEAD = 60
"""In sun: a planting also takes a cell and a recharge."""
RESERVE = 150
"""Sun kept for emergencies once every row has `SOUND_POWER`."""
SOUND_POWER = 2
PLENTY = 500
"""With this much sun in hand, a producer is worth less than its cell."""
TOP_OF_SLOPE = 4
"""The first column of the roof from which a straight shot gets over the ridge."""


def home_columns(board: Board, kind: str) -> Sequence[int]:
    use = USES[kind]
    if kind in LOBBERS and board.level["conveyor"]:
        return sorted(use.columns)  # No producer needs the back.
    if board.scene["roof"] and use.role is Role.SHOOTER and kind not in LOBBERS:
        return [col for col in use.columns if col >= TOP_OF_SLOPE]
    return use.columns


def growth(board: Board) -> Iterator[Idea]:
    power = row_power(board)
    reserve = RESERVE if min(power.values()) >= SOUND_POWER else 0
    fronts = {zombie["row"]: board.column_of(zombie) for zombie in reversed(board.zombies)}
    for kind in board.packets:
        if kind == "grave_buster":
            yield from _grave_busting(board)
            continue
        for row in board.rows:
            front = fronts.get(row, board.columns)
            planting = board.first_planting(kind, row, (col for col in home_columns(board, kind) if col < front))
            if planting is None and row not in fronts:
                planting = _upgrade(board, kind, row)
            if planting is None:
                continue
            if planting.use.role is Role.PRODUCER:
                yield _economy(board, planting, row in fronts, power[row])
            elif gain := _gain(board, planting, power):
                spare = not (planting.cost and reserve) or board.sun >= planting.cost + reserve
                yield Idea(planting, Need.DEFENCE if spare else Need.NONE, gain / (planting.cost + OVERHEAD))


def _upgrade(board: Board, kind: str, row: int) -> Planting | None:
    """With no free cell, a far cheaper shooter makes way; once sun is piling up, so does a producer."""
    if USES[kind].role is not Role.SHOOTER and kind != "plantern":
        return None
    plants = board.description["plants"]
    for col in home_columns(board, kind):
        if planting := board.replanting(kind, row, col):
            old = planting.uproots or ""
            if USES[old].role is Role.PRODUCER:
                if board.sun >= PLENTY and planting.cost and col > 0:
                    return planting
            elif planting.cost and plants[old]["cost"] <= planting.cost / 5:
                return planting
    return None


def row_power(board: Board) -> dict[int, float]:
    power = dict.fromkeys(board.rows, 0.0)
    for row in board.rows:
        for plant in board.plants[row]:
            use = USES[plant["kind"]]
            for reached in board.rows_near(row, use.rows_reached) if use.rows_reached else (row,):
                power[reached] += use.power
    for row in board.rows:
        kinds = [plant["kind"] for plant in board.plants[row]]
        if "torchwood" in kinds:
            power[row] += _pea_power(board, row)
        if "snow_pea" in kinds:
            power[row] *= 1 + CHILL_GAIN
    return power


def _pea_power(board: Board, row: int) -> float:
    shooters = [(each, plant["kind"]) for each in board.rows_near(row, 1) for plant in board.plants[each]]
    return sum(
        USES[kind].power for each, kind in shooters if kind in PEAS and abs(each - row) <= USES[kind].rows_reached
    )


def _economy(board: Board, planting: Planting, attacked: bool, power: float) -> Idea:
    wanted = max(6, PRODUCERS_A_ROW * len(board.rows)) + (3 if board.scene["night"] else 0)
    pays_back = board.frame["waves"] - board.frame["wave"] > 2
    need = Need.ECONOMY if pays_back and board.count(Role.PRODUCER, board.rows) < wanted else Need.NONE
    return Idea(planting, need, min(power, 1) - planting.col - planting.cost / 20 - 2 * attacked)


def _gain(board: Board, planting: Planting, power: dict[int, float]) -> float:
    """By what share it strengthens the rows that it serves."""
    kind, row, use = planting.kind, planting.row, planting.use
    here = [row]

    def share(added: float, of_row: int = row) -> float:
        return added / math.pow(power[of_row] + 0.5, 1.5) * _exposure(board, of_row)

    if counter := _counter(board, planting):
        return counter
    if kind == "snow_pea" and not board.count(kind, here):
        return share(use.power + CHILL_GAIN * (power[row] + use.power))
    if use.power:
        return sum(share(use.power, each) for each in board.rows_near(row, use.rows_reached))
    if kind == "torchwood" and not board.count(kind, here):
        return share(_pea_power(board, row))
    if use.role is Role.WALL and not board.count(Role.WALL, here) and power[row] >= 1:
        return share(WALL_GAIN * power[row]) * power[row] / (power[row] + 2)
    if not planting.cost and (use.role is Role.WALL or kind in ("potato_mine", "tangle_kelp", "hypno_shroom")):
        return share(0.1)
    if kind in BASES.values() and not planting.cost and board.grounds[row] != "grass":
        return 0.01 / (1 + use.columns.index(planting.col))
    return 0


def _exposure(board: Board, row: int) -> float:
    """Few zombies take to the water early on, and a row with no mower has no second chance."""
    calm = board.grounds[row] == "water" and board.frame["wave"] < 4
    return (0.2 if calm else 1) * (1 if board.has_mower(row) else 1.5)


def _counter(board: Board, planting: Planting) -> float:
    """The gain from a plant that answers something that fire alone does not."""
    kind, row = planting.kind, planting.row
    due = board.frame["wave"] >= 5 or board.level["conveyor"]
    match kind:
        case "cactus" if due and board.expects("balloon") and not board.count(kind, [row]):
            return 1.5
        case "split_pea" if due and board.expects("digger") and board.grounds[row] == "grass":
            return 0 if board.count(kind, [row]) else 1.5
        case "plantern" if not board.count(kind, board.rows_near(row, 2)) and row in (1, len(board.rows) - 2):
            return 0.5 if board.frame["wave"] >= 2 else 0
        case "magnet_shroom" if due and not board.count(kind, board.rows_near(row, 1)):
            return 0.3 if 0 < row < len(board.rows) - 1 else 0.01
        case "umbrella_leaf" if due and row in (1, len(board.rows) - 2):
            return 1
    return 0


def _grave_busting(board: Board) -> Iterator[Idea]:
    for grave in board.frame["obstacles"]:
        in_danger = any(board.column_of(zombie) >= grave["col"] for zombie in board.zombies_in(grave["row"]))
        if not in_danger and (planting := board.planting("grave_buster", grave["row"], grave["col"])):
            yield Idea(planting, Need.DEFENCE, 0.002 / grave["col"])
