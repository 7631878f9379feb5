"""Crazy Dave, lawns for him to look at, and a turn played without a model."""

import json

import pytest


def lawn(*, plants=(), zombies=(), events=(), **fields):
    """A snapshot. Plants and zombies are "kind row", events "kind subject"."""
    placed = [entry.split() for entry in plants]
    return {
        "level": "1-4",
        "sun": 75,
        "scene": "day",
        "rows": [{"row": row, "mower": True} for row in range(5)],
        "plants": [{"kind": kind, "row": int(row), "col": 0, "health": 100} for kind, row in placed],
        "zombies": [{"kind": kind, "row": int(row), "count": 1} for kind, row in map(str.split, zombies)],
        "events": [{"kind": kind, "subject": subject} for kind, subject in map(str.split, events)],
    } | fields


class Talk:
    """One campaign's notebook, with the test playing the model."""

    def __init__(self, mod):
        from dave import npc

        self.npc = npc
        self.mod = mod
        self.notebook = npc.new_notebook(mod)

    def prompt(self, message="Hello", *, window=None, **fields):
        defaults = {"snapshot": self.mod.example_snapshot, "trigger": "player" if message else "open"}
        situation = self.npc.Situation(message=message, **defaults | fields)
        return self.npc.build_prompt(self.mod, self.notebook, situation, window=window)

    def turn(self, message="Hello", reply="Howdy!", **fields):
        """Returns the judged reply, and keeps its prompt as `last`. `reply` is a text or a whole object."""
        self.last = self.prompt(message, **fields)
        content = json.dumps({"text": reply} if isinstance(reply, str) else reply, ensure_ascii=False)
        judged = self.npc.Fence(self.last).finish(content)
        self.notebook = self.npc.remember(self.last, judged, now=1000).notebook
        return judged

    def happen(self, kind, **fields):
        self.notebook = self.npc.fold(self.mod, self.notebook, [self.npc.Event(kind=kind, **fields)], now=1000)

    def pin(self, text):
        self.notebook = self.npc.pin(self.notebook, text)


def crazy_dave():
    from dave.mods import load_mods

    return load_mods()["crazy-dave"]


def whole_text(prompt):
    return "\n".join(message["content"] for message in prompt.messages)


@pytest.fixture
def talk():
    return Talk(crazy_dave())
