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
FREEZE_MERIT = 300


def swing_mallet(board: Board) -> Iterator[Move]:
    """One blow, at the zombie nearest the house."""
    for zombie in board.zombies[:1]:
        yield Move("whack", {"x": max(0, zombie["x"]), "y": zombie["y"] - CHEST_HEIGHT})


def break_vase(board: Board) -> Iterator[Move]:
    """On a quiet lawn, or in search of a plant when a row is lost without one.

    Marked vases come first, then the farthest in the best defended row.
    """
    power = row_power(board)
    empty_handed = not any(packet["source"] == "loose" for packet in board.frame["packets"])
    helpless = any(not power[row] and not board.count(Role.TRAP, [row]) for row in board.rows if board.zombies_in(row))
    if (vases := board.frame["obstacles"]) and (not board.zombies or (empty_handed and helpless)):
        vase = max(vases, key=lambda vase: (vase["kind"] == "leaf_vase", power[vase["row"]], vase["col"]))
        yield Move("break_vase", {"row": vase["row"], "col": vase["col"]})


def vase_finds(board: Board) -> Iterator[Idea]:
    """A packet from a vase is kept for a rescue until it fades, and then goes where most vases are left to guard."""
    power = row_power(board)
    for kind, packet in board.packets.items():
        for row in board.rows if packet["source"] == "loose" else ():
            cols = range(board.columns) if USES[kind].lasts else USES[kind].columns
            if planting := board.first_planting(kind, row, cols):
                vases = sum(vase["row"] == row for vase in board.frame["obstacles"]) + 2 * len(board.zombies_in(row))
                need = Need.DEFENCE if packet["charge"] < FADING_CHARGE else Need.NONE
                yield Idea(planting, need, vases / (1 + power[row] + board.count(Role.TRAP, [row])))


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


def belt_spares(board: Board) -> Iterator[Idea]:
    """A belt that is nearly full slows down, so single-use packets of which it has several are spent."""
    packets = board.frame["packets"]
    if len(packets) < CROWDED_BELT:
        return
    for kind, packet in board.packets.items():
        use = USES[kind]
        if use.lasts or packet["source"] != "belt" or sum(each["kind"] == kind for each in packets) == 1:
            continue
        for row in board.rows:
            zombies = board.zombies_in(row)
            if use.role is Role.BOMB and zombies:
                planting = next(bomb_sites(board, kind, row, board.column_of(zombies[0])), None)
            else:
                planting = board.first_planting(kind, row, use.columns) if use.role is Role.TRAP else None
            if planting:
                yield Idea(planting, Need.SPARE, sum(map(board.health_of, zombies)))


def boss_freeze(board: Board) -> Iterator[Idea]:
    """Ice keeps his head down under fire. It waits for a fireball that he is about to spit, and puts that out too."""
    frozen = 1 << board.description["enums"]["zombie_flag"].index("frozen")
    for boss in board.frame["boss"]:
        in_time = boss["state"] == "spitting" or (boss["state"] == "aiming" and boss["ball"] == "ice_ball")
        for row in board.rows if in_time and not boss["flags"] & frozen else ():
            if planting := board.first_planting("ice_shroom", row, range(board.columns)):
                yield Idea(planting, Need.RESCUE, FREEZE_MERIT - len(planting.packets))
