import threading

import pytest

from engine_bridge import Cartridge, CartridgeError, DamagedSave, Refused
from tests.bridge.toy import toy


def test_arguments_cross_by_name_and_come_back_in_a_frame():
    cartridge = toy()
    game = cartridge.start(seed=2**32 - 1)
    game.input("echo", count=5, colour="green")
    assert cartridge.decode(game.frame()) == {"colour": "green", "cells": 0b101}


@pytest.mark.parametrize(
    ("command", "arguments", "reason"),
    [
        ("echo", {"count": 10}, "too_many"),
        ("shout", {}, "unknown_name"),
        ("echo", {"volume": 1}, "bad_argument"),
        ("echo", {"colour": "blue"}, "bad_argument"),
        ("echo", {"count": 2**32}, "bad_argument"),
        ("echo", {"count": 1.5}, "bad_argument"),
    ],
)
def test_a_refused_input_leaves_the_game_running(command, arguments, reason):
    game = toy().start()
    with pytest.raises(Refused) as refusal:
        game.input(command, **arguments)
    assert refusal.value.reason == reason
    assert game.tick() == "running"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("(loop br 0) i32.const 0", "ran too long"),
        ("(loop (drop (memory.grow (i32.const 1))) br 0) i32.const 0", "growing its memory to 16 of the 16 MiB"),
        ("(i32.load (i32.const -8))", "out of bounds"),
        ("(call 5 (i32.const 0))", "call stack exhausted"),
        ("unreachable", "unreachable"),
        ("i32.const 7", "7 is not a status"),
    ],
)
def test_a_misbehaving_game_is_stopped_and_its_neighbour_goes_on(body, message):
    cartridge = toy(tick=body)
    faulty, neighbour = cartridge.start(), cartridge.start()
    with pytest.raises(CartridgeError, match=message):
        faulty.tick()
    with pytest.raises(CartridgeError, match="closed"):
        faulty.frame()
    neighbour.input("echo", count=1)
    assert cartridge.decode(neighbour.frame())["cells"] == 1


def test_a_runaway_in_one_thread_does_not_stop_a_game_in_another():
    runaway, sound = toy(tick="(loop br 0) i32.const 0"), toy().start()
    stopped = []

    def run_away():
        for _ in range(3):
            try:
                runaway.start().tick()
            except CartridgeError as error:
                stopped.append(error)

    thread = threading.Thread(target=run_away)
    thread.start()
    while thread.is_alive():
        assert sound.tick() == "running"
    assert len(stopped) == 3


@pytest.mark.parametrize(
    ("span", "message"),
    [(65_530 << 32 | 100, "bad pointer"), (-1, "bad pointer"), (3, "not JSON")],
)
def test_a_bad_result_is_an_error(span, message):
    with pytest.raises(CartridgeError, match=message):
        toy(snapshot=f"i64.const {span}").start().snapshot()


def test_a_result_may_lie_in_grown_memory_but_not_pass_the_size_limit():
    grow = "(drop (memory.grow (i32.const 40)))"
    assert toy(frame=f"{grow} i64.const {100_000 << 32 | 4}").start().frame() == bytes(4)
    with pytest.raises(CartridgeError, match="over the limit"):
        toy(frame=f"{grow} i64.const {2 << 20}").start().frame()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"imports": '(import "wasi_snapshot_preview1" "fd_write" (func))'}, "fd_write; it gets no WASI"),
        ({"abi": "i32.const 2"}, "ABI version 2; this host speaks 1"),
        ({"memory": 1000}, "more than the 16 MiB"),
        ({"extra": "(func $spin (loop br 0)) (start $spin)"}, "failed as it started"),
        ({"extra": '(func (export "dave_save") (result f32) f32.const 0)'}, r"dave_save must be a function \(\)"),
        ({"described": {"name": "toy", "commands": []}}, "dave_describe: commands"),
        ({"described": {"name": "toy", "frame": {"head": [["x", "f64"]]}}}, "bad layout at 'f64'"),
    ],
)
def test_a_module_that_breaks_the_abi_is_refused_at_load(changes, message):
    with pytest.raises(CartridgeError, match=message):
        toy(**changes)


def test_bytes_that_are_no_module_are_refused():
    with pytest.raises(CartridgeError, match="not a usable WebAssembly module"):
        Cartridge(b"\0asm nonsense")


def test_abort_carries_the_cartridges_message():
    abort = '(import "dave" "abort" (func $abort (param i32 i32)))'
    game = toy(imports=abort, tick="(call $abort (i32.const 2) (i32.const 4)) i32.const 0").start()
    with pytest.raises(CartridgeError, match="dave_tick: the cartridge stopped itself: 'name'"):
        game.tick()


def test_an_optional_export_is_named_when_it_is_missing():
    with pytest.raises(CartridgeError, match="does not export dave_save"):
        toy().start().save()


@pytest.mark.parametrize("save", [b"short", bytes(65)])
def test_a_damaged_save_is_refused(save):
    with pytest.raises(DamagedSave):
        toy().load(save)


def test_closing_twice_is_fine():
    with toy().start() as game:
        game.close()
    with pytest.raises(CartridgeError, match="closed"):
        game.input("echo")
