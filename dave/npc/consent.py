"""Deciding whether the player's own line clearly agrees to an offer."""

import re
import unicodedata
from collections.abc import Sequence

from dave.npc import grammar
from dave.npc.phrases import Phrases, folded_words, phrase_table

# Anything else, such as a question mark, a quotation mark, an ellipsis or an emoji, may change the meaning.
_PLAIN = re.compile(r"(?:[^\W_]|[\s,!¡、。]|\.(?!\.)|(?<=\w)['’](?=\w))+")
_PUNCTUATION = frozenset(",.!、。")


def consent_table(phrases: Sequence[str], courtesies: Sequence[str]) -> Phrases[bool]:
    return phrase_table({False: (*grammar.COURTESIES, *courtesies), True: phrases})


def gives_consent(line: str, table: Phrases[bool], price: int | None) -> bool:
    """True only if the line is a consent phrase with nothing round it but courtesies and the right price.

    No list of negations and conditions is ever complete, so every word that is not known to be harmless counts as one.
    """
    line = unicodedata.normalize("NFKC", line)
    if not _PLAIN.fullmatch(line) or grammar.CONDITION.search(line):
        return False
    words = _without_price(folded_words(line), price)
    found = table.scan(words)
    covered = sum(phrase.end - phrase.start for phrase in found)
    return any(phrase.value for phrase in found) and covered == sum(word not in _PUNCTUATION for word in words)


def _without_price(words: list[str], price: int | None) -> list[str]:
    for index in range(len(words) - 1):
        if words[index] in grammar.FOR_PRICE and words[index + 1] == str(price):
            return words[:index] + words[index + 2 :]
    return words
