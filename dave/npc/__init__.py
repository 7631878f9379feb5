"""Pure rules for any character: what the model is asked, what it may answer, and what is remembered."""

from dave.npc.events import Event, check_event, check_present, fold, new_notebook
from dave.npc.fence import Fence, Reply
from dave.npc.masking import mask_secrets
from dave.npc.memory import remember
from dave.npc.mod import Language, Lore, Mod, ModFile, ModView
from dave.npc.notebook import Exchange, Milestone, Notebook, Section, Written, forget, pin, unpin
from dave.npc.offers import MenuEntry, Offer, OfferKind
from dave.npc.parser import Behavior, Feeling
from dave.npc.prompt import Message, Prompt, build_prompt, warm_up
from dave.npc.sentences import Cut, Part
from dave.npc.situation import Situation, Trigger, check_situation
from dave.npc.text import estimate_tokens
from dave.npc.view import NotebookView

__all__ = [
    "Behavior",
    "Cut",
    "Event",
    "Exchange",
    "Feeling",
    "Fence",
    "Language",
    "Lore",
    "MenuEntry",
    "Message",
    "Milestone",
    "Mod",
    "ModFile",
    "ModView",
    "Notebook",
    "NotebookView",
    "Offer",
    "OfferKind",
    "Part",
    "Prompt",
    "Reply",
    "Section",
    "Situation",
    "Trigger",
    "Written",
    "build_prompt",
    "check_event",
    "check_present",
    "check_situation",
    "estimate_tokens",
    "fold",
    "forget",
    "mask_secrets",
    "new_notebook",
    "pin",
    "remember",
    "unpin",
    "warm_up",
]
