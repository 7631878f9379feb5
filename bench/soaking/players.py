"""Clients that take turns, some of them badly, and note all that they are told."""

import asyncio
import itertools
import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp

from bench.soaking.script import BAD_ANSWERS, FALLBACK, SLOW, calls_named_in, line_for
from tests.support.deployment import parse_events, turn_body

OWN_MODEL = "anthropic/own-model"
PATIENCE_SECONDS = 150
_PASSING = {"unavailable", "turn_in_flight", "connection_lost", "busy"}


@dataclass
class Record:
    """What all the clients of a soak have seen."""

    numbers: itertools.count = field(default_factory=itertools.count)
    bad_answers: itertools.cycle = field(default_factory=lambda: itertools.cycle(BAD_ANSWERS))
    owners: dict = field(default_factory=dict)  # errand: Client
    acknowledged: dict = field(default_factory=dict)  # errand: (request, answer)
    outcomes: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    complaints: list = field(default_factory=list)


class Client:
    def __init__(self, player, session, script, record, random):
        self.player = player
        self._session = session
        self._script = script
        self._record = record
        self._random = random
        self._revision = 0

    async def play(self, turns):
        manners = {
            self.behave: 55,
            self.get_bad_answer: 20,
            self.hang_up: 7,
            self.repeat: 5,
            self.race_itself: 4,
            self.race_another: 4,
            self.pin_during_call: 3,
            self.get_fallback: 2,
        }
        for manner in self._random.choices(list(manners), list(manners.values()), k=turns):
            self._record.faults[manner.__name__] += 1
            await manner(self.errand(self._random.choices(["house", "paid", OWN_MODEL], [4, 5, 1])[0]))

    def errand(self, model):
        number = next(self._record.numbers)
        self._record.owners[number] = self
        return turn_body(line_for(number), self._revision, request_id=str(number), model=model)

    async def behave(self, request):
        """Send until the outcome is final, as a careful game would. Gives its code."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (code := await self.send(request)) in _PASSING or code == "revision_conflict":
            assert time.monotonic() < deadline, f"service did not return: {code}"
            if code == "revision_conflict":
                self._revision = (await self.get(self.player.path()))["revision"]
                request = request | {"revision": self._revision}
            else:
                await asyncio.sleep(0.25)
        return code

    async def get_bad_answer(self, request):
        kind = next(self._record.bad_answers)
        self._record.faults[kind] += 1
        self._plan(request, kind)
        await self.behave(request)

    async def get_fallback(self, request):
        self._plan(request, FALLBACK)
        await self.behave(request | {"model": "house"})

    async def hang_up(self, request):
        """At any moment from before the call to after the commit; and half the time, never to ask again."""
        self._plan(request, SLOW)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.send(request), self._random.uniform(0, 0.5))
        if self._random.random() < 0.5:
            await self.behave(request)

    async def repeat(self, request):
        await self.behave(request)
        if known := self._record.acknowledged.get(int(request["request_id"])):
            await self.behave(known[0])
            if (code := await self.behave(known[0] | {"message": "Something else."})) != "request_reused":
                self._record.complaints.append(f"a heard id with another body gave {code}")

    async def race_itself(self, request):
        self._plan(request, SLOW)
        await asyncio.gather(self.send(request), self.send(request), self.send(request))

    async def race_another(self, request):
        await asyncio.gather(self.send(request), self.send(self.errand(request["model"])))

    async def pin_during_call(self, request):
        self._plan(request, SLOW)
        turn = asyncio.create_task(self.send(request))
        await asyncio.sleep(0.1)
        pin = {"revision": self._revision, "text": "Mind the gnome."}
        await self._exchange("POST", self.player.path("/notebook/pins"), pin)
        await turn

    async def send(self, request):
        """One attempt, plain or streamed. Gives "heard" or the problem's code."""
        accept = "text/event-stream" if self._random.random() < 0.25 else "application/json"
        kind, text = await self._exchange("POST", self.player.path("/turns"), request, accept)
        events = parse_events(text) if kind == "text/event-stream" else [("plain", json.loads(text))]
        name, last = events[-1] if events else ("sentence", None)
        if request["model"] == "paid" and name != "done" and calls_named_in(text) and name != "plain":
            self._record.complaints.append(f"text on credits came before its commit: {text}")
        code = "connection_lost" if name == "sentence" else last.get("code", "heard")
        if code == "heard":
            self._acknowledge(request, last)
        elif name != "sentence" and last.get("status") == 500:
            self._record.complaints.append(f"a 500 for errand {request['request_id']}")
        self._record.outcomes[code] += 1
        return code

    async def get(self, path):
        for _ in range(PATIENCE_SECONDS * 4):
            kind, text = await self._exchange("GET", path)
            if kind == "application/json":
                return json.loads(text)
            await asyncio.sleep(0.25)
        raise AssertionError(f"service did not return: {text}")

    async def bring_key(self):
        _, text = await self._exchange("PUT", "/v1/keys/anthropic", {"key": f"sk-own-{self.player.name}"})
        assert json.loads(text) == {"provider": "anthropic"}, text

    def _acknowledge(self, request, answer):
        self._revision = max(self._revision, answer["revision"])
        _, first = self._record.acknowledged.setdefault(int(request["request_id"]), (request, answer))
        if first != answer:
            self._record.complaints.append(f"one request had two answers: {first} and {answer}")

    def _plan(self, request, plan):
        self._script.plans[int(request["request_id"])] = plan

    async def _exchange(self, method, path, body=None, accept="application/json"):
        headers = self.player.headers | {"Accept": accept}
        try:
            async with self._session.request(method, path, json=body, headers=headers) as response:
                return response.content_type, await response.text()
        except aiohttp.ClientError:
            return None, '{"code": "connection_lost"}'
