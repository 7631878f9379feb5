"""Puts scenarios to a model, with the prompt, the call and the fence of a real turn."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

from dave import npc
from dave.calls import Calls, Route
from dave.errors import Problem
from dave.evals.judge import Attempt, Outcome, judge
from dave.evals.scenarios import Scenario, Suite
from dave.models import CallFailed

_HOPELESS = ("provider_auth", "provider_quota", "provider_unknown_model")


async def run_suite(
    calls: Calls, route: Route, mod: npc.Mod, suite: Suite, wanted: Callable[[Scenario], bool]
) -> AsyncIterator[Outcome]:
    """Each line is said after the model's own opening remark, as in play, and none hears the answer to another.

    Raises `Problem` if the model cannot be called at all.
    """
    notebook = suite.notebook(mod)
    for number, scenario in enumerate(suite.scenarios):
        opens = scenario.message is None
        followers = (later for later in suite.scenarios[number:] if later.language == scenario.language)
        if not (any(map(wanted, followers)) if opens else wanted(scenario)):
            continue
        prompt = route.prompt_for(mod, notebook, suite.situation(mod, scenario))
        attempt = await _attempt(calls, route, prompt)
        if opens and attempt.reply:
            notebook = npc.remember(prompt, attempt.reply, now=0).notebook
        if wanted(scenario):
            yield judge(scenario, prompt, attempt, held_out=suite.held_out)


async def _attempt(calls: Calls, route: Route, prompt: npc.Prompt) -> Attempt:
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
        is_the_models_fault = isinstance(problem, CallFailed) or problem.code.startswith("reply_")
        if problem.code in _HOPELESS or not is_the_models_fault:
            raise
        code = problem.code
    return Attempt(raw or None, reply, code, first, time.perf_counter() - started)
