"""What stands between a model's reply and the player. A bad part is dropped, and the rest stands."""

import json
from collections.abc import Iterator
from functools import cache

from dave.errors import Problem
from dave.npc.consent import gives_consent
from dave.npc.grounding import Grounding
from dave.npc.masking import MASK, mask_secrets
from dave.npc.notebook import NOTE_CHARACTERS
from dave.npc.offers import Offer, read_offer
from dave.npc.parser import (
    REPLY_CHARACTERS,
    TEXT_CHARACTERS,
    Behavior,
    Feeling,
    invalid,
    parse_reply,
    read_feeling,
    text_so_far,
)
from dave.npc.prompt import Prompt
from dave.npc.record import Record
from dave.npc.sentences import Cut, Part, last_end, speech


class Reply(Record):
    """A reply that passed. `spoken` is its text as the model wrote it, and `cuts` what was taken out."""

    text: str
    behavior: Behavior = "stay"
    offer: Offer | None = None
    quote: str | None = None
    feeling: Feeling | None = None
    spoken: str = ""
    cuts: tuple[Cut, ...] = ()

    @property
    def dropped(self) -> tuple[Part, ...]:
        return tuple(dict.fromkeys(cut.part for cut in self.cuts))


class Fence:
    """Judges one reply. `feed` it chunks while they stream, if they do, and then `finish` with the whole."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._allows = cache(Grounding(prompt).allows)
        self._streamed = ""
        self._ended = 0
        self._sent = 0
        self._text_is_over = False

    def feed(self, chunk: str) -> list[str]:
        """The sentences that this chunk completes, each with the gap before it. They are provisional until `finish`."""
        if self._text_is_over:
            return []
        self._streamed += chunk
        text, complete = text_so_far(self._streamed)
        too_long = len(self._streamed) > REPLY_CHARACTERS or len(text.strip()) > TEXT_CHARACTERS
        self._text_is_over = complete or too_long
        ended, self._ended = self._ended, last_end(text, self._ended)
        if too_long or (self._ended == ended and not complete):
            return []
        fresh = [item for item in self._sift(text, complete=complete) if isinstance(item, str)][self._sent :]
        self._sent += len(fresh)
        return fresh

    def finish(self, content: str | None) -> Reply:
        """Raises `reply_too_long`, `reply_invalid` or `reply_ungrounded`."""
        spoken, behavior, parts = parse_reply(content, self._prompt.situation.trigger)
        if behavior == "silent":
            return Reply(text="", behavior="silent")
        sifted = list(self._sift(spoken, complete=True))
        text = "".join(item for item in sifted if isinstance(item, str))
        cuts = [item for item in sifted if isinstance(item, Cut)]
        if not text:
            raise _nothing_left(cuts)
        offer = self._offer(parts.get("offer"))
        quote = self._quote(parts.get("memoryQuote"))
        feeling = read_feeling(parts.get("feeling"), self._prompt.mod.moods)
        kept: dict[Part, object] = {"offer": offer, "memoryQuote": quote, "feeling": feeling}
        for part, value in kept.items():
            if value is None and parts.get(part) not in (None, ""):
                cuts.append(Cut(part, mask_secrets(json.dumps(parts[part], ensure_ascii=False))))
        return Reply(
            text=text, behavior=behavior, offer=offer, quote=quote, feeling=feeling, spoken=spoken, cuts=tuple(cuts)
        )

    def _sift(self, text: str, *, complete: bool) -> Iterator[str | Cut]:
        """The one sentence fence, for streamed and plain replies alike."""
        previous = ""
        gap = None
        for item in speech(text, self._prompt.mod.own_names, complete=complete):
            if isinstance(item, Cut):
                yield item
                continue
            if self._allows(item.text, previous):
                yield ("" if gap is None else gap or item.gap) + mask_secrets(item.text)
                gap = ""
            else:
                yield Cut("ungrounded", item.text)
                if gap is not None and item.gap == "\n":
                    gap = "\n"
            previous = item.text

    def _offer(self, proposed: object) -> Offer | None:
        offer = read_offer(proposed, self._prompt.menu)
        message = self._prompt.situation.message
        if offer is None or message is None or offer.kind not in self._prompt.mod.consent:
            return offer
        confirmed = gives_consent(message, self._prompt.mod.consent[offer.kind], offer.price)
        return offer.model_copy(update={"confirmed": confirmed})

    def _quote(self, proposed: object) -> str | None:
        if not isinstance(proposed, str) or not proposed.strip() or len(proposed) > NOTE_CHARACTERS:
            return None
        is_secret = MASK in proposed or mask_secrets(proposed) != proposed
        return proposed.strip() if proposed in (self._prompt.situation.message or "") and not is_secret else None


def _nothing_left(cuts: list[Cut]) -> Problem:
    if any(cut.part == "ungrounded" for cut in cuts):
        return Problem(
            "reply_ungrounded", "The reply spoke only of things that are not there. Nothing was charged. Try again."
        )
    return invalid("it said nothing")
