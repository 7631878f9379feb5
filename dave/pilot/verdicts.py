"""Ticks to harm, put into the words that a model can act on."""

from enum import IntEnum

DEADLY_UNDER = 15
RISKY_UNDER = 30


class Verdict(IntEnum):
    SAFE = 0
    RISKY = 1
    DEADLY = 2

    @classmethod
    def of(cls, ticks_to_harm: int) -> "Verdict":
        if ticks_to_harm < DEADLY_UNDER:
            return cls.DEADLY
        return cls.RISKY if ticks_to_harm < RISKY_UNDER else cls.SAFE

    @property
    def word(self) -> str:
        return self.name.lower()
