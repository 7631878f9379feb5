"""A scriptable stand-in for model providers, on loopback: five chat wire formats and System One.

Tests take the `provider` fixture. Benchmarks run it as a process: `python -m tests.support.provider`.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from aiohttp import web

from tests.support import wires

WIRES = ("openai", "openrouter", "anthropic", "gemini", "ollama")
OPERATOR_KEY = "sk-operator-MARKED-5f1c9e7a2b"
GOOD_TEXT = "Howdy, neighbor! My pot says it is a fine day for gardening."
GOOD_CONTENT = json.dumps({"text": GOOD_TEXT})
BASE_PATHS = {"openai": "/v1", "openrouter": "/openrouter/v1", "anthropic": "", "gemini": "/v1beta", "ollama": ""}
HOUSE_MODELS = (
    {"id": "house", "route": "openai/house-model", "fallback": "spare"},
    {"id": "spare", "route": "openai/spare-model"},
    {"id": "paid", "route": "openai/paid-model", "input_price": 10_000, "output_price": 20_000},
)


@dataclass(frozen=True)
class Reply:
    content: str | None = GOOD_CONTENT
    stop: str = "clean"  # or length, unknown, missing, filter, error
    native_stop: str | None = None
    usage: tuple[int, int] | None = (100, 20)
    delay: float = 0.0
    hold: threading.Event | None = None  # nothing is sent until it is set
    hold_end: threading.Event | None = None  # a stream sends its text, then waits for this
    chunk: int = 7  # characters an event
    packet: int | None = None  # bytes a write, to split events and characters
    cut: bool = False  # hang up before the end
    status: int = 200
    body: object = None  # JSON, or bytes, to send instead
    headers: dict = field(default_factory=dict)
    logprobs: dict | None = None
    answers: dict | None = None


@dataclass(frozen=True)
class Received:
    path: str
    wire: str
    headers: dict
    body: dict

    @property
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-api-key") or self.headers.get("x-goog-api-key") or bearer

    @property
    def model(self):
        return self.body.get("model") or re.search(r"models/([^:]+)", self.path)[1]

    @property
    def stream(self):
        return bool(self.body.get("stream")) or "streamGenerateContent" in self.path

    @property
    def prompt(self):
        parts = ("system", "system_instruction", "systemInstruction", "messages", "contents")
        return "\n".join(_texts([self.body.get(part) for part in parts]))


def _texts(value):
    if isinstance(value, dict):
        value = [value.get(name) for name in ("content", "parts", "text")]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [value] if value else []


def scripted_by_prompt(received):
    """A good reply, unless the last message holds a direction such as [[length]] or [[delay 2]]."""
    last = "".join(_texts((received.body.get("messages") or received.body.get("contents") or [])[-1:]))
    changes = {}
    for word, number in re.findall(r"\[\[(\w+) ?([\d.]*)\]\]", last):
        match word:
            case "status":
                changes["status"] = int(number)
            case "delay":
                changes["delay"] = float(number)
            case "prose":
                changes["content"] = f"Here you go: {GOOD_CONTENT}"
            case "cut":
                changes["cut"] = True
            case _:
                changes["stop"] = word
    return Reply(**changes)


class StandIn:
    """The server runs in a thread of its own while this is entered."""

    def __init__(self, port=0, *, record=True, delay=(0.0, 0.0)):
        self.port = port
        self.record = record
        self.delay = delay
        self.reset()

    def reset(self):
        self.default = scripted_by_prompt
        self.requests = []
        self.count = 0
        self.abandoned = 0
        self._script = deque()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def base(self, wire="openai"):
        return self.url + BASE_PATHS.get(wire, "/v1")

    def queue(self, *replies):
        self._script.extend(replies)

    def say(self, text, **fields):
        self.queue(Reply(content=json.dumps({"text": text, **fields}, ensure_ascii=False)))

    async def arrived(self, count=1):
        await until(lambda: self.count >= count)

    def catalogue(self, folder, models=HOUSE_MODELS):
        return write_catalogue(self.url, folder, models)

    def env(self, folder, models=HOUSE_MODELS):
        return {"DAVE_MODELS": str(self.catalogue(folder, models)), "HOUSE_KEY": OPERATOR_KEY}

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _listen(self):
        server = web.Server(self._handle, handler_cancellation=True, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=2048).start()
        self.port = self._runner.addresses[0][1]

    async def _handle(self, request):
        if request.path == "/count":
            return web.json_response(self.count)
        headers = {name.lower(): value for name, value in request.headers.items()}
        body = json.loads(await request.content.read() or b"{}")
        received = Received(request.path_qs, _wire_of(request.path), headers, body)
        reply = self._script.popleft() if self._script else self.default
        reply = reply(received) if callable(reply) else reply
        if self.record:
            self.requests.append(received)
        self.count += 1
        log = self.requests
        try:
            await asyncio.sleep(reply.delay + random.uniform(*self.delay))
            await _released(reply.hold)
            return await _answer(request, received, reply)
        except (asyncio.CancelledError, ConnectionError):
            self.abandoned += log is self.requests  # not a leftover of an earlier test
            raise asyncio.CancelledError from None


async def until(condition, patience=60):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 - the condition is changed by another thread
            await asyncio.sleep(0.005)


async def _released(event):
    if event is not None:
        await until(event.is_set, patience=None)


def _wire_of(path):
    marks = {"/systemone": "system_one", "/openrouter/": "openrouter", "/messages": "anthropic", "/api/": "ollama"}
    return next((wire for mark, wire in marks.items() if mark in path), "gemini" if ":" in path else "openai")


async def _answer(request, received, reply):
    wire, ending = received.wire, 0
    streaming = received.stream and reply.status == 200
    if isinstance(reply.body, bytes):
        parts = [reply.body]
    elif streaming and reply.body is None:
        parts = wires.streamed(wire, reply, received.body)
        ending = {"openai": 3, "openrouter": 3, "anthropic": 3}.get(wire, 1)
    elif streaming:
        parts = [wires.event_bytes(wire, reply.body)]
    else:
        whole = json.dumps(_plain_body(received, reply), ensure_ascii=False).encode()
        parts = [whole[: len(whole) // 2] if reply.cut else whole]
    kind = "text/event-stream" if streaming and wire != "ollama" else "application/json"
    headers = {"content-type": kind, **reply.headers}
    if not streaming and not reply.cut:
        return web.Response(body=parts[0], status=reply.status, headers=headers)
    response = web.StreamResponse(status=reply.status, headers=headers)
    await response.prepare(request)
    for index, part in enumerate(parts):
        if index == len(parts) - ending:
            await _released(reply.hold_end)
        for start in range(0, len(part), reply.packet or len(part)):
            await response.write(part[start : start + (reply.packet or len(part))])
            await asyncio.sleep(0)
    if reply.cut and request.transport:
        request.transport.close()
    return response


def _plain_body(received, reply):
    if reply.body is not None:
        return reply.body
    if reply.status != 200:
        return wires.error_body(received.wire, f"Failed with {reply.status} for key {received.key}", reply.status)
    if received.wire == "system_one":
        return wires.system_one(reply, received.body)
    return wires.plain(received.wire, reply, received.body)


def write_catalogue(url, folder, models=HOUSE_MODELS):
    """A catalogue in which every model, and every provider of own keys, is the stand-in at `url`."""
    lines = []
    for model in models:
        wire = model["route"].partition("/")[0].removesuffix("_chat")
        entry = {"api_base": url + BASE_PATHS.get(wire, "/v1"), "api_key_env": "HOUSE_KEY", **model}
        lines += [
            "[[models]]",
            *(f"{name} = {json.dumps(value)}" for name, value in entry.items() if value is not None),
        ]
    for wire in WIRES:
        lines += [f"[providers.{wire}]", f'api_base = "{url}{BASE_PATHS[wire]}"']
    path = Path(folder) / "models.toml"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


@contextmanager
def stand_in_process(delay="0:0"):
    """Runs the stand-in apart, so that its CPU time is not the caller's. Gives its URL."""
    command = [sys.executable, "-m", "tests.support.provider", "--delay", delay]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=Path(__file__).parents[2]) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def provider(stand_in, monkeypatch):
    monkeypatch.setenv("HOUSE_KEY", OPERATOR_KEY)
    stand_in.reset()
    return stand_in


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--delay", default="0:0", help="shortest:longest wait before an answer, in seconds")
    options = parser.parse_args()
    with StandIn(options.port, record=False, delay=tuple(map(float, options.delay.split(":")))) as server:
        print(server.url, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
