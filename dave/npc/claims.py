"""Telling a claim ("your mine blew him up") from advice ("a mine would blow him up"), by the words round a name."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property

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
        """What the sentence says as a fact about the thing named by `words[start:end]`."""
        first, last = self._clause(start, end)
        before = [cue for cue in self._cues if first <= cue.start and cue.end <= start]
        after = [cue for cue in self._cues if end <= cue.start < last]
        definite = not grammar.DEFINITE.isdisjoint(self.words[max(first, start - 2) : start])
        if definite and after and after[0].value is Cue.PAST and self._adjoins(end, after[0].start):
            return Claim.ACTED
        if any(cue.value is Cue.STOCK for cue in (*before, *after)) or self._is_unreal(before, start):
            return None
        hedged = not definite and any(cue.value is Cue.UNREAL for cue in self._cues)
        for cue in (*before, *after):
            if cue.value is Cue.UNREAL and cue.start >= end:
                break
            beside = start - cue.end < _NEAR if cue.end <= start else self._adjoins(end, cue.start)
            weak = cue.value is Cue.PLACE or (cue.value is Cue.MAYBE_PAST and beside)
            if cue.value in (Cue.PAST, Cue.THERE) or (weak and not hedged):
                return _CLAIMS[cue.value]
        return None

    def _is_unreal(self, before: Sequence[Found[Cue]], start: int) -> bool:
        """Whether advice or a denial governs the name, with no fresh claim in between: "no mine", "try a mine"."""
        for cue in reversed(before):
            if cue.value is Cue.UNREAL:
                return True
            if cue.value is Cue.PAST and start - cue.end < _NEAR:
                return any(other.value is Cue.UNREAL and 0 <= cue.start - other.end < _NEAR for other in before)
        return False

    def _clause(self, start: int, end: int) -> tuple[int, int]:
        breaks = [index for index, word in enumerate(self.words) if word in grammar.CLAUSE_BREAKS]
        first = max((index + 1 for index in breaks if index < start), default=0)
        last = min((index for index in breaks if index >= end), default=len(self.words))
        # A bare subject has its verb further on: "Your mine, bless it, blew him up."
        if last == end and 0 < start - first < _NEAR and self.words[start - 1] in grammar.DEFINITE:
            last = len(self.words)
        return first, last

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
            elif self.written[index].lower().endswith(grammar.PAST_ENDINGS) and not word.endswith(("eed", "cesped")):
                yield Found(index, index + 1, Cue.MAYBE_PAST)
