"""The three kinds of question that a decision model takes, and the one shape of their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Choice:
    """Pick one of `options`, which maps each id to what it leads to, in words."""

    instructions: str
    options: Mapping[str, str]

    @property
    def outcomes(self) -> Mapping[str, str]:
        return self.options

    def to_json(self) -> Json:
        return {"type": "choice", "instructions": self.instructions, "criteria": dict(self.options)}


@dataclass(frozen=True)
class Score:
    """Rate something on `levels`, lowest first. Outcomes are the levels' numbers, from "0"."""

    instructions: str
    levels: Sequence[str]

    @property
    def outcomes(self) -> Mapping[str, str]:
        return {str(number): level for number, level in enumerate(self.levels)}

    def to_json(self) -> Json:
        return {"type": "score", "instructions": self.instructions, "criteria": list(self.levels)}


@dataclass(frozen=True)
class YesNo:
    """What System One calls a noul."""

    instructions: str

    @property
    def outcomes(self) -> Mapping[str, str]:
        return {"yes": "yes", "no": "no"}

    def to_json(self) -> Json:
        return {"type": "noul", "instructions": self.instructions}


Question = Choice | Score | YesNo


@dataclass(frozen=True)
class Answer:
    """A probability for every outcome of one question. They add up to 1."""

    probabilities: Mapping[str, float]

    @property
    def ranking(self) -> list[str]:
        return sorted(self.probabilities, key=lambda outcome: -self.probabilities[outcome])

    @property
    def choice(self) -> str:
        return self.ranking[0]

    @property
    def confidence(self) -> float:
        """0 for an even spread and 1 for certainty. Servers define it in different ways, so theirs is never used."""
        even = 1 / len(self.probabilities)
        return 1.0 if even == 1 else max(0.0, (self.probabilities[self.choice] - even) / (1 - even))

    def to_json(self) -> Json:
        return {
            "choice": self.choice,
            "confidence": round(self.confidence, 4),
            "probabilities": {outcome: round(share, 4) for outcome, share in self.probabilities.items()},
        }


Answers = Mapping[str, Answer]
