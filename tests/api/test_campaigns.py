import json

from tests.support.api import problem_of
from tests.support.deployment import parse_events, turn_body
from tests.support.provider import Reply

STREAM = {"Accept": "text/event-stream"}


async def test_campaigns_are_made_listed_and_deleted(api):
    ann = await api.player()
    made = await api.client.post("/v1/campaigns", json={"mod": "crazy-dave"})
    assert (made.status_code, made.json().keys()) == (201, {"id", "mod", "revision", "created_at"})
    assert (await api.client.get(f"/v1/campaigns/{made.json()['id']}")).json() == made.json()
    assert (await api.client.delete(ann.path())).status_code == 204
    assert (await api.client.get("/v1/campaigns")).json() == {"items": [made.json()]}


async def test_a_turn_is_answered_charged_and_replayed(api, provider):
    ann = await api.player(credits=500)
    provider.say("Have some sun!", offer={"kind": "sun_gift"})
    body = turn_body(model="paid")
    first, again = [(await api.client.post(ann.path("/turns"), json=body)).json() for _ in range(2)]
    assert first == {
        "text": "Have some sun!",
        "offer": {"kind": "sun_gift", "price": None, "confirmed": False},
        "behavior": "stay",
        "mood": "curious",
        "dropped": [],
        "revision": 1,
        "model": "paid",
        "charged": 2,
        "balance": 498,
    }
    assert (again, len(provider.requests)) == (first, 1)


async def test_a_stream_is_sentences_and_then_the_plain_body(api, provider):
    ann = await api.player()
    provider.say("Howdy! ¿Qué tal?\nNice lawn.")
    body = turn_body()
    response = await api.client.post(ann.path("/turns"), json=body, headers=STREAM)
    *sentences, (last, answer) = parse_events(response.text)
    assert response.headers["content-type"].startswith("text/event-stream")
    assert [name for name, _ in sentences] == ["sentence"] * 3
    assert (last, answer["text"]) == ("done", "".join(sentence["text"] for _, sentence in sentences))
    assert (await api.client.post(ann.path("/turns"), json=body)).json() == answer
    assert parse_events((await api.client.post(ann.path("/turns"), json=body, headers=STREAM)).text) == [
        ("done", answer)
    ]


async def test_a_stream_fails_by_an_event_and_is_refused_by_a_status(api, provider):
    ann = await api.player(credits=500)
    provider.queue(Reply(stop="length"))
    failed = await api.client.post(ann.path("/turns"), json=turn_body(model="paid"), headers=STREAM)
    ((name, problem),) = parse_events(failed.text)
    assert (failed.status_code, name, problem["status"], problem["code"]) == (200, "error", 502, "reply_truncated")
    refused = await api.client.post(ann.path("/turns"), json=turn_body(revision=3), headers=STREAM)
    assert problem_of(refused) == (409, "revision_conflict")


async def test_a_quiet_stream_is_kept_alive(api, provider, monkeypatch):
    monkeypatch.setattr("dave.api.streaming.KEEP_ALIVE_SECONDS", 0.01)
    ann = await api.player()
    provider.queue(Reply(delay=0.2))
    response = await api.client.post(ann.path("/turns"), json=turn_body(), headers=STREAM)
    assert ": ping\n\n" in response.text
    assert parse_events(response.text)[-1][0] == "done"


async def test_pin_unpin_forget_and_export(api):
    ann = await api.player()
    await api.client.post(ann.path("/turns"), json=turn_body())
    for revision, text in enumerate(["one", "two"], 1):
        await api.client.post(ann.path("/notebook/pins"), json={"revision": revision, "text": text})
    stale = await api.client.delete(ann.path("/notebook/pins/0"), params={"revision": 2})
    assert problem_of(stale) == (409, "revision_conflict")
    unpinned = (await api.client.delete(ann.path("/notebook/pins/0"), params={"revision": 3})).json()
    assert (unpinned["pins"], len(unpinned["turns"])) == (["two"], 1)
    notebook = (await api.client.post(ann.path("/notebook/forget"), json={"revision": 4, "list": "turns"})).json()
    assert (notebook["revision"], notebook["pins"], notebook["turns"]) == (5, ["two"], [])
    assert (await api.client.get(ann.path("/notebook/export"))).json() == notebook


async def test_events_and_offer_outcomes_become_milestones(api):
    ann = await api.player()
    noted = await api.client.post(ann.path("/events"), json={"events": [{"kind": "won", "level": "1-1"}]})
    assert (noted.status_code, noted.json()) == (202, {"revision": 0})
    await api.client.post(ann.path("/offer-outcomes"), json={"kind": "cherry_trade", "outcome": "taken", "price": 90})
    milestones = (await api.client.get(ann.path("/notebook"))).json()["milestones"]
    assert [(each["kind"], each["amount"]) for each in milestones] == [("won", None), ("offer_taken", 90)]
    unknown = await api.client.post(ann.path("/events"), json={"events": [{"kind": "dragon_slain"}]})
    assert problem_of(unknown) == (422, "invalid_request")


async def test_going_back_to_a_checkpoint_raises_the_revision_and_keeps_the_charges(api):
    ann = await api.player(credits=500)
    await api.client.put(ann.path("/checkpoints/slot 1"))
    await api.client.post(ann.path("/turns"), json=turn_body(model="paid"))
    notebook = (await api.client.post(ann.path("/checkpoints/slot 1/restore"))).json()
    assert (notebook["revision"], notebook["turns"]) == (2, [])
    assert (await api.client.get("/v1/account")).json()["balance"] == 498
    assert [each["name"] for each in (await api.client.get(ann.path("/checkpoints"))).json()["items"]] == ["slot 1"]
    await api.client.delete(ann.path("/checkpoints/slot 1"))
    assert problem_of(await api.client.post(ann.path("/checkpoints/slot 1/restore"))) == (404, "not_found")


async def test_models_and_mods_are_described(api):
    spanish = (await api.client.get("/v1/mods/crazy-dave", params={"language": "es"})).json()
    assert spanish["names"]["sunflower"] == "Girasol"
    await api.player(credits=5)
    assert (await api.client.get("/v1/mods")).json()["items"][0]["id"] == "crazy-dave"
    models = (await api.client.get("/v1/models")).json()
    assert [(model["id"], model["output_price"]) for model in models["items"]] == [
        ("house", 0),
        ("spare", 0),
        ("paid", 20_000),
    ]
    assert (models["default"], models["balance"], models["embedded"]) == ("house", 5, None)
    assert "127.0.0.1" not in json.dumps(models)
    assert problem_of(await api.client.post("/v1/models/embedded/start")) == (404, "not_found")
