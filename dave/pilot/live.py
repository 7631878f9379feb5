"""Drives the loop in real time, beside a game that someone else ticks."""

import asyncio
from dataclasses import asdict
from functools import lru_cache
from io import BytesIO
from typing import Literal

from dave.accounts.keys import make_cipher
from dave.pilot.briefing import Briefing, Outlook, Sight
from dave.pilot.deciders import Decider
from dave.pilot.decisions import Request
from dave.pilot.log import Log
from dave.pilot.loop import Loop, Policy
from dave.pilot.questions import Json
from dave.settings import Settings
from engine_bridge import Arguments, Game

Mode = Literal["driving", "advising", "off"]

ROOM_FOR_DECISIONS = 4 * 2**20
LONGEST_WAIT_SECONDS = 10

_cipher = lru_cache(maxsize=1)(make_cipher)


class LivePilot:
    """Belongs to one level of one game. Its log begins with the state in which it found that game."""

    def __init__(self, game: Game, briefing: type[Briefing], decider: Decider, settings: Settings) -> None:
        self._game = game
        self._mode: Mode = "off"
        self._written = BytesIO()
        seal = _cipher(settings).seal if briefing.has_secrets else None
        self._log = Log(self._written, game, room=ROOM_FOR_DECISIONS, seal=seal)
        self._log.start()
        policy = Policy(settings.pilot_min_confidence)
        self.loop = Loop(game, briefing(game.cartridge.description), decider, policy, self._log)
        self.calls_under_way: set[asyncio.Task[None]] = set()
        self._looking = asyncio.Lock()

    @property
    def mode(self) -> Mode:
        return self._mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        if mode != self._mode:
            self._mode = mode
            self.loop.driving = mode == "driving"
            self.use(self.loop.decider)

    def use(self, decider: Decider) -> None:
        self.loop.use(decider)

    def step(self) -> list[Json]:
        """Call once a frame, between ticks. Returns the decisions taken, as records for the panel."""
        self._reap()
        if self._mode == "off":
            return []
        self.loop.see(self._game.frame())
        decision = self.loop.decide()
        if request := self.loop.ask():
            self._send(request)
        if decision is None:
            return []
        tally = self.loop.tally
        return [decision.to_json() | {"total": {"decisions": tally.by.total(), **asdict(tally.spend)}}]

    def record_input(self, command: str, args: Arguments) -> None:
        self._log.input(self._tick(), command, args)

    def record_offer(self, kind: str, args: Arguments) -> None:
        self._log.offer(self._tick(), kind, args)

    def log_text(self) -> str:
        return (self._written.getvalue() + self._log.ending()).decode("utf-8")

    def close(self) -> None:
        self._mode = "off"
        for task in self.calls_under_way:
            task.cancel()

    def _send(self, request: Request) -> None:
        save = None
        if self.loop.briefing.looks_beside_the_tick:
            save = self._game.save()
        else:
            request.outlook = self.loop.briefing.look(request.sight, request.window)
        self.calls_under_way.add(asyncio.create_task(self._serve(request, save)))

    async def _serve(self, request: Request, save: bytes | None) -> None:
        if save:
            async with self._looking:
                request.outlook = await asyncio.to_thread(self._look_at_copy, request, save)
        if request.outlook:
            await request.fetch_reply(request.outlook, self.loop.briefing.move_question, LONGEST_WAIT_SECONDS)
        self.loop.receive(request)

    def _look_at_copy(self, request: Request, save: bytes) -> Outlook | None:
        with self._game.cartridge.load(save) as copy:
            return self.loop.briefing.look(Sight(request.sight.frame, copy.query), request.window)

    def _reap(self) -> None:
        """A fault in a briefing is raised from `step`, and not lost in a task."""
        for task in [task for task in self.calls_under_way if task.done()]:
            self.calls_under_way.remove(task)
            if not task.cancelled():
                task.result()

    def _tick(self) -> int:
        return int(self._game.cartridge.decode(self._game.frame(), head_only=True)["tick"])
