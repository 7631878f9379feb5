"""Characters on disk: loading a mod's folder, starting a new one, and importing a Character Card."""

from dave.mods.cards import import_card
from dave.mods.loader import load_mod, load_mods
from dave.mods.starter import write_starter

__all__ = ["import_card", "load_mod", "load_mods", "write_starter"]
