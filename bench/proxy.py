"""LiteLLM Proxy, the baseline for a turn: in a virtual environment of its own, only forwarding to the stand-in."""

import json
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import psutil

from tests.support.backends import free_port
from tests.support.server import dave_env, wait_for

VERSION = "1.108.22"
KEY = "sk-benchmark-only-4f6d1c0b9a"
_FOLDER = platformdirs.user_cache_path("dave", appauthor=False) / "bench" / "litellm-proxy"


@dataclass(frozen=True)
class Proxy:
    url: str
    process: psutil.Process
    start_seconds: float


@contextmanager
def running_proxy(provider_url: str, home: Path):
    route = {"model": "openai/house-model", "api_base": f"{provider_url}/v1", "api_key": "none"}
    config = home / "proxy.yaml"
    config.write_text(json.dumps({"model_list": [{"model_name": "house", "litellm_params": route}]}), encoding="utf-8")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [_installed(), "--config", config, "--host", "127.0.0.1", "--port", str(port), "--telemetry", "False"]
    command += ["--keepalive_timeout", "600"]  # its connections are idle while the other loads run
    offline = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True"}
    env = dave_env(home, offline | {"LITELLM_MASTER_KEY": KEY, "PYTHONPATH": ""})
    log = home / "proxy.log"
    started = time.monotonic()
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=env, cwd=home, stdout=output, stderr=output) as process,
    ):

        def is_ready():
            assert process.poll() is None, log.read_text(encoding="utf-8")
            with suppress(OSError), urllib.request.urlopen(f"{url}/health/liveliness"):
                return True

        try:
            wait_for(is_ready, "the proxy to start")
            yield Proxy(url, psutil.Process(process.pid), time.monotonic() - started)
        finally:
            process.terminate()


def _installed() -> Path:
    program = _FOLDER / "bin" / "litellm"
    if not (program.exists() and any(_FOLDER.glob(f"lib/*/site-packages/litellm-{VERSION}.dist-info"))):
        subprocess.run([sys.executable, "-m", "venv", "--clear", _FOLDER], check=True)
        subprocess.run([_FOLDER / "bin" / "pip", "install", "--quiet", f"litellm[proxy]=={VERSION}"], check=True)
    return program
