"""What the stand-in provider does with each turn of a soak, and its record of every call."""

import json
import re
import time
from dataclasses import dataclass, replace

from tests.support.provider import OPERATOR_KEY, Reply

_DAILY_CAP = {"error": {"code": 429, "message": "Rate limit exceeded: free-models-per-day"}}

BAD_ANSWERS = {
    "token limit": lambda reply: replace(reply, stop="length"),
    "unknown stop": lambda reply: replace(reply, stop="unknown"),
    "missing stop": lambda reply: replace(reply, stop="missing"),
    "filter": lambda reply: replace(reply, stop="filter"),
    "error in a 200": lambda reply: replace(reply, stop="error"),
    "cut off": lambda reply: replace(reply, cut=True),
    "prose": lambda reply: replace(reply, content=f"Here you go: {reply.content}"),
    "no content": lambda reply: replace(reply, content=None),
    "too long": lambda reply: replace(reply, content=reply.content.replace('."', "." + " Oh my." * 150 + '"')),
    "ungrounded": lambda reply: replace(reply, content='{"text": "Your Melon-pult beat a Gargantuar."}'),
    **{
        f"HTTP {status}": lambda reply, status=status: replace(reply, status=status)
        for status in (401, 402, 404, 429, 500)
    },
}
SLOW = "slow"
FALLBACK = "fallback"


@dataclass(frozen=True)
class Call:
    """`good` is whether the provider answered well, which is no promise that the answer was heard."""

    errand: int
    good: bool
    costs_operator: bool
    day: int


def calls_named_in(text):
    return {int(number) for number in re.findall(r"Parcel (\d+) has come", text)}


def line_for(errand):
    return f"Run errand {errand} for me."


class Script:
    """Each reply names its call, so wherever its words turn up again they can be traced."""

    def __init__(self):
        self.plans = {}
        self.calls = []
        self.quoted_in_prompts = set()

    def __call__(self, received):
        prompt = received.prompt
        self.quoted_in_prompts |= calls_named_in(prompt)
        errands = re.findall(r"Run errand (\d+) for me", prompt)
        if not errands:
            return Reply()  # a key being checked
        errand = int(errands[-1])
        text = f"Parcel {len(self.calls)} has come. It is for you, neighbor."
        reply = Reply(content=json.dumps({"text": text}), chunk=32)
        plan = self.plans.pop(errand, None)
        if plan in BAD_ANSWERS:
            reply = BAD_ANSWERS[plan](reply)
        elif plan == FALLBACK:
            reply = replace(reply, status=429, body=_DAILY_CAP)
        elif plan == SLOW:
            reply = replace(reply, delay=0.15)
        good = plan in (None, SLOW)
        costs_operator = received.key == OPERATOR_KEY and plan != FALLBACK
        self.calls.append(Call(errand, good, costs_operator, int(time.time() // 86_400)))
        return reply
