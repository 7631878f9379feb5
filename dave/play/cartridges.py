"""The cartridges that ship with Dave."""

from functools import cache
from pathlib import Path

from filelock import FileLock

from dave.errors import SetupError
from engine_bridge import Cartridge
from engine_bridge.build import BuildError, build

_PACKAGE = Path(__file__).parents[1]
_SOURCES = _PACKAGE.parent / "wasm"


@cache
def load_cartridge(name: str) -> Cartridge:
    """Compile a shipped cartridge. In a checkout, an edit under `wasm/` is built first."""
    built = _PACKAGE / "cartridges" / f"{name}.wasm"
    if (_SOURCES / "dave_abi.h").exists():
        try:
            with FileLock(f"{built}.lock"):  # so that workers starting together compile it once
                build(_SOURCES / name, built)
        except BuildError as error:
            raise SetupError(f"wasm/{name} does not build:\n{error}") from None
    return Cartridge.from_file(built)
