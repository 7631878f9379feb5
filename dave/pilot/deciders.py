"""What a decider is, and the two that need no model."""

import random
from dataclasses import dataclass, field
from typing import Protocol

from dave.errors import Problem
from dave.pilot.briefing import Outlook
from dave.pilot.questions import Answer, Answers


@dataclass(frozen=True)
class Spend:
    """What a reply took. `cost` is in dollars, where the price is known, and `charged` in the player's credits."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    charged: int = 0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost + other.cost,
            self.charged + other.charged,
        )


@dataclass(frozen=True)
class Reply:
    """Validated answers, or the problem that came in their place."""

    answers: Answers = field(default_factory=dict)
    problem: Problem | None = None
    reason: str | None = None
    spend: Spend = Spend()
    inference_ms: float | None = None


class Decider(Protocol):
    name: str
    is_model: bool

    async def answer(self, outlook: Outlook, move_question: str) -> Reply:
        """Never raises a `Problem`: it comes back in the reply."""


class Rules:
    name = "rules"
    is_model = False

    async def answer(self, outlook: Outlook, move_question: str) -> Reply:
        return _certain(outlook, move_question, outlook.options[0].id)


class Random:
    name = "random"
    is_model = False

    def __init__(self, seed: int | None = None) -> None:
        self._dice = random.Random(seed)

    async def answer(self, outlook: Outlook, move_question: str) -> Reply:
        return _certain(outlook, move_question, self._dice.choice(outlook.options).id)


def _certain(outlook: Outlook, move_question: str, choice: str) -> Reply:
    return Reply({move_question: Answer({option.id: float(option.id == choice) for option in outlook.options})})
