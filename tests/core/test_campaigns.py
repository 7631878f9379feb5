import asyncio
from dataclasses import replace

import pytest

from dave import campaigns as module
from dave.campaigns import Campaigns
from dave.errors import Problem
from dave.npc import Event
from dave.store import campaigns as stored
from tests.support.talk import refusal

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)


async def test_campaigns_are_listed_limited_and_deleted(open_runtime):
    runtime = await open_runtime(max_campaigns=2)
    ann = await runtime.accounts.create("ann")
    first, second = [await runtime.campaigns.create(ann, "keeper") for _ in range(2)]

    assert await refusal(runtime.campaigns.create(ann, "keeper")) == "invalid_request"
    assert [listed.id for listed in await runtime.campaigns.all(ann)] == [second.id, first.id]
    assert first.salt != second.salt and str(first.salt) not in repr(first) + first.view().model_dump_json()
    await runtime.campaigns.delete(ann, first.id)
    assert await refusal(runtime.campaigns.get(ann, first.id)) == "not_found"
    assert await refusal(runtime.campaigns.create(ann, "nobody")) == "invalid_request"


async def test_no_account_can_read_or_change_anothers_campaign(ann):
    campaigns = ann.runtime.campaigns
    await campaigns.pin(ann.account, ann.campaign, 0, "Mine")
    await campaigns.checkpoint(ann.account, ann.campaign, "slot")
    theirs = (await ann.runtime.accounts.create("bob"), ann.campaign)
    attempts = [
        campaigns.get(*theirs),
        campaigns.delete(*theirs),
        campaigns.pin(*theirs, 1, "Yours"),
        campaigns.unpin(*theirs, 1, 0),
        campaigns.forget(*theirs, 1),
        campaigns.start_over(*theirs),
        campaigns.report(*theirs, [Event(kind="insulted")]),
        campaigns.checkpoint(*theirs, "slot"),
        campaigns.checkpoints(*theirs),
        campaigns.drop_checkpoint(*theirs, "slot"),
        campaigns.restore(*theirs, "slot"),
        campaigns.get(ann.account, "\0"),
    ]

    assert {await refusal(attempt) for attempt in attempts} == {"not_found"}
    assert (await ann.notebook()).pins == ("Mine",)


async def test_of_writers_at_one_revision_exactly_one_wins(ann, open_runtime):
    workers = [ann.runtime, await open_runtime()]
    pins = [workers[n % 2].campaigns.pin(ann.account, ann.campaign, 0, f"Note {n}") for n in range(8)]
    outcomes = await asyncio.gather(*pins, return_exceptions=True)

    assert [outcome.code for outcome in outcomes if isinstance(outcome, Problem)] == ["revision_conflict"] * 7
    assert len((await ann.notebook()).pins) == 1


async def test_events_reported_at_once_are_each_folded_in_once(ann, open_runtime):
    workers = [ann.runtime, await open_runtime()]
    events = [Event(kind="milestone", subject=f"{n:02}") for n in range(20)]
    reports = (workers[n % 2].campaigns.report(ann.account, ann.campaign, [event]) for n, event in enumerate(events))
    await asyncio.gather(ann.say(), *reports)

    notebook = await ann.notebook()
    assert sorted(milestone.subject for milestone in notebook.milestones) == [event.subject for event in events]
    assert len(notebook.turns) == 1


@sqlite_only
async def test_pin_unpin_and_forget(ann):
    campaigns, mine = ann.runtime.campaigns, (ann.account, ann.campaign)
    await ann.say("I am afraid of gulls.")
    for revision in range(1, 9):
        await campaigns.pin(*mine, revision, f"Note {revision}")

    assert await refusal(campaigns.pin(*mine, 9, "A ninth")) == "pins_full"
    await campaigns.unpin(*mine, 9, 0)
    notebook = (await campaigns.forget(*mine, 10)).view()
    assert (notebook.revision, notebook.pins[0], len(notebook.pins), notebook.turns) == (11, "Note 2", 7, ())


@pytest.mark.parametrize(("how", "arguments"), [("forget", [1]), ("start_over", [])])
async def test_a_forgotten_answer_cannot_be_read_back_or_charged_again(ann, provider, how, arguments):
    await ann.say("I am afraid of gulls.", request_id="once", model="paid")
    await getattr(ann.runtime.campaigns, how)(ann.account, ann.campaign, *arguments)
    again = ann.say("I am afraid of gulls.", request_id="once", model="paid", revision=0)

    assert await refusal(again) == "revision_conflict"
    assert (await ann.usage(), provider.count) == ([("heard", None, 2)], 1)


@sqlite_only
async def test_a_pile_of_events_is_folded_in_even_during_a_turn(ann, provider, monkeypatch):
    monkeypatch.setattr(module, "MOST_PENDING_EVENTS", 2)
    async with ann.waiting(provider) as turn:
        await ann.runtime.db.write(stored.add_events, ann.campaign, [Event(kind="milestone", subject="Up")] * 3)
        await ann.notebook()
        assert (await ann.runtime.campaigns.recall(ann.account, ann.campaign)).stored.pending == ()

    notebook = await ann.notebook()
    assert (turn.result().revision, len(notebook.turns), len(notebook.milestones)) == (1, 1, 3)


@sqlite_only
async def test_a_report_with_one_unknown_event_queues_none(ann):
    events = [Event(kind="insulted"), Event(kind="praised")]

    assert await refusal(ann.runtime.campaigns.report(ann.account, ann.campaign, events)) == "invalid_request"
    assert (await ann.notebook()).milestones == ()


async def test_going_back_is_a_higher_revision_and_leaves_charges_alone(ann):
    campaigns, mine = ann.runtime.campaigns, (ann.account, ann.campaign)
    await ann.say("Before.", model="paid")
    await campaigns.checkpoint(*mine, "slot 1")
    await ann.say("After.", model="paid")
    await campaigns.report(*mine, [Event(kind="insulted")])
    restored = (await campaigns.restore(*mine, "slot 1")).view()

    assert (restored.revision, [turn.player for turn in restored.turns], restored.milestones) == (3, ["Before."], ())
    assert await ann.balance() == 996
    assert await refusal(campaigns.restore(*mine, "slot 1", revision=2)) == "revision_conflict"
    assert await refusal(campaigns.restore(*mine, "slot 2")) == "not_found"


async def test_checkpoints_are_replaced_by_name_limited_and_dropped(ann, monkeypatch):
    monkeypatch.setattr(module, "MOST_CHECKPOINTS", 2)
    campaigns, mine = ann.runtime.campaigns, (ann.account, ann.campaign)
    for name in ("a", "b", "a"):
        await campaigns.checkpoint(*mine, name)

    assert await refusal(campaigns.checkpoint(*mine, "c")) == "invalid_request"
    await campaigns.drop_checkpoint(*mine, "b")
    assert [checkpoint.name for checkpoint in await campaigns.checkpoints(*mine)] == ["a"]


@sqlite_only
async def test_a_campaign_whose_mod_is_gone_says_so_and_can_be_deleted(ann):
    runtime = ann.runtime
    without = replace(runtime, mods={}, campaigns=Campaigns(runtime.db, runtime.limits, {}, runtime.settings))

    with pytest.raises(Problem, match="needs the mod keeper"):
        await ann.on(without).say()
    await without.campaigns.delete(ann.account, ann.campaign)
    assert await runtime.campaigns.all(ann.account) == []
