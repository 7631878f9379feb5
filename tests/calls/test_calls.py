"""Switch, keys, caps and fallback, on real storage and the stand-in."""

import asyncio
import threading

import pytest

from dave.errors import Problem
from dave.models import CallFailed, Chat, Usage
from tests.support.provider import HOUSE_MODELS, OPERATOR_KEY, Reply

CHAT = Chat([{"role": "user", "content": "Hi"}], max_tokens=1000)
OWN_KEY = "sk-player-MARKED-77aa"
QUESTIONS = {"go": {"type": "choice", "instructions": "Where?", "criteria": {"up": "safe", "down": "deadly"}}}


def free_cap(period, status=429):
    return Reply(status=status, body={"error": {"code": 429, "message": f"Rate limit: free-models-per-{period}"}})


async def ask(runtime, model=None, name="ada", stream=False):
    route = await runtime.calls.route(await runtime.accounts.local(name), model)
    return [event async for event in runtime.calls.chat(route, CHAT, stream=stream)][-1]


async def code_of(call):
    with pytest.raises(Problem) as caught:
        await call
    return caught.value.code


async def give_key(runtime, provider, api_base=None):
    account = await runtime.accounts.local("ada")
    await runtime.accounts.keys.put(account, provider, OWN_KEY, api_base)
    return account


def sent(provider):
    return [(request.model, request.key) for request in provider.requests]


@pytest.mark.parametrize("how", ["setting", "live"])
async def test_with_the_switch_off_no_path_reaches_a_provider(start, provider, how):
    before = await start()
    account = await give_key(before, "openai")
    routes = [await before.calls.route(account, model) for model in ("house", "paid", "openai/any")]
    decider = await before.calls.pilot.route(account, provider.url, operator=True)
    calls = (await start(disabled=how == "setting")).calls
    if how == "live":
        await before.switch.set(False)

    paths = [
        calls.route(account),
        *(anext(calls.chat(route, CHAT, stream=stream)) for route in routes for stream in (False, True)),
        calls.check_key("openai", OWN_KEY),
        calls.pilot.system_one(decider, {}, QUESTIONS),
        calls.pilot.first_token(routes[0], CHAT.messages),
    ]

    assert {await code_of(path) for path in paths} == {"disabled"}
    assert provider.count == 0


async def test_each_key_goes_only_to_its_own_model(start, provider):
    runtime = await start()
    account = await give_key(runtime, "openai")

    for model in ("house", "paid", "openai/any"):
        await ask(runtime, model)
    await ask(runtime, "paid", name="bob")

    assert sent(provider) == [
        ("house-model", OPERATOR_KEY),
        ("paid-model", OWN_KEY),
        ("any", OWN_KEY),
        ("paid-model", OPERATOR_KEY),
    ]
    route = await runtime.calls.route(account, "paid")
    assert (route.payer, route.worst_case(CHAT), route.cost(Usage(100, 20))) == ("own_key", 0, 0)


async def test_an_openai_key_is_not_sent_to_a_compatible_server(start, provider):
    runtime = await start([HOUSE_MODELS[2] | {"api_base": f"{provider.url}/other/v1"}])
    await give_key(runtime, "openai")

    await ask(runtime)

    assert sent(provider) == [("paid-model", OPERATOR_KEY)]


@pytest.mark.parametrize(
    "model", ["anthropic/claude", "ollama/llama3", "groq/x", "nonsense", "openai/../x", "embedded"]
)
async def test_a_model_outside_the_catalogue_needs_that_providers_own_key(start, provider, model):
    runtime = await start()
    await give_key(runtime, "openai")

    assert await code_of(ask(runtime, model)) == "invalid_request"
    assert provider.count == 0


async def test_a_charge_never_passes_the_worst_case(start):
    runtime = await start()
    route = await runtime.calls.route(await runtime.accounts.local(), "paid")

    assert route.charge(Usage(100, 20), route.worst_case(CHAT)) == 2
    assert route.charge(Usage(10**6, 10**6), route.worst_case(CHAT)) == 21


@pytest.mark.parametrize(
    ("window", "output", "prompt"),
    [(None, 4096, None), (128_000, 4096, 123_904), (8192, 4096, 4096), (2048, 512, 1536)],
)
async def test_prompt_and_reply_share_the_smaller_window_of_model_and_fallback(start, window, output, prompt):
    runtime = await start([HOUSE_MODELS[0], HOUSE_MODELS[1] | {"context_window": window}])

    route = await runtime.calls.route(await runtime.accounts.local())

    assert (route.output_limit, route.prompt_window) == (output, prompt)


async def test_the_process_cap_refuses_at_once_and_frees_its_place(start, provider):
    runtime = await start(max_concurrent=1)
    provider.queue(Reply(hold=threading.Event()))
    waiting = asyncio.create_task(ask(runtime))
    await provider.arrived()

    assert await code_of(ask(runtime, name="bob")) == "busy"
    waiting.cancel()
    await asyncio.wait([waiting])
    assert (await ask(runtime, name="bob")).model.id == "house"


async def test_daily_caps_stop_the_operators_key_but_not_a_players(start, provider):
    runtime = await start(daily_unpaid_calls=2, daily_unpaid_calls_total=3)
    await give_key(runtime, "openai")
    provider.queue(Reply(status=500))

    assert await code_of(ask(runtime)) == "provider_error"
    await ask(runtime)
    assert await code_of(ask(runtime)) == "daily_cap"
    await ask(runtime, name="bob")
    assert await code_of(ask(runtime, name="bob")) == "daily_cap"
    await ask(runtime, "openai/any")
    assert provider.count == 4


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("status", [200, 429])
async def test_a_spent_free_model_falls_back_and_is_left_alone_for_a_minute(start, provider, stream, status):
    runtime = await start(daily_unpaid_calls=2)
    provider.queue(free_cap("day", status))

    answered = [(await ask(runtime, stream=stream)).model.id for _ in range(2)]

    assert answered == ["spare", "spare"]
    assert [request.model for request in provider.requests] == ["house-model", "spare-model", "spare-model"]
    assert 0 < await runtime.limits.cooldown_left("fallback:house") <= 60


async def test_nothing_else_falls_back(start, provider):
    runtime = await start()
    await give_key(runtime, "openrouter")
    provider.queue(free_cap("min"), free_cap("day"), free_cap("day"))

    codes = [await code_of(ask(runtime, model)) for model in ("house", "paid", "openrouter/x:free")]

    assert codes == ["provider_rate_limited", "provider_quota", "provider_quota"]
    assert (await ask(runtime)).model.id == "house"
    assert provider.count == 4


async def test_a_spent_fallback_is_the_end(start, provider):
    provider.default = free_cap("day")

    with pytest.raises(CallFailed) as caught:
        await ask(await start())

    assert (caught.value.code, caught.value.model.id, provider.count) == ("provider_quota", "spare", 2)


@pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")
@pytest.mark.parametrize("name", ["openai", "anthropic", "gemini", "openrouter"])
async def test_a_key_is_trimmed_and_tried_with_a_real_chat(start, provider, name):
    provider.queue(Reply(stop="length"))

    assert await (await start()).calls.check_key(name, f"  {OWN_KEY}\r\n") == OWN_KEY
    assert [(request.wire, request.key, request.prompt) for request in provider.requests] == [
        (name, OWN_KEY, "Say hi.")
    ]


async def test_a_key_that_cannot_chat_is_refused_and_a_retired_suggestion_is_passed_over(start, provider):
    calls = (await start()).calls
    provider.queue(Reply(status=403), Reply(status=404))

    assert await code_of(calls.check_key("openai", OWN_KEY)) == "provider_auth"
    assert await calls.check_key("openai", OWN_KEY) == OWN_KEY
    assert provider.count == 3


@pytest.mark.parametrize("key", ["", " \n", "sk-one two", "sk-1\r\nX-Other: 1", "sk-ключ"])
async def test_what_is_no_key_is_never_sent(start, provider, key):
    assert await code_of((await start()).calls.check_key("openai", key)) == "invalid_request"
    assert provider.count == 0


async def test_a_players_own_server_needs_no_key(start, provider):
    runtime = await start()
    key = await runtime.calls.check_key("compatible", "", f"{provider.url}/mine/v1/", "tiny")
    await runtime.accounts.keys.put(await runtime.accounts.local("ada"), "compatible", key, f"{provider.url}/mine/v1/")

    await ask(runtime, "compatible/tiny")

    assert [(request.path, request.key) for request in provider.requests] == [("/mine/v1/chat/completions", "")] * 2


async def test_a_hosted_model_gets_no_warm_up(start, provider):
    calls = (await start()).calls

    calls.warm(await calls.route(None), CHAT.messages)
    await calls.warmer.settled()

    assert (provider.count, calls.embedded.status().state) == (0, "idle")


async def test_the_pilots_calls_are_recorded_and_capped_apart_from_turns(start, provider, monkeypatch):
    monkeypatch.setenv("AI_GATEWAY_API_KEY", "vck-1")
    monkeypatch.setenv("AI_GATEWAY_BASE_URL", provider.url)
    runtime = await start(daily_pilot_calls=2)
    account, pilot = await runtime.accounts.local("ada"), runtime.calls.pilot
    route = await pilot.route(account, "jev")
    provider.queue(Reply(headers={"server-timing": "inference;dur=41.5"}), Reply(status=401))

    judgement = await pilot.system_one(route, {"x": 1}, QUESTIONS)
    codes = [await code_of(pilot.system_one(route, {"x": 1}, QUESTIONS)) for _ in range(2)]

    assert (judgement.answers["go"]["choice"], judgement.inference_ms) == ("up", 41.5)
    assert codes == ["provider_auth", "daily_cap"]
    assert sent(provider) == [("typesafe-ai/jev", "vck-1")] * 2
    rows = [(row.purpose, row.status, row.code) for row in (await runtime.accounts.usage(account)).items]
    assert rows == [("pilot", "unheard", "provider_auth"), ("pilot", "heard", None)]
    assert (await ask(runtime)).model.id == "house"


async def test_the_pilot_has_its_own_rate_and_reads_first_tokens(start, provider):
    runtime = await start(pilot_calls_per_minute=1)
    pilot = runtime.calls.pilot
    route = await pilot.route(await runtime.accounts.local(), "house")
    provider.queue(Reply(content="A", stop="length", logprobs={"A": 0.75, "B": 0.25}))

    assert (await pilot.first_token(route, CHAT.messages)).probabilities == pytest.approx({"A": 0.75, "B": 0.25})
    assert await code_of(pilot.first_token(route, CHAT.messages)) == "rate_limited"


async def test_a_player_pays_for_a_paid_pilot_and_cannot_name_an_address(start, provider):
    runtime = await start()
    account, pilot = await runtime.accounts.create("ada", credits=22), runtime.calls.pilot
    route = await pilot.route(account, "paid")

    await pilot.chat(route, CHAT)

    assert await code_of(pilot.chat(route, CHAT)) == "insufficient_credits"
    assert await code_of(pilot.route(account, provider.url)) == "forbidden"
    assert ((await runtime.accounts.get(account.id)).balance, provider.count) == (20, 1)


async def test_a_cancelled_decision_is_recorded_with_an_estimate(start, provider):
    runtime = await start()
    account = await runtime.accounts.local()
    route = await runtime.calls.pilot.route(account, provider.url, operator=True)
    provider.queue(Reply(hold=threading.Event()))
    call = asyncio.create_task(runtime.calls.pilot.system_one(route, {}, QUESTIONS))
    await provider.arrived()

    call.cancel()
    await asyncio.wait([call])

    (row,) = (await runtime.accounts.usage(account)).items
    assert (row.code, row.charged) == ("cancelled", 0)
    assert row.input_tokens > 10
