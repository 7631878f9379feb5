"""Game characters driven by a language model.

    with dave.Character("mods/marla") as marla:
        print(marla.say("Got any rope?").text)

Importing this package loads nothing else: each name is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dave.campaigns import CampaignNotebook
    from dave.embed.asynchronous import AsyncCharacter
    from dave.embed.blocking import Character, PendingTurn
    from dave.errors import DaveError, Problem, SetupError
    from dave.npc import MenuEntry, Offer
    from dave.turn import Answer, Sentence, Trace

__all__ = [
    "Answer",
    "AsyncCharacter",
    "CampaignNotebook",
    "Character",
    "DaveError",
    "MenuEntry",
    "Offer",
    "PendingTurn",
    "Problem",
    "Sentence",
    "SetupError",
    "Trace",
]

_MODULES = {
    "dave.campaigns": ["CampaignNotebook"],
    "dave.embed.asynchronous": ["AsyncCharacter"],
    "dave.embed.blocking": ["Character", "PendingTurn"],
    "dave.errors": ["DaveError", "Problem", "SetupError"],
    "dave.npc": ["MenuEntry", "Offer"],
    "dave.turn": ["Answer", "Sentence", "Trace"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'dave' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
