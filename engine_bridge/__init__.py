"""Runs a game, compiled to WebAssembly, in a sandbox under wasmtime."""

from engine_bridge.cartridge import ABI_VERSION, STATUSES, Cartridge, Game, Status
from engine_bridge.description import Argument, Arguments
from engine_bridge.errors import CartridgeError, DamagedSave, Refused
from engine_bridge.frames import Frame

__all__ = [
    "ABI_VERSION",
    "STATUSES",
    "Argument",
    "Arguments",
    "Cartridge",
    "CartridgeError",
    "DamagedSave",
    "Frame",
    "Game",
    "Refused",
    "Status",
]
