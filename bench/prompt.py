"""The pure part of a turn: its CPU time, and the size of what the model must read."""

import json
import time
from itertools import count

from bench.figure import Figure
from dave import npc
from dave.mods import load_mods

TURNS = 2000
REPLY = json.dumps(
    {"text": "Row 4 is falling, neighbor! Put a Wall-nut there before that Conehead arrives. I'm holding soup."}
)


def measure() -> list[Figure]:
    mod = load_mods()["crazy-dave"]
    empty = npc.new_notebook(mod)
    baseline = _microseconds_a_turn(mod, empty)
    first = npc.build_prompt(mod, empty, _situation(mod, 0))
    return [
        Figure("Prompt, fence and notebook write, new campaign", baseline, "µs of CPU", target=400),
        Figure("The same with a full notebook", _microseconds_a_turn(mod, _full(mod)), "µs of CPU", baseline=baseline),
        Figure(
            "Whole prompt of a new campaign",
            sum(len(message["content"]) for message in first.messages),
            "characters",
            target=3500,
        ),
    ]


def _situation(mod: npc.Mod, number: int) -> npc.Situation:
    return npc.Situation(
        message=f"What should I plant before wave {number}?",
        snapshot=mod.example_snapshot | {"sun": number % 9000},
        offers=mod.default_menu()[:3],
    )


def _turn(mod: npc.Mod, notebook: npc.Notebook, situation: npc.Situation) -> npc.Notebook:
    prompt = npc.build_prompt(mod, notebook, situation, window=8192)
    return npc.remember(prompt, npc.Fence(prompt).finish(REPLY), now=0).notebook


def _microseconds_a_turn(mod: npc.Mod, notebook: npc.Notebook) -> float:
    situations = [_situation(mod, number) for number in range(TURNS)]
    _turn(mod, notebook, situations[0])
    start = time.process_time()
    for situation in situations:
        _turn(mod, notebook, situation)
    return (time.process_time() - start) / TURNS * 1e6


def _full(mod: npc.Mod) -> npc.Notebook:
    events = [npc.Event(kind="won", level=f"{number // 10}-{number % 10}") for number in range(80)]
    notebook = npc.fold(mod, npc.new_notebook(mod), events + [npc.Event(kind="tin_bought", amount=75)] * 8, now=0)
    for number in range(8):
        notebook = npc.pin(notebook, f"Note {number}: keep the back column for sun, and never trust a quiet row.")
    for number in count():
        told = _situation(mod, number).model_copy(update={"message": f"My lucky number is {number}, by the way."})
        notebook = _turn(mod, notebook, told)
        if len(notebook.quotes) == 8:
            break
    return notebook
