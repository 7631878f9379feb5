"""How soon a cartridge that misbehaves is stopped: from its bytes to the error, at the worst of five runs."""

import time
from contextlib import suppress

from bench.figure import Figure
from engine_bridge import CartridgeError
from tests.bridge.toy import toy

FAULTS = {
    "loops for ever": {"snapshot": "(loop br 0) i64.const 0"},
    "grows its memory": {"snapshot": "(loop (drop (memory.grow (i32.const 1))) br 0) i64.const 0"},
    "passes a bad pointer": {"snapshot": "i64.const -1"},
    "asks for WASI": {"imports": '(import "wasi_snapshot_preview1" "fd_write" (func))'},
    "has the wrong ABI version": {"abi": "i32.const 2"},
}


def milliseconds_to_stop(fault: dict[str, str]) -> float:
    began = time.perf_counter()
    with suppress(CartridgeError):
        toy(**fault).start().snapshot()
        raise AssertionError(f"not stopped: {fault}")
    return (time.perf_counter() - began) * 1000


def measure() -> list[Figure]:
    return [
        Figure(
            f"Stopping a cartridge that {name}", max(milliseconds_to_stop(fault) for _ in range(5)), "ms", target=100
        )
        for name, fault in FAULTS.items()
    ]
