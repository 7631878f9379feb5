"""The Adventure as a live game: levels in order, chapter scenes, Dave's sun, pot and tin, and what he notices."""

import secrets
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from dave.errors import Problem
from dave.games.lawn.progress import FIRST_LEVEL, Progress
from dave.games.lawn.view import read_report
from dave.npc import Event, Offer
from dave.play.cartridges import load_cartridge
from dave.play.messages import Message, PlayMessage, Start, VisitMessage
from dave.play.talking import TalkingSession
from engine_bridge import Game, Refused, Status

_WORTH_A_NOTE = {"mower_spent", "sun_given", "tin_bought", "tin_peeked"}
_WORTH_A_REMARK = {"mower_spent", "huge_wave", "final_wave"}
_BIG_TIN = 150


class SceneSeen(Message, frozen=True):
    type: Literal["scene_seen"]
    new_player: bool = True


class Gesture(Message, frozen=True):
    type: Literal["give_sun", "bonk"]


class Tin(Message, frozen=True):
    type: Literal["tin"]
    action: Literal["buy", "peek"]


class Adventure(TalkingSession):
    messages = TypeAdapter(
        Annotated[PlayMessage | VisitMessage | SceneSeen | Gesture | Tin, Field(discriminator="type")]
    )
    reserved_commands = frozenset({"give_sun", "peek_tin", "tutorial"})
    open_queries = frozenset({"seeds"})

    progress = Progress()

    def dump_progress(self) -> str:
        return self.progress.model_copy(update={"last_scene": self.last_scene}).model_dump_json()

    def load_progress(self, progress: str) -> None:
        try:
            self.progress = Progress.model_validate_json(progress)
        except ValidationError:
            detail = "This campaign's progress is damaged, or was saved by a newer version. It has been left as it is."
            raise Problem("invalid_request", detail) from None
        self.last_scene = self.progress.last_scene

    def start_game(self, level: str | None) -> Game:
        level = level or self.progress.unlocked
        if level not in self.cartridge.description["enums"]["level"] or not self.progress.allows(level):
            raise Refused("locked")
        self.progress = progress = self.progress.started(level)
        self.note("level_started")
        return self.cartridge.start(
            level=level,
            seed=secrets.randbits(31),
            salt=self.seat.campaign.salt,
            cycle=progress.cycle,
            furthest=progress.furthest,
            tutorial=progress.tutorial and progress.is_first_win,
            given_sun=progress.given_sun,
            offers_used=progress.here.offers_used,
            tin_closed=progress.here.tin_closed,
        )

    def is_held(self) -> bool:
        return super().is_held() or self.progress.scene_due is not None

    def state(self) -> dict[str, Any]:
        progress = self.progress
        scene = progress.scene_due if self.playing else None
        return (
            super().state()
            | progress.model_dump(include={"level", "cycle", "unlocked"})
            | _collection(progress.furthest)
            | {"scene": scene, "first_question": scene is not None and progress.level == FIRST_LEVEL}
        )

    async def handle(self, message: Message) -> None:
        match message:
            case SceneSeen():
                self._end_scene(new_player=message.new_player)
            case Gesture(type="give_sun"):
                self.require_present()
                await self._give("give_sun")
                await self.reread_campaign()
            case Gesture():
                await self._bonk()
            case Tin(action="buy"):
                await self.take(Offer(kind="tin"))
            case Tin():
                await self._give("peek_tin")
            case Start():
                await super().handle(message)
                self.warm_model()
                return
            case _:
                await super().handle(message)
                return
        self.announce()

    def note(self, kind: str, subject: str | None = None, amount: int | None = None) -> None:
        self.events.append(Event(kind=kind, level=self.progress.level, subject=subject, amount=amount))

    def on_accepted(self, offer: Offer) -> None:
        if offer.kind != "tin":
            self.note("offer_taken", offer.kind, offer.price)
            self.say_line("offer_taken")

    def takes_spoken_consent(self, offer: Offer) -> bool:
        return offer.kind == "tin"

    def on_news(self) -> None:
        report = read_report(self.live_game(), self.progress.last_event)
        self.progress = self.progress.told(report)
        for event in report.events:
            if event.kind in _WORTH_A_NOTE:
                self.note(event.kind, amount=event.amount if event.kind.startswith("tin") else None)
            if line := _line_for(event.kind, event.amount):
                self.say_line(line, amount=event.amount)
            if event.kind in _WORTH_A_REMARK:
                self._consider_remark()
            if event.kind in ("tin_peeked", "tin_expired"):
                self.withdraw("tin")
                self.announce()

    def on_over(self, outcome: Status) -> dict[str, Any]:
        before = self.progress
        self.note(outcome)
        self.offer = None
        if outcome == "lost":
            return {"level": before.level}
        assert self.game
        report = read_report(self.game, before.last_event)
        reward = report.reward if before.is_first_win else None
        if reward in self.cartridge.description["plants"]:
            self.note("new_plant", reward)
        self.progress = before.won(report.next_level)
        new_cycle = self.progress.cycle > before.cycle
        return {"level": before.level, "reward": reward, "next": report.next_level, "new_cycle": new_cycle}

    def _end_scene(self, *, new_player: bool) -> None:
        scene = self.progress.scene_due
        if scene is None:
            return
        if self.progress.level == FIRST_LEVEL:
            self.give("tutorial", {"on": new_player})
            self.progress = self.progress.model_copy(update={"tutorial": new_player})
        self.progress = self.progress.saw_scene(scene)
        self.note("chapter", scene)
        self.warm_model()

    async def _give(self, command: str) -> None:
        async with self.committed():
            self.give(command, {})

    async def _bonk(self) -> None:
        self.live_game()
        self.require_present()
        self.note("bonked")
        await self.reread_campaign()
        if self.away_seconds():
            await self.cancel_turn()
            self.offer = None
        self.say_line("leaving" if self.away_seconds() else "bonked")

    def _consider_remark(self) -> None:
        tick = self.cartridge.decode(self.live_game().frame(), head_only=True)["tick"]
        second = tick // self.cartridge.ticks_per_second
        if self.progress.may_remark(second) and self.remark_unasked():
            self.progress = self.progress.remarked(second)


def _line_for(event: str, amount: int) -> str | None:
    if event == "tin_bought":
        return "tin_empty" if amount == 0 else "tin_big" if amount >= _BIG_TIN else "tin_small"
    return event if event in {"sun_given", "tin_peeked", "bet_won", "bet_lost"} else None


@cache
def _collection(furthest: str) -> dict[str, list[str]]:
    with load_cartridge("lawn").start(level=furthest, furthest=furthest) as game:
        seeds = game.query("seeds")
    return {"owned": seeds["owned"], "met": seeds["met"]}
