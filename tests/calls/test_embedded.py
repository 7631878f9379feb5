"""The embedded model's process, with the small real model."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from dave.errors import Problem
from dave.models import Chat
from dave.models.embedded import keeper
from dave.models.embedded.keeper import Embedded
from dave.settings import Settings
from tests.support.provider import until

CAPITAL = Chat([{"role": "user", "content": "What is the capital of France?"}], None, 12, 0, expect_cut=True)
PARENT = """
import asyncio, sys
from dave.models.embedded.keeper import Embedded
from dave.settings import Settings

async def main():
    print((await Embedded(Settings(home=sys.argv[1], local_model=sys.argv[2], local_threads=1), 1024).wait()).state)
    await asyncio.sleep(200)

asyncio.run(main())
"""


def servers(home, parent=None):
    children = psutil.Process(parent).children()
    return [child for child in children if not gone(child) and str(home) in " ".join(child.cmdline())]


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def answer(calls):
    return [event async for event in calls.chat(await calls.route(None), CAPITAL, stream=True)][-1].text


async def test_it_starts_on_demand_serves_two_workers_and_returns_after_a_crash(start, small_model, tmp_path):
    first, second = [(await start(None, local_model=small_model, local_threads=1)).calls for _ in range(2)]
    assert (first.embedded.status().state, servers(tmp_path)) == ("idle", [])

    with pytest.raises(Problem) as early:
        await answer(first)
    assert early.value.code == "model_loading"
    await first.ready(await first.route(None))
    await second.ready(await second.route(None))
    assert "Paris" in await answer(second)
    (server,) = servers(tmp_path)
    assert server.nice() > psutil.Process().nice() or server.nice() == 19
    assert os.getsid(server.pid) == os.getsid(0), "its niceness counts only within its session"
    assert os.getpgid(server.pid) != os.getpgid(0), "Ctrl-C must not reach it"

    server.kill()
    await until(lambda: first.embedded.status().state != "ready")
    await first.embedded.wait()
    first.warm(await first.route(None), [{"role": "user", "content": "A long story. " * 400}])
    assert "Paris" in await answer(first)  # a real call cancels the warm-up

    await first.embedded.aclose()
    await until(lambda: servers(tmp_path))  # the other worker takes over


async def test_it_dies_with_its_parent(small_model, tmp_path):
    command = [sys.executable, "-u", "-c", PARENT, str(tmp_path), small_model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as parent:  # noqa: ASYNC220
        try:
            assert parent.stdout.readline() == "ready\n"
            (server,) = servers(tmp_path, parent.pid)
        finally:
            parent.kill()

    await until(lambda: gone(server))


@pytest.mark.parametrize(("content", "reason"), [(None, "neither a file nor a hub model"), (b"junk", "could not load")])
async def test_a_model_that_cannot_be_had_says_why_and_what_to_do(tmp_path, content, reason):
    path = tmp_path / "my model.gguf"
    if content:
        path.write_bytes(content)
    embedded = Embedded(Settings(home=tmp_path, local_model=str(path)), 1024)

    status = await embedded.wait()

    with pytest.raises(Problem) as refusal:
        embedded.endpoint(None)
    await embedded.aclose()
    assert (status.state, refusal.value.code) == ("failed", "unavailable")
    assert reason in status.reason
    assert refusal.value.detail == f"{status.reason} {status.remedy}"


@pytest.fixture
async def stalled(tmp_path, monkeypatch):
    """A keeper whose child never gets as far as ready."""

    def spawn(self):
        return subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE)

    monkeypatch.setattr(Embedded, "_spawn", spawn)
    embedded = Embedded(Settings(home=tmp_path), 1024)
    yield embedded
    await embedded.aclose()


async def test_closing_ends_a_wait_for_the_model(stalled):
    waiting = asyncio.create_task(stalled.wait())
    await asyncio.sleep(0.1)

    await stalled.aclose()

    assert (await asyncio.wait_for(waiting, 10)).state == "failed"


async def test_it_gives_up_on_a_child_that_dies_before_it_is_ready_however_slowly(stalled, monkeypatch):
    monkeypatch.setattr(keeper, "_STEADY_SECONDS", 0)
    monkeypatch.setattr(Embedded, "_spawn", lambda _: subprocess.Popen([sys.executable, "-S", "-c", ""]))

    assert "keeps crashing" in (await asyncio.wait_for(stalled.wait(), 10)).reason
