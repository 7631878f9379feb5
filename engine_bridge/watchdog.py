"""Stops a call that runs on, by advancing wasmtime's epoch.

Fuel would not do: it prices `memory.grow` like an addition, so a loop of those outlasts any fair budget.
"""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import wasmtime

_EPOCH_SECONDS = 0.01
_EPOCHS_PER_CALL = 5

_Result = TypeVar("_Result")


class _Caller(threading.local):
    """Gives each thread a CPU clock that the watchdog can read. macOS and Windows have only the process's."""

    def __init__(self) -> None:
        self.clock: Callable[[], float] = time.process_time
        if hasattr(time, "pthread_getcpuclockid"):
            self.clock = partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))


class Watchdog:
    """An epoch passes only while one call keeps using the CPU, so a busy machine never stops a sound game."""

    def __init__(self, engine: wasmtime.Engine) -> None:
        self._engine = engine
        self._caller = _Caller()
        self._calls: dict[object, Callable[[], float]] = {}
        threading.Thread(target=self._watch, name="cartridge watchdog", daemon=True).start()

    def run(self, enter: Callable[..., _Result], store: wasmtime.Store, *arguments: int) -> _Result:
        """`enter(store, *arguments)`, which traps once it has used about 50 ms of CPU."""
        call = object()
        self._calls[call] = self._caller.clock
        store.set_epoch_deadline(_EPOCHS_PER_CALL)
        try:
            return enter(store, *arguments)
        finally:
            del self._calls[call]

    def _watch(self) -> None:
        marks: dict[object, float] = {}
        while True:
            time.sleep(_EPOCH_SECONDS)
            try:
                used = {call: clock() for call, clock in self._calls.copy().items()}
            except OSError:  # a caller's thread has just ended
                continue
            marks = {call: marks.get(call, now) for call, now in used.items()}
            if any(used[call] - mark >= _EPOCH_SECONDS * 0.8 for call, mark in marks.items()):
                self._engine.increment_epoch()
                marks = used
