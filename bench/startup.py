"""How soon the command line, the library and the game are ready."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from bench.figure import Figure
from tests.support.browser import Tab, launch_chromium
from tests.support.provider import StandIn
from tests.support.server import Server

PLAY_SECONDS = 10


def median_seconds(work: Callable[[], object], runs: int = 7) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def python(*arguments: str) -> float:
    return median_seconds(partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True))


def play_and_talk(tab: Tab) -> None:
    tab.resume()
    tab.page.wait_for_timeout(PLAY_SECONDS * 1000)
    tab.call_dave()


def measure() -> list[Figure]:
    to_page, held = [], 0
    with tempfile.TemporaryDirectory() as home, StandIn() as provider, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for run in range(4):
            page = browser.new_page()
            began = time.perf_counter()
            with Server.play(home, env=provider.env(Path(home))) as server:
                page.goto(server.link)
                page.get_by_role("button", name="Adventure").wait_for()
                to_page.append(time.perf_counter() - began)
                if run == 1:
                    play_and_talk(Tab(page, server))
                    held = psutil.Process(server.pid).memory_info().rss
            page.close()
    return [
        Figure("`dave --help`", python("-m", "dave", "--help"), "s", target=0.3),
        Figure("`import dave`", python("-c", "import dave"), "s", target=0.3, note="with the interpreter's start"),
        Figure("`dave play` to a playable page, warm", statistics.median(to_page[1:]), "s", target=5),
        Figure("`dave play`: memory", held / 1e6, "MB", target=300, note="in a level, Dave heard; no embedded model"),
    ]
