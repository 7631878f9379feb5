"""The game's page."""

import mimetypes
from pathlib import Path

from fastapi.responses import FileResponse

from dave.api.routing import public_router

FOLDER = Path(__file__).parents[2] / "web"

# Some Windows registries call this text/plain, and a browser will not run such a module.
mimetypes.add_type("text/javascript", ".js")

router = public_router("page")


@router.get("/")
async def show_page() -> FileResponse:
    return FileResponse(FOLDER / "index.html")
