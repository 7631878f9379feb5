"""The mod that `dave mod new` writes."""

from pathlib import Path

from dave.mods.files import write_folder

_MOD = '''\
# Only format, name and persona are needed. After a change, run: dave mod check .
format = 1
name = "Marla"
persona = """
You keep the only shop in Thornwick. You are dry, shrewd and kinder than you let on.
You haggle for the fun of it, and you worry about travellers who go out without a light.
"""
moods = ["calm", "pleased", "suspicious", "cross"]

# What your game might send as a turn's snapshot. `dave chat` uses this one.
[example_snapshot]
player_gold = 40
time = "dusk"

# The model can only propose an offer. Your game lists it for a turn, and carries it out if the player accepts.
[offers.sell]
description = "sell goods to the player"
label = "Buy {quantity} {item} for {price} gold"
min_price = 1
max_price = 100
arguments.item = { choices = ["rope", "lantern", "bread"] }
arguments.quantity = { min = 1, max = 5 }
consent = ["I'll take it", "I'll buy it"]

# Something your game reports. She remembers it, and it changes how she feels.
[events.stole]
text = "The player stole {subject} from you."
irritation = 40
mood = "cross"
'''

_LORE = """\
# An entry enters the prompt when the player says one of its keywords.
[[entries]]
keywords = ["mine", "cave", "tunnel"]
text = "The old mine north of town flooded last spring. Nobody should go in without rope and a lantern."
"""


def write_starter(folder: Path) -> None:
    write_folder(folder, {"mod.toml": _MOD, "lore.toml": _LORE})
