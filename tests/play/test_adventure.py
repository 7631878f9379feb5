import asyncio
from itertools import pairwise

import pytest

from dave.games.lawn.levels import levels, start_level
from dave.games.lawn.progress import Carried, Progress
from tests.play.lawns import about_to_win, head, just_before, with_sun
from tests.support.campaigns import veteran


@pytest.mark.parametrize(("new_player", "hint"), [(True, "plant_peashooter"), (False, "none")])
async def test_the_first_scene_holds_the_lawn_and_asks_who_is_new(table, provider, new_player, hint):
    tab = await table.open_tab()
    await tab.send("start", level="1-1")
    tab.play(10)
    assert (tab.state["scene"], tab.state["first_question"], head(tab.session.game)["tick"]) == ("chapter_1", True, 0)
    await tab.send("scene_seen", new_player=new_player)
    await tab.until(lambda: tab.frame["tick"])
    assert tab.frame["hint"] == hint
    await tab.send("start", level="1-1")
    await tab.session.save()
    assert tab.state["scene"] is None
    assert (await table.notebook()).chapters == ("chapter_1",)
    assert provider.requests == []


async def test_each_world_opens_with_its_scene(table):
    await table.seed(unlocked="5-1", furthest="5-1", scenes_seen=["chapter_1"])
    tab = await table.open_tab()
    for world in range(2, 6):
        await tab.send("start", level=f"{world}-1")
        assert (tab.state["scene"], tab.state["first_question"]) == (f"chapter_{world}", False)


async def test_a_first_win_gives_the_reward_and_opens_the_next_level(table):
    tab = await table.resume(about_to_win())
    await tab.send("start", level="1-2")
    assert (await tab.expect("refused"))["reason"] == "locked"
    await tab.send("resume")
    over = await tab.expect("over")
    assert over == {
        "type": "over",
        "outcome": "won",
        "level": "1-1",
        "reward": "sunflower",
        "next": "1-2",
        "new_cycle": False,
    }
    await tab.leave()
    state = (await table.open_tab()).state
    assert (state["playing"], state["unlocked"], state["owned"]) == (False, "1-2", ["peashooter", "sunflower"])
    assert [milestone.kind for milestone in (await table.notebook()).milestones] == ["won", "new_plant"]


async def test_a_loss_is_noted_with_the_mowers_that_it_cost(table):
    game = just_before(start_level("1-2", 1), lambda game: head(game)["status"])
    tab = await table.resume(game, last_event=0)
    await tab.send("resume")
    assert (await tab.expect("over"))["outcome"] == "lost"
    await tab.leave()
    kinds = [milestone.kind for milestone in (await table.notebook()).milestones]
    assert (kinds[0], kinds[-1], tab.state["unlocked"]) == ("mower_spent", "lost", "1-2")


def test_winning_every_level_starts_a_new_cycle_with_the_plants_kept_and_new_tins():
    progress, names = Progress(carried={"1-6": Carried(offers_used=1, tin_closed=True)}), [one.name for one in levels()]
    for level, following in pairwise(names):
        progress = progress.started(level).won(following)
    assert progress.carried == {"1-6": Carried(tin_closed=True)}
    assert progress.started("1-3").won("1-4").unlocked == "5-10"
    progress = progress.started("5-10").won("1-1")
    assert (progress.cycle, progress.unlocked, progress.furthest, progress.carried) == (1, "1-1", "5-10", {})


async def test_pause_stops_the_lawn_and_double_speed_doubles_it(table):
    tab = await table.resume(start_level("1-4", 1))
    tab.play(4)
    await tab.send("input", command="collect_all")
    assert ((await tab.expect("refused"))["reason"], head(tab.session.game)["tick"]) == ("paused", 0)
    await tab.send("resume")
    for speed in (1, 2):
        await tab.send("speed", speed=speed)
        before = head(tab.session.game)["tick"]
        tab.play(20)
        assert head(tab.session.game)["tick"] - before == 100 * speed


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("input", {"command": "peek_tin"}, "unknown_name"),
        ("input", {"command": "place_plant"}, "scenario_only"),
        ("input", {"command": "plant", "args": {"slot": 0, "row": 0, "col": 0}}, "not_enough_sun"),
        ("query", {"name": "inspect"}, "unknown_name"),
        ("accept", {}, "no_offer"),
        ("start", {"level": "9-9"}, "locked"),
    ],
)
async def test_a_page_cannot_help_itself(table, kind, fields, reason):
    await table.seed(**veteran("1-4"))
    tab = await table.open_tab()
    await tab.send("start", level="1-4")
    await tab.send(kind, **fields)
    assert (await tab.expect("refused"))["reason"] == reason


@pytest.mark.parametrize("text", ["", "[", '{"type": "fly"}', '{"type": "speed", "speed": 9}', "[" * 5000])
async def test_a_malformed_message_is_answered_and_play_goes_on(table, text):
    tab = await table.resume(start_level("1-4", 1))
    await tab.session.receive(text)
    assert (await tab.expect("error"))["problem"]["code"] == "invalid_request"
    await tab.send("resume")
    await tab.until(lambda: tab.frame["tick"])


async def test_the_pilot_calls_no_model_while_the_lawn_stands_and_nothing_outlives_the_player(table, provider):
    before = asyncio.all_tasks()
    tab = await table.resume(with_sun("1-4", 100))
    await tab.send("pilot", mode="drive", decider="house")
    tab.play(40)
    await tab.send("visit", remark=False)
    await tab.send("resume")
    tab.play(40)
    assert tab.session.copilot.live.calls_under_way == set()

    await tab.send("end_visit")
    await provider.arrived(1)
    await tab.send("say", request_id="last", message="Bye")
    await tab.leave()
    assert tab.session.game is None
    async with asyncio.timeout(30):
        while ours := [
            task for task in asyncio.all_tasks() - before if "/dave/" in task.get_coro().cr_code.co_filename
        ]:
            await asyncio.wait(ours)
