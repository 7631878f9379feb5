"""One wasmtime instance behind its caps: no WASI, bounded memory, bounded time, checked pointers."""

import os
from contextlib import suppress
from functools import cache

import wasmtime

from engine_bridge.errors import CartridgeError
from engine_bridge.watchdog import Watchdog

MEMORY_BYTES = 16 << 20
RESULT_BYTES = 1 << 20
_ABORT_BYTES = 300

_SIGNATURES = {
    "dave_abi": "() -> i32",
    "dave_describe": "() -> i64",
    "dave_inbox": "() -> i64",
    "dave_start": "() -> i32",
    "dave_snapshot": "() -> i64",
    "dave_apply_offer": "(i32) -> i32",
    "dave_input": "(i32) -> i32",
    "dave_tick": "(i32) -> i32",
    "dave_frame": "(i32) -> i64",
    "dave_query": "(i32) -> i64",
    "dave_save": "() -> i64",
    "dave_load": "(i32) -> i32",
}


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.epoch_interruption = True
    config.parallel_compilation = False  # its threads keep 12 MB, to save a tenth of a second
    config.cranelift_nan_canonicalization = True
    config.wasm_relaxed_simd = False
    config.wasm_threads = False
    config.wasm_gc = False
    config.wasm_memory64 = False
    with suppress(wasmtime.WasmtimeError):  # a service may have no folder that it can write to
        config.cache = True
    return wasmtime.Engine(config)


@cache
def _watchdog(process: int) -> Watchdog:
    """One for each process, as a thread does not survive a fork."""
    return Watchdog(_engine())


def _abort(caller: wasmtime.Caller, address: int, size: int) -> None:
    memory = caller.get("memory")
    assert isinstance(memory, wasmtime.Memory)
    message = memory.read(caller, address, address + min(size, _ABORT_BYTES)).decode(errors="replace")
    raise CartridgeError(f"the cartridge stopped itself: {message!r}")


def compile_module(wasm: bytes) -> wasmtime.InstancePre:
    """Compile and link a module, refusing any whose imports or exports do not fit the ABI."""
    try:
        module = wasmtime.Module(_engine(), wasm)
        _check_shape(module)
        linker = wasmtime.Linker(_engine())
        i32 = wasmtime.ValType.i32()
        linker.define_func("dave", "abort", wasmtime.FuncType([i32, i32], []), _abort, access_caller=True)
        return linker.instantiate_pre(module)
    except wasmtime.WasmtimeError as error:
        raise CartridgeError(f"not a usable WebAssembly module: {_cause(error)}") from None


def _check_shape(module: wasmtime.Module) -> None:
    for wanted in module.imports:
        if (wanted.module, wanted.name) != ("dave", "abort"):
            raise CartridgeError(
                f"the cartridge imports {wanted.module}.{wanted.name}; it gets no WASI, only dave.abort"
            )
    exports = {export.name: export.type for export in module.exports}
    memory = exports.get("memory")
    if not isinstance(memory, wasmtime.MemoryType):
        raise CartridgeError("the cartridge does not export its memory as 'memory'")
    if memory.limits.min << 16 > MEMORY_BYTES:
        raise CartridgeError(f"the cartridge asks for more than the {MEMORY_BYTES >> 20} MiB of memory allowed")
    for name in _SIGNATURES.keys() & exports.keys():
        if _signature(exports[name]) != _SIGNATURES[name]:
            raise CartridgeError(f"the cartridge's {name} must be a function {_SIGNATURES[name]}")


def _signature(kind: object) -> str | None:
    if not isinstance(kind, wasmtime.FuncType):
        return None
    return f"({', '.join(map(str, kind.params))}) -> {', '.join(map(str, kind.results))}"


def _cause(error: Exception) -> str:
    return str(error).strip().splitlines()[-1].strip()


class Sandbox:
    """Owns one instance. Closing twice is fine; any call after a trap or a close raises `CartridgeError`."""

    def __init__(self, module: wasmtime.InstancePre) -> None:
        self._store = wasmtime.Store(_engine())
        self._store.set_limits(memory_size=MEMORY_BYTES, table_elements=10_000, instances=1, tables=4, memories=1)
        self._run = _watchdog(os.getpid()).run
        try:
            exports = self._run(module.instantiate, self._store).exports(self._store)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
            self._store.close()
            raise CartridgeError(f"the cartridge failed as it started: {_cause(error)}") from None
        memory = exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        self._functions = {name: item for name, item in exports.items() if isinstance(item, wasmtime.Func)}
        self._view = self._map_memory()
        self._first_size = len(self._view)
        self.closed = False

    def call(self, name: str, *arguments: int) -> int:
        self._check_open()
        function = self._functions.get(name)
        if function is None:
            raise CartridgeError(f"the cartridge does not export {name}")
        try:
            result: int = self._run(function, self._store, *arguments)
        except (wasmtime.Trap, wasmtime.WasmtimeError, CartridgeError) as error:
            raise self.fail(f"{name}: {self._explain(error)}") from None
        return result

    def read(self, name: str, *arguments: int) -> bytes:
        """Call a function that returns a span, and copy what the span holds."""
        address, size = self.span(name, *arguments)
        return self._view[address : address + size].tobytes()

    def span(self, name: str, *arguments: int) -> tuple[int, int]:
        address, size = divmod(self.call(name, *arguments) & 0xFFFF_FFFF_FFFF_FFFF, 1 << 32)
        if address + size > len(self._view):
            self._view = self._map_memory()
            if address + size > len(self._view):
                raise self.fail(f"{name}: bad pointer: {size} bytes at {address} lie outside the cartridge's memory")
        if size > RESULT_BYTES:
            raise self.fail(f"{name}: a result of {size} bytes is over the limit of {RESULT_BYTES}")
        return address, size

    def write(self, address: int, data: bytes) -> None:
        """Precondition: the range lies within a span that this sandbox returned."""
        self._check_open()
        self._view[address : address + len(data)] = data

    def fail(self, reason: str) -> CartridgeError:
        """Close the instance, whose state can no longer be trusted, and return the error to raise."""
        self.close()
        return CartridgeError(reason)

    def close(self) -> None:
        self.closed = True
        self._view.release()
        self._store.close()

    def _check_open(self) -> None:
        if self.closed:
            raise CartridgeError("this game is closed")

    def _map_memory(self) -> memoryview:
        # Wasmtime reserves a 32-bit memory's whole address range, so growth never moves it under this view.
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")

    def _explain(self, error: Exception) -> str:
        if isinstance(error, CartridgeError):
            return str(error)
        ran_on = isinstance(error, wasmtime.Trap) and error.trap_code is wasmtime.TrapCode.INTERRUPT
        cause = "the cartridge ran too long and was stopped" if ran_on else f"the cartridge trapped ({_cause(error)})"
        size = self._memory.data_len(self._store)
        if size > self._first_size:
            cause += f", after growing its memory to {size >> 20} of the {MEMORY_BYTES >> 20} MiB allowed"
        return cause
