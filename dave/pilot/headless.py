"""Drives the loop in game time, as fast as the machine allows.

The game stands still while an answer is fetched, and the answer is then held back for as many ticks as its latency
would have taken. To the game that is the same as never having waited.
"""

import asyncio
import random
from dataclasses import dataclass

from dave.pilot.briefing import Outlook
from dave.pilot.decisions import Request
from dave.pilot.latency import round_up
from dave.pilot.loop import Loop
from engine_bridge import Game

LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Delay:
    """Latencies spread evenly over a range, in place of the measured ones."""

    shortest_ms: float
    longest_ms: float


async def play_in_game_time(game: Game, loop: Loop, delay: Delay | None, seed: int, seconds: int) -> None:
    dice = random.Random(f"latency {seed}")
    second = game.cartridge.ticks_per_second
    on_the_way: dict[Request, int] = {}
    ticks_left = seconds * second
    await asyncio.sleep(0)  # Ctrl-C arrives as a cancellation, and the rules never wait for anything.
    loop.see(game.frame())
    while loop.running and ticks_left > 0:
        for request in [request for request, landing in on_the_way.items() if landing <= loop.tick]:
            del on_the_way[request]
            loop.receive(request)
        loop.decide()
        if asked := loop.ask():
            await _serve(asked, loop, delay, dice)
            on_the_way[asked] = loop.tick + round_up((asked.latency_ms or 0) * second / 1000, loop.frame_ticks)
        next_landing = min(on_the_way.values(), default=loop.tick + ticks_left) - loop.tick
        if next_landing > 0:
            ticks = round_up(max(1, min(loop.idle_ticks(), next_landing)), loop.frame_ticks)
            ticks_left -= ticks
            loop.see(game.frame(ticks))
    for request in on_the_way:
        if request.decider.is_model:
            loop.receive(request)
    loop.finish()


async def _serve(request: Request, loop: Loop, delay: Delay | None, dice: random.Random) -> None:
    request.outlook = outlook = loop.briefing.look(request.sight, request.window)
    if outlook is None:
        return
    if request.decider.is_model:
        limit = LONGEST_WAIT_SECONDS if delay else 2 * loop.briefing.patience_ms / 1000
        await _call(request, outlook, loop.briefing.move_question, limit)
    else:
        request.reply, request.latency_ms = await request.decider.answer(outlook, loop.briefing.move_question), 0.0
    if delay and not request.standing_in_for:
        request.latency_ms = dice.uniform(delay.shortest_ms, delay.longest_ms)


async def _call(request: Request, outlook: Outlook, move_question: str, limit: float) -> None:
    """Game time outruns the limit on calls a minute, so that one is waited out and not held against the model."""
    while True:
        await request.fetch_reply(outlook, move_question, limit)
        problem = request.reply and request.reply.problem
        if not problem or problem.code != "rate_limited" or not problem.retry_after:
            return
        await asyncio.sleep(problem.retry_after)
