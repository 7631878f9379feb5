"""The child process: obtains the model, then serves it with llama.cpp on loopback until its parent is gone.

python -m dave.models.embedded.server SOURCE BULLETIN WINDOW THREADS
"""

import importlib
import os
import secrets
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

from dave.models.embedded.fetch import obtain
from dave.models.embedded.source import display_name
from dave.models.embedded.status import Bulletin, ModelStatus, State, Unobtainable

_NICENESS = 10  # the game comes first, but a busy machine must not starve the model
_PROGRESS_SECONDS = 0.2


class _Reporter:
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path
        self._posted = 0.0

    def post(self, url: str = "", key: str = "", **status: Any) -> None:
        Bulletin(status=ModelStatus(name=self._name, **status), url=url, key=key).post(self._path)

    def progress(self, state: State, done: int, total: int) -> None:
        if time.monotonic() - self._posted > _PROGRESS_SECONDS:
            self._posted = time.monotonic()
            self.post(state=state, done_bytes=done, total_bytes=total)


def main(source: str, bulletin: Path, window: int, threads: int) -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    reporter = _Reporter(display_name(source), bulletin)
    key = secrets.token_urlsafe()
    try:
        llama = _import_llama()
        path = obtain(source, reporter.progress)
        reporter.post(state="starting")
        server = _serve(llama, path, window, threads, key)
    except Unobtainable as error:
        traceback.print_exc()
        reporter.post(state="failed", reason=error.reason, remedy=error.remedy)
        os._exit(1)
    reporter.post(state="ready", url=f"{server.listening_address}/v1", key=key)
    threading.Event().wait()


def _die_with_parent() -> None:
    """The parent holds the other end of standard input, which closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _import_llama() -> Any:
    try:
        return importlib.import_module("xllamacpp")
    except (ImportError, OSError):
        reason = "llama.cpp (the xllamacpp package) does not run on this machine."
        raise Unobtainable(reason, "Use Ollama or a hosted model: see `dave play --help`.") from None


def _serve(llama: Any, path: Path, window: int, threads: int, key: str) -> Any:
    params = llama.CommonParams()
    params.model.path = str(path)
    params.hostnames, params.port, params.api_keys, params.ui = ["127.0.0.1"], 0, [key], False
    params.endpoint_slots = False
    params.verbosity = 1  # errors only: more would log what players say
    params.n_ctx = window + 512  # prompts are fitted by an estimate
    params.n_batch = params.n_ubatch = 64  # a cancelled request yields between batches
    params.n_cache_reuse = 32  # dropping old turns shifts the cache instead of refilling it
    params.cache_ram_mib = 1024
    params.prefill_assistant = False  # a warm-up ends on the character's line, which is not to be continued
    params.enable_reasoning = 0
    params.flash_attn_type = llama.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED  # slower on a CPU
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    params.cpuparams.poll = params.cpuparams_batch.poll = 0
    try:
        return llama.Server(params)
    except RuntimeError:
        reason = f"llama.cpp could not load {path}."
        raise Unobtainable(reason, "If it is damaged or no GGUF chat model, delete or replace it.") from None


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
