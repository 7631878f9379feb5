from tests.support.api import problem_of
from tests.support.deployment import turn_body
from tests.support.provider import Reply

ANN = {"name": "ann", "password": "correct horse"}


async def test_sign_up_is_closed_by_default(api):
    assert (await api.client.get("/v1/server")).json()["signup"] is False
    assert problem_of(await api.client.post("/v1/accounts", json=ANN)) == (403, "forbidden")


async def test_signing_up_out_and_in(open_api):
    client = (await open_api(signup=True, starting_credits=7)).client
    assert (await client.post("/v1/accounts", json=ANN)).json() == {
        "name": "ann",
        "balance": 7,
        "has_password": True,
        "settings": {"model": None, "output_limit": 4096, "language": None, "proactive": False},
    }
    assert problem_of(await client.post("/v1/accounts", json=ANN)) == (409, "name_taken")

    old_session = {"Cookie": f"dave_session={client.cookies['dave_session']}"}
    assert (await client.delete("/v1/session")).status_code == 204
    assert not client.cookies
    assert problem_of(await client.get("/v1/account", headers=old_session)) == (401, "unauthorized")

    assert (await client.post("/v1/session", json=ANN)).status_code == 200
    assert (await client.get("/v1/account")).json()["name"] == "ann"


async def test_guessing_is_throttled_with_a_time_to_wait(api):
    answers = [await api.client.post("/v1/session", json=ANN) for _ in range(6)]
    assert [problem_of(answer)[1] for answer in answers] == ["unauthorized"] * 5 + ["rate_limited"]
    assert int(answers[-1].headers["retry-after"]) == answers[-1].json()["retry_after"] > 0


async def test_a_new_password_ends_only_the_other_sessions(open_api):
    client = (await open_api(signup=True)).client
    await client.post("/v1/accounts", json=ANN)
    other_session = {"Cookie": f"dave_session={client.cookies['dave_session']}"}
    await client.post("/v1/session", json=ANN)

    wrong = await client.put("/v1/account/password", json={"current": "a guess", "new": "battery staple"})
    assert problem_of(wrong) == (403, "forbidden")
    await client.put("/v1/account/password", json={"current": ANN["password"], "new": "battery staple"})
    assert (await client.get("/v1/account")).status_code == 200
    assert (await client.get("/v1/account", headers=other_session)).status_code == 401


async def test_settings_change_one_at_a_time(api):
    await api.player()
    await api.client.patch("/v1/account/settings", json={"language": "es"})
    changed = await api.client.patch("/v1/account/settings", json={"output_limit": 2000})
    assert changed.json()["settings"] == {"model": None, "output_limit": 2000, "language": "es", "proactive": False}
    too_low = await api.client.patch("/v1/account/settings", json={"output_limit": 10})
    assert problem_of(too_low) == (422, "invalid_request")
    mistyped = await api.client.patch("/v1/account/settings", json={"model": "huose"})
    assert problem_of(mistyped) == (422, "invalid_request")


async def test_a_token_is_shown_once_and_can_be_revoked(api):
    await api.player()
    issued = (await api.client.post("/v1/tokens", json={"label": "laptop"})).json()
    bearer = {"Authorization": f"Bearer {issued['token']}"}
    listed = await api.client.get("/v1/tokens", headers=bearer)
    assert "laptop" in listed.text
    assert issued["token"] not in listed.text
    await api.client.delete(f"/v1/tokens/{issued['id']}")
    assert problem_of(await api.client.get("/v1/tokens", headers=bearer)) == (401, "unauthorized")


async def test_a_back_end_makes_tokens_for_its_players(api):
    await api.player("studio", credits=100)
    assert problem_of(await api.client.post("/v1/players/42/tokens")) == (403, "forbidden")
    await api.runtime.accounts.players.allow(await api.runtime.accounts.named("studio"), 10)

    bearer = {"Authorization": f"Bearer {(await api.client.post('/v1/players/42/tokens')).json()['token']}"}
    gift = await api.client.post("/v1/players/42/credits", json={"credits": 30})
    assert gift.json() == {"name": "studio/42", "balance": 30}
    assert (await api.client.get("/v1/account", headers=bearer)).json()["balance"] == 30
    await api.client.delete("/v1/players/42")
    assert (await api.client.get("/v1/account", headers=bearer)).status_code == 401
    assert (await api.client.get("/v1/account")).json()["balance"] == 100


async def test_an_own_key_is_trimmed_checked_used_and_removed(api, provider):
    ann = await api.player()
    provider.queue(Reply(status=401))
    assert problem_of(await api.client.put("/v1/keys/gemini", json={"key": "mistyped"})) == (502, "provider_auth")
    assert (await api.client.get("/v1/keys")).json() == {"items": []}

    assert (await api.client.put("/v1/keys/gemini", json={"key": " my-key\n"})).json() == {"provider": "gemini"}
    assert (await api.client.get("/v1/models")).json()["own_keys"] == ["gemini"]
    answer = await api.client.post(ann.path("/turns"), json=turn_body(model="gemini/any-model"))
    assert (answer.json()["charged"], provider.requests[-1].key) == (0, "my-key")

    await api.client.delete("/v1/keys/gemini")
    refused = await api.client.post(ann.path("/turns"), json=turn_body(revision=1, model="gemini/any-model"))
    assert problem_of(refused) == (422, "invalid_request")


async def test_a_server_takes_no_address_from_a_player(api, provider):
    await api.player()
    for name, address in [("openai", provider.base()), ("compatible", provider.base()), ("ollama", None)]:
        response = await api.client.put(f"/v1/keys/{name}", json={"key": "k", "model": "m", "api_base": address})
        assert problem_of(response) == (403, "forbidden")
    assert provider.requests == []
    assert all(listed["hosted"] for listed in (await api.client.get("/v1/server")).json()["providers"])


async def test_usage_comes_in_pages(api):
    ann = await api.player(credits=1000)
    for revision in range(3):
        await api.client.post(
            ann.path("/turns"), json=turn_body("Hi", revision, request_id=f"r{revision}", model="paid")
        )
    first = (await api.client.get("/v1/usage", params={"limit": 2})).json()
    second = (await api.client.get("/v1/usage", params={"before": first["next"]})).json()
    rows = [(row["request_id"], row["status"], row["charged"]) for row in first["items"] + second["items"]]
    assert (rows, second["next"]) == ([("r2", "heard", 2), ("r1", "heard", 2), ("r0", "heard", 2)], None)


async def test_an_export_holds_every_page_of_usage(api, monkeypatch):
    monkeypatch.setattr("dave.accounts.accounts._LONGEST_PAGE", 2)
    ann = await api.player()
    for number in range(3):
        await api.client.post(ann.path("/turns"), json=turn_body(revision=number, request_id=f"r{number}"))
    export = await api.client.get("/v1/account/export")
    assert [row["request_id"] for row in export.json()["usage"]] == ["r2", "r1", "r0"]


async def test_export_and_delete_everything(api):
    ann = await api.player()
    await api.client.post(ann.path("/turns"), json=turn_body("Remember the gnome"))
    export = await api.client.get("/v1/account/export")
    assert export.headers["content-disposition"].startswith("attachment")
    assert export.json()["campaigns"][0]["notebook"]["turns"][0]["player"] == "Remember the gnome"

    await api.client.put("/v1/account/password", json={"new": ANN["password"]})
    assert problem_of(await api.client.delete("/v1/account")) == (403, "forbidden")
    assert (await api.client.request("DELETE", "/v1/account", json={"password": ANN["password"]})).status_code == 204
    assert await api.runtime.accounts.all() == []
