"""Keeping a character to things that he has reason to speak of."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from dave.npc import grammar
from dave.npc.claims import Claim, Reading
from dave.npc.lexicon import Mention
from dave.npc.prompt import Prompt
from dave.npc.sentences import split_sentences
from dave.npc.situation import values_at


class Grounding:
    """Judges the sentences of one reply. Each source is searched only once a sentence depends on it."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._mod = prompt.mod

    def allows(self, sentence: str, previous: str = "") -> bool:
        reading = Reading(sentence, self._mod.cues)
        if mentions := self._mod.lexicon.mentions(reading.written, reading.words):
            return all(self._supports(reading, mention) for mention in mentions)
        if previous and reading.words and reading.words[0] in grammar.PRONOUNS:
            # A story can run on after its name: "Remember the mine? It blew him up."
            things = self._mod.lexicon.find(previous)
            return not things or reading.claim_about(0, 1) is not Claim.ACTED or self._bears_out(Claim.ACTED, things)
        return True

    def _supports(self, reading: Reading, mention: Mention) -> bool:
        start, end, things = mention
        if things & self._present:
            return True
        return self._is_known(things) and self._bears_out(reading.claim_about(start, end), things)

    def _bears_out(self, claim: Claim | None, things: frozenset[str]) -> bool:
        if claim is None or not self._mod.file.grounding.present:
            return True
        witnessed = self._present | self._past if claim is Claim.ACTED else self._present
        return bool(things & witnessed or things & self._told_by_player)

    def _is_known(self, things: frozenset[str]) -> bool:
        return bool(things & self._in_snapshot or things & self._in_this_turn or things & self._in_memory)

    @cached_property
    def _present(self) -> frozenset[str]:
        return self._things_at(self._mod.file.grounding.present)

    @cached_property
    def _past(self) -> frozenset[str]:
        return self._things_at(self._mod.file.grounding.past)

    @cached_property
    def _in_snapshot(self) -> frozenset[str]:
        return self._mod.things_among(_strings(self._prompt.situation.snapshot))

    @cached_property
    def _in_this_turn(self) -> frozenset[str]:
        find = self._mod.lexicon.find
        told = find(self._prompt.situation.message or "", loosely=True)
        return (
            told | self._mod.named_in_persona | find("\n".join((self._prompt.visit.scene, *self._prompt.visit.notes)))
        )

    @cached_property
    def _in_memory(self) -> frozenset[str]:
        return frozenset().union(*map(self._mod.named_in, self._prompt.notebook.texts()))

    @cached_property
    def _told_by_player(self) -> frozenset[str]:
        """What the player has just stated as fact may be talked of as fact. A question vouches for nothing."""
        things: set[str] = set()
        for sentence in split_sentences(self._prompt.situation.message or ""):
            if not grammar.QUESTION.search(sentence):
                reading = Reading(sentence, self._mod.cues)
                for start, end, named in self._mod.lexicon.mentions(reading.written, reading.words, loosely=True):
                    things |= named if reading.claim_about(start, end) else set()
        return frozenset(things)

    def _things_at(self, paths: Sequence[str]) -> frozenset[str]:
        snapshot = self._prompt.situation.snapshot
        return self._mod.things_among(_strings([values_at(snapshot, path) for path in paths]))


def _strings(value: object) -> set[str]:
    """Each string in a piece of JSON, keys too: an inventory is often a table from a thing to its count."""
    found: set[str] = set()
    waiting: list[Any] = [value]
    for item in waiting:
        kind = type(item)
        if kind is str:
            found.add(item)
        elif kind is dict:
            found.update(map(str, item))
            waiting += item.values()
        elif kind is list or kind is tuple:
            waiting += item
    return found
