from contextlib import AsyncExitStack

import pytest

from dave.runtime import Runtime
from dave.settings import Settings
from tests.support.provider import HOUSE_MODELS


@pytest.fixture
async def start(provider, tmp_path):
    """Opens a runtime on the stand-in. Two of them are two workers with one data folder."""
    async with AsyncExitStack() as stack:

        async def start(catalogue=HOUSE_MODELS, **settings):
            models = catalogue and provider.catalogue(tmp_path, catalogue)
            return await stack.enter_async_context(Runtime.open(Settings(home=tmp_path, models=models, **settings)))

        yield start
