"""Dave on a live lawn."""

import threading

import pytest

from dave.games.lawn.levels import start_level
from dave.games.lawn.progress import Progress
from tests.play.lawns import head, just_before, with_sun, with_tin_on_sale
from tests.support.provider import Reply


def plants(frame):
    return sorted(plant["kind"] for plant in frame["plants"])


@pytest.fixture
def slow_reply(provider):
    release = threading.Event()
    provider.queue(Reply(content='{"text": "Too late."}', hold=release))
    yield release
    release.set()


async def test_he_speaks_first_on_a_stopped_lawn_but_not_twice_on_the_same_one(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    provider.say("Bare grass. Bold.")
    await tab.send("visit")
    await tab.send("resume")
    assert (await tab.settled())["answer"]["text"] == "Bare grass. Bold."
    assert "".join(sentence["text"] for sentence in tab.all("sentence")) == "Bare grass. Bold."
    tab.play(5)
    assert head(tab.session.game)["tick"] == 0

    tab = await table.open_tab()
    await tab.send("visit")
    assert (tab.all("thinking"), len(provider.requests)) == ([], 1)
    await tab.send("end_visit")
    await tab.send("resume")
    tab.play(500)
    await tab.send("visit")
    assert (await tab.settled())["trigger"] == "open"


async def test_a_line_cancels_his_remark(table, provider, slow_reply):
    tab = await table.resume(start_level("1-4", 1))
    await tab.send("visit")
    await provider.arrived(1)
    await tab.say("Quiet, you.")
    assert len(tab.all("turn_cancelled")) == 1
    assert [turn.player for turn in (await table.notebook()).turns] == ["Quiet, you."]


async def test_a_reply_that_comes_after_a_restart_changes_nothing(table, provider, slow_reply):
    tab = await table.resume(start_level("1-4", 1))
    await tab.send("say", request_id="late", message="Hello?")
    await provider.arrived(1)
    await tab.send("start", level="1-4")
    slow_reply.set()
    usage = await table.runtime.accounts.usage(table.account)
    assert [(row.status, row.charged) for row in usage.items] == [("unheard", 0)]
    assert ((await table.notebook()).turns, tab.all("answer")) == ((), [])


async def test_a_line_sent_again_after_its_answer_was_lost_makes_no_second_call(table, provider):
    first = await (await table.resume(start_level("1-4", 1))).say("Hello", "once")
    again = await (await table.open_tab()).say("Hello", "once")
    assert (again, len(provider.requests)) == (first, 1)


async def test_an_old_line_sent_again_on_a_changed_lawn_gets_its_words_back_but_not_its_offer(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    provider.say("Have some.", offer={"kind": "sun_gift"})
    await tab.say("Help", "once")
    await tab.send("start", level="1-3")
    answer = (await tab.say("Help", "once"))["answer"]
    assert (answer["text"], answer["offer"], answer["dropped"]) == ("Have some.", None, ["offer"])
    assert (tab.state["offer"], len(provider.requests)) == (None, 1)


async def test_a_failure_can_be_retried_and_never_blocks_play(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    provider.queue(Reply(content="Here you go:"))
    assert (await tab.say("Hello", "same"))["problem"]["code"] == "reply_invalid"
    assert (await tab.say("x" * 501))["problem"]["code"] == "invalid_request"
    assert (await tab.say("Hello", "same"))["type"] == "answer"
    await tab.send("end_visit")
    await tab.send("resume")
    await tab.until(lambda: tab.frame["tick"])


@pytest.mark.parametrize(
    ("offer", "sun", "holds"),
    [
        ({"kind": "sun_gift"}, 50, lambda frame: frame["sun"] == 100),
        (
            {"kind": "cherry_trade", "price": 60},
            100,
            lambda frame: (frame["sun"], frame["packets"][-1]["source"]) == (40, "gift"),
        ),
        ({"kind": "no_shovel"}, 50, lambda frame: frame["bet"]),
        ({"kind": "sunflower_gift"}, 50, lambda frame: plants(frame) == ["sunflower"] * 2),
        ({"kind": "sun_shower"}, 50, lambda frame: len(frame["suns"]) == 3),
        ({"kind": "wallnut_gift"}, 50, lambda frame: plants(frame) == ["wall_nut"]),
    ],
)
async def test_an_accepted_offer_reaches_the_lawn_and_is_stored_at_once(table, provider, offer, sun, holds):
    tab = await table.resume(with_sun("1-6", sun, given_sun=1))
    provider.say("Deal?", offer=offer)
    await tab.say("Anything for me?")
    assert tab.state["offer"]["kind"] == offer["kind"]
    assert not holds(tab.frame)
    await tab.send("accept")
    assert holds(tab.frame)
    assert (tab.state["offer"], [line["key"] for line in tab.all("line")]) == (None, ["offer_taken"])

    after_a_crash = await table.open_tab(hall=await table.another_hall())
    assert holds(after_a_crash.frame)
    assert [(one.kind, one.subject) for one in (await table.notebook()).milestones] == [("offer_taken", offer["kind"])]


async def test_a_restart_does_not_bring_a_used_offer_back(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    for _ in range(2):
        provider.say("Have some.", offer={"kind": "sun_gift"})
        answer = (await tab.say("Sun, please"))["answer"]
        await tab.send("accept")
        await tab.send("start", level="1-4")
    assert (answer["offer"], answer["dropped"]) == (None, ["offer"])
    assert [refusal["reason"] for refusal in tab.all("refused")] == ["no_offer"]


async def test_an_offer_that_no_longer_fits_is_refused_with_the_reason_and_not_used_up(table, provider):
    tab = await table.resume(with_sun("1-6", 100))
    provider.say("Deal?", offer={"kind": "cherry_trade", "price": 100})
    await tab.say("Got a bomb?")
    await tab.send("give_sun")
    await tab.send("accept")
    assert (await tab.expect("refused"))["reason"] in {"offer_unavailable", "not_enough_sun"}
    assert (tab.frame["sun"], tab.session.progress.here.offers_used) == (50, 0)


async def test_a_declined_offer_is_remembered(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    provider.say("Have some.", offer={"kind": "sun_gift"})
    await tab.say("Hello")
    await tab.send("decline")
    await tab.leave()
    assert [milestone.kind for milestone in (await table.notebook()).milestones] == ["offer_refused"]


async def test_sun_wins_his_affection_and_his_gifts_for_the_whole_campaign(table):
    tab = await table.resume(start_level("1-4", 1))
    await tab.send("give_sun")
    await tab.send("give_sun")
    assert (tab.frame["sun"], (await tab.expect("refused"))["reason"]) == (0, "not_enough_sun")
    assert (await table.notebook()).affection == 35
    await tab.send("start", level="1-3")
    assert {"kind": "sun_shower"} in tab.session.game.snapshot()["offers"]


async def test_the_fourth_bonk_sends_him_away(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    for _ in range(4):
        await tab.send("bonk")
    assert [line["key"] for line in tab.all("line")] == ["bonked", "bonked", "bonked", "leaving"]
    assert 0 < tab.state["away_seconds"] <= 45
    assert ((await tab.say("Come back"))["problem"]["code"], provider.requests) == ("away", [])


@pytest.mark.parametrize(
    ("line", "offer", "bought"),
    [("buy it", {"kind": "tin"}, True), ("should I buy it?", {"kind": "tin"}, False), ("buy it", None, False)],
)
async def test_a_tin_is_bought_by_voice_only_with_his_offer_and_clear_consent(table, provider, line, offer, bought):
    tab = await table.resume(with_tin_on_sale())
    provider.say("It rattles.", offer=offer)
    await tab.say(line)
    assert (tab.frame["tin"] == "none") is bought
    assert len((await table.notebook()).receipts) == bought


@pytest.mark.parametrize("action", ["buy", "peek"])
async def test_an_opened_tin_stays_closed_after_a_restart(table, action):
    tab = await table.resume(with_tin_on_sale())
    before = tab.frame["sun"]
    await tab.send("tin", action=action)
    contents = (await tab.expect("line"))["values"]["amount"]
    assert tab.frame["sun"] == (before - 50 + contents if action == "buy" else before)
    tab = await table.open_tab(hall=await table.another_hall())
    await tab.send("start", level="1-6")
    assert tab.session.game.query("report")["tin_closed"]


@pytest.mark.parametrize("wanted", [True, False])
async def test_he_remarks_unasked_only_if_wanted_and_the_lawn_runs_on(table, provider, wanted):
    game = just_before(start_level("1-4", 1), lambda game: game.query("report")["events"])
    tab = await table.resume(game)
    await tab.send("preferences", proactive=wanted)
    await tab.send("resume")
    await tab.until(lambda: tab.frame["news"])
    if wanted:
        assert (await tab.settled())["trigger"] == "proactive"
    tick = tab.frame["tick"]
    await tab.until(lambda: tab.frame["tick"] > tick + 20)
    assert (len(provider.requests), tab.state["visiting"]) == (wanted, False)


def test_unasked_remarks_are_two_a_level_and_ninety_seconds_apart():
    once = Progress().started("1-4").remarked(10)
    assert (once.may_remark(99), once.may_remark(100)) == (False, True)
    twice = once.remarked(100)
    assert (twice.may_remark(1000), twice.started("1-4").may_remark(0)) == (False, False)
    assert twice.started("1-3").may_remark(0)


async def test_buying_the_tin_cancels_his_remark(table, provider, slow_reply):
    tab = await table.resume(with_tin_on_sale())
    await tab.send("visit")
    await provider.arrived(1)
    await tab.send("tin", action="buy")
    assert (len(tab.all("turn_cancelled")), tab.frame["tin"]) == (1, "none")


async def test_his_offer_of_the_tin_goes_when_the_tin_does(table, provider):
    tab = await table.resume(with_tin_on_sale())
    provider.say("It rattles.", offer={"kind": "tin"})
    await tab.say("What is that?")
    assert tab.state["offer"]["kind"] == "tin"
    await tab.send("tin", action="peek")
    assert tab.state["offer"] is None


async def test_he_takes_his_offer_with_him_when_he_leaves(table, provider):
    tab = await table.resume(start_level("1-4", 1))
    provider.say("Have some.", offer={"kind": "sun_gift"})
    await tab.say("Hello")
    provider.say("Goodbye.", behavior="leave")
    await tab.say("You smell")
    await tab.send("accept")
    assert ((await tab.expect("refused"))["reason"], tab.frame["sun"]) == ("no_offer", 50)
