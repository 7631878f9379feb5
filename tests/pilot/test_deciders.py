"""The model deciders, through the real route to the loopback stand-in."""

import asyncio
import io
import itertools
import json

import pytest
from typesafe_sdk import TypeSafeClient

from dave.errors import Problem
from dave.pilot.headless import Delay
from dave.pilot.model_deciders import open_decider
from dave.pilot.questions import Score
from tests.support.pilot import lines_of, replayed, report, series
from tests.support.provider import Reply

SHORT = {"delay": Delay(80, 300), "seconds": 3}


@pytest.fixture
async def jev(pilot_runtime, monkeypatch):
    """Opens a runtime with a key for Jev, and gives it with the player's decider."""
    monkeypatch.setenv("TYPESAFE_API_KEY", "key-for-the-stand-in")

    async def open_one(**settings):
        runtime = await pilot_runtime(**settings)
        return runtime, await open_decider(runtime.calls, await runtime.accounts.local(), "jev")

    return open_one


@pytest.mark.parametrize(
    ("variables", "model"),
    [
        ({"TYPESAFE_API_KEY": "k-1"}, "jev-latest"),
        ({"AI_GATEWAY_API_KEY": "k-1"}, "typesafe-ai/jev"),
        ({"OPENROUTER_API_KEY": "k-1"}, "~typesafe/jev-latest"),
        ({"AI_GATEWAY_API_KEY": "k-1", "JEV_MODEL_NAME": "jev-next"}, "jev-next"),
    ],
)
async def test_jev_picks_its_route_from_the_key_that_is_set(
    pilot_runtime, provider, cockpit, monkeypatch, variables, model
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    decider = await open_decider((await pilot_runtime()).calls, None, "jev")
    outlook = cockpit.ask().outlook
    reply = await decider.answer(outlook, "move")
    [sent] = provider.requests
    assert (sent.path, sent.key, sent.model, sent.body["state"]) == ("/v1/systemone", "k-1", model, outlook.state())
    assert (reply.answers["move"].choice, reply.spend.cost) == ("up", pytest.approx(100 * 0.042e-6))


async def test_only_the_operator_may_name_an_address(pilot_runtime, provider, cockpit):
    runtime = await pilot_runtime()
    with pytest.raises(Problem, match="operator"):
        await open_decider(runtime.calls, await runtime.accounts.local(), provider.url)
    decider = await open_decider(runtime.calls, None, provider.url, operator=True)
    assert (await decider.answer(cockpit.ask().outlook, "move")).problem is None


def test_the_makers_sdk_sends_our_questions_and_accepts_the_stand_ins_answers(provider, cockpit):
    outlook = cockpit.ask().outlook
    questions = {**outlook.questions(), "severity": Score("How bad?", ["low", "high"])}
    asked = {name: question.to_json() for name, question in questions.items()}
    with TypeSafeClient(api_key="key-for-the-stand-in", base_url=provider.url) as client:
        answers = client.system_one(state=outlook.state(), questions=asked).answers
    assert (answers["move"].choice, answers["in_danger"].noul) == ("up", 0.1)
    assert answers["severity"].score == pytest.approx(0.1)
    assert provider.requests[0].body["questions"] == asked


async def test_a_chat_model_answers_by_its_first_token(pilot_runtime, provider, cockpit):
    provider.default = Reply(content="B", stop="length", logprobs={"B": 0.75, "A": 0.25})
    decider = await open_decider((await pilot_runtime()).calls, None, "house")
    reply = await decider.answer(cockpit.ask().outlook, "move")
    assert reply.answers["move"].probabilities == pytest.approx({"up": 0.25, "left": 0.75, "right": 0, "wait": 0})
    assert (reply.answers["in_danger"].choice, reply.spend.input_tokens) == ("no", 300)
    assert any("B. left: safe" in request.prompt for request in provider.requests)


@pytest.mark.parametrize("to_letters", [Reply(content="B"), Reply(status=400)], ids=["ignored", "refused"])
async def test_without_log_probabilities_it_is_asked_for_json_from_then_on(
    pilot_runtime, provider, cockpit, to_letters
):
    provider.queue(*[to_letters] * 3)
    picks = {"move": "right", "in_danger": "no", "near_pad": "no"}
    answers = {name: {"choice": choice, "confidence": 0.9} for name, choice in picks.items()}
    provider.default = Reply(content=json.dumps({"reason": "A gap.", "answers": answers}))
    runtime = await pilot_runtime()
    account = await runtime.accounts.create("ann", credits=1000)
    decider, outlook = await open_decider(runtime.calls, account, "paid"), cockpit.ask().outlook
    first, second = [await decider.answer(outlook, "move") for _ in range(2)]
    assert (second.answers["move"].choice, second.reason, len(provider.requests)) == ("right", "A gap.", 5)
    assert first.spend.charged + second.spend.charged == 1000 - (await runtime.accounts.get(account.id)).balance > 0


async def test_the_report_adds_up_and_every_call_is_recorded(jev, provider):
    runtime, decider = await jev()
    provider.default = Reply(headers={"server-timing": "inference;dur=50"})
    figures = await report(series("crossing", [1], **SHORT), decider)
    rows = (await runtime.accounts.usage(await runtime.accounts.local())).items
    assert [row.purpose for row in rows] == ["pilot"] * provider.count
    assert figures["input_tokens"] == 100 * provider.count == 100 * (figures["decisions"] + figures["stray_answers"])
    assert figures["cost"] == pytest.approx(figures["input_tokens"] * 0.042e-6)
    assert figures["inference_ms"]["p50"] == 50
    assert figures["network_ms"]["p50"] == pytest.approx(figures["latency_ms"]["p50"] - 50, abs=0.11)


async def test_the_daily_cap_stops_the_calls_and_the_rules_play_on(jev, provider):
    _, decider = await jev(daily_pilot_calls=2)
    figures = await report(series("crossing", [1], delay=Delay(80, 300), seconds=20), decider)
    assert (provider.count, "daily_cap" in figures["fallbacks"]) == (2, True)
    assert figures["pads"] > 0


async def test_the_kill_switch_stops_the_calls(jev, provider):
    runtime, decider = await jev()
    await runtime.switch.set(False)
    figures = await report(series("crossing", [1], **SHORT), decider)
    assert (provider.count, list(figures["fallbacks"]), figures["decided_by"]) == (0, ["disabled"], {"expiry": 1})


@pytest.mark.parametrize("model", ["paid", "openai/any-model"])
async def test_a_key_removed_in_mid_game_is_not_used_again(pilot_runtime, provider, cockpit, model):
    runtime, outlook = await pilot_runtime(), cockpit.ask().outlook
    account = await runtime.accounts.create("ann", credits=1000)
    await runtime.accounts.keys.put(account, "openai", "sk-anns-own-key")
    provider.default = Reply(content="B", stop="length", logprobs={"B": 1.0})
    decider = await open_decider(runtime.calls, account, model)
    await decider.answer(outlook, "move")
    await runtime.accounts.keys.remove(account, "openai")

    assert (await decider.answer(outlook, "move")).problem.code == "invalid_request"
    assert [request.key for request in provider.requests] == ["sk-anns-own-key"] * 3


async def test_in_game_time_the_rate_limit_is_waited_out(jev, provider, monkeypatch):
    runtime, decider = await jev()
    refusals, take = [Problem("rate_limited", "Slow down.", retry_after=0.01)], runtime.limits.take

    async def take_or_refuse(*arguments):
        if refusals:
            raise refusals.pop()
        return await take(*arguments)

    monkeypatch.setattr(runtime.limits, "take", take_or_refuse)
    figures = await report(series("crossing", [1], **SHORT), decider)
    assert not refusals
    assert "rate_limited" not in figures["fallbacks"]


async def test_an_endpoint_that_errs_or_names_options_never_offered_costs_no_illegal_move(jev, provider):
    _, decider = await jev()
    flying = {"move": {"type": "choice", "choice": "fly", "probabilities": {"fly": 1}}}
    faults = itertools.cycle([Reply(status=500), Reply(answers=flying), Reply(body=b"<html>"), Reply(cut=True)])
    provider.default = lambda _: next(faults)
    log = io.BytesIO()
    figures = await report(series("dash", [1], delay=Delay(80, 300)), decider, log)
    assert (figures["wins"], figures["illegal_moves"], figures["decided_by"]) == (1, 0, {"expiry": 1})
    assert {"provider_error", "reply_invalid"} <= figures["fallbacks"].keys()
    assert all(line["chosen"] is None for line in lines_of(log.getvalue(), "decision") if line["decider"] == "jev")
    assert replayed(log.getvalue().decode())[0].matches


async def test_a_reply_that_never_comes_is_a_timeout(cockpit):
    request = cockpit.ask()
    request.decider.answer = lambda *_: asyncio.Event().wait()
    await request.fetch_reply(request.outlook, "move", 0.01)
    assert request.reply.problem.code == "timeout"
