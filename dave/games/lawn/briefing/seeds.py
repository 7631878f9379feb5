"""Choosing seeds, from what the chooser shows: the scene, the level's zombies and the plants owned."""

from collections.abc import Iterator

from dave.games.lawn.briefing.board import Board
from dave.pilot.briefing import Move
from dave.pilot.questions import Json


def choose_seeds(board: Board, chooser: Json) -> Iterator[Move]:
    """Keeps what a player has chosen already, fills the other slots, and begins."""
    chosen = list(chooser["chosen"])
    for alternatives in _wishes(board):
        kind = next((kind for kind in alternatives.split() if kind in chooser["owned"]), None)
        if kind and kind not in chosen and len(chosen) < chooser["slots"]:
            chosen.append(kind)
            yield Move("choose", {"plant": kind})
    yield Move("begin")


def _wishes(board: Board) -> Iterator[str]:
    """Most needed first. Of several plants in one wish, the first that is owned is taken."""
    night, roof, pool = board.scene["night"], board.scene["roof"], bool(board.scene["water"])
    wishes = (
        (True, "sun_shroom sunflower" if night else "sunflower"),
        (night, "puff_shroom"),
        (pool, "lily_pad"),
        (roof, "flower_pot"),
        (roof, "cabbage_pult"),
        (roof, "melon_pult kernel_pult"),
        (board.expects("balloon"), "cactus"),
        (board.expects("digger"), "split_pea"),
        (night and not pool, "fume_shroom peashooter"),
        (not night and not roof, "peashooter"),
        (not roof and (pool or not night), "repeater"),
        (True, "squash potato_mine"),
        (night and pool, "plantern"),
        (True, "cherry_bomb"),
        (board.expects("pogo", "dolphin"), "tall_nut"),
        (not board.expects("pogo", "dolphin") or not pool, "wall_nut"),
        (board.expects("catapult"), "umbrella_leaf"),
        (board.expects("zomboni", "gargantuar"), "jalapeno"),
        (True, "potato_mine"),
        (True, "jalapeno"),
        (not roof, "snow_pea"),
        (True, "wall_nut"),
        (roof, "kernel_pult"),
    )
    return (alternatives for wanted, alternatives in wishes if wanted)
