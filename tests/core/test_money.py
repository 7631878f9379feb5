"""Only a heard reply is billed, once, and the operator's own bill is bounded."""

import asyncio
import threading

import pytest

from dave.accounts import Preferences
from dave.errors import Problem
from dave.store import reports, usage
from dave.turn import Trace
from tests.support.provider import Reply, until
from tests.support.talk import Player, refusal

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
DAILY_CAP = Reply(status=429, body={"error": {"message": "Rate limit exceeded: free-models-per-day", "code": 429}})


async def test_a_paid_turn_costs_its_tokens_rounded_up_once(ann, provider):
    provider.queue(Reply(usage=(130, 20)))  # 1.3 + 0.4 credits
    answer = await ann.say(model="paid")

    assert (answer.charged, answer.balance, await ann.balance()) == (2, 998, 998)
    assert await ann.usage() == [("heard", None, 2)]


@sqlite_only
async def test_the_balance_must_cover_the_worst_case_and_no_charge_exceeds_it(runtime, provider):
    ann = await Player.join(runtime, credits=60)
    assert await refusal(ann.say(model="paid")) == "insufficient_credits"  # 4,096 tokens of output are 82 credits
    assert provider.count == 0

    ann.account = await runtime.accounts.configure(ann.account, Preferences(output_limit=1024))
    provider.queue(Reply(usage=(900_000, 900_000)))
    answer = await ann.say(model="paid")
    assert 20 < answer.charged <= 60
    assert 1024 in provider.requests[0].body.values()


async def test_a_balance_taken_back_during_the_call_does_not_go_below_zero(ann, provider):
    async with ann.waiting(provider, model="paid") as turn:
        await ann.runtime.accounts.grant(ann.account, -999)

    assert await refusal(turn) == "insufficient_credits"
    assert (await ann.balance(), (await ann.notebook()).revision) == (1, 0)
    assert await ann.usage() == [("unheard", "insufficient_credits", 0)]


async def test_a_rejected_reply_is_recorded_with_its_cost_and_not_charged(ann, provider):
    faults = {
        "reply_truncated": Reply(stop="length"),
        "reply_refused": Reply(stop="filter"),
        "reply_invalid": Reply(content='Here you go: {"text": "Hi"}'),
        "reply_too_long": Reply(content=f'{{"text": "{"a" * 901}"}}'),
        "provider_auth": Reply(status=401),
    }
    provider.queue(*faults.values())

    assert [await refusal(ann.say(model="paid", request_id="same")) for _ in faults] == list(faults)
    assert await ann.usage() == [("unheard", code, 0) for code in faults]
    assert (await ann.balance(), (await ann.notebook()).turns) == (1000, ())
    costs = {row["cause"]: row["cost"] for row in await ann.runtime.db.read(reports.totals, ["cause"])}
    assert costs == dict.fromkeys(faults, 2) | {"provider_auth": 0}
    assert (await ann.say(model="paid", request_id="same")).charged == 2


async def test_a_request_sent_again_gets_the_same_reply_and_one_charge(ann, open_runtime, provider):
    request = {"request_id": "once", "revision": 0, "model": "paid"}
    first = await ann.say(snapshot={"a": 1, "b": 2}, **request)
    await ann.say(model="paid")

    assert await ann.on(await open_runtime()).say(snapshot={"b": 2, "a": 1}, **request) == first
    assert await refusal(ann.say("Something else.", snapshot={"a": 1, "b": 2}, **request)) == "request_reused"
    assert (provider.count, await ann.balance()) == (2, 996)


async def test_one_request_racing_on_two_workers_that_share_no_lease_is_charged_once(ann, open_runtime, provider):
    request = {"request_id": "once", "revision": 0, "model": "paid"}
    async with ann.waiting(provider, **request) as slow:
        provider.say("First past the post.")
        quick = await ann.on(await open_runtime(redis_url=None)).say(**request)

    assert await slow == quick
    assert await ann.usage() == [("heard", None, 2), ("unheard", "request_reused", 0)]


async def test_a_disconnect_before_the_commit_cancels_the_call(ann, provider):
    async with ann.waiting(provider, model="paid", request_id="again") as turn:
        turn.cancel()
        await until(lambda: provider.abandoned == 1)

    assert await ann.usage() == [("unheard", "cancelled", 0)]
    assert (await ann.say(model="paid", request_id="again")).balance == 998


async def test_a_cancellation_at_any_moment_leaves_the_books_whole(open_runtime):
    ann = await Player.join(await open_runtime(turns_per_minute=1000), credits=10_000)
    for delay in range(25):
        turn = asyncio.create_task(ann.say(model="paid"))
        await asyncio.sleep(delay / 1000)
        while turn.cancel():  # noqa: ASYNC110 - again at every step, as some servers do
            await asyncio.sleep(0)
        ann.revision = (await ann.notebook()).revision

    assert (await ann.say(model="paid")).revision == sum(status == "heard" for status, _, _ in await ann.usage())
    assert await ann.balance() == 10_000 - 2 * ann.revision
    ids = [item.request_id for item in (await ann.runtime.accounts.usage(ann.account)).items]
    assert len(ids) == len(set(ids))


async def test_a_commit_that_fails_part_way_writes_nothing(ann, monkeypatch):
    def fail_once(*_):
        monkeypatch.undo()
        raise OSError("disk full")

    monkeypatch.setattr(usage, "add", fail_once)

    assert await refusal(ann.say(model="paid")) == "unavailable"
    assert (await ann.balance(), (await ann.notebook()).revision) == (1000, 0)
    assert await ann.usage() == [("unheard", "unavailable", 0)]


@sqlite_only
async def test_a_turn_on_an_own_key_costs_nothing_and_meets_no_daily_cap(open_runtime, provider):
    ann = await Player.join(await open_runtime(daily_unpaid_calls=0))
    await ann.runtime.accounts.keys.put(ann.account, "openai", " sk-anns-own-key\n")
    answer = await ann.say(model="openai/any-model", trace=(trace := Trace()))

    assert (answer.charged, trace.usage.cost, trace.usage.own_key) == (0, 0, True)
    assert provider.requests[0].key == "sk-anns-own-key"


async def test_eight_turns_a_minute_and_refusals_use_none(ann, provider):
    for _ in range(7):
        assert await refusal(ann.say(revision=99)) == "revision_conflict"
        await ann.say()
    async with ann.waiting(provider) as eighth:
        assert await refusal(ann.say()) == "turn_in_flight"
    await eighth

    with pytest.raises(Problem) as raised:
        await ann.say()
    assert (raised.value.code, 0 < raised.value.retry_after <= 60) == ("rate_limited", True)
    assert (await (await Player.join(ann.runtime, "bob")).say()).revision == 1


async def test_a_busy_process_refuses_without_using_the_window(open_runtime, provider):
    runtime = await open_runtime(max_concurrent=1, turns_per_minute=1)
    ann, bob = await Player.join(runtime), await Player.join(runtime, "bob")
    async with ann.waiting(provider):
        assert await refusal(bob.say()) == "busy"

    await bob.say()
    assert await bob.usage() == [("heard", None, 0)]


async def test_daily_caps_count_free_and_unheard_calls_but_not_paid_ones(open_runtime, provider):
    caps = {"daily_unpaid_calls": 2, "daily_unpaid_calls_total": 3}
    runtime = await open_runtime(**caps)
    ann, bob = await Player.join(runtime, credits=1000), await Player.join(runtime, "bob")
    for _ in range(3):
        await ann.say(model="paid")
    await ann.say()
    await refusal(ann.say("[[length]]", model="paid"))
    with pytest.raises(Problem, match="Your calls for today") as raised:
        await ann.say()
    await bob.say()

    restarted = bob.on(await open_runtime(**caps, redis_url=None))
    with pytest.raises(Problem, match="This server's calls for today"):
        await restarted.say(revision=1)
    assert (raised.value.code, 0 < raised.value.retry_after <= 86_400) == ("daily_cap", True)
    assert provider.count == 6


async def test_a_daily_cap_holds_against_a_crowd_on_two_workers(open_runtime, provider):
    workers = [await open_runtime(daily_unpaid_calls_total=5) for _ in range(2)]
    players = [await Player.join(workers[number % 2], f"p{number}") for number in range(20)]
    outcomes = await asyncio.gather(*(player.say() for player in players), return_exceptions=True)

    assert [outcome.code for outcome in outcomes if isinstance(outcome, Problem)] == ["daily_cap"] * 15
    assert provider.count == 5


@sqlite_only
async def test_a_back_ends_players_share_one_cap(open_runtime):
    runtime = await open_runtime(daily_unpaid_calls_backend=2)
    game = await runtime.accounts.players.allow(await runtime.accounts.create("game"), 10)
    players = []
    for player_id in "abc":
        issued = await runtime.accounts.players.token_for(game, player_id)
        players.append(await Player.join(runtime, account=await runtime.accounts.tokens.authenticate(issued.token)))
    await players[0].say()
    await players[1].say()

    with pytest.raises(Problem, match="This game's calls for today"):
        await players[2].say()


async def test_a_spent_free_model_sends_turns_to_its_fallback_for_a_while(ann, provider):
    provider.queue(Reply(status=429), DAILY_CAP)
    assert await refusal(ann.say()) == "provider_rate_limited"
    answers = [await ann.say(), await ann.say()]

    assert [answer.model for answer in answers] == ["spare", "spare"]
    assert [request.model for request in provider.requests] == ["house-model"] * 2 + ["spare-model"] * 2


@sqlite_only
async def test_a_paid_turn_never_falls_back(ann, provider):
    provider.queue(DAILY_CAP)
    await refusal(ann.say(model="paid"))

    assert (provider.count, await ann.balance()) == (1, 1000)


@sqlite_only
async def test_the_whole_call_has_a_deadline(open_runtime, provider):
    ann = await Player.join(await open_runtime(timeout_seconds=0.05), credits=1000)
    provider.queue(Reply(hold=threading.Event()))

    assert await refusal(ann.say(model="paid")) == "timeout"
    assert await ann.usage() == [("unheard", "timeout", 0)]
    assert (await ann.runtime.db.read(reports.totals))[0]["cost"] > 0


async def test_a_call_whose_account_is_deleted_meanwhile_stays_in_the_totals(ann, provider):
    async with ann.waiting(provider, model="paid") as turn:
        await ann.runtime.accounts.delete(ann.account)

    assert await refusal(turn) == "not_found"
    (totals,) = await ann.runtime.db.read(reports.totals)
    assert (totals["unheard"], totals["cost"], totals["charged"]) == (1, 2, 0)


async def test_either_switch_stops_every_kind_of_turn_on_every_worker(ann, open_runtime, provider):
    await ann.runtime.accounts.keys.put(ann.account, "openai", "sk-anns-own-key")
    operator, disabled = await open_runtime(), ann.on(await open_runtime(disabled=True))
    assert await refusal(disabled.say()) == "disabled"
    await ann.say()
    await operator.switch.set(False)

    attempts = [ann.say(), ann.say(model="paid"), ann.say(model="openai/x"), ann.say(None, trigger="open")]
    assert [await refusal(attempt) for attempt in (*attempts, anext(ann.stream()))] == ["disabled"] * 5
    assert provider.count == 1
    await operator.switch.set(True)
    assert (await ann.say()).revision == 2


async def test_totals_survive_deleting_the_campaign_and_the_account(ann, provider):
    runtime = ann.runtime
    await ann.say(model="paid")
    await refusal(ann.say("[[length]]", model="paid"))
    await runtime.campaigns.delete(ann.account, ann.campaign)
    totals = {"calls": 2, "heard": 1, "unheard": 1, "input_tokens": 200, "output_tokens": 40, "cost": 4, "charged": 2}

    assert await runtime.db.read(reports.audit) == [reports.Balance("ann", 998, 1000, 2)]
    assert await runtime.db.read(reports.totals, ["account", "model"]) == [{"account": "ann", "model": "paid"} | totals]
    await runtime.accounts.delete(ann.account)
    assert await runtime.db.read(reports.totals, ["account"]) == [{"account": "(none)"} | totals]
