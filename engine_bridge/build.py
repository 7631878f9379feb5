"""Compiles a folder of C++ into a cartridge with zig.

The wheel's build hook runs this file alone, so it imports only the standard library.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_COMPILE = (
    *("c++", "-target", "wasm32-wasi", "-std=c++23", "-O2", "-g0", "-fno-exceptions", "-fno-rtti"),
    *("-fno-threadsafe-statics", "-mbulk-memory", "-Wall", "-Wextra", "-c"),
)
# With the stack first, an overflow runs off the start of memory and traps instead of corrupting the game.
_LINK = ("wasm-ld", "--no-entry", "--stack-first", "-z", "stack-size=262144", "--strip-debug")
_SOURCES = {".cpp", ".hpp", ".h"}


class BuildError(Exception):
    """The compiler or linker failed; the text is what it printed."""


def abi_folder() -> Path:
    """Where `dave_abi.h` is: inside the installed package, or under `wasm/` in a checkout."""
    package = Path(__file__).parent
    return package / "include" if (package / "include").is_dir() else package.parent / "wasm"


def build(source: Path, output: Path) -> Path:
    """Compile every `*.cpp` in `source` as one translation unit, unless `output` is current."""
    stamp = output.with_name(output.name + ".stamp")
    fingerprint = _fingerprint(source)
    if output.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == fingerprint:
        return output
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=output.name + ".") as scratch:
        unit, compiled, linked = write_unit(source, Path(scratch)), Path(scratch, "all.o"), Path(scratch, "all.wasm")
        _zig(*_COMPILE, "-I", abi_folder(), unit, "-o", compiled)
        _zig(*_LINK, compiled, "-o", linked)
        linked.replace(output)
    stamp.write_text(fingerprint, encoding="ascii")
    return output


def write_unit(source: Path, folder: Path) -> Path:
    """One file that includes all of `source`, so that the compiler can inline across them."""
    parts = sorted(source.resolve().glob("*.cpp"))
    if not parts:
        raise BuildError(f"{source} holds no .cpp file")
    unit = folder / "all.cpp"
    unit.write_text("".join(f'#include "{path.as_posix()}"\n' for path in parts), encoding="utf-8")
    return unit


def _fingerprint(source: Path) -> str:
    shared = abi_folder()
    digest = hashlib.sha256(repr((_COMPILE, _LINK)).encode())
    for path in sorted([shared / "dave_abi.h", *shared.glob("common/*"), *source.rglob("*")]):
        if path.suffix in _SOURCES:
            digest.update(os.fsencode(path.name) + path.read_bytes())
    return digest.hexdigest()


def _zig(*arguments: str | Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", "ziglang", *arguments], capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(done.stderr.strip())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: python -m engine_bridge.build FOLDER OUTPUT.wasm")
    try:
        build(Path(sys.argv[1]), Path(sys.argv[2]))
    except BuildError as error:
        sys.exit(str(error))
