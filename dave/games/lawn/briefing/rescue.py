"""Remedies for rows that the forecast says will come to harm. Each is tried in the forecast before it is believed."""

from collections.abc import Iterator
from itertools import islice

from dave.games.lawn.briefing.board import Board, Planting
from dave.games.lawn.briefing.foresight import Foresight
from dave.games.lawn.briefing.growth import home_columns
from dave.games.lawn.briefing.ideas import Idea, Need
from dave.games.lawn.briefing.roles import USES, Role

LEAST_HARM = 30
ROWS_AT_ONCE = 2
SUN_SOON = 75
"""How much more sun a remedy may cost than is in hand, and still be worth saving for."""
PRESSING_TICKS = 1200
LASTING_SHARE = 0.3
"""The part of its cost that counts against a plant that will fight again."""
RECHARGE_WORTH = 0.03
"""In sun a tick: a packet spent now is missing in the next emergency."""


def rescues(board: Board, foresight: Foresight) -> Iterator[Idea]:
    fates = foresight.fates
    troubled = sorted((row for row in fates if fates[row].harm >= LEAST_HARM), key=lambda row: -fates[row].harm)
    for row in troubled[:ROWS_AT_ONCE]:
        breach = fates[row].breach
        budget = board.sun + (0 if breach is not None and breach < PRESSING_TICKS else SUN_SOON)
        for kind, packet in board.packets.items():
            for planting in _remedies(board, kind, row) if packet["cost"] <= budget else ():
                after = foresight.after(planting)
                merit = sum(fates[each].harm - fate.harm for each, fate in after.items()) - _price(board, planting)
                yield Idea(planting, Need.RESCUE if merit > 0 else Need.NONE, merit, after)


def _price(board: Board, planting: Planting) -> float:
    figures = board.description["plants"][planting.kind]
    if planting.use.lasts:
        return LASTING_SHARE * planting.cost + 10
    return float((planting.cost or figures["cost"]) + RECHARGE_WORTH * figures["recharge"])


def _remedies(board: Board, kind: str, row: int) -> Iterator[Planting]:
    """The few cells in which this plant might help this row."""
    zombies = board.zombies_in(row)
    front = board.column_of(zombies[0]) if zombies else board.columns - 1
    in_its_path = range(front, -1, -1)
    match USES[kind].role:
        case Role.SHOOTER:
            behind = [col for col in home_columns(board, kind) if col < front]
            yield from islice(board.plantings(kind, row, [*behind, *in_its_path[1:]]), 1)
        case Role.WALL:
            yield from islice(board.plantings(kind, row, range(min(front, USES[kind].columns[0]), -1, -1)), 1)
        case Role.TRAP if kind == "potato_mine":
            yield from islice(board.plantings(kind, row, in_its_path[3:]), 2)
        case Role.TRAP:
            yield from islice(board.plantings(kind, row, in_its_path[kind == "chomper" :]), 1)
        case Role.BOMB:
            yield from islice(bomb_sites(board, kind, row, front), 1)
        case Role.SUPPORT if kind == "magnet_shroom":
            yield from islice(board.plantings(kind, row, USES[kind].columns), 1)


def bomb_sites(board: Board, kind: str, row: int, front: int) -> Iterator[Planting]:
    """Cells from which a bomb reaches the zombie in column `front`, those with the most zombies around them first."""
    reach = USES[kind].rows_reached
    cols = range(front - 1, front + 2) if reach == 1 else range(board.columns - 1, -1, -1)
    sites = [site for each in board.rows_near(row, min(reach, 2)) for site in board.plantings(kind, each, cols)]
    crowd = [(zombie["row"], board.column_of(zombie), board.health_of(zombie)) for zombie in board.zombies]
    radius = 1 if reach == 1 else 2

    def catch(site: Planting) -> float:
        near = sum(health for y, x, health in crowd if abs(y - site.row) <= radius and abs(x - site.col) <= radius)
        return near - 100 * abs(site.col - front) - site.cost

    return iter(sorted(sites, key=catch, reverse=True))
