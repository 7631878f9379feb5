"""Several worker processes on one port, each replaced if it dies."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from multiprocessing.process import BaseProcess

from prometheus_client.multiprocess import mark_process_dead

from dave.api.app import create_app
from dave.api.logs import configure_logs
from dave.api.metrics import SHARED_FOLDER_VARIABLE
from dave.api.server import serve_on
from dave.errors import DaveError
from dave.settings import Settings

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 0.5


def work(listener: socket.socket, settings: Settings) -> None:
    serve_on(listener, create_app(settings), lambda port: logger.info("ready", extra={"port": port}))


def supervise(listener: socket.socket, settings: Settings, count: int) -> None:
    """Keep `count` workers until SIGINT or SIGTERM, then let each finish its turns.

    uvicorn's own supervisor stops every worker when a replacement cannot start, as during a database outage.
    """
    configure_logs(settings.log_level)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with tempfile.TemporaryDirectory(prefix="dave-metrics-") as metrics_folder:
        os.environ[SHARED_FOLDER_VARIABLE] = metrics_folder
        workers = [_start(listener, settings) for _ in range(count)]
        while not stopping.wait(_CHECK_SECONDS):
            for place, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.error("worker died", extra={"worker": worker.pid, "exit_code": worker.exitcode})
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    workers[place] = _start(listener, settings)
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _start(listener: socket.socket, settings: Settings) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work_supervised, args=(listener, settings))
    worker.start()
    return worker


def _work_supervised(listener: socket.socket, settings: Settings) -> None:
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    try:
        work(listener, settings)
    except DaveError:
        logger.exception("worker could not start")


def _stop_with_supervisor() -> None:
    """A worker left behind by a killed supervisor would hold the port for ever."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
