import pytest

from dave.models import Model
from dave.models.chat import Endpoint
from dave.models.client import Client


@pytest.fixture
async def client():
    client = Client(timeout_seconds=60)
    yield client
    await client.aclose()


@pytest.fixture
def endpoint(provider):
    def make(wire="openai", key="sk-player-MARKED-77aa", name="gemini-9-flash", **fields):
        fields.setdefault("api_base", provider.base(wire))
        return Endpoint(Model(id="m", route=f"{wire}/{name}", **fields), key)

    return make
