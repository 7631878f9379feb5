import json
from typing import get_args

import pytest

from dave.api.body import MAX_BYTES, MAX_DEPTH
from dave.api.problems import CODES
from dave.errors import Code
from tests.support.api import problem_of
from tests.support.deployment import turn_body

JSON = {"Content-Type": "application/json"}


def test_every_code_has_one_status():
    assert sorted(code for codes in CODES.values() for code in codes) == sorted(get_args(Code))


async def test_a_problem_is_an_rfc_9457_document(api):
    response = await api.client.get("/v1/account", headers={"Authorization": "Bearer wrong"})
    assert problem_of(response) == (401, "unauthorized")
    assert response.headers["www-authenticate"] == "Bearer"
    assert response.json() == {
        "type": "about:blank",
        "title": "Unauthorized",
        "status": 401,
        "code": "unauthorized",
        "detail": "Sign in, or send a valid token.",
    }


async def test_unknown_paths_and_methods_are_problems_too(api):
    assert problem_of(await api.client.get("/v1/nothing")) == (404, "not_found")
    assert problem_of(await api.client.get("/static/nothing.js")) == (404, "not_found")
    assert problem_of(await api.client.put("/healthz")) == (405, "invalid_request")


async def test_a_revision_may_come_back_as_a_float_as_godot_sends_it(api):
    ann = await api.player()
    for revision, status in ((False, 422), (0.5, 422), (0.0, 200)):
        assert (await api.client.post(ann.path("/turns"), json=turn_body(revision=revision))).status_code == status


async def test_checks_run_in_their_stated_order(open_api):
    """The request starts with every fault, and loses them one at a time."""
    api = await open_api(turns_per_minute=1)
    other, ann = await api.player("bob"), await api.player("ann")
    heard = turn_body()
    await api.client.post(ann.path("/turns"), json=heard)
    await api.runtime.switch.set(False)
    path, headers = other.path("/turns"), {"Authorization": "Bearer wrong"}
    body = heard | {"model": "paid", "revision": 7, "message": "x" * MAX_BYTES}

    async def code():
        return problem_of(await api.client.post(path, json=body, headers=headers))[1]

    assert await code() == "unauthorized"
    headers = ann.headers
    assert await code() == "too_large"
    body["message"] = "x" * 501
    assert await code() == "invalid_request"
    body["message"] = "Hello"
    assert await code() == "not_found"
    path = ann.path("/turns")
    assert await code() == "request_reused"
    body["request_id"] = "new"
    assert await code() == "disabled"
    await api.runtime.switch.set(True)
    assert await code() == "revision_conflict"
    body["revision"] = 1
    assert await code() == "insufficient_credits"
    body["model"] = "house"
    account = await api.runtime.accounts.named("ann")
    async with api.runtime.limits.lease(f"turn:{account.id}", 2):
        assert await code() == "turn_in_flight"
    assert await code() == "rate_limited"


async def test_a_large_body_is_refused_while_it_is_read(api):
    await api.player()
    sent = 0

    async def endless():
        nonlocal sent
        while True:
            sent += 1024
            yield b" " * 1024

    assert problem_of(await api.client.post("/v1/campaigns", content=endless(), headers=JSON)) == (413, "too_large")
    assert sent == MAX_BYTES + 1024

    at_the_limit = b'{"mod": "crazy-dave"}'.ljust(MAX_BYTES)
    assert (await api.client.post("/v1/campaigns", content=at_the_limit, headers=JSON)).status_code == 201


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"mod": ', "not JSON"),
        (b'{"mod": NaN}', "not JSON"),
        (b'{"mod": "\\ud800"}', "not JSON"),
        ('{"mod": "crazy-dave"}'.encode("utf-16"), "UTF-8"),
        (b'{"mod": "a\\u0000"}', "NUL"),
        (b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "nested"),
        (b"[" * 12_000 + b"]" * 12_000, "not JSON"),
        (b'{"mod": "crazy-dave", "mods": 1}', "mods: no such field"),
        (b"", "body: is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_body_is_told_its_cause(api, content, cause):
    await api.player()
    response = await api.client.post("/v1/campaigns", content=content, headers=JSON)
    assert problem_of(response) == (422, "invalid_request")
    assert cause in response.json()["detail"]


async def test_a_body_may_have_a_byte_order_mark_and_must_have_a_type(api):
    ann = await api.player()
    text = json.dumps({"revision": 0, "text": "C:\\u0000"})
    pinned = await api.client.post(ann.path("/notebook/pins"), content=text.encode("utf-8-sig"), headers=JSON)
    assert pinned.json()["pins"] == ["C:\\u0000"]
    untyped = await api.client.post(ann.path("/notebook/pins"), content=text)
    assert "Content-Type: application/json" in untyped.json()["detail"]


async def test_a_rejected_value_is_not_echoed(api):
    await api.player()
    response = await api.client.put("/v1/keys/openai", json={"key": ["sk-MARKED"], "api_key": "sk-MARKED"})
    assert problem_of(response) == (422, "invalid_request")
    assert "MARKED" not in response.text


async def test_a_bug_is_a_problem_that_tells_nothing(api, monkeypatch, caplog):
    from dave.api.logs import JsonFormatter

    async def broken(_):
        raise KeyError("the player's secret")

    await api.player()
    monkeypatch.setattr(api.runtime.campaigns, "all", broken)
    response = await api.client.get("/v1/campaigns")
    assert problem_of(response) == (500, "unavailable")
    logged = JsonFormatter().format(next(record for record in caplog.records if record.exc_info))
    assert json.loads(logged)["error"] == "KeyError"
    assert json.loads(logged)["request_id"] == response.headers["x-request-id"]
    assert "secret" not in logged + response.text
