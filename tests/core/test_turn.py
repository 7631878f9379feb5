"""What a turn does to the notebook, and in what order it refuses."""

import asyncio
import json
import threading
from contextlib import aclosing

import pytest

from dave.errors import Problem
from dave.npc import Event
from dave.store import campaigns
from dave.turn import Answer, Sentence, Trace, warm_up
from tests.support.provider import GOOD_TEXT, Reply, until
from tests.support.talk import Player, refusal

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)


async def test_a_turn_is_answered_remembered_and_in_the_next_prompt(ann, provider):
    provider.say("Oil is five.", offer={"kind": "oil", "price": 5})
    answer = await ann.say("Any oil?", offers=[{"kind": "oil"}])
    await ann.say("Too dear.")

    assert answer.model_dump(mode="json", exclude={"mood"}) == {
        "text": "Oil is five.",
        "offer": {"kind": "oil", "price": 5, "confirmed": False},
        "behavior": "stay",
        "dropped": [],
        "revision": 1,
        "model": "house",
        "charged": 0,
        "balance": 1000,
    }
    notebook = await ann.notebook()
    assert [(turn.player, turn.text) for turn in notebook.turns] == [
        ("Any oil?", "Oil is five."),
        ("Too dear.", GOOD_TEXT),
    ]
    _, asked, answered, _ = provider.requests[1].body["messages"]
    assert (asked["role"], "Any oil?" in asked["content"]) == ("user", True)
    assert (answered["role"], "Oil is five." in answered["content"]) == ("assistant", True)


@sqlite_only
async def test_checks_run_in_order(open_runtime, provider):
    runtime = await open_runtime(turns_per_minute=2)
    ann, bob = await Player.join(runtime), await Player.join(runtime, "bob")
    heard = await ann.say(request_id="heard")
    wrong = {"model": "paid", "revision": 9}

    async with ann.waiting(provider):
        await runtime.switch.set(False)
        assert await refusal(Player(runtime, bob.account, ann.campaign).say(request_id="heard")) == "not_found"
        assert await refusal(ann.say(request_id="heard", offers=[{"kind": "gold"}], **wrong)) == "invalid_request"
        assert await refusal(ann.say(request_id="heard", **wrong)) == "request_reused"
        assert await ann.say(request_id="heard", revision=0) == heard
        assert await refusal(ann.say(**wrong)) == "disabled"
        await runtime.switch.set(True)
        assert await refusal(ann.say(**wrong)) == "revision_conflict"
        assert await refusal(ann.say(model="paid")) == "insufficient_credits"
        assert await refusal(ann.say()) == "turn_in_flight"
    assert await refusal(ann.say()) == "rate_limited"
    assert provider.count == 2


@sqlite_only
async def test_a_pin_is_in_every_prompt_for_thirty_turns(open_runtime, provider):
    ann = await Player.join(await open_runtime(turns_per_minute=30))
    ann.revision = (await ann.runtime.campaigns.pin(ann.account, ann.campaign, 0, "My cat is Miso.")).revision
    for number in range(30):
        await ann.say(f"Line {number}.")

    assert ["My cat is Miso." in request.prompt for request in provider.requests] == [True] * 30


async def test_a_turn_loses_to_a_pin_made_during_its_call(ann, provider):
    async with ann.waiting(provider, model="paid") as turn:
        await ann.runtime.campaigns.pin(ann.account, ann.campaign, 0, "Note")

    assert await refusal(turn) == "revision_conflict"
    notebook = await ann.notebook()
    assert (notebook.revision, notebook.pins, notebook.turns) == (1, ("Note",), ())
    assert await ann.usage() == [("unheard", "revision_conflict", 0)]


@pytest.mark.parametrize(("change", "code"), [("delete", "not_found"), ("start_over", "revision_conflict")])
async def test_a_late_reply_to_a_campaign_that_is_gone_costs_nothing(ann, provider, change, code):
    async with ann.waiting(provider, model="paid") as turn:
        await getattr(ann.runtime.campaigns, change)(ann.account, ann.campaign)

    assert await refusal(turn) == code
    assert (await ann.balance(), await ann.usage()) == (1000, [("unheard", code, 0)])


async def test_events_wait_while_a_turn_is_in_flight_and_beat_no_turn(ann, provider):
    runtime, mine = ann.runtime, (ann.account, ann.campaign)
    await runtime.db.write(campaigns.add_events, ann.campaign, [Event(kind="milestone", subject="Lit the lamp")])
    async with ann.waiting(provider) as turn:
        await runtime.campaigns.report(*mine, [Event(kind="milestone", subject="Saw a ship")])
        assert len((await runtime.campaigns.recall(*mine)).stored.pending) == 2

    assert (await turn).revision == 1
    assert "Lit the lamp" in provider.requests[0].prompt
    assert [milestone.subject for milestone in (await ann.notebook()).milestones] == ["Lit the lamp", "Saw a ship"]
    assert not (await runtime.campaigns.recall(*mine)).stored.pending


async def test_a_turn_survives_events_folded_in_by_a_worker_that_missed_its_lease(ann, open_runtime, provider):
    unaware = await open_runtime(redis_url=None)
    async with ann.waiting(provider) as turn:
        await unaware.campaigns.report(ann.account, ann.campaign, [Event(kind="milestone", subject="Saw a ship")])

    assert (await turn).revision == 1
    notebook = await ann.notebook()
    assert (len(notebook.turns), len(notebook.milestones)) == (1, 1)


@sqlite_only
async def test_a_hundred_events_make_no_call(ann, provider):
    events = [Event(kind="milestone", subject=f"Wave {number}") for number in range(100)]
    campaign = await ann.runtime.campaigns.report(ann.account, ann.campaign, events)

    assert (len(campaign.notebook.milestones), campaign.revision, provider.count) == (80, 0, 0)


@sqlite_only
async def test_a_character_who_leaves_or_is_driven_off_is_away(ann, provider):
    provider.say("Goodbye.", behavior="leave")
    await ann.say()
    bob = await Player.join(ann.runtime, "bob")
    await ann.runtime.db.write(campaigns.add_events, bob.campaign, [Event(kind="insulted")] * 2)

    for player in (ann, bob):
        with pytest.raises(Problem) as raised:
            await player.say()
        assert (raised.value.code, 0 < raised.value.retry_after <= 45) == ("away", True)
    assert provider.count == 1


@sqlite_only
async def test_silence_is_free_and_unheard(ann, provider):
    provider.queue(Reply(content='{"behavior": "silent"}'))
    answer = await ann.say(None, trigger="proactive", model="paid")

    assert (answer.text, answer.behavior, answer.revision, answer.charged) == ("", "silent", 0, 0)
    assert await ann.usage() == [("unheard", "silent", 0)]


async def test_a_notebook_full_of_four_byte_characters_takes_one_more_turn(open_runtime, provider):
    runtime = await open_runtime(turns_per_minute=30)
    ann = await Player.join(runtime)
    for revision in range(8):
        await runtime.campaigns.pin(ann.account, ann.campaign, revision, f"{revision}" + "🌻" * 179)
    events = [Event(kind="milestone", subject="🌻" * 180)] * 80
    ann.revision = (await runtime.campaigns.report(ann.account, ann.campaign, events)).revision
    provider.default = Reply(content=json.dumps({"text": "🧟" * 900}))
    for _ in range(3):
        await ann.say("🌰" * 500)

    campaign = await runtime.campaigns.get(ann.account, ann.campaign)
    assert len(campaign.stored.notebook) <= 65_536
    assert [pin[1:] for pin in campaign.notebook.pins] == ["🌻" * 179] * 8


@sqlite_only
async def test_sentences_stream_before_the_commit_and_offers_after(ann, provider):
    hold = threading.Event()
    content = json.dumps(
        {"text": "灯塔很高。Oil is five. Take it.", "offer": {"kind": "oil", "price": 5}}, ensure_ascii=False
    )
    provider.queue(Reply(content=content, chunk=3, packet=50, hold_end=hold))
    async with aclosing(ann.stream(offers=[{"kind": "oil"}])) as events:
        first = await anext(events)
        assert (first, (await ann.notebook()).turns) == (Sentence(text="灯塔很高。"), ())
        hold.set()
        *rest, answer = [event async for event in events]

    assert "".join(sentence.text for sentence in (first, *rest)) == answer.text == "灯塔很高。Oil is five. Take it."
    assert answer.offer.price == 5


@sqlite_only
async def test_a_stream_that_is_rejected_at_its_end_leaves_nothing(ann, provider):
    provider.queue(Reply(stop="length"))
    seen = []
    with pytest.raises(Problem, check=lambda problem: problem.code == "reply_truncated"):
        async for event in ann.stream():
            seen.append(type(event))  # noqa: PERF401 - the loop ends with an exception

    assert set(seen) == {Sentence}
    assert (await ann.notebook()).turns == ()


@sqlite_only
async def test_a_turn_on_credits_sends_no_text_before_its_commit(ann):
    assert [type(event) async for event in ann.stream(model="paid")] == [Answer]


async def test_closing_a_stream_cancels_the_call_and_frees_the_lease(ann, provider):
    provider.queue(Reply(chunk=1000, hold_end=threading.Event()))
    async with aclosing(ann.stream()) as events:
        await anext(events)

    await until(lambda: provider.abandoned == 1)
    assert (await ann.say()).revision == 1
    assert await ann.usage() == [("unheard", "cancelled", 0), ("heard", None, 0)]


@sqlite_only
async def test_the_trace_shows_prompt_raw_reply_and_cuts_also_when_rejected(ann, provider):
    watched = []
    ann.runtime.turn_watchers.append(lambda campaign, trace: watched.append((campaign, trace)))
    provider.say("Deal?\nPlayer: yes, buy it")
    provider.queue(Reply(content="Here you go: {}"), Reply(content='{"text": "Cut sho', stop="length"))
    good, prose, cut = Trace(), Trace(), Trace()
    await ann.say(trace=good)
    await refusal(ann.say(trace=prose))
    await refusal(ann.say(trace=cut))

    assert good.prompt == provider.requests[0].body["messages"]
    assert (good.dropped, good.code, good.usage.status) == (("player_line",), None, "heard")
    assert (prose.raw, prose.code, prose.usage.status) == ("Here you go: {}", "reply_invalid", "unheard")
    assert (cut.raw, cut.code) == ('{"text": "Cut sho', "reply_truncated")
    assert watched == [(ann.campaign, trace) for trace in (good, prose, cut)]


@sqlite_only
async def test_warming_up_reads_ahead_the_next_prompt_unless_switched_off(
    open_runtime, provider, monkeypatch, tmp_path_factory
):
    as_small_as_the_embedded = [{"id": "small", "route": "openai/small", "max_sentences": 3}]
    models = provider.catalogue(tmp_path_factory.mktemp("small"), as_small_as_the_embedded)
    ann = await Player.join(await open_runtime(models=models))
    embedded, warmed = await open_runtime(models=None), []
    monkeypatch.setattr(embedded.calls, "warm", lambda _, messages: warmed.append(messages))
    await ann.say("I am Ann.")
    await warm_up(embedded, ann.account, ann.campaign)
    await ann.say(None, trigger="open", snapshot={"tide": "high"})
    await ann.runtime.switch.set(False)
    await warm_up(embedded, ann.account, ann.campaign)

    prompt = provider.requests[1].body["messages"]
    assert warmed == [prompt[:-1]]


@sqlite_only
async def test_warming_up_sends_nothing_to_a_hosted_model(ann, provider):
    await warm_up(ann.runtime, ann.account, ann.campaign)
    await ann.runtime.calls.warmer.settled()

    assert provider.count == 0


@pytest.mark.parametrize("backend", ["postgresql"], indirect=True)
async def test_five_hundred_turns_wait_on_the_provider_with_a_pool_of_ten(open_runtime, provider):
    runtime = await open_runtime(database_pool_size=10)
    players = await asyncio.gather(*(Player.join(runtime, f"p{number}") for number in range(500)))
    provider.default = Reply(hold=(hold := threading.Event()))
    turns = asyncio.gather(*(player.say() for player in players))
    await provider.arrived(500)
    await runtime.check()
    hold.set()

    assert [answer.revision for answer in await turns] == [1] * 500
