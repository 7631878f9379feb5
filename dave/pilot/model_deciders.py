"""The deciders that ask a model, and the choice of a decider by name. Every call goes through `dave.calls`."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

import orjson

from dave.accounts import Account
from dave.calls import Calls, Route
from dave.errors import Problem
from dave.models import Chat, Usage
from dave.pilot.briefing import Outlook
from dave.pilot.deciders import Decider, Random, Reply, Rules, Spend
from dave.pilot.questions import Json, Question
from dave.pilot.validation import LETTERS, chat_schema, read_chat, read_first_token, read_system_one

JSON_TOKENS = 400

_BY_LETTER = "You play a real-time game. Answer the question with the letter of the best option, and nothing else."
_BY_JSON = (
    "You play a real-time game. Answer every question. Reply with JSON only, in this shape: "
    '{"reason": "one short sentence", "answers": {"QUESTION": {"choice": "OPTION", "confidence": 0 to 1}}}'
)


class SystemOne:
    """A decision model, which takes the state and all the questions as they are."""

    is_model = True

    def __init__(self, calls: Calls, route: Route) -> None:
        self.name = route.model.id
        self._calls = calls
        self._route = route

    async def answer(self, outlook: Outlook, move_question: str) -> Reply:
        questions = outlook.questions()
        asked = {name: question.to_json() for name, question in questions.items()}
        reply = Reply()
        try:
            judgement = await self._calls.pilot.system_one(self._route, outlook.state(), asked)
            reply = Reply(spend=_spend(self._route, judgement.usage), inference_ms=judgement.inference_ms)
            return replace(reply, answers=read_system_one(questions, judgement.answers))
        except Problem as problem:
            return replace(reply, problem=problem)


class ChatModel:
    """Reads each answer from the probabilities of a first token or, where a provider gives none, asks for JSON."""

    is_model = True

    def __init__(self, calls: Calls, route: Route) -> None:
        self.name = route.model.id
        self._calls = calls
        self._route = route
        self._letters_work: bool | None = None if route.model.logprobs else False

    async def answer(self, outlook: Outlook, move_question: str) -> Reply:
        spent: list[Spend] = []
        try:
            await self._follow_own_key()
            reply = await self._by_either(outlook.state(), outlook.questions(), spent)
        except Problem as problem:
            reply = Reply(problem=problem)
        return replace(reply, spend=sum(spent, Spend()))

    async def _follow_own_key(self) -> None:
        """A key that the player removes in mid-game is not used again, and their credits do not take its place."""
        if self._route.payer == "own_key":
            route = await self._calls.pilot.route(self._route.account, self.name)
            if route.payer != "own_key":
                raise Problem("invalid_request", f"Your key for {self.name} has been removed. Pick a decider again.")
            self._route = route

    async def _by_either(self, state: Json, questions: Mapping[str, Question], spent: list[Spend]) -> Reply:
        """The first way that works is kept. Some providers ignore a request for probabilities, and some refuse it."""
        if self._letters_work is not False:
            try:
                reply = await self._by_letter(state, questions, spent)
            except Problem as problem:
                if self._letters_work or problem.code not in ("reply_invalid", "provider_error"):
                    raise
            else:
                self._letters_work = True
                return reply
        reply = await self._by_json(state, questions, spent)
        self._letters_work = False
        return reply

    async def _by_letter(self, state: Json, questions: Mapping[str, Question], spent: list[Spend]) -> Reply:
        async def first_token(question: Question) -> Mapping[str, float]:
            options = (f"{letter}. {text}" for letter, text in zip(LETTERS, _described(question), strict=False))
            messages = _messages(_BY_LETTER, state, "\n".join([question.instructions, *options, "Which letter?"]))
            completion = await self._calls.pilot.first_token(self._route, messages)
            spent.append(_spend(self._route, completion.usage))
            return completion.probabilities

        # Every call is seen to its end, so that what was paid for is counted.
        results = await asyncio.gather(*map(first_token, questions.values()), return_exceptions=True)
        answers = {}
        for (name, question), tokens in zip(questions.items(), results, strict=True):
            if isinstance(tokens, BaseException):
                raise tokens
            answers[name] = read_first_token(question, tokens)
        return Reply(answers)

    async def _by_json(self, state: Json, questions: Mapping[str, Question], spent: list[Spend]) -> Reply:
        asked = {name: {"question": each.instructions, "options": each.outcomes} for name, each in questions.items()}
        messages = _messages(_BY_JSON, state, f"Questions: {_compact(asked)}")
        chat = Chat(messages, schema=lambda strict: chat_schema(questions), max_tokens=JSON_TOKENS)
        completion = await self._calls.pilot.chat(self._route, chat)
        spent.append(_spend(self._route, completion.usage))
        answers, reason = read_chat(questions, completion.text)
        return Reply(answers, reason=reason)


async def open_decider(calls: Calls, account: Account | None, name: str, *, operator: bool = False) -> Decider:
    """Only the `operator` may name a URL, and waits for the embedded model to load."""
    if name == Rules.name:
        return Rules()
    if name == Random.name:
        return Random()
    route = await calls.pilot.route(account, name, operator=operator)
    if operator:
        await calls.ready(route)
    return SystemOne(calls, route) if route.model.system_one else ChatModel(calls, route)


def _described(question: Question) -> list[str]:
    return [
        text if outcome == text or outcome.isdigit() else f"{outcome}: {text}"
        for outcome, text in question.outcomes.items()
    ]


def _messages(instructions: str, state: Json, asking: str) -> list[dict[str, str]]:
    """The state comes before the question, so that one decision's calls share a prefix that a server can cache."""
    return [
        {"role": "system", "content": instructions},
        {"role": "user", "content": f"State: {_compact(state)}\n{asking}"},
    ]


def _compact(value: object) -> str:
    return orjson.dumps(value, default=dict).decode("utf-8")


def _spend(route: Route, usage: Usage) -> Spend:
    charged = route.model.cost(usage) if route.payer == "credits" else 0
    return Spend(usage.input_tokens, usage.output_tokens, route.model.dollars(usage) or 0.0, charged)
