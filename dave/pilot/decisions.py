"""A decision's life: the request that goes out, and the record of what came of it."""

import asyncio
import time
from dataclasses import asdict, dataclass
from typing import Literal

from dave.errors import Problem
from dave.pilot.briefing import Option, Outlook, Sight
from dave.pilot.deciders import Decider, Reply
from dave.pilot.latency import Window
from dave.pilot.questions import Json


@dataclass(frozen=True)
class Cause:
    """Why an answer was of no use: `late`, `expired`, `illegal`, `out_of_order`, or a problem's code."""

    code: str
    detail: str | None = None


@dataclass(eq=False)
class Request:
    """The loop makes one, and its driver fills in the rest and hands it back."""

    tick: int
    sight: Sight
    window: Window
    decider: Decider
    standing_in_for: Cause | None = None
    """Set when the rules answer because the real decider keeps failing."""

    outlook: Outlook | None = None
    reply: Reply | None = None
    latency_ms: float | None = None

    async def fetch_reply(self, outlook: Outlook, move_question: str, limit_seconds: float) -> None:
        began = time.perf_counter()
        try:
            async with asyncio.timeout(limit_seconds):
                self.reply = await self.decider.answer(outlook, move_question)
        except TimeoutError:
            self.reply = Reply(problem=Problem("timeout", f"The model took more than {limit_seconds:g} s."))
        self.latency_ms = (time.perf_counter() - began) * 1000


@dataclass(frozen=True)
class Decision:
    """`by` is `model`, `rules` or `random` when the answer stood, and otherwise `gate`, `expiry` or `override`."""

    tick: int
    request: Request
    outlook: Outlook
    reply: Reply
    move_question: str
    by: str
    done: Option | None
    cause: Cause | None
    played: bool

    def to_json(self) -> Json:
        move = self.reply.answers.get(self.move_question)
        return {
            **_exchange("decision", self.tick, self.request, self.reply, self.cause),
            "by": self.by,
            "state": self.outlook.state(),
            "questions": {name: question.to_json() for name, question in self.outlook.questions().items()},
            "chosen": move and move.choice,
            "confidence": move and round(move.confidence, 4),
            "done": self.done and self.done.id,
            "moves": [step.to_json() for step in self.done.moves] if self.done else [],
            "played": self.played,
        }


@dataclass(frozen=True)
class Stray:
    """A reply that came after the rules had decided in its place. It moves nothing, but it was paid for."""

    tick: int
    request: Request
    reply: Reply
    cause: Cause

    def to_json(self) -> Json:
        return _exchange("stray", self.tick, self.request, self.reply, self.cause)


def _exchange(
    kind: Literal["decision", "stray"], tick: int, request: Request, reply: Reply, cause: Cause | None
) -> Json:
    return {
        "type": kind,
        "tick": tick,
        "asked_tick": request.tick,
        "decider": request.decider.name,
        "cause": cause and cause.code,
        "detail": cause and cause.detail,
        "answers": {name: answer.to_json() for name, answer in reply.answers.items()},
        "reason": reply.reason,
        "latency_ms": round(request.latency_ms or 0, 1) if reply is request.reply else None,
        "inference_ms": reply.inference_ms,
        **asdict(reply.spend),
    }
