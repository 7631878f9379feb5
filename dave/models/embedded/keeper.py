"""Keeps the embedded model's process running, one for all the workers that share a data folder.

Whichever worker holds the lock is the parent. The others read its child's bulletin, and take over when it goes.
"""

import asyncio
import hashlib
import os
import subprocess
import sys
import time
from contextlib import suppress

from filelock import FileLock, Timeout

from dave.cancellation import uninterrupted
from dave.errors import Problem
from dave.models.chat import Endpoint
from dave.models.embedded.source import DEFAULT_SOURCE, display_name
from dave.models.embedded.status import Bulletin, ModelStatus
from dave.models.model import Model
from dave.settings import Settings

_POLL_SECONDS = 0.25
_MOST_CRASHES = 3  # in a row, each before it has served for a minute
_STEADY_SECONDS = 60
_RETRY_SECONDS = 30


class Embedded:
    def __init__(self, settings: Settings, window: int) -> None:
        self._source = settings.local_model or DEFAULT_SOURCE
        self._name = display_name(self._source)
        self._threads = settings.local_threads or _usable_cores()
        self._window = window
        version = hashlib.sha256(f"{self._source} {window}".encode(errors="replace")).hexdigest()[:12]
        self._path = settings.home / "embedded" / f"{version}.json"
        self._bulletin = Bulletin(status=ModelStatus(name=self._name))
        self._task: asyncio.Task[None] | None = None
        self._started = 0.0
        self._closed = False

    def status(self) -> ModelStatus:
        return self._bulletin.status

    def start(self) -> None:
        """Begins in the background, unless it has already or is closed. After a failure it tries again."""
        if not self._closed and (self._task is None or self._task.done()):
            self._started = time.monotonic()
            self._note(state="starting")
            self._task = asyncio.create_task(self._keep_running())

    async def wait(self) -> ModelStatus:
        """Starts it, and returns once it is ready or has failed."""
        self.start()
        while self.status().state not in ("ready", "failed"):
            if self._closed:
                reason = f"{self._name} was shut down before it was ready."
                return ModelStatus(state="failed", name=self._name, reason=reason, remedy="Start again.")
            await asyncio.sleep(_POLL_SECONDS / 5)
        return self.status()

    def endpoint(self, model: Model) -> Endpoint:
        """Starts it if need be. Raises `model_loading` until it is ready, and `unavailable` if it cannot be had."""
        status = self.status()
        if status.state == "ready":
            return Endpoint(model.model_copy(update={"api_base": self._bulletin.url}), self._bulletin.key)
        if status.state != "failed" or time.monotonic() - self._started > _RETRY_SECONDS:
            self.start()
        if status.state == "failed":
            raise Problem("unavailable", status.sentence(), retry_after=_RETRY_SECONDS)
        raise Problem("model_loading", f"{self.status().sentence()} Try again in a moment.", retry_after=3)

    async def aclose(self) -> None:
        self._closed = True
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _keep_running(self) -> None:
        lock = FileLock(self._path.with_suffix(".lock"), thread_local=False)
        try:
            await asyncio.to_thread(self._path.parent.mkdir, mode=0o700, parents=True, exist_ok=True)
            while not _acquire(lock):
                await self._follow()
            await self._be_parent()
        except OSError as error:
            reason = f"{self._name} could not be started from {self._path.parent}: {error.strerror}."
            self._note(state="failed", reason=reason, remedy="Check that DAVE_HOME can be written to.")
        finally:
            lock.release()

    async def _be_parent(self) -> None:
        crashes = 0
        while crashes < _MOST_CRASHES:
            served = 0.0
            self._note(state="starting")
            child = self._spawn()  # not in a thread, where a cancellation would lose the child
            try:
                while child.poll() is None:
                    await self._follow()
                    if self.status().state == "ready":
                        served += _POLL_SECONDS
                await self._follow(pause=0)
            finally:
                await uninterrupted(asyncio.to_thread(self._reap, child))
            if self.status().state == "failed":
                return
            crashes = 1 if served > _STEADY_SECONDS else crashes + 1
        reason = f"{self._name} keeps crashing; {self._path.with_suffix('.log')} has its last words."
        self._note(state="failed", reason=reason, remedy="Free some memory, or set a smaller DAVE_LOCAL_MODEL.")

    def _spawn(self) -> subprocess.Popen[bytes]:
        self._bulletin.post(self._path)
        arguments = (self._source, self._path, self._window, self._threads)
        # Threads that spin while they wait for one another would burn the cores that the game needs.
        environment = {"OMP_WAIT_POLICY": "PASSIVE", "HF_HUB_DISABLE_TELEMETRY": "1"} | dict(os.environ)
        with self._path.with_suffix(".log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "dave.models.embedded.server", *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=environment,
                # Ctrl-C is for the parent. A new session would also do, but Linux gives each an equal share of the CPU.
                process_group=0,
            )

    def _reap(self, child: subprocess.Popen[bytes]) -> None:
        with child:
            child.kill()
        with suppress(OSError):
            self._path.unlink()

    async def _follow(self, pause: float = _POLL_SECONDS) -> None:
        await asyncio.sleep(pause)
        if bulletin := await asyncio.to_thread(Bulletin.read, self._path):
            self._bulletin = bulletin
        else:
            self._note(state="starting")

    def _note(self, **status: str) -> None:
        self._bulletin = Bulletin(status=ModelStatus.model_validate({"name": self._name, **status}))


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


def _usable_cores() -> int:
    """Beyond four, half of the logical cores: llama.cpp gains nothing from hyperthreads."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if cores <= 4 else min(max(cores // 2, 4), 8)
