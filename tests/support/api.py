"""The app in the test's own process, on SQLite, with every provider pointing at the stand-in."""

from contextlib import AsyncExitStack

import pytest

from tests.support.deployment import enrol


class Api:
    def __init__(self, app, client):
        self.app = app
        self.runtime = app.state.runtime
        self.client = client

    async def player(self, name="ann", credits=0):
        """A new player, as whom the client calls from now on."""
        player = await enrol(self.runtime, name, credits)
        self.client.headers.update(player.headers)
        return player


def problem_of(response):
    """The status and code of what must be a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


@pytest.fixture
async def open_api(tmp_path, provider):
    import httpx

    from dave.api.app import create_app
    from dave.settings import Settings

    async with AsyncExitStack() as stack:

        async def open_api(*, local=False, url="http://127.0.0.1:8000", **settings):
            settings = {"home": tmp_path / "home", "models": provider.catalogue(tmp_path), **settings}
            app = create_app(Settings(**settings), local=local)
            await stack.enter_async_context(app.router.lifespan_context(app))
            client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=url)
            return Api(app, await stack.enter_async_context(client))

        yield open_api


@pytest.fixture
async def api(open_api):
    return await open_api()
