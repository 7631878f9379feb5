"""One request through real litellm to the stand-in, in each wire format."""

import asyncio
import json
import logging
import socket
import threading
import traceback

import pytest

from dave.models import CallFailed, Chat, Usage
from dave.models.chat import FreeQuotaSpent
from dave.models.client import Client
from dave.models.providers import NO_KEY, PROVIDERS, ROUTES
from tests.support.provider import GOOD_CONTENT, WIRES, Reply, until

KEY = "sk-player-MARKED-77aa"
SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
CHAT = Chat(
    [{"role": "system", "content": "Be Dave."}, {"role": "user", "content": "My private line"}],
    schema=lambda strict: SCHEMA | {"additionalProperties": False},
)

pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")
every_wire = pytest.mark.parametrize("wire", WIRES)
both_ways = pytest.mark.parametrize("stream", [False, True], ids=["plain", "streamed"])


async def call(client, endpoint, stream=False, chat=CHAT):
    *pieces, completion = [event async for event in client.chat(endpoint, chat, stream=stream)]
    assert "".join(pieces) == (completion.text if stream else "")
    return completion


async def failure_of(client, endpoint, stream=False):
    with pytest.raises(CallFailed) as caught:
        await call(client, endpoint, stream)
    return caught.value


@every_wire
@both_ways
async def test_a_clean_stop_is_accepted(client, endpoint, provider, wire, stream):
    completion = await call(client, endpoint(wire), stream)

    assert json.loads(completion.text) == json.loads(GOOD_CONTENT)
    assert completion.usage == Usage(100, 20)
    (request,) = provider.requests
    assert (request.wire, request.model, request.key, request.stream) == (wire, "gemini-9-flash", KEY, stream)
    assert request.prompt.split("\n") == ["Be Dave.", "My private line"]


@every_wire
@both_ways
async def test_missing_usage_is_estimated(client, endpoint, provider, wire, stream):
    provider.queue(Reply(usage=None))

    usage = (await call(client, endpoint(wire), stream)).usage

    assert usage.estimated
    assert 4 <= usage.input_tokens <= 25
    assert 12 <= usage.output_tokens <= 40


@every_wire
@both_ways
@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply(stop="length"), "reply_truncated"),
        (Reply(stop="length", content=None), "reply_truncated"),
        (Reply(stop="filter"), "reply_refused"),
        (Reply(stop="unknown"), "provider_error"),
        (Reply(stop="missing"), "provider_error"),
        (Reply(stop="error"), "provider_error"),
        (Reply(cut=True), "provider_error"),
        (Reply(body=b"<html>Gateway</html>"), "provider_error"),
    ],
    ids=["limit", "all thought", "filter", "unknown", "missing", "error in a 200", "cut socket", "not JSON"],
)
async def test_any_other_ending_is_rejected_though_the_json_is_whole(
    client, endpoint, provider, wire, stream, reply, code
):
    provider.queue(reply)

    assert (await failure_of(client, endpoint(wire), stream)).code == code
    assert provider.count == 1


@both_ways
@pytest.mark.parametrize(("native", "code"), [("MAX_TOKENS", "reply_truncated"), ("SAFETY", "reply_refused")])
async def test_a_gateway_cannot_hide_its_upstreams_stop(client, endpoint, provider, stream, native, code):
    provider.queue(Reply(native_stop=native))

    assert (await failure_of(client, endpoint("openrouter"), stream)).code == code


@pytest.mark.parametrize(
    ("wire", "body", "code"),
    [
        ("openai", {"choices": []}, "provider_error"),
        ("openai", {"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]}, "reply_refused"),
        ("openai", [1, 2], "provider_error"),
        ("gemini", {"promptFeedback": {"blockReason": "OTHER"}}, "reply_refused"),
        ("ollama", {"message": {"content": "{}"}, "done": False, "done_reason": "stop"}, "provider_error"),
        ("anthropic", {"content": [{"type": "tool_use", "name": "x"}], "stop_reason": "tool_use"}, "provider_error"),
        ("openrouter", {"error": {"code": 402, "message": "Pay up"}}, "provider_quota"),
    ],
)
async def test_odd_bodies_are_rejected(client, endpoint, provider, wire, body, code):
    provider.queue(Reply(body=body))

    assert (await failure_of(client, endpoint(wire))).code == code


async def test_null_content_is_empty_text_for_the_parser_to_reject(client, endpoint, provider):
    provider.queue(Reply(content=None))

    assert (await call(client, endpoint())).text == ""


@every_wire
async def test_a_stream_split_inside_characters_gives_whole_text(client, endpoint, provider, wire):
    provider.queue(Reply(content='{"text":"你好，邻居！🌻 ¿Qué tal?\u2028"}', chunk=2, packet=5))

    assert (await call(client, endpoint(wire), stream=True)).text == '{"text":"你好，邻居！🌻 ¿Qué tal?\u2028"}'


@every_wire
async def test_text_arrives_before_the_stream_ends(client, endpoint, provider, wire):
    provider.queue(Reply(hold_end=(end := threading.Event())))

    async for event in client.chat(endpoint(wire), CHAT, stream=True):
        assert isinstance(event, str) or end.is_set()
        end.set()


@every_wire
@both_ways
@pytest.mark.parametrize(
    ("status", "code"),
    [
        (401, "provider_auth"),
        (402, "provider_quota"),
        (404, "provider_unknown_model"),
        (429, "provider_rate_limited"),
        (422, "provider_error"),
        (500, "provider_error"),
    ],
)
async def test_an_http_error_has_its_own_code_and_leaks_nothing(
    client, endpoint, provider, caplog, capsys, wire, stream, status, code
):
    caplog.set_level(logging.DEBUG)
    provider.queue(Reply(status=status))  # whose body echoes the key

    failure = await failure_of(client, endpoint(wire), stream)

    assert (failure.code, provider.count) == (code, 1)
    shown = "".join([*traceback.format_exception(failure), caplog.text, *capsys.readouterr(), repr(endpoint(wire))])
    assert "MARKED" not in shown
    assert "My private line" not in shown


@pytest.mark.parametrize(
    ("status", "body", "code", "advice"),
    [
        (400, [{"error": {"message": "API key not valid."}}], "provider_auth", "Check the key"),
        (400, [{"error": {"message": "Bad"}}], "provider_error", "HTTP 400"),
        (400, {"error": {"message": "response_format is not supported"}}, "provider_error", "json_mode"),
        (400, {"error": {"message": "Your credit balance is too low"}}, "provider_quota", "Top it up"),
        (429, {"error": {"code": "insufficient_quota"}}, "provider_quota", "Top it up"),
    ],
)
async def test_the_body_of_an_error_sharpens_the_advice(client, endpoint, provider, status, body, code, advice):
    provider.queue(Reply(status=status, body=body))

    failure = await failure_of(client, endpoint())

    assert failure.code == code
    assert advice in failure.detail


async def test_a_providers_retry_after_is_passed_on(client, endpoint, provider):
    provider.queue(Reply(status=429, headers={"Retry-After": "17"}))

    assert (await failure_of(client, endpoint())).retry_after == 17


@both_ways
@pytest.mark.parametrize("status", [200, 429])
async def test_only_the_daily_cap_counts_as_a_spent_free_quota(client, endpoint, provider, stream, status):
    for period in ("day", "min"):
        provider.queue(Reply(status=status, body={"error": {"code": 429, "message": f"free-models-per-{period}"}}))

    assert isinstance(await failure_of(client, endpoint("openrouter"), stream), FreeQuotaSpent)
    assert (await failure_of(client, endpoint("openrouter"), stream)).code == "provider_rate_limited"


@every_wire
async def test_a_redirect_is_not_followed(client, endpoint, provider, wire):
    provider.queue(Reply(status=307, headers={"location": f"{provider.url}/elsewhere/chat/completions"}))

    assert (await failure_of(client, endpoint(wire))).code == "provider_error"
    assert provider.count == 1


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("key", [KEY, NO_KEY, "os.environ/OPENAI_API_KEY"])
async def test_nothing_from_the_environment_rides_along(client, endpoint, provider, monkeypatch, route, key):
    others = ["OPENAI_ORGANIZATION", "OPENAI_PROJECT_ID", "ANTHROPIC_AUTH_TOKEN", "OLLAMA_API_KEY", "GOOGLE_API_KEY"]
    for variable in [*others, *(service.key_env for service in ROUTES.values() if service.key_env)]:
        monkeypatch.setenv(variable, "the-operators-secret")
    wire = route.removesuffix("_chat")

    await call(client, endpoint(route, key, api_base=provider.base(wire)))

    (request,) = provider.requests
    assert request.key == ("" if key == NO_KEY else key)
    assert "operators-secret" not in repr(request)


@pytest.mark.parametrize(("wire", "name"), [(wire, name) for wire in WIRES for name in PROVIDERS[wire].suggested])
async def test_each_suggested_model_is_sent_the_schema_and_the_limit(client, endpoint, provider, wire, name):
    await call(client, endpoint(wire, name=name), chat=Chat(CHAT.messages, CHAT.schema, max_tokens=1234))

    (request,) = provider.requests
    assert request.model == name
    assert '"required": ["text"]' in json.dumps(request.body)
    assert "1234" in json.dumps(request.body)


@pytest.mark.parametrize(("json_mode", "sent"), [("object", {"type": "json_object"}), ("none", None)])
async def test_the_catalogue_can_turn_the_schema_off(client, endpoint, provider, json_mode, sent):
    await call(client, endpoint(json_mode=json_mode))

    assert provider.requests[0].body.get("response_format") == sent


async def test_ollama_is_told_the_window_and_asked_nothing_else(client, endpoint, provider):
    await call(client, endpoint("ollama", name="never-seen:3b", context_window=3000))

    assert [(request.path, request.body["options"]["num_ctx"]) for request in provider.requests] == [
        ("/api/chat", 3000)
    ]


@both_ways
async def test_the_deadline_covers_the_whole_call(endpoint, provider, stream):
    never = threading.Event()
    provider.queue(Reply(hold_end=never) if stream else Reply(hold=never))
    client = Client(timeout_seconds=0.2)

    failure = await failure_of(client, endpoint(), stream)

    await client.aclose()
    assert (failure.code, failure.usage) == ("timeout", CHAT.prompt_usage())


@both_ways
async def test_cancelling_hangs_up_on_the_provider(client, endpoint, provider, stream):
    never = threading.Event()
    provider.queue(Reply(hold_end=never) if stream else Reply(hold=never))
    task = asyncio.create_task(call(client, endpoint(), stream))
    await provider.arrived()

    task.cancel()

    await until(lambda: provider.abandoned == 1)
    assert task.cancelled()


async def test_a_server_that_is_down_is_named_as_such(client, endpoint):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        failure = await failure_of(client, endpoint(api_base=f"http://127.0.0.1:{unused.getsockname()[1]}"))

    assert "could not be reached" in failure.detail


@both_ways
async def test_an_endless_answer_is_cut_off(client, endpoint, provider, stream):
    provider.queue(Reply(body=b"x" * 3_000_000))

    assert (await failure_of(client, endpoint(), stream)).code == "reply_too_long"
