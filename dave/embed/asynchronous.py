"""A character for a game that runs on asyncio."""

import asyncio
import json
import os
import uuid
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack

from pydantic import BaseModel, ValidationError

from dave.campaigns import CampaignNotebook
from dave.errors import Problem, SetupError, explain
from dave.models import ModelStatus
from dave.mods import load_mod, load_mods
from dave.npc import Event, MenuEntry, Mod, Section
from dave.runtime import Runtime
from dave.settings import Settings
from dave.turn import Answer, Sentence, Trace, TurnRequest, run_turn

M = TypeVar("M", bound=BaseModel)

NOT_OPEN = "The character is not open. Use it inside its `with` block."

# A server's limit is there to share it among strangers. Here the daily caps are what bound a runaway loop's bill.
_TURNS_PER_MINUTE = 600
_TIDYING_SECONDS = 10


class Scene(TypedDict, total=False):
    """What a turn can be told besides the player's line.

    Left out, `snapshot` is the mod's example, `offers` is every offer it has, and `language` is its first.
    `trigger` is "player" when there is a line and "open" when there is none.
    """

    snapshot: Mapping[str, Any]
    offers: Sequence[MenuEntry | Mapping[str, Any]]
    language: str
    trigger: Literal["player", "open", "proactive"]
    trace: Trace


class AsyncCharacter:
    """Use it with `async with`. It remembers each `player` from one run to the next.

    `mod` is a mod's folder, or the id of an installed one. Other keywords are settings, such as `home` and `model`.
    A wrong setup raises `SetupError`, and a refused or failed request raises `Problem`.
    """

    def __init__(self, mod: str | os.PathLike[str], *, player: str = "guest", **settings: Any) -> None:
        self._settings = Settings(**settings)
        if "turns_per_minute" not in self._settings.model_fields_set:
            self._settings = self._settings.model_copy(update={"turns_per_minute": _TURNS_PER_MINUTE})
        self.mod = _find_mod(mod, self._settings)
        self._player = player
        self._speaking = asyncio.Lock()
        self._exits = AsyncExitStack()
        self._opened: Runtime | None = None

    async def __aenter__(self) -> Self:
        """Takes a few seconds, to import the model client. A model that must be fetched comes in the background."""
        async with AsyncExitStack() as exits:
            opening = Runtime.open(self._settings, local=True, mods={self.mod.id: self.mod})
            runtime = await exits.enter_async_context(opening)
            self._account = await runtime.accounts.local(self._player)
            earlier = [found for found in await runtime.campaigns.all(self._account) if found.mod == self.mod.id]
            self._campaign = (earlier[0] if earlier else await runtime.campaigns.create(self._account, self.mod.id)).id
            runtime.calls.start()
            await asyncio.to_thread(runtime.calls.preload)
            self._opened, self._exits = runtime, exits.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._opened = None
        with suppress(TimeoutError):  # a turn that was just cancelled still has its usage row to write
            async with asyncio.timeout(_TIDYING_SECONDS), self._speaking:
                pass
        await self._exits.aclose()

    @property
    def model_status(self) -> ModelStatus:
        """How far the embedded model has come, for a loading screen. It stays idle when another model is in use."""
        return self._runtime.calls.embedded.status()

    async def say(self, message: str | None = None, **scene: Unpack[Scene]) -> Answer:
        """One turn. With no message, the character speaks first. A turn waits for the one before it."""
        (answer,) = [event async for event in self._turn(message, scene, stream=False)]
        assert isinstance(answer, Answer)
        return answer

    def stream(self, message: str | None = None, **scene: Unpack[Scene]) -> AsyncGenerator[Sentence | Answer, None]:
        """Like `say`, with provisional sentences before the answer. Closing it early cancels the turn."""
        return self._turn(message, scene, stream=True)

    async def report(
        self, kind: str, subject: str | None = None, *, level: str | None = None, amount: int | None = None
    ) -> None:
        """Tell of a game event: "milestone", "offer_taken", "offer_refused", or any kind that the mod defines."""
        event = _checked(Event, kind=kind, subject=subject, level=level, amount=amount)
        await self._runtime.campaigns.report(self._account, self._campaign, [event])

    async def notebook(self) -> CampaignNotebook:
        return (await self._runtime.campaigns.get(self._account, self._campaign)).view()

    async def pin(self, text: str) -> None:
        """Keep a note in every prompt. This and the other changes of memory make a turn in flight fail."""
        await self._runtime.campaigns.pin(self._account, self._campaign, await self._revision(), text)

    async def unpin(self, index: int) -> None:
        await self._runtime.campaigns.unpin(self._account, self._campaign, await self._revision(), index)

    async def forget(self, section: Section | None = None, index: int | None = None) -> None:
        """One entry; with no index, a whole list; with no section, all but the pins."""
        await self._runtime.campaigns.forget(self._account, self._campaign, await self._revision(), section, index)

    async def checkpoint(self, name: str) -> None:
        """Call it when the game saves, with the name of the slot."""
        await self._runtime.campaigns.checkpoint(self._account, self._campaign, name)

    async def restore(self, name: str) -> None:
        """Call it when the game loads, and the character forgets all that happened after that checkpoint."""
        await self._runtime.campaigns.restore(self._account, self._campaign, name)

    async def start_over(self) -> None:
        """For a new game: an empty notebook. Checkpoints stay, since older saves may still be loaded."""
        await self._runtime.campaigns.start_over(self._account, self._campaign)

    @property
    def _runtime(self) -> Runtime:
        if self._opened is None:
            raise RuntimeError(NOT_OPEN)
        return self._opened

    async def _revision(self) -> int:
        return await self._runtime.campaigns.revision(self._account, self._campaign)

    async def _turn(
        self, message: str | None, scene: Scene, *, stream: bool
    ) -> AsyncGenerator[Sentence | Answer, None]:
        given: dict[str, Any] = {
            "trigger": "open" if message is None else "player",
            "snapshot": self.mod.example_snapshot,
            "offers": self.mod.default_menu(),
            "language": self.mod.languages[0],
            **scene,
        }
        trace = given.pop("trace", None)
        given["snapshot"] = _as_json(given["snapshot"])
        request = _checked(TurnRequest, request_id=uuid.uuid4().hex, revision=0, message=message, **given)
        runtime = self._runtime
        async with self._speaking:
            await runtime.calls.ready(await runtime.calls.route(self._account, self._account.model))
            request = request.model_copy(update={"revision": await self._revision()})
            turn = run_turn(runtime, self._account, self._campaign, request, stream=stream, trace=trace)
            async with aclosing(turn):
                async for event in turn:
                    if isinstance(event, Sentence):
                        yield event
        yield event  # with the lock free, so that the caller can reply from inside its loop


def _find_mod(named: str | os.PathLike[str], settings: Settings) -> Mod:
    folder = Path(named).expanduser()
    if not (folder / "mod.toml").exists() and (mod := (installed := load_mods(settings.mods)).get(str(named))):
        return mod
    if not folder.is_dir():
        raise SetupError(f"{named} is neither a mod's folder nor an installed mod ({', '.join(installed)}).")
    return load_mod(folder.resolve())


def _as_json(snapshot: Mapping[str, Any]) -> Any:
    """What a server would have received: tuples become lists, and keys strings."""
    try:
        return json.loads(json.dumps(dict(snapshot), allow_nan=False))
    except (TypeError, ValueError, RecursionError) as error:
        raise Problem("invalid_request", f"snapshot: {error}") from None


def _checked(model: type[M], **values: Any) -> M:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Problem("invalid_request", "; ".join(map(explain, error.errors()))) from None
