"""Real `dave serve` and `dave play` processes on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.backends import free_port

ROOT = Path(__file__).parents[2]
START_SECONDS = 180


def wait_for(condition, what, seconds=START_SECONDS):
    """The first true result of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def dave_env(home, env=None):
    """This process's environment without its Dave settings or provider keys, then `env`."""
    kept = {name: value for name, value in os.environ.items() if not re.match(r"DAVE_|.*_API_KEY$", name)}
    return kept | {"DAVE_HOME": str(home), "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"} | dict(env or {})


def run_dave(home, *arguments, env=None):
    """Run a command to its end, in `home` so that no `.env` of the checkout is read."""
    Path(home).mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "dave", *map(str, arguments)]
    return subprocess.run(
        command, env=dave_env(home, env), cwd=home, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )


class Server:
    def __init__(self, home, arguments, *, env, ready, workers=1, port=None):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.env = dict(env or {})
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments = [*arguments, "--port", str(self.port)]
        self._ready = ready
        self._workers = workers
        self._log = self.home / f"server-{self.port}.log"
        self._process = None

    @classmethod
    def serve(cls, home, env=None, workers=1, port=None):
        arguments = ["serve", "--workers", str(workers)]
        return cls(home, arguments, env=env, ready='"event":"ready"', workers=workers, port=port)

    @classmethod
    def play(cls, home, env=None, args=(), port=None):
        return cls(home, ["play", "--no-browser", *args], env=env, ready="/enter?key=", port=port)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def pid(self):
        return self._process.pid

    @property
    def link(self):
        return re.findall(r"http://\S+/enter\?key=[\w-]+", self.log())[-1]

    def log(self):
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def events(self, name):
        """The structured log lines of one kind."""
        return [json.loads(line) for line in self.log().split("\n")[:-1] if f'"event":"{name}"' in line]

    def workers(self):
        """The processes that are serving now."""
        family = [psutil.Process(self.pid), *psutil.Process(self.pid).children()]
        ready = {event["pid"] for event in self.events("ready")}
        return [process for process in family if process.pid in ready and _is_running(process)]

    def start(self):
        expected = self.log().count(self._ready) + self._workers
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "dave", *self._arguments],
                env=dave_env(self.home, self.env),
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def is_ready():
            assert self._process.poll() is None, f"the server stopped:\n{self.log()}"
            return self.log().count(self._ready) >= expected

        try:
            wait_for(is_ready, "the server to start")
        except BaseException:
            self.kill()
            raise

    def stop(self):
        """SIGTERM, then the exit code."""
        self._process.terminate()
        try:
            return self._process.wait(60)
        finally:
            self.kill()

    def kill(self):
        """SIGKILL, for the server and all that it started."""
        if self._process.poll() is None:
            children = psutil.Process(self.pid).children(recursive=True)
            self._process.kill()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self._process.wait()
            wait_for(lambda: not any(map(_is_running, children)), "the workers to end")

    def cli(self, *arguments):
        result = run_dave(self.home, *arguments, env=self.env)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def create_account(self, name, credits=0):
        return json.loads(self.cli("accounts", "create", name, "--credits", credits, "--json"))["token"]


def _is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
