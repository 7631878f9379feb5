"""Finding known phrases in text, whatever their case, accents, spaces and hyphens."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts that put no spaces between words
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]{{1,40}}|[,.;:!?()—–…、。]")
_MOST_SPELLINGS = 400


class Found(NamedTuple, Generic[T]):
    """A phrase that fills `words[start:end]`."""

    start: int
    end: int
    value: T


def split_words(text: str) -> list[str]:
    """Words as written, and the punctuation that parts them. In Chinese each character is a word."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=8192)
def fold_word(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def folded_words(text: str) -> list[str]:
    return list(map(fold_word, split_words(text)))


def spellings(phrase: str) -> Iterator[list[str]]:
    """The folded words of each reading of a phrase: "cone zombie/guy" has two."""
    readings = product(*(part.split("/") for part in phrase.split()))
    return filter(None, (folded_words(" ".join(reading)) for reading in islice(readings, _MOST_SPELLINGS)))


class Phrases(Generic[T]):
    """A table from a phrase's words, joined with nothing between them, to what it means."""

    def __init__(self, table: Mapping[str, T]) -> None:
        self._table = table
        self._sorted = [*sorted(table), "\U0010ffff"]

    def scan(self, words: Sequence[str]) -> list[Found[T]]:
        """Each longest match from left to right, given folded words."""
        table, keys = self._table, self._sorted
        matches: list[Found[T]] = []
        resume = 0
        for start, key in enumerate(words):
            if start < resume:
                continue
            longest, end = None, start + 1
            while keys[bisect_left(keys, key)].startswith(key):
                if key in table:
                    longest, resume = key, end
                if end == len(words):
                    break
                key += words[end]
                end += 1
            if longest is not None:
                matches.append(Found(start, resume, table[longest]))
        return matches


def phrase_table(meanings: Mapping[T, Sequence[str]]) -> Phrases[T]:
    """Where two meanings share a phrase, the later one has it."""
    return Phrases(
        {
            "".join(words): meaning
            for meaning, phrases in meanings.items()
            for phrase in phrases
            for words in spellings(phrase)
        }
    )
