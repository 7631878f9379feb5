"""Reads and rewrites a lawn's save by docs/lawn.md, which also lets a test reach far into an Adventure level."""

import struct
import zlib

GAME, ZOMBIES, WAVES, WEATHER, BOSS, TIN = 1, 4, 11, 12, 13, 23
_SUN_FIELD = (GAME, 2)
_BOSS_HEALTH_FIELD = (BOSS, 5)
_THAW_FIELD = (WEATHER, 6)
_AMBUSH_INDEX = 3
_ARMOR_INDEX = 14


def chunks(save):
    found, offset = {}, 6
    while offset < len(save) - 4:
        number, size = struct.unpack_from("<HI", save, offset)
        found[number] = save[offset + 6 : offset + 6 + size]
        offset += 6 + size
    return found


def seal(body):
    return body + struct.pack("<I", zlib.crc32(body))


def assemble(parts, version=1):
    body = b"".join(struct.pack("<HI", number, len(part)) + part for number, part in parts.items())
    return seal(b"LAWN" + struct.pack("<H", version) + body)


def fields(record):
    values, zigzag, shift = [], 0, 0
    for byte in record[2:]:
        zigzag, shift = zigzag | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            values.append((zigzag >> 1) ^ -(zigzag & 1))
            zigzag = shift = 0
    return values


def record(values):
    body = bytearray()
    for value in values:
        zigzag = (value << 1) ^ (value >> 63)
        while zigzag >= 0x80:
            body.append(zigzag & 0x7F | 0x80)
            zigzag >>= 7
        body.append(zigzag)
    return struct.pack("<H", len(body)) + body


def with_field(save, chunk, index, value):
    parts = chunks(save)
    values = fields(parts[chunk])
    values[index] = value
    return assemble({**parts, chunk: record(values)})


def set_sun(game, sun):
    game.load(with_field(game.save(), *_SUN_FIELD, sun))


def set_boss_health(game, health):
    game.load(with_field(game.save(), *_BOSS_HEALTH_FIELD, health))


def set_thaw(game, tick):
    """As if an Ice-shroom had gone off 300 ticks before `tick`."""
    game.load(with_field(game.save(), *_THAW_FIELD, tick))


def ambush_tick(game):
    return fields(chunks(game.save())[WAVES])[_AMBUSH_INDEX]


def zombie_records(game):
    """The fields of every zombie, seen or not."""
    rest = chunks(game.save())[ZOMBIES]
    while rest:
        size = 2 + int.from_bytes(rest[:2], "little")
        yield fields(rest[:size])
        rest = rest[size:]


def unarmored(game, kind):
    number = game.cartridge.description["enums"]["zombie"].index(kind)
    return [each for each in zombie_records(game) if (each[1], each[_ARMOR_INDEX]) == (number, 0)]


def sweep(game, leaving=()):
    """Remove every zombie, and put these records in their place."""
    game.load(assemble({**chunks(game.save()), ZOMBIES: b"".join(map(record, leaving))}))


def outlast(game, ticks):
    for _ in range(ticks // 500):
        game.tick(500)
        sweep(game)
    game.tick(ticks % 500)
