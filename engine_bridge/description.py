"""What a cartridge says of itself, and how names become the numbers that cross the boundary."""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from engine_bridge.errors import CartridgeError, Refused

Argument = int | str
Arguments = Mapping[str, Argument]


class Description(BaseModel, frozen=True):
    """The part of `dave_describe` that the bridge itself reads."""

    name: str
    ticks_per_second: int = Field(default=60, ge=1, le=1000)
    start: list[str] = []
    commands: dict[str, list[str]] = {}
    offers: dict[str, list[str]] = {}
    queries: dict[str, list[str]] = {}
    refusals: list[str] = []
    enums: dict[str, list[str]] = {}
    frame: dict[str, Any] | None = None

    @classmethod
    def parse(cls, described: object) -> "Description":
        try:
            return cls.model_validate(described)
        except ValidationError as error:
            first = error.errors()[0]
            raise CartridgeError(f"dave_describe: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None

    def refusal(self, code: int) -> str:
        return self.refusals[code - 1] if 0 < code <= len(self.refusals) else f"refusal_{code}"


class Signature:
    """One start, command, offer or query: its number, and how its arguments are packed."""

    def __init__(self, number: int, names: Sequence[str], enums: Mapping[str, Sequence[str]]) -> None:
        self.number = number
        self._enums = {name: {word: index for index, word in enumerate(enums.get(name, ()))} for name in names}
        self._packing = struct.Struct(f"<{len(self._enums)}I")

    def pack(self, arguments: Arguments) -> bytes:
        if unknown := arguments.keys() - self._enums.keys():
            raise Refused("bad_argument", f"{min(unknown)!r} is not one of {list(self._enums)}")
        return self._packing.pack(*[self._number(name, arguments.get(name, 0)) for name in self._enums])

    def _number(self, name: str, value: object) -> int:
        if isinstance(value, int) and -(1 << 31) <= value < 1 << 32:
            return value & 0xFFFF_FFFF
        if isinstance(value, str) and value in self._enums[name]:
            return self._enums[name][value]
        raise Refused("bad_argument", f"{name} cannot be {value!r}")


class Signatures(dict[str, Signature]):
    def __init__(self, table: Mapping[str, Sequence[str]], enums: Mapping[str, Sequence[str]]) -> None:
        super().__init__({name: Signature(n, names, enums) for n, (name, names) in enumerate(table.items())})

    def __missing__(self, name: str) -> Signature:
        raise Refused("unknown_name", f"{name!r} is not one of {list(self)}")
