"""`dave play`: the game for one player, on their own machine."""

import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from typing import Annotated

import typer
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from dave.api.app import create_app
from dave.api.local import local_link
from dave.api.server import listen, serve_on
from dave.cli.output import printable
from dave.errors import SetupError
from dave.models import ModelStatus
from dave.settings import Settings

app = typer.Typer(add_completion=False, rich_markup_mode=None)

_LOOPBACK = "127.0.0.1"
# The same port each time lets an open page find a restarted game.
_USUAL_PORT = 7337
_POLL_SECONDS = 0.25


@app.command()
def play(
    port: Annotated[int | None, typer.Option(help=f"By default {_USUAL_PORT}, or any free port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the link.")] = True,
    model: Annotated[str | None, typer.Option(help="A catalogue id, or PROVIDER/NAME such as ollama/llama3.")] = None,
) -> None:
    """Play the Adventure in your browser."""
    web = create_app(Settings(model=model) if model else Settings(), local=True)

    def on_ready(bound: int) -> None:
        link = local_link(web, bound)
        print(f"Play at {link}\nCtrl+C saves and stops.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        threading.Thread(target=_follow_model, args=[web.state.runtime.calls.embedded.status], daemon=True).start()

    with _listen(port) as listener:
        serve_on(listener, web, on_ready)


def _listen(port: int | None) -> socket.socket:
    if port is not None:
        return listen(_LOOPBACK, port)
    try:
        return listen(_LOOPBACK, _USUAL_PORT)
    except SetupError:
        return listen(_LOOPBACK, 0)


def _follow_model(read: Callable[[], ModelStatus]) -> None:
    shown = "idle"
    while True:
        status = read()
        if status.state != shown:
            shown = status.state
            print(printable(_headline(status)), flush=True)
            if status.state in ("downloading", "converting"):
                _show_progress(read, status.state)
        time.sleep(_POLL_SECONDS)


def _headline(status: ModelStatus) -> str:
    match status.state:
        case "downloading":
            return f"Fetching Dave's model, {status.name}, once. You can play meanwhile."
        case "ready":
            return "Dave is ready to talk."
        case "failed":
            return f"Dave cannot talk: {status.reason} {status.remedy}"
        case _:
            return f"Dave's model is {status.state}."


def _show_progress(read: Callable[[], ModelStatus], state: str) -> None:
    with Progress(TextColumn(f"  {state}"), BarColumn(), DownloadColumn(), refresh_per_second=2) as progress:
        bar = progress.add_task(state, total=None)
        while (status := read()).state == state:
            progress.update(bar, completed=status.done_bytes, total=status.total_bytes or None)
            time.sleep(_POLL_SECONDS)
