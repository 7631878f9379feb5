"""A live game with a character in it: turns on the server's own snapshot, and the offer held for acceptance."""

import asyncio
import hashlib
import logging
import time
import uuid
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any, Literal

import orjson
from pydantic import ValidationError

from dave.errors import Problem
from dave.npc import Event, Offer, check_present
from dave.play.messages import AnswerOffer, BeginVisit, EndVisit, Message, Preferences, Say, Start, invalid
from dave.play.outbox import Close, describe
from dave.play.seat import Seat
from dave.play.session import Session
from dave.turn import Answer, TurnRequest, run_turn, warm_up
from engine_bridge import Refused

Trigger = Literal["player", "open", "proactive"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Turn:
    trigger: Trigger
    request_id: str
    message: str | None
    exported: dict[str, Any]
    """The cartridge's snapshot and offers."""


class TalkingSession(Session):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.preferences = Preferences()
        self.visiting = False
        self.offer: Offer | None = None
        self.last_scene = ""
        """A digest of what the character saw when last heard."""
        self._in_flight: tuple[_Turn, asyncio.Task[None]] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    # What a subclass may add.

    def note(self, kind: str, subject: str | None = None, amount: int | None = None) -> None:
        self.events.append(Event(kind=kind, subject=subject, amount=amount))

    def on_accepted(self, offer: Offer) -> None:
        """Runs before the acceptance is stored."""

    def takes_spoken_consent(self, offer: Offer) -> bool:
        return False

    def is_held(self) -> bool:
        return self.visiting

    def state(self) -> dict[str, Any]:
        return super().state() | {
            "visiting": self.visiting,
            "offer": self.offer and self.offer.model_dump(exclude={"confirmed"}),
            "mood": self.seat.campaign.notebook.mood,
            "away_seconds": self.away_seconds(),
        }

    async def handle(self, message: Message) -> None:
        match message:
            case Preferences():
                self.preferences = message
                self.warm_model()
            case BeginVisit():
                await self._begin_visit(remark=message.remark)
            case Say():
                await self._say(message)
            case AnswerOffer(type="accept"):
                await self.take(self._held_offer())
            case AnswerOffer():
                self._decline()
            case EndVisit():
                await self._end_visit()
            case Start():
                await self._end_visit()
                await super().handle(message)
            case _:
                await super().handle(message)
                return
        self.announce()

    async def stop(self) -> None:
        await self._end_visit()
        for task in self._tasks:
            task.cancel()
        await super().stop()

    # For a subclass to call.

    def remark_unasked(self) -> bool:
        """Begin a proactive turn, if the player wants them and the character is free."""
        if not self.preferences.proactive or self.visiting or self._in_flight or self.away_seconds():
            return False
        self._begin_turn("proactive")
        return True

    def away_seconds(self) -> float:
        return max(0, self.seat.campaign.notebook.away_until - time.time())

    def require_present(self) -> None:
        check_present(self.seat.campaign.notebook, time.time())

    def warm_model(self) -> None:
        if self.playing and not self._in_flight:
            self._spawn(self._warm())

    async def reread_campaign(self) -> None:
        """Store waiting events, then read the notebook as they leave it."""
        if self.events:
            await self.save()
        self.seat.campaign = await self.seat.runtime.campaigns.get(self.seat.account, self.seat.campaign.id)

    async def cancel_turn(self) -> None:
        if self._in_flight:
            turn, task = self._in_flight
            self._in_flight = None
            task.cancel()
            await asyncio.wait([task])
            self._tell(turn, "turn_cancelled")

    # Visits.

    async def _begin_visit(self, *, remark: bool) -> None:
        scene = self._digest(self.live_game().snapshot())
        self.visiting = True
        if remark and scene != self.last_scene and not (self._in_flight and self._in_flight[0].trigger != "proactive"):
            await self.cancel_turn()
            self._begin_turn("open")

    async def _end_visit(self) -> None:
        await self.cancel_turn()
        if self.visiting:
            self.warm_model()
        self.visiting, self.offer = False, None

    async def _say(self, line: Say) -> None:
        self.live_game()
        if self._in_flight and self._in_flight[0].trigger == "player":
            if self._in_flight[0].request_id != line.request_id:
                busy = describe(Problem("turn_in_flight", "Your last line is still being answered."))
                self.outbox.send("turn_failed", request_id=line.request_id, trigger="player", problem=busy)
            return
        self.visiting = True
        await self.cancel_turn()
        self._begin_turn("player", line)

    # Offers.

    async def take(self, offer: Offer) -> None:
        if self._in_flight and self._in_flight[0].trigger != "player":
            await self.cancel_turn()
        arguments = dict(offer.arguments)
        if "price" in self.cartridge.description["offers"].get(offer.kind, ()):
            arguments["price"] = offer.price or 0
        async with self.committed():
            self.apply_offer(offer.kind, arguments)
            self.on_accepted(offer)
        self.withdraw(offer.kind)

    def withdraw(self, kind: str) -> None:
        if self.offer and self.offer.kind == kind:
            self.offer = None

    def _decline(self) -> None:
        offer, self.offer = self._held_offer(), None
        self.note("offer_refused", offer.kind, offer.price)
        self.say_line("offer_refused")

    def _held_offer(self) -> Offer:
        if self.offer is None:
            raise Refused("no_offer")
        return self.offer

    # Turns.

    def _begin_turn(self, trigger: Trigger, line: Say | None = None) -> None:
        request_id = line.request_id if line else str(uuid.uuid4())
        turn = _Turn(trigger, request_id, line.message if line else None, self.live_game().snapshot())
        self._in_flight = (turn, self._spawn(self._converse(turn)))
        self._tell(turn, "thinking")

    async def _converse(self, turn: _Turn) -> None:
        try:
            answer = await self._ask(turn)
        except Problem as problem:
            self._in_flight = None
            self._tell(turn, "turn_failed", problem=describe(problem))
            return
        self._in_flight = None
        self.last_scene = self._digest(turn.exported)
        if answer.offer or answer.behavior == "leave":
            self.offer = answer.offer
        if answer.behavior != "silent":
            self.outbox.send("answer", request_id=turn.request_id, trigger=turn.trigger, answer=answer.model_dump())
        async with self.acting, self.answering("accept"):
            offer = answer.offer
            if offer and offer is self.offer and offer.confirmed and self.takes_spoken_consent(offer):
                await self.take(offer)
            await self.reread_campaign()
        self.announce()

    async def _ask(self, turn: _Turn) -> Answer:
        self.seat.account = await self.seat.authenticate()
        await self.reread_campaign()
        try:
            return await self._run(turn)
        except Problem as problem:
            if problem.code == "request_reused" and (answer := await self._lost_answer(turn)):
                return answer
            raise

    async def _lost_answer(self, turn: _Turn) -> Answer | None:
        """What the character said to a line that is sent again. Its offer was for a scene that may be long gone."""
        seat = self.seat
        campaign = await seat.runtime.campaigns.recall(seat.account, seat.campaign.id, turn.request_id)
        if campaign.stored.answer is None:
            return None
        answer = Answer.model_validate_json(campaign.stored.answer)
        return answer.model_copy(update={"offer": None, "dropped": (*answer.dropped, "offer")} if answer.offer else {})

    async def _run(self, turn: _Turn) -> Answer:
        try:
            request = TurnRequest(
                request_id=turn.request_id,
                revision=self.seat.campaign.revision,
                trigger=turn.trigger,
                message=turn.message,
                language=self.preferences.language,
                model=self.preferences.model,
                **turn.exported,
            )
        except ValidationError as error:
            raise invalid(error) from None
        seat = self.seat
        stream = turn.trigger != "proactive"
        async with aclosing(run_turn(seat.runtime, seat.account, seat.campaign.id, request, stream=stream)) as events:
            async for event in events:
                if isinstance(event, Answer):
                    return event
                self._tell(turn, "sentence", text=event.text)
        raise AssertionError("a turn ends in an answer")

    def _tell(self, turn: _Turn, kind: str, **fields: object) -> None:
        if turn.trigger != "proactive":
            self.outbox.send(kind, request_id=turn.request_id, trigger=turn.trigger, **fields)

    def _digest(self, exported: dict[str, Any]) -> str:
        return hashlib.sha256(orjson.dumps([exported, self.preferences.language])).hexdigest()[:16]

    async def _warm(self) -> None:
        seat, wishes = self.seat, self.preferences
        with suppress(Problem):
            await self.reread_campaign()  # this also folds in the events of a player who never talks
            await warm_up(seat.runtime, seat.account, seat.campaign.id, language=wishes.language, model=wishes.model)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a visit failed", exc_info=error, extra={"campaign": self.seat.campaign.id})
            self.outbox.close(Close.FAULT)
