"""Writing a heard reply into the notebook."""

from dave.npc.events import AWAY_SECONDS, moved_feelings
from dave.npc.fence import Reply
from dave.npc.masking import MASK
from dave.npc.notebook import LIMITS, Exchange, Notebook, Written, write_out
from dave.npc.parser import Feeling
from dave.npc.prompt import Prompt
from dave.npc.recall import about_self


def remember(prompt: Prompt, reply: Reply, now: float) -> Written:
    """The notebook after this turn. `now` is in seconds since the epoch."""
    notebook = prompt.notebook
    if reply.behavior == "silent":
        return write_out(notebook)
    feeling = reply.feeling or Feeling()
    exchange = Exchange(level=notebook.level, player=prompt.situation.message, text=reply.text, offer=reply.offer)
    quotes = filter(None, (*notebook.quotes, _worth_saving(notebook), reply.quote))
    return write_out(
        notebook,
        turns=(*notebook.turns, exchange),
        turn_count=notebook.turn_count + 1,
        quotes=tuple(dict.fromkeys(quotes)),
        visit=prompt.visit,
        away_until=now + AWAY_SECONDS if reply.behavior == "leave" else notebook.away_until,
        **moved_feelings(
            notebook, feeling.affection, feeling.irritation, feeling.mood or notebook.mood or prompt.mod.moods[0]
        ),
    )


def _worth_saving(notebook: Notebook) -> str | None:
    """What the player said of themselves in the turn that is about to be lost. Small models seldom pick a quote."""
    if len(notebook.turns) < LIMITS["turns"]:
        return None
    line = notebook.turns[0].player or ""
    if MASK in line or any(quote in line for quote in notebook.quotes):
        return None
    return about_self(line)
