"""Cutting a reply's text into sentences, less whatever is not the character's own speech."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from dave.npc import grammar
from dave.npc.text import visible

Part = Literal["offer", "memoryQuote", "feeling", "command", "player_line", "reasoning", "ungrounded"]

_CLOSERS = "\"'”’」』)）*"
_END = re.compile(
    rf"(?<!\b[DMS]r)(?<!\bMrs)[.!?…]+[{_CLOSERS}]*(?=\s)|[。！？][。！？{_CLOSERS}]*+(?=.)|[!?](?=[\u3400-\u9fff])",
    re.DOTALL | re.IGNORECASE,
)
_THOUGHT_TAGS = "think|thinking|thought|reasoning|analysis|scratchpad"
_THOUGHT = re.compile(rf"<({_THOUGHT_TAGS})>.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_THOUGHT_WITH_NO_START = re.compile(rf".*</(?:{_THOUGHT_TAGS})>", re.IGNORECASE | re.DOTALL)
_LINE_BREAK = re.compile("[\n\r\v\f\u2028\u2029]")
_BRACE = re.compile("([{}])")
_PLAYER_LINE = re.compile(rf"[\W_]*(?:the |el )?(?:{grammar.PLAYER_LABELS})(?: says| said)?[\s*_\])>]*[:：]", re.I)
_REASONING_LINE = re.compile(rf"[\W_]*(?:{grammar.REASONING_LABELS})[\s*_\])]*[:：]", re.IGNORECASE)
_REASONING_SENTENCE = re.compile(rf"[\W_]*(?:{grammar.REASONING_OPENERS})", re.IGNORECASE)


class Cut(NamedTuple):
    """Something that the fence took out of a reply."""

    part: Part
    text: str


class Spoken(NamedTuple):
    """A sentence, and the space or line break before it."""

    gap: str
    text: str


def split_sentences(text: str) -> list[str]:
    return [piece.strip() for line in text.splitlines() for piece in _pieces(line) if piece.strip()]


def last_end(text: str, start: int) -> int:
    """Where the last sentence or line ends, looking from `start`, which is the answer if none does."""
    return max((end.end() for ends in (_END, _LINE_BREAK) for end in ends.finditer(text, start)), default=start)


def speech(text: str, own_names: tuple[str, ...], *, complete: bool) -> Iterator[Spoken | Cut]:
    """Each sentence or cut in turn. Unless the text is `complete`, its last sentence is held back, as it may grow."""
    text, thoughts = _without_thoughts(visible(text))
    text, commands = _without_commands(text)
    if complete:
        yield from (*thoughts, *commands)
    lines = [_pieces(line) for line in _LINE_BREAK.split(text)]
    if not complete:
        lines[-1].pop()
    for pieces in lines:
        yield from _speech_in_line(pieces, _own_label(own_names))


def _speech_in_line(pieces: Sequence[str], own_label: re.Pattern[str]) -> Iterator[Spoken | Cut]:
    for index, piece in enumerate(pieces):
        sentence = own_label.sub("", " ".join(piece.split()))
        if _PLAYER_LINE.match(sentence) or _REASONING_LINE.match(sentence):
            yield Cut("player_line" if _PLAYER_LINE.match(sentence) else "reasoning", "".join(pieces[index:]).strip())
            return
        if _REASONING_SENTENCE.match(sentence):
            yield Cut("reasoning", sentence)
        elif sentence:
            yield Spoken("\n" if index == 0 else " " if piece[0].isspace() else "", sentence)


def _pieces(line: str) -> list[str]:
    ends = [end.end() for end in _END.finditer(line)]
    return [line[start:end] for start, end in zip([0, *ends], [*ends, len(line)], strict=True)]


@lru_cache(maxsize=256)
def _own_label(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"^[*\[]*(?:{'|'.join(map(re.escape, names))})[*\]]*[:：]\**\s*", re.IGNORECASE)


def _without_thoughts(text: str) -> tuple[str, list[Cut]]:
    cuts = [Cut("reasoning", thought[0]) for thought in _THOUGHT.finditer(text)]
    text = _THOUGHT.sub("", text)
    if thought := _THOUGHT_WITH_NO_START.match(text):
        return text[thought.end() :], [*cuts, Cut("reasoning", thought[0])]
    return text, cuts


def _without_commands(text: str) -> tuple[str, list[Cut]]:
    """Braces nest, and one that never closes takes the rest of the text with it."""
    kept: list[str] = []
    commands: list[str] = []
    depth = 0
    for token in _BRACE.split(text):
        if depth == 0 and token in ("{", "}"):
            commands.append("")
        if depth or token in ("{", "}"):
            commands[-1] += token
            depth = max(0, depth + (token == "{") - (token == "}"))
        else:
            kept.append(token)
    return "".join(kept), [Cut("command", command) for command in commands]
