"""The play socket: one live game over a WebSocket."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from fastapi import APIRouter, FastAPI, WebSocket, WebSocketDisconnect

from dave.api.auth import authenticate
from dave.api.metrics import LIVE_GAMES
from dave.errors import Problem
from dave.games.lawn.adventure import Adventure
from dave.play.cartridges import load_cartridge
from dave.play.hall import Hall
from dave.play.outbox import Close, Outbox
from dave.play.session import Session
from engine_bridge import CartridgeError

GAMES: dict[str, type[Session]] = {"lawn": Adventure, "crossing": Session, "dash": Session}

_MESSAGES_A_SECOND = 60
_SIGN_IN_CHECK_SECONDS = 30

router = APIRouter()


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    load_cartridge("lawn")
    async with Hall.open(app.state.runtime) as app.state.hall:
        yield


@router.websocket("/v1/play/{game}")
async def play(socket: WebSocket, game: str, campaign: str = "") -> None:
    await socket.accept()
    outbox = Outbox()
    sending = asyncio.create_task(_send(socket, outbox))
    try:
        await _play(socket, game, campaign, outbox)
    except Problem as problem:
        outbox.report(problem)
        outbox.close(Close.TRY_AGAIN if problem.code in {"busy", "unavailable"} else Close.REFUSED)
    finally:
        outbox.close(Close.FAULT)
        await sending


async def _play(socket: WebSocket, game: str, campaign: str, outbox: Outbox) -> None:
    await authenticate(socket)
    if game not in GAMES:
        raise Problem("not_found", f"The games are {', '.join(GAMES)}.")
    try:
        await asyncio.to_thread(load_cartridge, game)
    except CartridgeError as error:
        raise Problem("unavailable", f"This game cannot be loaded: {error}") from None
    hall: Hall = socket.app.state.hall
    async with hall.seat(GAMES[game], game, campaign, partial(authenticate, socket), outbox) as session:
        checking = asyncio.create_task(_close_when_signed_out(socket, outbox))
        try:
            with LIVE_GAMES.track_inprogress():
                await _receive(socket, session)
        finally:
            checking.cancel()


async def _receive(socket: WebSocket, session: Session) -> None:
    second, received = 0, 0
    while (message := await socket.receive())["type"] == "websocket.receive" and not session.outbox.closed:
        now = int(time.monotonic())
        second, received = now, received + 1 if now == second else 1
        if received <= _MESSAGES_A_SECOND:
            await session.receive(message.get("text") or "")
        elif received == _MESSAGES_A_SECOND + 1:
            detail = f"A game takes at most {_MESSAGES_A_SECOND} messages a second; the rest were dropped."
            session.outbox.report(Problem("rate_limited", detail, retry_after=1))


async def _send(socket: WebSocket, outbox: Outbox) -> None:
    # Starlette and uvicorn both raise RuntimeError for a send on a socket that the other end has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        async for message in outbox:
            await socket.send({"type": "websocket.send", "bytes" if isinstance(message, bytes) else "text": message})
        await socket.close(outbox.closed or Close.NORMAL)


async def _close_when_signed_out(socket: WebSocket, outbox: Outbox) -> None:
    while not outbox.closed:
        await asyncio.sleep(_SIGN_IN_CHECK_SECONDS)
        try:
            await authenticate(socket)
        except Problem as problem:
            if problem.code == "unauthorized":
                outbox.report(problem)
                outbox.close(Close.REFUSED)
