"""Runs benchmarks, each in a process of its own, and prints their figures as a Markdown table."""

import argparse
import json
import subprocess
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from bench.figure import Figure

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef measure(" in path.read_text(encoding="utf-8")
)


def shown(value: float | str | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def row(figure: Figure) -> str:
    measured = f"{shown(figure.value)} {figure.unit}".strip()
    return f"| {figure.work} | {measured} | {shown(figure.baseline)} | {shown(figure.target)} | {figure.note} |"


def run(name: str, *, as_json: bool) -> None:
    figures: list[Figure] = import_module(f"bench.{name}").measure()
    if as_json:
        print(json.dumps({"bench": name, "figures": [asdict(figure) for figure in figures]}))
    else:
        print(f"\n### {name}\n\n| Work | Measured | Baseline | Target | Note |\n|---|---|---|---|---|")
        print(*map(row, figures), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is called {min(unknown)}")
    if len(options.names) == 1:
        run(options.names[0], as_json=options.json)
        return
    command = [sys.executable, "-m", "bench", *["--json"] * options.json]
    if failed := [name for name in options.names or NAMES if subprocess.run([*command, name]).returncode]:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
