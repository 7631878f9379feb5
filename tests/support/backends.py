"""Throwaway PostgreSQL and Redis servers on free ports, for tests and benchmarks."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")) or [shutil.which(name)]
    if found[-1] is None:
        raise FileNotFoundError(f"{name} is not installed; `make test` installs PostgreSQL and Redis")
    return str(found[-1])


class Server:
    """A context manager. In between it can be stopped and started, on the same port and data."""

    stop_signal = signal.SIGTERM
    identity = {}  # noqa: RUF012

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dave-backend-"))
        self.process = None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.identity
            )
        deadline = time.monotonic() + 120
        while subprocess.run(self.probe(), capture_output=True, check=False).returncode:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text(encoding="utf-8"))
            time.sleep(0.05)

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        self.start()


class Postgres(Server):
    """Durable, unless `options` say otherwise. `url` names a database that exists."""

    stop_signal = signal.SIGINT  # the fast shutdown, which does not wait for clients
    numbers = itertools.count()

    def __init__(self, *options):
        self.options = options

    @property
    def url(self):
        return self.url_of("postgres")

    def url_of(self, database):
        return f"postgresql://dave@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"dave{next(self.numbers)}"
        subprocess.run([find_program("psql"), "-X", "-q", self.url, "-c", f"CREATE DATABASE {name}"], check=True)
        return self.url_of(name)

    def prepare(self):
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.identity = {"user": "nobody", "group": 65534, "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        options = ["--username=dave", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        command = [find_program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.identity)

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [find_program("postgres"), "-D", "data", *address, *self.options]

    def probe(self):
        return [find_program("pg_isready"), "-d", self.url]


class Redis(Server):
    """It saves nothing, so a restart empties it."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def flush(self):
        subprocess.run(self.client("FLUSHALL"), check=True, capture_output=True)

    def command(self):
        return [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def probe(self):
        return self.client("PING")

    def client(self, command):
        return [find_program("redis-cli"), "-e", "-u", self.url, command]


@pytest.fixture(scope="session")
def postgres():
    with Postgres("--fsync=off") as server:  # no test cuts the power
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture
def shared_backend(tmp_path, postgres, redis_server):
    """Settings keywords for an empty PostgreSQL database and an empty Redis."""
    redis_server.flush()
    return {"home": tmp_path / "home", "database_url": postgres.new_database(), "redis_url": redis_server.url}


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request, tmp_path):
    """Settings keywords for each back end in turn, empty."""
    if request.param == "postgresql":
        return request.getfixturevalue("shared_backend")
    return {"home": tmp_path / "home", "database_url": None, "redis_url": None}
