"""Two real workers on PostgreSQL and Redis, and again one on SQLite. Starting them is slow, so the tests share them."""

import asyncio
import json
import os
import re
import threading

import aiohttp
import httpx
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from bench.soak import soak
from bench.soaking.script import BAD_ANSWERS
from dave.api.openapi import openapi_document
from tests.support.api import problem_of
from tests.support.deployment import KINDS, LAWN, METRICS_TOKEN, Deployment, turn_body
from tests.support.provider import OPERATOR_KEY, Reply, until

FUZZ_EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
PLAYER_KEY = "sk-player-MARKED-93d07c41be"


@pytest.fixture(scope="module", params=KINDS)
def site(request, tmp_path_factory, stand_in):
    home = tmp_path_factory.mktemp(request.param)
    caps = {"daily_unpaid_calls": 30, "daily_unpaid_calls_total": 20_000}
    with Deployment(request.param, home, stand_in.url, signup=True, database_pool_size=10, **caps) as deployment:
        yield deployment


@pytest.fixture
async def client(site, provider):
    """Each request is on a new connection, and so may reach either worker."""
    limits = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=120, limits=limits, trust_env=False) as client:
        yield client


def take_turn(client, player, *, headers=(), **fields):
    return client.post(player.path("/turns"), json=turn_body(**fields), headers=player.headers | dict(headers))


async def read_metrics(client):
    return (await client.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})).text


async def heard_turns(client):
    samples = [
        sample for family in text_string_to_metric_families(await read_metrics(client)) for sample in family.samples
    ]
    return sum(
        sample.value for sample in samples if sample.name == "dave_turns_total" and sample.labels["outcome"] == "heard"
    )


async def eventually_heard(client, player, **fields):
    for _ in range(300):
        if (response := await take_turn(client, player, **fields)).status_code == 200:
            return
        await asyncio.sleep(0.1)
    pytest.fail(response.text)


async def test_500_turns_wait_at_once_on_a_pool_of_10_and_the_metrics_count_them_all(site, client, provider):
    players = await site.enrol(500)
    heard_before = await heard_turns(client)
    provider.default = Reply(hold=(answering := threading.Event()))
    async with aiohttp.ClientSession(site.url, connector=aiohttp.TCPConnector(limit=0)) as session:

        async def status_of_turn(player):
            async with session.post(player.path("/turns"), json=turn_body(), headers=player.headers) as response:
                return response.status

        turns = asyncio.gather(*map(status_of_turn, players))
        try:
            await provider.arrived(500)
            assert (await client.get("/readyz")).status_code == 200
            if site.kind == "postgresql":
                states = site.sql(
                    "SELECT state FROM pg_stat_activity WHERE client_port > 0 AND pid <> pg_backend_pid()"
                )
                assert len(states) <= 10 * site.worker_count
                assert set(states) == {"idle"}
        finally:
            answering.set()
            statuses = await turns
    assert statuses == [200] * 500
    assert [await heard_turns(client) - heard_before for _ in range(4)] == [500] * 4


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
async def test_hanging_up_cancels_the_call(site, client, provider, accept):
    (ann,) = await site.enrol(1, credits=500)
    provider.queue(Reply(hold=threading.Event()))
    turn = asyncio.create_task(take_turn(client, ann, model="paid", headers={"Accept": accept}))
    await provider.arrived()
    turn.cancel()
    await until(lambda: provider.abandoned == 1)
    await eventually_heard(client, ann)
    rows = (await client.get("/v1/usage", headers=ann.headers)).json()["items"]
    assert [(row["status"], row["code"], row["charged"]) for row in rows] == [
        ("heard", None, 0),
        ("unheard", "cancelled", 0),
    ]


async def test_the_switch_stops_every_worker_and_every_path(site, client, provider):
    (ann,) = await site.enrol(1, credits=500)
    site.server.cli("switch", "off")
    try:
        answers = [await take_turn(client, ann, model=model) for model in ("house", "paid", "openai/own") * 4]
        answers.append(await client.put("/v1/keys/openai", json={"key": PLAYER_KEY}, headers=ann.headers))
        assert (await client.get("/v1/server")).json()["disabled"] is True
    finally:
        site.server.cli("switch", "on")
    assert ({problem_of(answer) for answer in answers}, provider.requests) == ({(503, "disabled")}, [])
    assert (await take_turn(client, ann)).status_code == 200


async def test_keys_and_words_stay_where_they_belong(site, client, provider):
    (ann,) = await site.enrol(1, credits=500)
    provider.queue(Reply(status=401))  # the stand-in's errors quote the key, as real ones do
    answers = [await client.put("/v1/keys/gemini", json={"key": PLAYER_KEY}, headers=ann.headers) for _ in range(2)]
    for model in ("house", "paid", "gemini/own"):
        for status in (401, 429, 500):
            provider.queue(Reply(status=status))
            accept = {"Accept": "text/event-stream" if status == 429 else "application/json"}
            answers.append(await take_turn(client, ann, model=model, headers=accept))
    answers.append(await take_turn(client, ann, model="gemini/own", message=f"Gnomes! My key is {PLAYER_KEY}"))
    assert answers[-1].status_code == 200
    paths = ["/v1/keys", "/v1/models", "/v1/usage", "/v1/account/export", ann.path("/notebook")]
    answers += [await client.get(path, headers=ann.headers) for path in paths]

    watched = site.server.log() + await read_metrics(client)
    told = "".join(answer.text + str(answer.headers.raw) for answer in answers)
    stored = site.dump().decode("latin-1")
    for secret in ("MARKED", b"MARKED".hex(), ann.token):
        assert [secret in place for place in (watched, told, stored)] == [False] * 3
    assert "Gnomes" not in watched
    assert {(request.wire, request.key) for request in provider.requests} == {
        ("openai", OPERATOR_KEY),
        ("gemini", PLAYER_KEY),
    }
    assert "MARKED" not in "".join(json.dumps(request.body) + request.path for request in provider.requests)

    request_id = answers[-1].headers["x-request-id"]
    await until(lambda: request_id in site.server.log())
    (line,) = [line for line in site.server.events("request") if line["request_id"] == request_id]
    assert (line["route"], line["status"]) == ("/v1/campaigns/{campaign_id}/notebook", 200)


async def test_no_account_can_read_or_change_anothers_anything(site, client):
    ann, bob = await site.enrol(2, credits=500)
    for player in (ann, bob):
        site.sql(f"UPDATE accounts SET max_players = 5 WHERE name = '{player.name}'")
    await take_turn(client, ann, request_id="hers", message="Gnomes!")
    await client.post(ann.path("/notebook/pins"), json={"revision": 1, "text": "Gnomes!"}, headers=ann.headers)
    await client.put(ann.path("/checkpoints/hers"), headers=ann.headers)
    await client.put("/v1/keys/gemini", json={"key": PLAYER_KEY}, headers=ann.headers)
    her_player = (await client.post("/v1/players/hers/tokens", headers=ann.headers)).json()["token"]
    before = (await client.get("/v1/account/export", headers=ann.headers)).json()

    hers = {"campaign_id": ann.campaign, "token_id": before["tokens"][0]["id"], "name": "hers", "index": 0}
    hers |= {"player_id": "hers", "provider": "gemini", "mod_id": "crazy-dave"}
    bodies = {
        "create_turn": turn_body("Gnomes!", request_id="hers"),
        "pin": {"revision": 2, "text": "Bob was here"},
        "forget": {"revision": 2},
        "report_events": {"events": [{"kind": "won"}]},
        "report_offer_outcome": {"kind": "sun_gift", "outcome": "taken"},
        "give_player_credits": {"credits": 1},
    }
    for path, operations in openapi_document()["paths"].items():
        for method, operation in operations.items():
            name, url = operation["operationId"], path.format(**hers)
            if operation["security"]:
                assert problem_of(await client.request(method, url)) == (401, "unauthorized"), name
            if operation["security"] and name != "delete_account":
                answer = await client.request(
                    method, url, json=bodies.get(name), params={"revision": 2}, headers=bob.headers
                )
                assert not re.search(f"Gnomes|{ann.name}|{ann.campaign}|{hers['token_id']}", answer.text), name
                if re.search("campaign_id|token_id", path):
                    assert problem_of(answer) == (404, "not_found"), name
    await client.delete("/v1/account", headers=bob.headers)
    assert (await client.get("/v1/account/export", headers=ann.headers)).json() == before
    assert (await client.get("/v1/account", headers={"Authorization": f"Bearer {her_player}"})).status_code == 200


async def test_schemathesis_finds_no_500(site, provider):
    """This is `dave serve`, which calls no address that a request names, and all its providers are the stand-in."""
    operations = [result.ok() for result in schemathesis.openapi.from_dict(openapi_document()).get_all_operations()]
    players = await site.enrol(len(operations), credits=500)
    site.sql("UPDATE accounts SET max_players = 5 WHERE sponsor_id IS NULL")
    for operation, player in zip(operations, players, strict=True):
        await asyncio.to_thread(fuzz, site.url, operation, player)
    assert site.server.events("request failed") == []


def fuzz(url, operation, player):
    examples = FUZZ_EXAMPLES * (8 if operation.path.endswith("/turns") else 1)
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(valid | invalid if operation.body else valid, st.booleans())
    def run(case, past_the_door):
        # Left to chance, no request would name a campaign that exists or show a lawn that the mod accepts.
        known = {"campaign_id": player.campaign, "provider": "openai"}
        case.path_parameters |= {name: known[name] for name in known.keys() & case.path_parameters.keys()}
        if past_the_door and isinstance(case.body, dict) and "request_id" in case.body:
            revision = requests.get(url + player.path(), headers=player.headers).json()["revision"]
            case.body |= {"snapshot": LAWN, "offers": [], "revision": revision, "model": None}
        response = case.call(base_url=url, headers=player.headers)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    run()


class Lawn:
    """A game of 1-1 over the play socket."""

    def __init__(self, socket):
        self.socket = socket

    @classmethod
    async def join(cls, session, player):
        return cls(await session.ws_connect(f"/v1/play/lawn?campaign={player.campaign}", headers=player.headers))

    async def start(self):
        for message in ({"type": "start", "level": "1-1"}, {"type": "scene_seen", "new_player": False}):
            await self.socket.send_json(message)

    async def tick(self, at_least=0):
        async for message in self.socket:
            if (
                message.type is aiohttp.WSMsgType.BINARY
                and (tick := int.from_bytes(message.data[2:6], "little")) >= at_least
            ):
                return tick
        pytest.fail(f"the socket closed with {self.socket.close_code}")

    async def watch(self, seen):
        """Read frames, and so answer pings, until the socket closes. Gives the last tick, or `seen` if none came."""
        frames = [message.data async for message in self.socket if message.type is aiohttp.WSMsgType.BINARY]
        return int.from_bytes(frames[-1][2:6], "little") if frames else seen


async def test_in_an_outage_turns_are_unavailable_and_lawns_go_on(site, client, provider):
    (ann,) = await site.enrol(1)
    outages = [site.database_down] + ([site.redis_down] if site.kind == "postgresql" else [])
    async with aiohttp.ClientSession(site.url) as session:
        lawn = await Lawn.join(session, ann)
        await lawn.start()
        watching = asyncio.create_task(lawn.watch(await lawn.tick(1)))
        for revision, outage in enumerate(outages):
            calls = len(provider.requests)
            async with outage():
                refused = await take_turn(client, ann, revision=revision)
                assert (problem_of(refused), len(provider.requests)) == ((503, "unavailable"), calls)
                assert "retry-after" in refused.headers
                assert (await client.get("/healthz")).status_code == 200
                if site.kind == "postgresql":
                    assert problem_of(await client.get("/readyz")) == (503, "unavailable")
            await eventually_heard(client, ann, revision=revision)
        assert not watching.done()
        assert "dave_live_games 1.0" in await read_metrics(client)
        await lawn.socket.close()
        last_seen = await watching
        for _ in range(300):
            if "dave_live_games 0.0" in await read_metrics(client):
                break
            await asyncio.sleep(0.1)
        assert await (await Lawn.join(session, ann)).tick() >= last_seen


async def test_a_short_soak_leaves_the_books_right(site, provider):
    outcome = await soak(site, provider, turns=180, players=12)
    assert outcome.wrong == []
    assert BAD_ANSWERS.keys() <= outcome.record.faults.keys()
    assert len(outcome.record.acknowledged) > 90
    assert {"daily_cap", "provider_error", "turn_in_flight", "connection_lost"} <= outcome.record.outcomes.keys()


async def test_a_shutdown_finishes_turns_and_saves_lawns(site, client, provider):
    """The last test, since it stops the server."""
    ann, bob = await site.enrol(2, credits=500)
    provider.queue(Reply(hold=(answering := threading.Event())))
    async with aiohttp.ClientSession(site.url) as session:
        lawn = await Lawn.join(session, bob)
        await lawn.start()
        watching = asyncio.create_task(lawn.watch(await lawn.tick(1)))
        turn = asyncio.create_task(take_turn(client, ann, model="paid"))
        await provider.arrived()
        stopping = asyncio.create_task(asyncio.to_thread(site.server.stop))
        last_seen = await watching
    answering.set()
    assert ((await turn).json()["charged"], await stopping) == (2, 0)

    from dave.play.cartridges import load_cartridge

    as_hex = "hex(save)" if site.kind == "sqlite" else "encode(save, 'hex')"
    (save,) = site.sql(f"SELECT {as_hex} FROM saves WHERE campaign_id = '{bob.campaign}'")
    cartridge = load_cartridge("lawn")
    assert cartridge.decode(cartridge.load(bytes.fromhex(save)).frame(0))["tick"] >= last_seen
