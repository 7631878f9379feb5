"""One player's live game: its frames, inputs and save. A game with more to it than that subclasses `Session`."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Annotated, Any, ClassVar

from pydantic import Field, TypeAdapter, ValidationError

from dave.cancellation import uninterrupted
from dave.errors import Problem
from dave.npc import Event
from dave.play.cartridges import load_cartridge
from dave.play.clock import FRAMES_PER_SECOND
from dave.play.copilot import Copilot
from dave.play.messages import Input, Message, Pause, Pilot, PilotLog, PlayMessage, Query, Speed, Start, invalid
from dave.play.outbox import Close
from dave.play.seat import Seat
from dave.store import saves
from dave.store.saves import Draft, Saved
from engine_bridge import STATUSES, Arguments, CartridgeError, DamagedSave, Game, Refused, Status

log = logging.getLogger(__name__)


class Session:
    messages: ClassVar[TypeAdapter[Any]] = TypeAdapter(Annotated[PlayMessage, Field(discriminator="type")])
    reserved_commands: ClassVar[frozenset[str]] = frozenset()
    """Commands that only the host may give."""
    open_queries: ClassVar[frozenset[str]] = frozenset()
    """Queries that tell nothing hidden, and so may be made by the page."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.outbox = seat.outbox
        self.cartridge = load_cartridge(seat.claim.game)
        self.copilot = Copilot(seat)
        self.game: Game | None = None
        self.playing = False
        self.paused = True
        self.speed = 1
        self.events: list[Event] = []
        """For the notebook, stored with the next save."""
        self.acting = asyncio.Lock()
        """Held while a player's action is carried out."""
        self._unsaid: list[tuple[str, dict[str, int]]] | None = None
        """During a commit, the lines that wait for it."""
        self._closed = False
        self._tick_remainder = 0
        self._news: int | None = None

    # What a subclass may add.

    def dump_progress(self) -> str:
        return "{}"

    def load_progress(self, progress: str) -> None:
        pass

    def start_game(self, level: str | None) -> Game:
        return self.cartridge.start(seed=secrets.randbits(31))

    def is_held(self) -> bool:
        return False

    def on_news(self) -> None:
        pass

    def on_over(self, outcome: Status) -> dict[str, Any]:
        return {}

    def state(self) -> dict[str, Any]:
        orders = self.copilot.orders.model_dump(exclude={"type"})
        return {"playing": self.playing, "paused": self.paused, "speed": self.speed, "pilot": orders}

    async def handle(self, message: Message) -> None:
        match message:
            case Input():
                self._input(message)
                return
            case Query():
                self._query(message)
                return
            case Start():
                await self._start(message.level)
            case Pause():
                self.paused = message.type == "pause"
            case Speed():
                self.speed = message.speed
            case Pilot():
                await self.copilot.obey(message, self.game if self.playing else None)
            case PilotLog():
                self.outbox.send("pilot_log", text=self.copilot.live.log_text() if self.copilot.live else "")
        self.announce()

    async def stop(self) -> None:
        """The player has gone. The game stays in memory until it is saved."""
        self.paused = True
        self.copilot.dismiss()

    # Playing.

    def open(self) -> None:
        deciders = self.copilot.deciders()
        self.outbox.send("hello", game=self.seat.claim.game, description=self.cartridge.description, deciders=deciders)
        self._restore(self.seat.saved)

    async def receive(self, text: str | bytes) -> None:
        try:
            message = self.messages.validate_json(text)
        except ValidationError as error:
            self.outbox.report(invalid(error))
            return
        async with self.acting, self.answering(message.command if isinstance(message, Input) else message.type):
            await self.handle(message)

    @asynccontextmanager
    async def answering(self, command: str) -> AsyncIterator[None]:
        """Tell the player of whatever stops their action."""
        try:
            yield
        except Refused as refusal:
            self.outbox.send("refused", command=command, reason=refusal.reason)
        except Problem as problem:
            self.outbox.report(problem)
        except CartridgeError as error:
            self._recover(error)

    def step(self) -> None:
        """One frame of play."""
        try:
            if self._is_running():
                self._advance()
        except Exception:  # the clock serves everyone, so a fault may end only this session
            log.exception("a live game failed", extra={"campaign": self.seat.campaign.id})
            self.outbox.close(Close.FAULT)

    def show(self, ticks: int = 0) -> None:
        frame = self.live_game().frame(ticks)
        self.outbox.show(frame)
        status, news = frame[:2]
        if news != self._news:
            self._news = news
            self.on_news()
        if status:
            self.playing = False
            self.outbox.send("over", outcome=STATUSES[status], **self.on_over(STATUSES[status]))
            self.announce()

    def announce(self) -> None:
        self.outbox.send("state", **self.state())

    def say_line(self, key: str, **values: int) -> None:
        """Have the page show one of the mod's written lines."""
        if self._unsaid is None:
            self.outbox.send("line", key=key, values=values)
        else:
            self._unsaid.append((key, values))

    def live_game(self) -> Game:
        if not (self.game and self.playing):
            raise Refused("no_game")
        return self.game

    def give(self, command: str, arguments: Arguments) -> None:
        self.live_game().input(command, **arguments)
        if self.copilot.live:
            self.copilot.live.record_input(command, arguments)

    def apply_offer(self, kind: str, arguments: Arguments) -> None:
        self.live_game().apply_offer(kind, **arguments)
        if self.copilot.live:
            self.copilot.live.record_offer(kind, arguments)

    def _is_running(self) -> bool:
        is_committing = self._unsaid is not None
        return self.playing and not (self.paused or is_committing or self.outbox.closed or self.is_held())

    def _advance(self) -> None:
        owed = self._tick_remainder + self.cartridge.ticks_per_second * self.speed
        ticks, self._tick_remainder = divmod(owed, FRAMES_PER_SECOND)
        try:
            self.show(ticks)
            if self.playing:
                self.copilot.step()
        except CartridgeError as error:
            self._recover(error)

    def _input(self, message: Input) -> None:
        if message.command in self.reserved_commands:
            raise Refused("unknown_name")
        if self.playing and not self._is_running():
            raise Refused("paused")
        self.give(message.command, message.args)

    def _query(self, message: Query) -> None:
        if message.name not in self.open_queries:
            raise Refused("unknown_name")
        self.outbox.send("result", name=message.name, result=self.live_game().query(message.name, **message.args))

    async def _start(self, level: str | None) -> None:
        game = self.start_game(level)
        orders = self.copilot.dismiss()
        self._replace(game)
        self.paused = False
        self.announce()
        self.show()
        await self.copilot.obey(orders, game)

    def _replace(self, game: Game | None) -> None:
        self.copilot.dismiss()
        if self.game:
            self.game.close()
        self.game, self.playing, self._news = game, game is not None, None

    # Saving.

    def current(self) -> Saved:
        return Saved(self.game.save() if self.game and self.playing else None, self.dump_progress())

    def draft(self) -> Draft | None:
        """What has changed since the last save, if anything."""
        if self._closed:  # a save that was still queued must not store the missing game
            return None
        try:
            saved = self.current()
        except CartridgeError as error:
            self._recover(error)
            return None
        return Draft(saved, tuple(self.events)) if self.events or saved != self.seat.saved else None

    async def save(self) -> None:
        # Once begun it must finish, or events that were stored would be stored again.
        await asyncio.shield(save_all([self]))

    @asynccontextmanager
    async def committed(self) -> AsyncIterator[None]:
        """Store a change with its events in one transaction before the player sees any of it, or undo it."""
        async with self.seat.saving:
            before, events = self.current(), self.events.copy()
            lines = self._unsaid = []
            try:
                yield
                self.on_news()
                if await uninterrupted(_write([self])):
                    raise Problem("revision_conflict", "This game has been opened somewhere else.")
            except Problem:
                self._restore(before, events)
                raise
            finally:
                self._unsaid = None
        self.show()
        for key, values in lines:
            self.say_line(key, **values)

    def close(self) -> None:
        self._closed = True
        self._replace(None)

    def _restore(self, saved: Saved, events: Sequence[Event] = ()) -> None:
        self._replace(None)
        self.paused = True
        self.events = list(events)
        self.load_progress(saved.progress)
        try:
            if saved.save is not None:
                self._replace(self.cartridge.load(saved.save))
            self.announce()
            if self.playing:
                self.show()
        except CartridgeError as error:
            self._replace(None)
            # The stored bytes stay as they are until the player starts another game.
            self.seat.saved = self.current()
            cause = str(error) if isinstance(error, DamagedSave) else f"the save stops the game: {error}"
            self._report_fault("save_damaged", f"That level must be started again, as {cause}. The campaign is safe.")
            self.announce()

    def _recover(self, error: CartridgeError) -> None:
        self._report_fault("game_crashed", f"The game stopped, and is back at its last save ({error}).")
        self._restore(self.seat.saved)

    def _report_fault(self, code: str, detail: str) -> None:
        log.error("a game could not go on", extra={"campaign": self.seat.campaign.id, "code": code, "detail": detail})
        self.outbox.send("error", problem={"code": code, "detail": detail})


async def save_all(sessions: Sequence[Session]) -> None:
    """Save sessions of one hall in one transaction, and close any that has been taken over or deleted."""
    async with sessions[0].seat.saving:
        await _write(sessions)


async def _write(sessions: Sequence[Session]) -> bool:
    """Returns whether any claim has lapsed."""
    drafts = {session.seat.claim: session.draft() for session in sessions}
    lapsed = await sessions[0].seat.runtime.db.write(saves.write, drafts)
    for session in sessions:
        if session.seat.claim in lapsed:
            session.outbox.close(Close.TAKEN_OVER)
        elif draft := drafts[session.seat.claim]:
            session.seat.saved = draft.saved
            del session.events[: len(draft.events)]
    return bool(lapsed)
