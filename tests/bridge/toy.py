"""A tiny cartridge in WebAssembly text, to be broken in chosen ways."""

import json

import wasmtime

from engine_bridge import Cartridge

DESCRIPTION = {
    "name": "toy",
    "start": ["seed"],
    "commands": {"echo": ["colour", "count"]},
    "refusals": ["too_many"],
    "enums": {"colour": ["red", "green"]},
    "frame": {"head": [["colour", "u32", "colour"], ["cells", "bits32"]], "lists": {}},
}
INBOX = 4096


def toy(*, imports="", memory=1, extra="", described=DESCRIPTION, **bodies):
    """A cartridge whose frame and save are its inbox, with any function's body replaced."""
    text = json.dumps(described).encode()
    functions = {
        "abi": ("(result i32)", "i32.const 1"),
        "describe": ("(result i64)", f"i64.const {len(text)}"),
        "inbox": ("(result i64)", f"i64.const {INBOX << 32 | 64}"),
        "start": ("(result i32)", "i32.const 0"),
        "input": ("(param i32) (result i32)", f"(i32.gt_u (i32.load (i32.const {INBOX + 4})) (i32.const 9))"),
        "tick": ("(param i32) (result i32)", "i32.const 0"),
        "frame": ("(param i32) (result i64)", f"i64.const {INBOX << 32 | 8}"),
        "snapshot": ("(result i64)", "i64.const 3"),
        "load": ("(param i32) (result i32)", "i32.const 1"),
    }
    exports = "".join(
        f'(func (export "dave_{name}") {kind} {bodies.get(name, body)})' for name, (kind, body) in functions.items()
    )
    data = "".join(f"\\{byte:02x}" for byte in text)
    module = f'(module {imports} (memory (export "memory") {memory}) (data (i32.const 0) "{data}") {exports} {extra})'
    return Cartridge(wasmtime.wat2wasm(module))
