"""A compiled cartridge, and the games that run on it."""

import hashlib
import struct
import weakref
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import orjson

from engine_bridge.description import Argument, Arguments, Description, Signature, Signatures
from engine_bridge.errors import CartridgeError, DamagedSave, Refused
from engine_bridge.frames import Frame, FrameLayout
from engine_bridge.sandbox import Sandbox, compile_module

ABI_VERSION = 1

Status = Literal["running", "won", "lost"]
STATUSES: tuple[Status, ...] = ("running", "won", "lost")

_TICKS_PER_CALL = 500


class Cartridge:
    """A module, compiled once and checked against the ABI. Any number of games may run on it at once."""

    def __init__(self, wasm: bytes) -> None:
        self._module = compile_module(wasm)
        weakref.finalize(self, self._module.close)  # left to the interpreter's last moments, wasmtime prints an error
        sandbox = Sandbox(self._module)
        if (version := sandbox.call("dave_abi")) != ABI_VERSION:
            raise sandbox.fail(f"the cartridge speaks ABI version {version}; this host speaks {ABI_VERSION}")
        self.description: dict[str, Any] = _read_json(sandbox, "dave_describe")
        sandbox.close()

        self._known = known = Description.parse(self.description)
        self.name = known.name
        self.ticks_per_second = known.ticks_per_second
        self._start = Signature(0, known.start, known.enums)
        self._commands = Signatures(known.commands, known.enums)
        self._offers = Signatures(known.offers, known.enums)
        self._queries = Signatures(known.queries, known.enums)
        try:
            self._layout = FrameLayout(known.frame, known.enums) if known.frame else None
        except (LookupError, TypeError, ValueError, AttributeError, struct.error) as error:
            raise CartridgeError(f"dave_describe: frame: bad layout at {error}") from None

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Self:
        return cls(Path(path).read_bytes())

    def start(self, **arguments: Argument) -> "Game":
        """A new game. An argument left out is 0. Raises `Refused`."""
        game = Game(self)
        game._submit("dave_start", self._start, arguments)
        return game

    def load(self, save: bytes) -> "Game":
        """The game that `save` holds. Raises `DamagedSave`."""
        game = Game(self)
        game.load(save)
        return game

    def decode(self, frame: bytes, *, head_only: bool = False) -> Frame:
        if self._layout is None:
            raise CartridgeError("dave_describe gives no frame layout")
        try:
            return self._layout.head(frame) if head_only else self._layout.decode(frame)
        except (struct.error, IndexError):
            raise CartridgeError("dave_frame: the frame is shorter than its layout") from None


class Game:
    """One running game in its own sandbox, for one thread at a time.

    Any method raises `CartridgeError` if the cartridge misbehaves, which closes this game and no other.
    """

    def __init__(self, cartridge: Cartridge) -> None:
        self.cartridge = cartridge
        self._sandbox = Sandbox(cartridge._module)
        self._inbox, self._inbox_size = self._sandbox.span("dave_inbox")

    def snapshot(self) -> dict[str, Any]:
        """`{"snapshot", "offers"}`: what a character may know, and the menu of what it may propose."""
        exported: dict[str, Any] = _read_json(self._sandbox, "dave_snapshot")
        return exported

    def apply_offer(self, kind: str, /, **arguments: Argument) -> None:
        """Apply an offer, which the game checks afresh. Raises `Refused`."""
        offer = self.cartridge._offers[kind]
        self._submit("dave_apply_offer", offer, arguments, offer.number)

    def input(self, command: str, /, **arguments: Argument) -> None:
        """Make a player's move. Raises `Refused`."""
        signature = self.cartridge._commands[command]
        self._submit("dave_input", signature, arguments, signature.number)

    def query(self, name: str, /, **arguments: Argument) -> Any:
        query = self.cartridge._queries[name]
        self._post(query.pack(arguments))
        return _read_json(self._sandbox, "dave_query", query.number)

    def tick(self, ticks: int = 1) -> Status:
        """Run until the game is decided or `ticks` pass. Long runs are split, so that no call nears the time cap."""
        while True:
            status = self._sandbox.call("dave_tick", min(ticks, _TICKS_PER_CALL))
            if not 0 <= status < len(STATUSES):
                raise self._sandbox.fail(f"dave_tick: {status} is not a status")
            ticks -= _TICKS_PER_CALL
            if status or ticks <= 0:
                return STATUSES[status]

    def frame(self, ticks: int = 0) -> bytes:
        """Run `ticks`, then pack what the player sees, in one crossing. `Cartridge.decode` unpacks it."""
        return self._sandbox.read("dave_frame", ticks)

    def save(self) -> bytes:
        return self._sandbox.read("dave_save")

    def load(self, save: bytes) -> None:
        if len(save) > self._inbox_size:
            raise DamagedSave(f"the save is damaged: {len(save)} bytes is more than any save of this game")
        self._post(save)
        if code := self._sandbox.call("dave_load", len(save)):
            raise DamagedSave(f"the save cannot be loaded: {self.cartridge._known.refusal(code)}")

    def state_hash(self) -> str:
        return hashlib.sha256(self.save()).hexdigest()[:32]

    def close(self) -> None:
        self._sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _submit(self, export: str, signature: Signature, arguments: Arguments, *number: int) -> None:
        self._post(signature.pack(arguments))
        if code := self._sandbox.call(export, *number):
            raise Refused(self.cartridge._known.refusal(code))

    def _post(self, data: bytes) -> None:
        if len(data) > self._inbox_size:
            raise self._sandbox.fail(f"dave_inbox: {self._inbox_size} bytes cannot hold {len(data)} of arguments")
        self._sandbox.write(self._inbox, data)


def _read_json(sandbox: Sandbox, export: str, *arguments: int) -> Any:
    try:
        return orjson.loads(sandbox.read(export, *arguments))
    except orjson.JSONDecodeError as error:
        raise sandbox.fail(f"{export}: the result is not JSON: {error}") from None
