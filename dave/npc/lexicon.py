"""Telling which of a mod's things a text names, in any of the mod's languages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from pydantic import model_validator

from dave.npc import grammar
from dave.npc.phrases import Found, Phrases, fold_word, spellings, split_words
from dave.npc.record import Phrase, Record

Mention = Found[frozenset[str]]  # a short form such as "nut" can mean any of several things


class Name(Record):
    """What one thing is called in one language. A bare string stands for `name` alone. Plurals are implied."""

    name: Phrase
    also: tuple[Phrase, ...] = ()
    as_noun: tuple[Phrase, ...] = ()
    capitalised: tuple[Phrase, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_string(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


class _Needs(IntEnum):
    """What it takes for a phrase to count as a name."""

    NOTHING = 0
    NOUN = 1
    CAPITAL = 2


class _Entry(NamedTuple):
    ids: frozenset[str]
    needs: _Needs


class Lexicon:
    """`ordinary` phrases hold a name without meaning the thing, as "garlic bread" does.

    `families` are the words that end many names. They give away one that is made up, such as "Ninja Zombie".
    """

    def __init__(
        self, languages: Iterable[Mapping[str, Name]], ordinary: Iterable[str] = (), families: Iterable[str] = ()
    ) -> None:
        table: dict[str, _Entry] = {}
        for names in languages:
            for thing, name in names.items():
                for key, needs in _keys_of(name).items():
                    held = table.get(key, _Entry(frozenset(), needs))
                    table[key] = _Entry(held.ids | {thing}, min(held.needs, needs))
        for phrase in ordinary:
            table |= dict.fromkeys(keys_with_plurals(phrase), _Entry(frozenset(), _Needs.NOTHING))
        self._phrases = Phrases(table)
        self._families = {key: family for family in families for key in keys_with_plurals(family)}

    def mentions(self, written: Sequence[str], words: Sequence[str], *, loosely: bool = False) -> list[Mention]:
        """`words` is `written`, folded. `loosely` counts ordinary words too, since players type in haste."""
        listed = self._phrases.scan(words)
        mentions = [
            Found(found.start, found.end, found.value.ids)
            for found in listed
            if found.value.ids and (loosely or _is_name(found, written, words))
        ]
        if not self._families.keys().isdisjoint(words):
            taken = {index for found in listed for index in range(found.start, found.end)}
            mentions += (
                Found(index, index + 2, frozenset({f"{words[index]} {self._families[last]}"}))
                for index, last in enumerate(words[1:])
                if last in self._families
                and taken.isdisjoint((index, index + 1))
                and (loosely or _is_coined(index, self._families[last], written, words))
            )
        return mentions

    def find(self, text: str, *, loosely: bool = False) -> frozenset[str]:
        written = split_words(text)
        mentions = self.mentions(written, list(map(fold_word, written)), loosely=loosely)
        return frozenset().union(*(mention.value for mention in mentions))


def _is_name(found: Found[_Entry], written: Sequence[str], words: Sequence[str]) -> bool:
    if found.value.needs is _Needs.NOTHING:
        return True
    word = written[found.start]
    before = words[found.start - 1] if found.start else "."
    after = words[found.end] if found.end < len(words) else "."
    opens_sentence = before in grammar.SENTENCE_MARKS
    if word.istitle() and not opens_sentence:
        return True
    if found.value.needs is _Needs.CAPITAL or after in grammar.OF:
        return False
    if opens_sentence:
        return after.isalpha() and after not in grammar.OBJECTS and after not in grammar.DETERMINERS
    return before in grammar.DETERMINERS or before in grammar.TAKES_NOUN or before.isdigit()


def _is_coined(index: int, family: str, written: Sequence[str], words: Sequence[str]) -> bool:
    opens_sentence = index == 0 or words[index - 1] in grammar.SENTENCE_MARKS
    is_proper = written[index].istitle() and len(words[index]) > 1 and not opens_sentence
    return is_proper and words[index] not in grammar.DETERMINERS and (family.islower() or written[index + 1].istitle())


def _keys_of(name: Name) -> dict[str, _Needs]:
    forms = {_Needs.NOTHING: (name.name, *name.also), _Needs.NOUN: name.as_noun, _Needs.CAPITAL: name.capitalised}
    return {key: needs for needs, phrases in forms.items() for phrase in phrases for key in keys_with_plurals(phrase)}


def keys_with_plurals(phrase: str) -> Iterator[str]:
    """English inflects a name's last word, Spanish its first, or its first two: "setas solares"."""
    for first, *rest in spellings(phrase):
        tails = {"".join(rest)}
        if rest:
            tails.update("".join(rest[:-1]) + last for last in _plurals(rest[-1]))
            tails.update(second + "".join(rest[1:]) for second in _plurals(rest[0]))
        yield from (head + tail for head in (first, *_plurals(first)) for tail in tails)


def _plurals(word: str) -> tuple[str, ...]:
    if not word.isascii() or len(word) < 3:
        return ()
    if word[-1] in "aei":
        return (word + "s",)
    if word[-1] in "yzf":
        return word + "s", word[:-1] + {"y": "ies", "z": "ces", "f": "ves"}[word[-1]]
    return word + "s", word + "es"
