"""`dave serve`"""

import asyncio
from typing import Annotated

import typer

from dave.api.server import listen
from dave.api.workers import supervise, work
from dave.errors import SetupError
from dave.runtime import Runtime
from dave.settings import Settings

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Several need PostgreSQL and Redis.")] = 1,
) -> None:
    """Run the server for many players, after applying any migrations. SIGTERM lets turns finish and saves lawns."""
    settings = Settings()
    if workers > 1:
        _require_shared_state(settings)
    with listen(host, port) as listener:
        if workers == 1:
            work(listener, settings)
        else:
            asyncio.run(_rehearse(settings))
            supervise(listener, settings, workers)


def _require_shared_state(settings: Settings) -> None:
    needs = {"DAVE_DATABASE_URL to a postgresql:// URL": settings.uses_postgresql, "DAVE_REDIS_URL": settings.redis_url}
    if missing := [need for need, met in needs.items() if not met]:
        raise SetupError(f"Several workers need PostgreSQL and Redis to share limits. Set {' and '.join(missing)}.")


async def _rehearse(settings: Settings) -> None:
    """A wrong setting then stops the start once, with its message, and not each worker over and over."""
    async with Runtime.open(settings):
        pass
