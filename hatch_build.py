"""The wheel's build hook: compiles each cartridge under wasm/ into the package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CartridgeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout builds a cartridge when it is first loaded
            return
        root = Path(self.root)
        # Run by path: importing the package would need wasmtime, which a build does not have.
        build = runpy.run_path(str(root / "engine_bridge" / "build.py"))["build"]
        for source in {path.parent for path in root.glob("wasm/*/*.cpp")}:
            name = f"dave/cartridges/{source.name}.wasm"
            build_data["force_include"][str(build(source, root / name))] = name
        build_data["force_include"] |= {
            str(root / "wasm" / "dave_abi.h"): "engine_bridge/include/dave_abi.h",
            str(root / "wasm" / "common"): "engine_bridge/include/common",
            str(root / "migrations"): "dave/migrations",
            str(root / "schemas"): "dave/schemas",
        }
