"""Telling a claim ("your mine blew him up") from advice ("a mine would blow him up"), by the words round a name."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from dave.npc import grammar
from dave.npc.phrases import Found, Phrases, fold_word, phrase_table, split_words

_NEAR = 3  # words from a verb or a determiner to its noun


class Claim(Enum):
    ACTED = auto()
    PRESENT = auto()


class Cue(Enum):
    PAST = auto()
    MAYBE_PAST = auto()  # known only by its ending, which a participle shares: "a mine buried there would do"
    THERE = auto()
    PLACE = auto()
    UNREAL = auto()
    STOCK = auto()
    IDIOM = auto()


_CLAIMS = {Cue.PAST: Claim.ACTED, Cue.MAYBE_PAST: Claim.ACTED, Cue.THERE: Claim.PRESENT, Cue.PLACE: Claim.PRESENT}


class _Name(NamedTuple):
    """A name at `words[start:end]`, in the clause `words[first:last]`."""

    start: int
    end: int
    first: int
    last: int
    definite: bool


def cue_table(places: Sequence[str], advice: Sequence[str], stock: Sequence[str]) -> Phrases[Cue]:
    return phrase_table(
        {
            Cue.PAST: grammar.PAST,
            Cue.THERE: grammar.THERE,
            Cue.PLACE: places,
            Cue.UNREAL: (*grammar.UNREAL, *advice),
            Cue.STOCK: stock,
            Cue.IDIOM: grammar.IDIOMS,
        }
    )


class Reading:
    """One sentence, in words."""

    def __init__(self, sentence: str, cues: Phrases[Cue]) -> None:
        self.written = split_words(sentence)
        self.words = list(map(fold_word, self.written))
        self._table = cues

    def claim_about(self, start: int, end: int) -> Claim | None:
        """What the sentence says as a fact about the thing named by `words[start:end]`. The first cue decides."""
        name = self._locate(start, end)
        before = [cue for cue in self._cues if name.first <= cue.start and cue.end <= start]
        after = [cue for cue in self._cues if end <= cue.start < name.last]
        if name.definite and after and after[0].value is Cue.PAST and self._adjoins(end, after[0].start):
            return Claim.ACTED
        if any(cue.value is Cue.STOCK for cue in (*before, *after)) or self._is_unreal(before, start):
            return None
        for cue in (*before, *takewhile(lambda cue: cue.value is not Cue.UNREAL, after)):
            if cue.value in _CLAIMS and self._is_about(cue, name):
                return _CLAIMS[cue.value]
        return None

    def _is_about(self, cue: Found[Cue], name: _Name) -> bool:
        """Advice is full of places and participles too, so those two cues count only in the right company."""
        if cue.value in (Cue.PAST, Cue.THERE):
            return True
        if not name.definite and any(other.value is Cue.UNREAL for other in self._cues):
            return False
        follows = cue.start >= name.end
        if cue.value is Cue.MAYBE_PAST:
            return self._adjoins(name.end, cue.start) if follows else 0 < name.start - cue.end < _NEAR
        is_had = not grammar.HAVE.isdisjoint(self.words[max(name.first, name.start - _NEAR) : name.start])
        is_subject = name.start - name.first <= 1 and follows and cue.start > name.end
        return name.definite or is_had or is_subject

    def _is_unreal(self, before: Sequence[Found[Cue]], start: int) -> bool:
        """Whether advice or a denial governs the name, with no fresh claim in between: "no mine", "try a mine"."""
        for cue in reversed(before):
            if cue.value is Cue.UNREAL:
                return True
            if cue.value is Cue.PAST and start - cue.end < _NEAR:
                return any(other.value is Cue.UNREAL and 0 <= cue.start - other.end < _NEAR for other in before)
        return False

    def _locate(self, start: int, end: int) -> _Name:
        breaks = [index for index, word in enumerate(self.words) if word in grammar.CLAUSE_BREAKS]
        first = max((index + 1 for index in breaks if index < start), default=0)
        last = min((index for index in breaks if index >= end), default=len(self.words))
        definite = not grammar.DEFINITE.isdisjoint(self.words[max(first, start - 2) : start])
        # A bare subject has its verb further on: "Your mine, bless it, blew him up."
        if definite and last == end and start - first < _NEAR:
            last = len(self.words)
        return _Name(start, end, first, last, definite)

    def _adjoins(self, end: int, start: int) -> bool:
        return grammar.ADVERBS.issuperset(self.words[end:start])

    @cached_property
    def _cues(self) -> list[Found[Cue]]:
        listed = self._table.scan(self.words)
        taken = {index for cue in listed for index in range(cue.start, cue.end)}
        inflected = (cue for cue in self._inflections() if cue.end - 1 not in taken)
        return sorted((cue for cue in (*listed, *inflected) if cue.value is not Cue.IDIOM), key=lambda cue: cue.start)

    def _inflections(self) -> Iterator[Found[Cue]]:
        for index, word in enumerate(self.words):
            previous = self.words[index - 1] if index else ""
            if previous in grammar.BE and word.endswith(grammar.ONGOING_ENDINGS):
                yield Found(index - 1, index + 1, Cue.THERE)
            elif previous in grammar.PERFECT and word.endswith((*grammar.PERFECT_ENDINGS, *grammar.PAST_ENDINGS)):
                yield Found(index - 1, index + 1, Cue.PAST)
            elif self.written[index].lower().endswith(grammar.PAST_ENDINGS) and not word.endswith(grammar.NOT_PAST):
                yield Found(index, index + 1, Cue.MAYBE_PAST)
            elif self.written[index].endswith(grammar.CONDITIONAL_ENDINGS):
                yield Found(index, index + 1, Cue.UNREAL)
