"""The decision loop. It waits for nothing and keeps no clock but the game's.

A driver calls `see`, `decide` and `ask` between ticks, has each request answered in its own time, and gives it
back through `receive`. `headless` drives it in game time and `live` in real time.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from dave.pilot.briefing import Briefing, Move, Option, Outlook, Sight
from dave.pilot.deciders import Decider, Reply, Rules
from dave.pilot.decisions import Cause, Decision, Request, Stray
from dave.pilot.latency import FRAMES_PER_SECOND, Latencies, Planning
from dave.pilot.log import Log
from dave.pilot.report import Tally
from engine_bridge import Game, Refused

LONGEST_BENCH_SECONDS = 16
LATE = Cause("late", "The answer did not come in time.")
OUT_OF_ORDER = Cause("out_of_order", "A newer answer came first.")
EXPIRED = Cause("expired", "The chosen move could not be played in time.")
ILLEGAL = Cause("illegal", "The chosen move was no longer possible.")


@dataclass(frozen=True)
class Policy:
    least_confidence: float = 0.4
    planning: Planning = "window"


class Loop:
    """Plays one game. With `driving` off it decides as usual and touches nothing."""

    def __init__(self, game: Game, briefing: Briefing, decider: Decider, policy: Policy, log: Log | None) -> None:
        self.briefing = briefing
        self.driving = True
        self.tally = Tally()
        self.frame_ticks = max(1, game.cartridge.ticks_per_second // FRAMES_PER_SECOND)
        self._game = game
        self._policy = policy
        self._log = log
        self._second = game.cartridge.ticks_per_second
        self._patience = briefing.patience_ms * self._second // 1000
        self._sight: Sight | None = None
        self._next_look = 0
        self._newest_answered = -1
        self._landed: list[Request] = []
        self.use(decider)

    def use(self, decider: Decider) -> None:
        """Start afresh with this decider. Answers that are still on their way will move nothing."""
        self.decider = decider
        self._latencies = Latencies(step=self.frame_ticks, cold=self._patience // 2, planning=self._policy.planning)
        self._stand_in_latencies = Latencies(step=self.frame_ticks, cold=self.frame_ticks)
        self._open: Request | None = None
        self._cached: Reply | None = None
        self._failures = 0
        self._last_failure: Cause | None = None
        self._benched_until = 0

    @property
    def sight(self) -> Sight:
        return self._sight or self._read(self._game.frame())

    @property
    def tick(self) -> int:
        return int(self.sight.frame["tick"])

    @property
    def running(self) -> bool:
        return not self.sight.frame["status"]

    def see(self, frame: bytes) -> None:
        """Take in the game's present frame, and play the reflexes."""
        sight = self._read(frame)
        if self.driving and self.running:
            self._play(self.briefing.reflexes(sight))

    def receive(self, request: Request) -> None:
        self._landed.append(request)

    def decide(self) -> Decision | None:
        """Act on the open request, if its time has come."""
        self._sort_landed()
        request = self._open
        if request is None or request.outlook is None or not self.running:
            return None
        overdue = self.tick - request.tick > self._patience
        if self._cached and (problem := self._cached.problem):
            return self._fail(request, request.outlook, Cause(problem.code, problem.detail), problem.retry_after or 0)
        if self._cached:
            return self._follow(request, request.outlook, self._cached, overdue)
        if overdue:
            self._latencies_of(request).add(self._patience)
            return self._fail(request, request.outlook, LATE)
        return None

    def ask(self) -> Request | None:
        """The next request, if one is due. One is open at a time, so each sees the last one's move."""
        if self._open or not self.running or self.tick < self._next_look:
            return None
        self._next_look = self.tick + max(1, self.briefing.rest(self.sight))
        if self.tick < self._benched_until:
            self._open = Request(self.tick, self.sight, self._stand_in_latencies.window(), Rules(), self._last_failure)
        else:
            self._open = Request(self.tick, self.sight, self._latencies.window(), self.decider)
        return self._open

    def idle_ticks(self) -> int:
        """How long the loop has nothing to do, unless an answer lands."""
        if self._cached:
            return 1
        if self._open:
            return min(self.briefing.rest(self.sight), self._open.tick + self._patience + 1 - self.tick)
        return self._next_look - self.tick

    def finish(self) -> None:
        """Count the replies that the end of the game overtook."""
        self._open = self._cached = None
        self._sort_landed()

    def _sort_landed(self) -> None:
        for request in self._landed:
            reply, age = request.reply, self.tick - request.tick
            if reply is None:
                self._open = None if request is self._open else self._open
            elif request is not self._open or age > self._patience:
                cause = OUT_OF_ORDER if request.tick < self._newest_answered else LATE
                self._record(Stray(self.tick, request, reply, cause))
            else:
                self._cached = reply
                if not reply.problem:
                    self._latencies_of(request).add(age)
                    self._newest_answered = request.tick
                    self._failures = self._failures if request.standing_in_for else 0
        self._landed.clear()

    def _follow(self, request: Request, outlook: Outlook, reply: Reply, overdue: bool) -> Decision | None:
        """Check the cached answer against the game as it is now."""
        move = reply.answers[self.briefing.move_question]
        if move.confidence < self._policy.least_confidence:
            return self._fall_back(request, outlook, "gate")
        options = {option.id: option for option in outlook.options}
        option, by = options[move.choice], "model" if request.decider.is_model else request.decider.name
        if request.decider.is_model:
            other = options.get(outlook.override(reply.answers) or "", option)
            if other is not option and other.verdict <= option.verdict:
                option, by = other, "override"
        if overdue:
            return self._fall_back(request, outlook, "expiry", EXPIRED)
        match outlook.check(option, self.sight):
            case "later":
                return None
            case "never":
                return self._fall_back(request, outlook, "expiry", ILLEGAL)
            case "now":
                cause = request.standing_in_for
                return self._settle(request, outlook, "expiry" if cause else by, option, cause)

    def _fail(self, request: Request, outlook: Outlook, cause: Cause, retry_after: float = 0) -> Decision:
        """A decider that fails twice running is benched, longer each time, so the game is not played at its pace."""
        seconds = max(retry_after, min(2**self._failures // 2, LONGEST_BENCH_SECONDS))
        self._failures += 1
        self._last_failure = cause
        self._benched_until = self.tick + round(seconds * self._second)
        return self._fall_back(request, outlook, "expiry", cause)

    def _fall_back(self, request: Request, outlook: Outlook, by: str, cause: Cause | None = None) -> Decision:
        option = self.briefing.fall_back(self.sight, outlook, self._cached.answers if self._cached else {})
        return self._settle(request, outlook, by, option, cause)

    def _settle(
        self, request: Request, outlook: Outlook, by: str, done: Option | None, cause: Cause | None
    ) -> Decision:
        reply, question = self._cached or Reply(), self.briefing.move_question
        decision = Decision(self.tick, request, outlook, reply, question, by, done, cause, played=self.driving)
        self._open = self._cached = None
        self._record(decision)
        if done and self.driving:
            self._play(done.moves)
        return decision

    def _record(self, event: Decision | Stray) -> None:
        self.tally.add(event)
        if self._log:
            self._log.note(event)

    def _play(self, moves: Iterable[Move]) -> None:
        tick = self.tick
        for move in moves:
            try:
                self._game.input(move.command, **move.args)
            except Refused:
                self.tally.illegal_moves += 1
                continue
            self._sight = None
            if self._log:
                self._log.input(tick, move.command, move.args)

    def _read(self, frame: bytes) -> Sight:
        self._sight = Sight(self._game.cartridge.decode(frame), self._game.query)
        return self._sight

    def _latencies_of(self, request: Request) -> Latencies:
        return self._stand_in_latencies if request.standing_in_for else self._latencies
