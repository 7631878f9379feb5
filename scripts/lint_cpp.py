"""Runs clang-format and clang-tidy on every cartridge, each as the one translation unit that it is built as."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ziglang

from engine_bridge.build import write_unit

TOOLS = Path(sys.executable).parent
ZIG = Path(ziglang.__path__[0], "lib")
HEADERS = ("libcxx/include", "include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
SOURCES = sorted(path for top in ("wasm", "examples") for path in Path(top).rglob("*") if path.suffix in (".cpp", ".h"))


def tidy(cartridge: Path) -> int:
    flags = ["@wasm/compile_flags.txt", "-Iwasm", *(f"-isystem{ZIG / folder}" for folder in HEADERS)]
    with tempfile.TemporaryDirectory() as scratch:
        unit = write_unit(cartridge, Path(scratch))
        return subprocess.call([TOOLS / "clang-tidy", "--quiet", "--config-file=.clang-tidy", unit, "--", *flags])


if __name__ == "__main__":
    misformatted = subprocess.call([TOOLS / "clang-format", "--dry-run", "--Werror", *SOURCES])
    with ThreadPoolExecutor() as pool:
        sys.exit(max(misformatted, *pool.map(tidy, {path.parent for path in SOURCES if path.suffix == ".cpp"})) > 0)
