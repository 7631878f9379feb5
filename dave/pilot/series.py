"""Plays a game over many levels and seeds with nobody watching."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from dave.pilot.briefing import Briefing, Observation
from dave.pilot.deciders import Decider, Random
from dave.pilot.headless import Delay, play_in_game_time
from dave.pilot.log import Log
from dave.pilot.loop import Loop, Policy
from dave.pilot.report import Result
from engine_bridge import STATUSES, Cartridge

LONGEST_GAME_SECONDS = 3600


@dataclass(frozen=True)
class Series:
    cartridge: Cartridge
    briefing: type[Briefing]
    seeds: Sequence[int]
    levels: Sequence[str | None] = (None,)
    delay: Delay | None = None
    observation: Observation = "verdicts"
    policy: Policy = field(default_factory=Policy)
    seconds: int = LONGEST_GAME_SECONDS

    async def play(self, decider: Decider, log_file: BinaryIO | None = None) -> list[Result]:
        return [await self.play_one(decider, level, seed, log_file) for level in self.levels for seed in self.seeds]

    async def play_one(self, decider: Decider, level: str | None, seed: int, log_file: BinaryIO | None) -> Result:
        if isinstance(decider, Random):
            decider = Random(seed)
        arguments = self.briefing.start_arguments(level, seed)
        briefing = self.briefing(self.cartridge.description, self.observation)
        with self.cartridge.start(**arguments) as game:
            log = Log(log_file, game) if log_file else None
            if log:
                log.start(arguments)
            loop = Loop(game, briefing, decider, self.policy, log)
            try:
                await play_in_game_time(game, loop, self.delay, seed, self.seconds)
            finally:
                if log:
                    log.end()
            frame = loop.sight.frame
            seconds = frame["tick"] / self.cartridge.ticks_per_second
            outcome = STATUSES[frame["status"]]
            return Result(level, seed, outcome, seconds, briefing.score(frame), game.state_hash(), loop.tally)
