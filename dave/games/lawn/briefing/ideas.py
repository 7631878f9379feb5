"""What the parts of the strategy propose, and the cascade that puts their proposals in order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from dave.games.lawn.briefing.board import Planting
from dave.games.lawn.briefing.foresight import Fates, Foresight

MOST_PLANTINGS = 8
MOST_OF_A_KIND = 4


class Need(IntEnum):
    """The steps of the cascade, first to last."""

    RESCUE = 0
    ECONOMY = 1
    DEFENCE = 2
    SPARE = 3
    NONE = 4  # worse than waiting


@dataclass(frozen=True)
class Idea:
    planting: Planting
    need: Need
    merit: float
    """Compared only within one need."""
    fates: Fates = field(default_factory=dict)
    """Of the rows that it reaches, once it has been simulated."""


@dataclass(frozen=True)
class Shortlist:
    """`good` ideas are better than waiting and `poor` ones are not. `goal` is what waiting saves for."""

    good: Sequence[Idea]
    poor: Sequence[Idea]
    goal: Idea | None

    def simulated(self, foresight: Foresight) -> "Shortlist":
        def simulate(ideas: Sequence[Idea]) -> list[Idea]:
            return [idea if idea.fates else replace(idea, fates=foresight.after(idea.planting)) for idea in ideas]

        return Shortlist(simulate(self.good), simulate(self.poor), self.goal)


def shortlist(ideas: Iterable[Idea], sun: int) -> Shortlist:
    """Sun is kept for the best idea that it does not yet cover, so lesser ones go ahead only if they are free."""
    good: list[Idea] = []
    poor: list[Idea] = []
    goal = None
    places: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for idea in sorted(ideas, key=lambda idea: (idea.need, -idea.merit)):
        planting, wanted = idea.planting, idea.need is not Need.NONE
        place, taken = (planting.row, planting.col), places[planting.kind]
        if planting.cost > sun:
            goal = goal or (idea if wanted else None)
        elif place not in taken and len(taken) < MOST_OF_A_KIND:
            taken.add(place)
            (good if wanted and not (goal and planting.cost) else poor).append(idea)
    good = good[:MOST_PLANTINGS]
    return Shortlist(good, poor[: MOST_PLANTINGS - len(good)], goal)
