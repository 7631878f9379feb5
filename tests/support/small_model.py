"""The small real model, for tests that need one. Run it on one thread: more would starve on a busy machine."""

import subprocess
import sys

import pytest

SMALL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_OBTAIN = "import sys; from dave.models.embedded.fetch import obtain; print(obtain(sys.argv[1], lambda *_: None))"


@pytest.fixture(scope="session")
def small_model():
    """A value for DAVE_LOCAL_MODEL: the path of the file, which is fetched and converted once for each user."""
    command = [sys.executable, "-X", "utf8", "-c", _OBTAIN, SMALL_MODEL]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()
