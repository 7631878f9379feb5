"""Decodes a packed frame by the layout that its cartridge describes."""

import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Frame = dict[str, Any]
Field = Sequence[str]

_CODES = {"u8": "B", "i8": "b", "u16": "H", "i16": "h", "u32": "I", "i32": "i"}
_COUNT = struct.Struct("<H")


def _bits(packed: bytes) -> int:
    return int.from_bytes(packed, "little")


class _Record:
    def __init__(self, fields: Sequence[Field], enums: Mapping[str, Sequence[str]]) -> None:
        self._names = [field[0] for field in fields]
        self._converters: list[tuple[str, Callable[[Any], object]]] = []
        codes = ""
        for name, kind, *enum in fields:
            if kind.startswith("bits"):
                codes += f"{(int(kind.removeprefix('bits')) + 7) // 8}s"
                self._converters.append((name, _bits))
            else:
                codes += _CODES[kind]
            if enum:
                self._converters.append((name, dict(enumerate(enums[enum[0]])).get))
        self._packing = struct.Struct("<" + codes)
        self.size = self._packing.size

    def decode(self, packed: bytes) -> list[dict[str, Any]]:
        records = [dict(zip(self._names, values, strict=False)) for values in self._packing.iter_unpack(packed)]
        for name, convert in self._converters:
            for record in records:
                record[name] = convert(record[name])
        return records


class FrameLayout:
    """A head record, then each list as a 16-bit count and its records. A number outside its enum decodes as None."""

    def __init__(self, layout: Mapping[str, Any], enums: Mapping[str, Sequence[str]]) -> None:
        self._head = _Record(layout["head"], enums)
        self._lists = {name: _Record(fields, enums) for name, fields in layout.get("lists", {}).items()}

    def head(self, packed: bytes) -> Frame:
        return self._head.decode(packed[: self._head.size])[0]

    def decode(self, packed: bytes) -> Frame:
        frame = self.head(packed)
        end = self._head.size
        for name, record in self._lists.items():
            start = end + _COUNT.size
            end = start + record.size * _COUNT.unpack_from(packed, end)[0]
            frame[name] = record.decode(packed[start:end])
        return frame
