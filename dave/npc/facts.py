"""Plain sentences about the game that answer what the player has just said.

A small model misreads a table, but gets right what stands next to the question. So code looks the answer up.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import add
from typing import Any, Self

from dave.npc.lexicon import keys_with_plurals

_LONGEST_PHRASE = 4  # words


@dataclass(frozen=True)
class Fact:
    """Each cue is a tuple of phrases that must all be said, and each phrase the set of its spellings."""

    cues: tuple[tuple[frozenset[str], ...], ...]
    on_remark: bool
    render: Callable[[Mapping[str, Any], Mapping[str, str]], str]

    @classmethod
    def of(
        cls, when: Sequence[str], on_remark: bool, render: Callable[[Mapping[str, Any], Mapping[str, str]], str]
    ) -> Self:
        cues = tuple(tuple(frozenset(keys_with_plurals(phrase)) for phrase in cue.split("+")) for cue in when)
        return cls(cues, on_remark, render)


def cued(facts: Sequence[Fact], words: Sequence[str] | None) -> list[Fact]:
    """The facts that the player's folded words call for or, with none, those for a remark."""
    if words is None:
        return [fact for fact in facts if fact.on_remark]
    said = phrases_in(words)
    return [fact for fact in facts if any(not any(map(said.isdisjoint, cue)) for cue in fact.cues)]


def phrases_in(words: Sequence[str]) -> set[str]:
    found, longest = set(words), words
    for size in range(1, _LONGEST_PHRASE):
        longest = list(map(add, longest, words[size:]))
        found.update(longest)
    return found
