"""A live game's saves, takeovers and faults, on both back ends."""

import asyncio

import pytest
from sqlalchemy import delete, select

from dave.errors import Problem
from dave.games.lawn.levels import start_level
from dave.npc import Notebook
from dave.play.outbox import Close
from dave.store import saves, tables
from tests.play.lawns import with_sun
from tests.support.campaigns import veteran


@pytest.fixture
def table_settings(backend):
    return backend | {"max_live_lawns": 2}


async def stored_save(table):
    return await table.runtime.db.read(lambda connection: connection.scalar(select(tables.saves.c.save)))


async def test_a_running_lawn_is_saved_without_being_asked(table):
    game = start_level("1-4", 1)
    tab = await table.resume(game)
    await tab.send("resume")
    await tab.until(lambda: tab.frame["tick"] > 500)
    saved = game.cartridge.load(await stored_save(table))
    assert 0 <= tab.frame["tick"] - game.cartridge.decode(saved.frame())["tick"] < 500


async def test_a_second_tab_takes_over_with_nothing_lost(table):
    first = await table.resume(with_sun("1-4", 100))
    await first.send("resume")
    await first.send("input", command="plant", args={"slot": 0, "row": 1, "col": 3})
    second = await table.open_tab()
    await first.reading
    assert first.session.outbox.closed == Close.TAKEN_OVER
    assert second.state["paused"]
    assert [(plant["row"], plant["col"]) for plant in second.frame["plants"]] == [(1, 3)]
    assert second.frame["tick"] >= first.frame["tick"]


async def test_tabs_that_race_leave_one_owner(table):
    await table.resume(start_level("1-4", 1))
    tabs = await asyncio.gather(*(table.open_tab() for _ in range(3)))
    assert sorted(tab.session.outbox.closed is None for tab in tabs) == [False, False, True]


async def test_a_lawn_taken_over_by_another_worker_cannot_save_or_pay(table, provider):
    game = start_level("1-4", 1)
    first = await table.resume(game)
    provider.say("Have some.", offer={"kind": "sun_gift"})
    await first.say("Help")
    await table.open_tab(hall=await table.another_hall())
    await first.send("accept")
    await first.reading
    assert first.session.outbox.closed == Close.TAKEN_OVER
    assert first.frame["sun"] == 50
    assert await stored_save(table) == game.save()
    assert (await table.notebook()).milestones == ()


async def test_a_paused_lawn_closes_when_its_campaign_is_deleted(table):
    tab = await table.resume(start_level("1-4", 1))
    await table.runtime.db.write(lambda connection: connection.execute(delete(tables.campaigns)))
    await asyncio.wait_for(tab.reading, 60)
    assert tab.session.outbox.closed == Close.TAKEN_OVER


async def test_a_damaged_save_costs_only_that_level(table):
    damaged = bytearray(start_level("1-4", 1).save())
    damaged[40] ^= 1
    await table.seed(bytes(damaged), level="1-4", **veteran("1-6"))
    tab = await table.open_tab()
    assert [error["problem"]["code"] for error in tab.all("error")] == ["save_damaged"]
    assert (tab.state["playing"], tab.state["unlocked"]) == (False, "1-6")
    await tab.session.save()
    assert await stored_save(table) == damaged
    await tab.send("start", level="1-6")
    assert tab.frame["level"] == "1-6"


async def test_a_trap_rolls_one_game_back_and_harms_no_other(table):
    faulty = await table.resume(start_level("1-4", 1))
    sound = await (await table.neighbour()).resume(start_level("1-3", 1))
    await sound.send("resume")
    sandbox = faulty.session.game._sandbox
    sandbox.write(0, b"\x7f" * len(sandbox._view))
    await faulty.send("resume")
    assert (await faulty.expect("error"))["problem"]["code"] == "game_crashed"
    await faulty.expect("state")
    await faulty.send("resume")
    await faulty.until(lambda: faulty.frame["level"] == "1-4" and 0 < faulty.frame["tick"] < 1000)
    await sound.until(lambda: sound.frame["tick"] > 10)
    assert sound.all("error") == []


async def test_the_cap_on_live_games_refuses_a_newcomer_until_one_leaves(table):
    neighbour = await table.neighbour()
    await table.open_tab()
    arcade = await table.open_tab("crossing")
    with pytest.raises(Problem) as refusal:
        await neighbour.open_tab()
    assert refusal.value.code == "busy"
    await arcade.leave()
    assert (await neighbour.open_tab()).state["unlocked"] == "1-1"


async def test_a_save_that_was_still_queued_when_the_player_left_keeps_the_lawn(table):
    game = start_level("1-4", 1)
    tab = await table.resume(game)
    await tab.leave()
    await tab.session.save()
    assert await stored_save(table) == game.save()


async def test_a_gift_whose_commit_is_cut_off_by_a_shutdown_is_noted_once(table, monkeypatch):
    tab = await table.resume(start_level("1-4", 1))
    write = saves.write

    def write_and_cancel(connection, drafts):
        loop.call_soon_threadsafe(giving.cancel)
        return write(connection, drafts)

    monkeypatch.setattr(saves, "write", write_and_cancel)
    loop, giving = asyncio.get_running_loop(), asyncio.create_task(tab.send("give_sun"))
    await asyncio.wait([giving])
    await tab.leave()
    assert (await table.notebook()).affection == 35


async def test_a_fault_in_recovering_from_a_trap_ends_only_that_session(table, monkeypatch):
    tab = await table.resume(start_level("1-4", 1))
    await tab.send("resume")
    tab.session.game.close()
    monkeypatch.setattr(tab.session, "on_news", lambda: 1 / 0)
    tab.play(1)
    assert tab.session.outbox.closed == Close.FAULT
    await tab.leave()
    assert await stored_save(table) is not None


async def test_events_do_not_pile_up_for_a_player_who_never_talks(table):
    await table.seed(**veteran("1-4"))
    tab = await table.open_tab()
    for level in ("1-2", "1-3", "1-4"):
        await tab.send("start", level=level)
    async with asyncio.timeout(30):
        while True:
            stored = (await table.runtime.campaigns.recall(table.account, table.campaign.id)).stored
            if stored.writes and not stored.pending:
                break
    assert Notebook.load(stored.notebook).counts["level_started"] > 0
