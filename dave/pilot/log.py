"""Writes a game down as JSON lines: how it began, every input and decision, and the state hash at the end."""

from base64 import b64encode
from collections.abc import Callable
from typing import BinaryIO

import orjson

from dave.pilot.decisions import Decision, Stray
from dave.pilot.questions import Json
from engine_bridge import STATUSES, Arguments, Game

VERSION = 1

Seal = Callable[[bytes], bytes]


class Log:
    """Once `room` bytes of decisions are written, later ones are left out. Inputs never are, so it always replays.

    With `seal`, the save is encrypted, and so is the hash, against which guesses at a secret could be checked.
    """

    def __init__(self, file: BinaryIO, game: Game, *, room: float = float("inf"), seal: Seal | None = None) -> None:
        self._file = file
        self._game = game
        self._room = room
        self._seal = seal

    def start(self, arguments: Arguments | None = None) -> None:
        """Begin from the arguments that started the game or, with none, from its present state."""
        line: Json = {"type": "start", "version": VERSION, "game": self._game.cartridge.name}
        if arguments is not None:
            line["arguments"] = dict(arguments)
        elif self._seal:
            line["sealed_save"] = self._seal(self._game.save()).decode("ascii")
        else:
            line["save"] = b64encode(self._game.save()).decode("ascii")
        self._write(line)

    def input(self, tick: int, command: str, args: Arguments) -> None:
        self._write({"type": "input", "tick": tick, "name": command, "args": dict(args)})

    def offer(self, tick: int, kind: str, args: Arguments) -> None:
        self._write({"type": "offer", "tick": tick, "name": kind, "args": dict(args)})

    def note(self, event: Decision | Stray) -> None:
        if self._room > 0:
            self._room -= self._write(event.to_json())

    def end(self) -> None:
        self._file.write(self.ending())

    def ending(self) -> bytes:
        """The last line for the game as it stands, unwritten, since a live game may go on."""
        head = self._game.cartridge.decode(self._game.frame(), head_only=True)
        line: Json = {"type": "end", "tick": head["tick"], "outcome": STATUSES[head["status"]]}
        if self._seal:
            line["sealed_hash"] = self._seal(self._game.state_hash().encode("ascii")).decode("ascii")
        else:
            line["state_hash"] = self._game.state_hash()
        return _encode(line)

    def _write(self, line: Json) -> int:
        return self._file.write(_encode(line))


def _encode(line: Json) -> bytes:
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
