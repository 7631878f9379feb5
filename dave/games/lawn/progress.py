"""How far a campaign has come in the Adventure, and what outlasts a restart."""

from typing import Literal, Self

from pydantic import BaseModel

from dave.games.lawn.view import Report

FIRST_LEVEL = "1-1"

_REMARKS_A_LEVEL = 2
_SECONDS_BETWEEN_REMARKS = 90


class Carried(BaseModel, frozen=True):
    """What a restart must not clear. The offers come back once the level is won; the tin, in the next cycle."""

    offers_used: int = 0
    tin_closed: bool = False
    remarks: int = 0


class Progress(BaseModel, frozen=True):
    format: Literal[1] = 1
    cycle: int = 0
    unlocked: str = FIRST_LEVEL
    """The furthest level that may be played in this cycle."""
    furthest: str = FIRST_LEVEL
    """The furthest ever unlocked, which decides the plants owned."""
    scenes_seen: tuple[str, ...] = ()
    tutorial: bool = True
    given_sun: bool = False
    carried: dict[str, Carried] = {}

    level: str | None = None
    last_event: int = 0
    last_remark_second: int | None = None
    last_scene: str = ""

    @property
    def here(self) -> Carried:
        return self.carried.get(self.level or "", Carried())

    @property
    def scene_due(self) -> str | None:
        scene = self.level and f"chapter_{_place(self.level)[0]}"
        return None if scene in self.scenes_seen else scene

    @property
    def is_first_win(self) -> bool:
        return self.cycle == 0 and self.level == self.unlocked

    def allows(self, level: str) -> bool:
        return _place(level) <= _place(self.unlocked)

    def may_remark(self, second: int) -> bool:
        has_rested = self.last_remark_second is None or second - self.last_remark_second >= _SECONDS_BETWEEN_REMARKS
        return has_rested and self.here.remarks < _REMARKS_A_LEVEL

    def started(self, level: str) -> Self:
        return self._with(level=level, last_event=0, last_remark_second=None)

    def saw_scene(self, scene: str) -> Self:
        return self._with(scenes_seen=(*self.scenes_seen, scene))

    def remarked(self, second: int) -> Self:
        return self._carrying(remarks=self.here.remarks + 1)._with(last_remark_second=second)

    def told(self, report: Report) -> Self:
        carrying = self._carrying(offers_used=report.offers_used, tin_closed=bool(report.tin_closed))
        return carrying._with(given_sun=bool(report.given_sun), last_event=report.last_event)

    def won(self, next_level: str) -> Self:
        cleared = self._carrying(offers_used=0, remarks=0)
        if self.level != self.unlocked:
            return cleared
        if next_level == FIRST_LEVEL:
            return self._with(cycle=self.cycle + 1, unlocked=FIRST_LEVEL, carried={})
        return cleared._with(unlocked=next_level, furthest=max(self.furthest, next_level, key=_place))

    def _carrying(self, **changes: int) -> Self:
        carried = self.carried | {self.level or "": self.here.model_copy(update=changes)}
        return self._with(carried={level: kept for level, kept in carried.items() if kept != Carried()})

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def _place(level: str) -> tuple[int, int]:
    world, stage = level.split("-")
    return int(world), int(stage)
