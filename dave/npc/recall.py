"""Picking the lore, the fact and the old lines that bear on what the player has just said.

A small model overlooks a fact that stands far up its prompt, so these are set next to the question.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache

from dave.npc import grammar
from dave.npc.facts import cued, phrases_in
from dave.npc.lexicon import keys_with_plurals
from dave.npc.mod import Lore, Mod
from dave.npc.notebook import NOTE_CHARACTERS, Notebook
from dave.npc.offers import Menu, MenuEntry, build_menu
from dave.npc.phrases import fold_word, folded_words, split_words
from dave.npc.sentences import split_sentences
from dave.npc.situation import Situation
from dave.npc.text import one_line

MOST_LORE = 3
MOST_RECALLED = 2
_STEM_LETTERS = 5


def lore_for(mod: Mod, message: str) -> list[Lore]:
    if not mod.lore:
        return []
    written = split_words(message)
    words = list(map(fold_word, written))
    named = {thing for mention in mod.lexicon.mentions(written, words) for thing in mention.value}
    entries = [entry for entry in mod.lore if entry.about in named] if named else []
    entries += [entry for found in mod.lore_keywords.scan(words) for entry in found.value]
    return [entry for entry in dict.fromkeys(entries) if not entry.always][:MOST_LORE]


def fact_for(mod: Mod, situation: Situation) -> str:
    """The first of the mod's facts that is cued and has something to say of this snapshot."""
    message = situation.message
    words = None if message is None else folded_words(message)
    if not (facts := cued(mod.facts, words)):
        return ""
    asked = asked_for(build_menu(mod.offers, situation.offers), message)
    variables = situation.snapshot | {
        "words": words or [],
        "named": sorted(mod.named_in(message or "")),
        "asked": {kind: entry.model_dump() for kind, entry in asked.items()},
    }
    texts = (one_line(fact.render(variables, mod.view(situation.language).names)) for fact in facts)
    return next(filter(None, texts), "")


def asked_for(menu: Menu, message: str | None) -> Menu:
    """The offers that the player's line asks for, by a word of their kind or by one of their choices."""
    words = folded_words(message or "")
    if grammar.REQUESTS.isdisjoint(words) or not grammar.REFUSALS.isdisjoint(words):
        return {}
    said = phrases_in(words) - grammar.REQUESTS - grammar.STOP_WORDS

    def is_named(entry: MenuEntry) -> bool:
        choices = (choice for argument in entry.arguments.values() for choice in argument.choices or ())
        return any(not said.isdisjoint(keys_with_plurals(name)) for name in (*folded_words(entry.kind), *choices))

    return {kind: entry for kind, entry in menu.items() if is_named(entry)}


def aside_for(mod: Mod, notebook: Notebook, language: str) -> str | None:
    """The start of a joke for a small model to finish, a new one each turn. Left alone, it repeats its last."""
    asides = mod.file.asides if language == mod.file.language else ()
    return asides[(zlib.crc32((notebook.level or "").encode()) + notebook.turn_count) % len(asides)] if asides else None


def recall(notebook: Notebook, message: str) -> list[str]:
    """What the player said before that shares most words with a question, oldest first.

    "Who am I?" shares none with "Call me Ada", so a question about the player falls back on their self-descriptions.
    """
    if not grammar.QUESTION.search(message):
        return []
    said = _statements(notebook)
    words = folded_words(message)
    wanted = _stems(words)
    scores = {line: len(wanted & _stems_of(line)) for line in said}
    if not any(scores.values()) and not grammar.FIRST_PERSON.isdisjoint(words) and grammar.ASKS_MEMORY.search(message):
        scores = {line: int(about_self(line) is not None) for line in said}
    top = max(scores.values(), default=0)
    best = [line for line in said if top and scores[line] == top]
    # "Name" and "called" are one topic, so of two such lines the one with the very word wins.
    very_words = set(words) - grammar.STOP_WORDS
    exact = [line for line in best if any(word.isalnum() and word in very_words for word in folded_words(line))]
    return (exact or best)[-MOST_RECALLED:]


def about_self(line: str) -> str | None:
    """The first sentence in which the player tells something of themselves, if it is short enough to be a quote."""
    for sentence in split_sentences(line):
        if grammar.ABOUT_SELF.search(sentence) and _is_statement(sentence) and len(sentence) <= NOTE_CHARACTERS:
            return sentence
    return None


def _statements(notebook: Notebook) -> list[str]:
    # The last turn already stands next to the question.
    spoken = [turn.player for turn in notebook.turns[:-1] if turn.player]
    told = [sentence for line in spoken for sentence in _told_in(line)]
    all_told = "\n".join(told)
    quotes = [quote for quote in notebook.quotes if quote not in all_told]
    return list(dict.fromkeys((*quotes, *told, *notebook.pins)))


@lru_cache(maxsize=16384)
def _told_in(line: str) -> tuple[str, ...]:
    """A line less its questions: whole where it is short, since "I have a dog. He is Rex." belongs together."""
    sentences = tuple(filter(_is_statement, split_sentences(line)))
    whole = " ".join(sentences)
    return (whole,) if 0 < len(whole) <= NOTE_CHARACTERS else sentences


def _is_statement(sentence: str) -> bool:
    return not grammar.QUESTION.search(sentence)


@lru_cache(maxsize=16384)
def _stems_of(line: str) -> frozenset[str]:
    return _stems(folded_words(line))


def _stems(words: Sequence[str]) -> frozenset[str]:
    telling = (word for word in words if word not in grammar.STOP_WORDS and word.isalnum())
    stems = (word.removesuffix("s")[:_STEM_LETTERS] for word in telling if len(word) > 2 or not word.isascii())
    return frozenset(grammar.SAME_TOPIC.get(stem, stem) for stem in stems)
