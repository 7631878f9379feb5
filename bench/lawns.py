"""Live lawns on one core: real sockets, 20 frames a second, mid-level, with saves on.

The server has one core and the players another. A frame's lateness is how long after its place in that socket's
schedule it arrived, so it includes the players' own delays.
"""

import asyncio
import gc
import json
import os
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import psutil
import uvloop

from bench.figure import Figure
from dave.games.lawn.levels import start_level
from dave.runtime import Runtime
from dave.settings import Settings
from engine_bridge import Game
from tests.support.campaigns import put_adventure, veteran
from tests.support.server import Server

LAWNS = 500
SECONDS = 20
LEVEL, WAVE = "1-9", 10


def mid_level(seed: int) -> Game:
    """Two columns of Sunflowers and four of Peashooters, bought as sun allows, up to the first flag."""
    game = start_level(LEVEL, seed)
    while (frame := game.cartridge.decode(game.frame(50)))["wave"] < WAVE and not frame["status"]:
        if frame["suns"]:
            game.input("collect_all")
        threatened = {zombie["row"] for zombie in frame["zombies"]}
        armed = {plant["row"] for plant in frame["plants"] if plant["kind"] == "peashooter"}
        wishes = [("peashooter", row, 2) for row in threatened - armed] or [
            ("sunflower" if col < 2 else "peashooter", row, col) for col in range(6) for row in range(5)
        ]
        packets = {packet["kind"]: packet for packet in frame["packets"]}
        for kind, row, col in wishes:
            if packets[kind]["cells"] >> row * 9 + col & 1:
                if packets[kind]["ready"]:
                    game.input("plant", slot=packets[kind]["slot"], row=row, col=col)
                break
    return game


async def seat_players(home: Path) -> list[tuple[str, str]]:
    games = [game for game in map(mid_level, range(20)) if game.tick(0) == "running"]
    players = []
    async with Runtime.open(Settings(home=home)) as runtime:
        for number in range(LAWNS + 1):
            account = await runtime.accounts.create(f"player{number}")
            campaign = await runtime.campaigns.create(account, "crazy-dave")
            progress = veteran(LEVEL) | {"level": LEVEL}
            await runtime.db.write(put_adventure, campaign.id, games[number % len(games)].save(), progress)
            players.append((campaign.id, (await runtime.accounts.tokens.issue(account)).token))
    return players


async def watch(socket: aiohttp.ClientWebSocketResponse, arrivals: list[tuple[float, bytes]]) -> None:
    async for message in socket:
        arrived = time.monotonic()
        if message.type is aiohttp.WSMsgType.BINARY:
            arrivals.append((arrived, message.data))


def lateness(arrivals: list[tuple[float, bytes]]) -> list[float]:
    offsets = [at - int.from_bytes(frame[2:6], "little") / 100 for at, frame in arrivals]
    on_time = min(offsets)
    return [offset - on_time for offset in offsets]


async def play(server: Server, players: list[tuple[str, str]]) -> list[Figure]:
    process = psutil.Process(server.pid)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client, AsyncExitStack() as exits:

        async def join(campaign: str, token: str) -> aiohttp.ClientWebSocketResponse:
            url = f"{server.url}/v1/play/lawn?campaign={campaign}"
            socket = await exits.enter_async_context(
                client.ws_connect(url, headers={"Authorization": f"Bearer {token}"})
            )
            await socket.receive()
            return socket

        await (await join(*players[0])).close()
        empty = process.memory_info().rss
        sockets, watching, seen = [], [], [[] for _ in range(LAWNS)]
        for player, arrivals in zip(players[1:], seen, strict=True):
            sockets.append(await join(*player))
            watching.append(asyncio.create_task(watch(sockets[-1], arrivals)))
        for socket in sockets:
            await socket.send_str(json.dumps({"type": "resume"}))
        gc.disable()  # the players' own collections would count as the server's lateness
        await asyncio.sleep(2)
        began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        await asyncio.sleep(SECONDS)
        seen = [[arrival for arrival in arrivals if arrival[0] >= began] for arrivals in seen]
        cpu, grown = sum(process.cpu_times()[:2]) - cpu, process.memory_info().rss - empty

    late = [value for arrivals in seen for value in lateness(arrivals)]
    sent = sum(len(frame) for arrivals in seen for _, frame in arrivals)
    return [
        Figure(f"{LAWNS} live lawns: frames a second each", len(late) / LAWNS / SECONDS, "", target=20),
        Figure("Frame lateness, p99", statistics.quantiles(late, n=100)[-1] * 1000, "ms", target=25),
        Figure("Share of the one core", cpu / SECONDS * 100, "%"),
        Figure("Memory a lawn", grown / LAWNS / 1e6, "MB", target=1),
        Figure("Traffic a lawn", sent / LAWNS / SECONDS / 1000, "kB/s", target=15, note=f"{LEVEL} from wave {WAVE}"),
    ]


def measure() -> list[Figure]:
    first, *others = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        players = uvloop.run(seat_players(Path(folder)))
        os.sched_setaffinity(0, {first})
        with Server.serve(folder, env={"DAVE_DISABLED": "1"}) as server:
            os.sched_setaffinity(0, others or {first})
            return uvloop.run(play(server, players))
