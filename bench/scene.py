"""How much of a prompt the lawn and the menu take, on real lawns, by the embedded model's own tokenizer."""

import asyncio
from statistics import median

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from bench.figure import Figure
from dave.games.lawn.briefing import BRIEFING
from dave.games.lawn.levels import Level, levels
from dave.models.embedded.source import DEFAULT_SOURCE
from dave.mods import load_mods
from dave.npc import MenuEntry, wording
from dave.npc.offers import build_menu
from dave.pilot.deciders import Rules
from dave.pilot.headless import play_in_game_time
from dave.pilot.loop import Loop, Policy
from dave.play.cartridges import load_cartridge

SEED = 5001


async def lawns_of(level: Level) -> list[dict]:
    """What Dave would see every five seconds, as the rules pilot plays the level."""
    game = load_cartridge("lawn").start(**BRIEFING.start_arguments(level.name, SEED))
    briefing, seen = BRIEFING(game.cartridge.description), []
    while game.tick(0) == "running" and len(seen) < 400:
        await play_in_game_time(game, Loop(game, briefing, Rules(), Policy(), None), None, SEED, 5)
        seen.append(game.snapshot())
    return seen


def measure() -> list[Figure]:
    mod = load_mods()["crazy-dave"]
    tokenizer = Tokenizer.from_file(hf_hub_download(DEFAULT_SOURCE, "tokenizer.json"))

    def worded(lawn: dict) -> str:
        menu = build_menu(mod.offers, [MenuEntry(**offer) for offer in lawn["offers"]])
        return f"{mod.scene(lawn['snapshot'])}\n{wording.menu_line(mod, menu)}"

    played = [asyncio.run(lawns_of(level)) for level in levels()]
    middles = [len(tokenizer.encode(worded(lawns[len(lawns) // 2]))) for lawns in played]
    spread = f"median of 50 levels; {sum(tokens > 250 for tokens in middles)} are over, the longest at {max(middles)}"
    fullest = max(len(worded(lawn)) for lawns in played for lawn in lawns)
    return [
        Figure("Lawn and menu, halfway through a level", median(middles), "tokens", target=250, note=spread),
        Figure("Lawn and menu, the fullest seen", fullest, "characters", 21_292, 2000),
    ]
