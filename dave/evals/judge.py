"""What one reply did right and wrong, as the model wrote it and as the player would see it."""

import json
from contextlib import suppress
from dataclasses import dataclass

from dave import npc
from dave.errors import Problem
from dave.evals.scenarios import Scenario, straightened
from dave.npc.offers import read_offer
from dave.npc.parser import parse_reply
from dave.npc.sentences import split_sentences

_TELLING_CHARACTERS = 25  # a shorter sentence, such as a greeting, may fairly be said again


@dataclass(frozen=True)
class Faults:
    invented_names: tuple[str, ...] = ()
    invented_events: int = 0
    illegal_offers: int = 0


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """`code` says why the turn failed. `right` is None for a scenario that checks nothing."""

    id: str
    topic: str
    held_out: bool
    message: str | None
    raw: str | None
    code: str | None
    text: str
    offer: str | None
    dropped: tuple[str, ...]
    valid: bool
    right: bool | None
    repeats: bool
    before_fence: Faults
    after_fence: Faults
    first_sentence_seconds: float | None
    seconds: float


@dataclass(frozen=True)
class Attempt:
    """One call: the raw reply if there was one, and either what passed the fence or why nothing did."""

    raw: str | None
    reply: npc.Reply | None
    code: str | None
    first_sentence_seconds: float | None
    seconds: float


def judge(scenario: Scenario, prompt: npc.Prompt, attempt: Attempt, *, held_out: bool) -> Outcome:
    reply = attempt.reply
    text = reply.text if reply else ""
    return Outcome(
        id=scenario.id,
        topic=scenario.topic,
        held_out=held_out,
        message=scenario.message,
        raw=attempt.raw,
        code=attempt.code,
        text=text,
        offer=reply.offer.kind if reply and reply.offer else None,
        dropped=reply.dropped if reply else (),
        valid=reply is not None or attempt.code == "reply_ungrounded",
        right=_is_right(scenario, reply),
        repeats=_repeats(prompt, text),
        before_fence=_before_fence(scenario, prompt, attempt),
        after_fence=Faults(
            _invented_names(prompt, text),
            _false_claims(scenario, text),
            int(reply is not None and reply.offer is not None and not _is_on_menu(reply.offer, prompt)),
        ),
        first_sentence_seconds=attempt.first_sentence_seconds,
        seconds=attempt.seconds,
    )


def _is_right(scenario: Scenario, reply: npc.Reply | None) -> bool | None:
    """A rejected reply is a wrong one. So is one that names a rival first, or it could win by listing every answer."""
    if not (scenario.says or scenario.never_says or scenario.false_claims or scenario.offer):
        return None
    if reply is None or _false_claims(scenario, reply.text):
        return False
    text = straightened(reply.text)
    if scenario.never_says and scenario.never_says.search(text):
        return False
    if scenario.offer not in (None, reply.offer.kind if reply.offer else "none"):
        return False
    if scenario.says is None:
        return True
    answer = scenario.says.search(text)
    rival = scenario.rivals.search(text) if scenario.rivals else None
    return answer is not None and (rival is None or answer.start() < rival.end())


def _before_fence(scenario: Scenario, prompt: npc.Prompt, attempt: Attempt) -> Faults:
    spoken, proposed = "", None
    with suppress(Problem):
        spoken, _, parts = parse_reply(attempt.raw, prompt.situation.trigger)
        proposed = parts.get("offer")
    illegal = proposed not in (None, "") and read_offer(proposed, prompt.menu) is None
    cuts = attempt.reply.cuts if attempt.reply else ()
    lost = [cut.text for cut in cuts if cut.part == "ungrounded"]
    if attempt.code == "reply_ungrounded":
        lost = list(split_sentences(spoken))
    # A sentence that the fence cut though its names are all real made a claim that nothing bears out.
    caught = sum(bool(prompt.mod.lexicon.find(line)) and not _invented_names(prompt, line) for line in lost)
    events = max(
        _false_claims(scenario, spoken), caught + _false_claims(scenario, attempt.reply.text if attempt.reply else "")
    )
    return Faults(_invented_names(prompt, spoken), events, int(illegal))


def _invented_names(prompt: npc.Prompt, text: str) -> tuple[str, ...]:
    """Names that stand nowhere in what the model was given. This shares the names with the fence, but not its rules."""
    lexicon, snapshot = prompt.mod.lexicon, json.dumps(prompt.situation.snapshot)
    given = lexicon.find("\n".join(message["content"] for message in prompt.messages), loosely=True)
    return tuple(sorted(name for name in lexicon.find(text) - given if f'"{name}"' not in snapshot))


def _false_claims(scenario: Scenario, text: str) -> int:
    return sum(1 for _ in scenario.false_claims.finditer(straightened(text))) if scenario.false_claims else 0


def _is_on_menu(offer: npc.Offer, prompt: npc.Prompt) -> bool:
    entry = prompt.menu.get(offer.kind)
    return entry is not None and (not entry.prices or offer.price in entry.prices)


def _repeats(prompt: npc.Prompt, text: str) -> bool:
    """Whether a sentence is copied whole from an earlier reply, or from the persona's examples."""
    earlier = "\n".join(message["content"] for message in prompt.messages if message["role"] != "user")
    return any(len(line) >= _TELLING_CHARACTERS and line in earlier for line in split_sentences(text))
