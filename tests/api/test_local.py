import json

from dave.api.local import local_link
from tests.support.api import problem_of
from tests.support.deployment import turn_body


async def test_only_the_link_signs_the_local_player_in_and_the_cookie_outlives_it(open_api):
    first = await open_api(local=True)
    for key in ("", "guess", "é"):
        await first.client.get("/enter", params={"key": key})
    assert problem_of(await first.client.get("/v1/account")) == (401, "unauthorized")
    entered = await first.client.get(local_link(first.app, 8000))
    assert (entered.status_code, entered.headers["location"]) == (303, "/")

    restarted = await open_api(local=True)
    await restarted.client.get(local_link(first.app, 8000))
    assert not restarted.client.cookies
    restarted.client.cookies = first.client.cookies
    assert (await restarted.client.get("/v1/account")).json()["name"] == "player"


async def test_no_one_can_sign_up_to_a_local_game(open_api):
    api = await open_api(local=True, signup=True)
    response = await api.client.post("/v1/accounts", json={"name": "ann", "password": "correct horse"})
    assert problem_of(response) == (403, "forbidden")


async def test_the_latest_turn_can_be_inspected(open_api, provider):
    api = await open_api(local=True)
    ann = await api.player()
    assert problem_of(await api.client.get(ann.path("/inspection"))) == (404, "not_found")
    provider.say("Deal?\nPlayer: yes")
    await api.client.post(ann.path("/turns"), json=turn_body())
    assert (await api.client.get(ann.path("/inspection"))).json() == {
        "prompt": provider.requests[0].body["messages"],
        "reply": json.dumps({"text": "Deal?\nPlayer: yes"}),
        "dropped": ["player_line"],
        "cuts": [{"part": "player_line", "text": "Player: yes"}],
        "code": None,
    }


async def test_a_server_has_neither_link_nor_inspection(api):
    ann = await api.player()
    await api.client.post(ann.path("/turns"), json=turn_body())
    for path in ("/enter", ann.path("/inspection")):
        assert problem_of(await api.client.get(path)) == (404, "not_found")


async def test_any_address_can_be_an_own_key(open_api, provider):
    api = await open_api(local=True)
    ann = await api.player()
    for revision, (name, wire) in enumerate([("ollama", "ollama"), ("compatible", "openai")]):
        await api.client.put(f"/v1/keys/{name}", json={"api_base": provider.base(wire), "model": "tiny"})
        answer = await api.client.post(ann.path("/turns"), json=turn_body("Hi", revision, model=f"{name}/tiny"))
        assert (answer.json()["model"], provider.requests[-1].wire) == (f"{name}/tiny", wire)


async def test_the_page_does_not_wait_for_litellm(open_api, monkeypatch):
    imports = []
    monkeypatch.setattr("dave.api.app._PAGE_HEAD_START_SECONDS", 3600)
    monkeypatch.setattr("dave.calls.Calls.preload", lambda calls: imports.append(calls))
    api = await open_api(local=True)
    assert ((await api.client.get("/")).status_code, imports) == (200, [])
    await open_api()
    assert len(imports) == 1
