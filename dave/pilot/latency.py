"""Latency as part of the physics: the moments at which an answer could land."""

from collections import deque
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

Planning = Literal["window", "mean"]

FRAMES_PER_SECOND = 20
RECENT = 32
WARM_UP = 6
# A first call pays for its connection, and the next can be nearly three times as quick.
EARLY_WIDENING = 3


@dataclass(frozen=True)
class Window:
    """Ticks from now, ends included. Moves are played only between frames, which are `step` ticks apart."""

    earliest: int
    latest: int
    step: int = 1


AT_ONCE = Window(0, 0)


class Latencies:
    """One decider's recent latencies, in ticks. Until a few are known, the next might be as long as `cold`."""

    def __init__(self, *, step: int, cold: int, planning: Planning = "window") -> None:
        self._step = step
        self._cold = cold
        self._planning = planning
        self._recent: deque[int] = deque(maxlen=RECENT)

    def add(self, ticks: int) -> None:
        self._recent.append(ticks)

    def window(self) -> Window:
        step = self._step
        if self._planning == "mean" and self._recent:
            mean = round(fmean(self._recent) / step) * step
            return Window(mean, mean, step)
        earliest = min(self._recent, default=0) // EARLY_WIDENING
        latest = max(self._recent, default=0)
        if len(self._recent) < WARM_UP:
            latest = max(latest, self._cold)
        return Window(round_up(earliest, step), round_up(latest, step), step)


def round_up(ticks: float, step: int) -> int:
    return int(-(-ticks // step)) * step
