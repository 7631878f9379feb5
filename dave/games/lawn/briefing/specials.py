"""The levels with rules of their own: bowling, whack, vases, the boss, and belts that fill up."""

from collections.abc import Iterator

from dave.games.lawn.briefing.board import Board
from dave.games.lawn.briefing.growth import row_power
from dave.games.lawn.briefing.ideas import Idea, Need
from dave.games.lawn.briefing.rescue import bomb_sites
from dave.games.lawn.briefing.roles import USES, Role
from dave.pilot.briefing import Move

CHEST_HEIGHT = 50
CROWDED_BELT = 7
BOWLING_COLUMN = 6
"""Zombies are let come this far, so that a nut has others to bounce into."""
FADING_CHARGE = 30


def swing_mallet(board: Board) -> Iterator[Move]:
    """One blow, at the zombie nearest the house."""
    for zombie in board.zombies[:1]:
        yield Move("whack", {"x": max(0, zombie["x"]), "y": zombie["y"] - CHEST_HEIGHT})


def break_vase(board: Board) -> Iterator[Move]:
    """One at a time on a quiet lawn: marked vases first, then the farthest in the best defended row."""
    vases = [each for each in board.frame["obstacles"] if each["kind"] in ("vase", "leaf_vase")]
    if vases and not board.zombies and not any(USES[kind].lasts for kind in board.packets):
        power = row_power(board)
        vase = max(vases, key=lambda vase: (vase["kind"] == "leaf_vase", power[vase["row"]], vase["col"]))
        yield Move("break_vase", {"row": vase["row"], "col": vase["col"]})


def bowling(board: Board) -> Iterator[Idea]:
    crowded = len(board.frame["packets"]) >= CROWDED_BELT
    for row in board.rows:
        zombies = board.zombies_in(row)
        if not zombies:
            continue
        front = board.column_of(zombies[0])
        on_its_way = any(shot["row"] == row and shot["x"] < zombies[0]["x"] for shot in board.frame["shots"])
        need = Need.RESCUE if not on_its_way and (crowded or front <= BOWLING_COLUMN) else Need.NONE
        for kind in board.packets:
            if planting := board.first_planting(kind, row, range(max(0, front - 1), -1, -1)):
                near = [each for each in board.zombies if abs(each["row"] - row) <= 1]
                crowd = sum(abs(board.column_of(each) - front) <= 1 for each in near)
                yield Idea(planting, need, (crowd - 2.5) * (planting.use.role is Role.BOMB) - 2 * front)


def spares(board: Board) -> Iterator[Idea]:
    """Single-use packets that would otherwise fade or choke the belt, and those that the boss has earned."""
    packets = board.frame["packets"]
    head_down = any(boss["state"] in ("aiming", "spitting") for boss in board.frame["boss"])
    for kind, packet in board.packets.items():
        use = USES[kind]
        copies = sum(each["kind"] == kind for each in packets)
        fading = packet["source"] == "loose" and packet["charge"] < FADING_CHARGE
        choking = packet["source"] == "belt" and copies > 1 and (len(packets) >= CROWDED_BELT or head_down)
        if use.lasts or not (fading or choking):
            continue
        for row in board.rows:
            zombies = board.zombies_in(row)
            if use.role is Role.TRAP:
                planting = board.first_planting(kind, row, use.columns)
            elif use.role is Role.BOMB and zombies:
                planting = next(bomb_sites(board, kind, row, board.column_of(zombies[0])), None)
            else:
                continue
            if planting:
                vases = sum(obstacle["row"] == row for obstacle in board.frame["obstacles"])
                yield Idea(planting, Need.DEFENCE, 1e-7 * (sum(map(board.health_of, zombies)) + vases))
