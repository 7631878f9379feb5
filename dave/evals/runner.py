"""Puts scenarios to a model, with the prompt, the call and the fence of a real turn."""

import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from dave import npc
from dave.calls import Calls, Route
from dave.errors import Code, Problem
from dave.evals.judge import Attempt, Outcome, judge
from dave.evals.scenarios import Scenario, Suite

_PASSING = ("provider_error", "provider_rate_limited", "timeout")


@dataclass(frozen=True)
class NotRun:
    """A scenario that the model had no chance to answer, and which so says nothing of the model."""

    id: str
    held_out: bool
    code: Code
    detail: str


async def run_suites(
    calls: Calls, route: Route, mod: npc.Mod, suites: Sequence[Suite], wanted: Callable[[Scenario], bool]
) -> AsyncIterator[Outcome | NotRun]:
    """Each line is said after the model's own opening remark, as in play, and none hears the answer to another.

    An outage that takes an opening takes the rest of its file. One that will not pass by itself takes all the rest.
    """
    blocker: Problem | None = None
    for suite in suites:
        notebook = suite.notebook(mod)
        if blocker and blocker.code in _PASSING:
            blocker = None
        for scenario in _needed(suite, wanted):
            opens = scenario.message is None
            prompt = route.prompt_for(mod, notebook, suite.situation(mod, scenario))
            result = blocker or await _attempt(calls, route, prompt)
            if isinstance(result, Problem):
                if opens or result.code not in _PASSING:
                    blocker = result
                if wanted(scenario):
                    yield NotRun(scenario.id, suite.held_out, result.code, result.detail)
                continue
            if opens and result.reply:
                notebook = npc.remember(prompt, result.reply, now=0).notebook
            if wanted(scenario):
                yield judge(scenario, prompt, result, held_out=suite.held_out)


def _needed(suite: Suite, wanted: Callable[[Scenario], bool]) -> Iterator[Scenario]:
    """Those wanted and every opening before them, in any language, so that no prompt depends on what else is chosen."""
    for number, scenario in enumerate(suite.scenarios):
        if any(map(wanted, suite.scenarios[number:])) if scenario.message is None else wanted(scenario):
            yield scenario


async def _attempt(calls: Calls, route: Route, prompt: npc.Prompt) -> Attempt | Problem:
    """Gives the problem when it is not one with the reply."""
    fence, started = npc.Fence(prompt), time.perf_counter()
    raw, first, reply, code = "", None, None, None
    try:
        async with aclosing(calls.try_model(route, route.chat_for(prompt), stream=True)) as pieces:
            async for piece in pieces:
                if isinstance(piece, str):
                    raw += piece
                    if fence.feed(piece) and first is None:
                        first = time.perf_counter() - started
        reply = fence.finish(raw)
    except Problem as problem:
        if not problem.code.startswith("reply_"):
            return problem
        code = problem.code
    return Attempt(raw or None, reply, code, first, time.perf_counter() - started)
