"""What the parts of the strategy propose, and the cascade that puts their proposals in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from dave.games.lawn.briefing.board import Planting
from dave.games.lawn.briefing.foresight import Fates


class Need(IntEnum):
    """The steps of the cascade, first to last."""

    RESCUE = 0
    ECONOMY = 1
    DEFENCE = 2
    NONE = 3  # worse than waiting


@dataclass(frozen=True)
class Idea:
    planting: Planting
    need: Need
    merit: float
    """Compared only within one need."""
    fates: Fates | None = None
    """Of the rows that it reaches, once it has been simulated."""


def rank(ideas: Iterable[Idea], sun: int) -> tuple[list[Idea], Idea | None, list[Idea]]:
    """What to plant now, best first; what to save for; and what could be planted but had better not be.

    Sun is kept for the best idea that it does not yet cover, so lesser ones go ahead only if they are free.
    """
    good: list[Idea] = []
    poor: list[Idea] = []
    goal = None
    seen = set()
    for idea in sorted(ideas, key=lambda idea: (idea.need, -idea.merit)):
        planting = idea.planting
        if (place := (planting.kind, planting.row, planting.col)) in seen:
            continue
        seen.add(place)
        wanted = idea.need is not Need.NONE
        if planting.cost <= sun:
            (good if wanted and not (goal and planting.cost) else poor).append(idea)
        elif wanted and goal is None:
            goal = idea
    return good, goal, poor
