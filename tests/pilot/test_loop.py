"""The rules of the loop, one by one, on the real Crossing cartridge."""

import pytest

from dave.errors import Problem
from dave.games.crossing.briefing import Crossing
from dave.pilot.briefing import Move
from dave.pilot.latency import Latencies, Window
from tests.support.pilot import Cockpit, lines_of

PATIENCE = 48


def test_only_legal_moves_are_offered_and_each_says_what_it_leads_to(cockpit):
    options = cockpit.ask().outlook.questions()["move"].options
    assert list(options) == ["up", "left", "right", "wait"]
    assert all(text.split(":")[0] in ("safe", "risky", "deadly") for text in options.values())
    assert not any(character.isdigit() for text in options.values() for character in text)


def test_a_timely_answer_is_played_when_it_lands_and_not_before(cockpit):
    request, x = cockpit.ask(), cockpit.frame["x"]
    assert cockpit.wait(6) is None
    assert cockpit.loop.ask() is None
    decision = cockpit.answer(request, after=3, left=1)
    assert (decision.by, decision.done.id, decision.tick) == ("model", "left", 9)
    assert cockpit.frame["x"] < x


def test_the_rules_decide_when_an_answer_is_late_and_it_moves_nothing_when_it_comes(cockpit):
    request = cockpit.ask()
    assert cockpit.wait(PATIENCE) is None
    decision = cockpit.wait(3)
    assert (decision.by, decision.cause.code) == ("expiry", "late")
    assert decision.done.verdict.word == "safe"
    before = cockpit.game.state_hash()
    assert cockpit.answer(request, left=1) is None
    assert cockpit.game.state_hash() == before
    assert [stray["cause"] for stray in lines_of(cockpit.written.getvalue(), "stray")] == ["late"]


def test_an_answer_that_a_newer_one_overtook_moves_nothing(cockpit):
    cockpit.loop.driving = False
    old = cockpit.ask()
    cockpit.wait(PATIENCE + 3)
    assert cockpit.answer(cockpit.ask(), after=3, right=1).by == "model"
    assert cockpit.answer(old, left=1) is None
    assert [stray["cause"] for stray in lines_of(cockpit.written.getvalue(), "stray")] == ["out_of_order"]


def test_an_answer_that_has_become_illegal_falls_to_the_rules(cockpit):
    for _ in range(5):
        cockpit.game.input("hop", direction="left")
        cockpit.wait(9)
    request = cockpit.ask()
    cockpit.game.input("hop", direction="left")
    decision = cockpit.answer(request, after=9, left=1)
    assert (decision.by, decision.cause.code) == ("expiry", "illegal")
    assert decision.done.id != "left"
    assert cockpit.loop.tally.illegal_moves == 0


def ready_at(tick):
    class Hesitant(Crossing):
        def look(self, sight, window):
            outlook = super().look(sight, window)
            outlook.check = lambda option, later: "now" if later.frame["tick"] >= tick else "later"
            return outlook

    return Hesitant


def test_a_cached_answer_is_checked_again_each_tick_until_it_can_be_played():
    cockpit = Cockpit(briefing=ready_at(12))
    assert cockpit.answer(cockpit.ask(), after=3, left=1) is None
    assert cockpit.wait(6) is None
    assert cockpit.wait(3).done.id == "left"


def test_a_cached_answer_expires():
    cockpit = Cockpit(briefing=ready_at(PATIENCE + 3))
    cockpit.answer(cockpit.ask(), after=3, left=1)
    decision = cockpit.wait(PATIENCE)
    assert (decision.by, decision.cause.code) == ("expiry", "expired")


@pytest.mark.parametrize(("share", "least", "by"), [(0.54, 0.4, "gate"), (0.56, 0.4, "model"), (0.56, 0.5, "gate")])
def test_under_the_least_confidence_the_rules_decide(share, least, by):
    cockpit = Cockpit(least_confidence=least)
    assert cockpit.answer(cockpit.ask(), left=share, right=1 - share - 0.1, wait=0.1).by == by


@pytest.mark.parametrize(
    ("second", "danger", "outcome"),
    [("left", 0.8, ("override", "left")), ("left", 0.7, ("model", "wait")), ("up", 0.8, ("model", "wait"))],
)
def test_an_override_takes_the_second_choice_but_never_a_worse_verdict(cockpit, second, danger, outcome):
    request = cockpit.ask_until(up="deadly", left="safe", wait="safe")
    decision = cockpit.answer(request, danger=danger, wait=0.7, **{second: 0.3})
    assert (decision.by, decision.done.id) == outcome


def test_a_decider_that_keeps_failing_is_benched_and_then_tried_again(cockpit):
    cockpit.loop.driving = False
    for _ in range(2):
        request = cockpit.ask()
        assert request.decider.name == "oracle"
        decision = cockpit.answer(request, after=3, problem=Problem("provider_error", "Down."))
        assert (decision.by, decision.cause.code) == ("expiry", "provider_error")
    request = cockpit.ask()
    assert request.decider.name == "rules"
    assert cockpit.answer(request, wait=1).cause.code == "provider_error"
    cockpit.wait(60)
    assert cockpit.ask().decider.name == "oracle"


def test_a_refused_move_is_counted():
    class Clumsy(Crossing):
        def reflexes(self, sight):
            return [Move("hop", {"direction": "down"})]

    assert Cockpit(briefing=Clumsy).loop.tally.illegal_moves == 1


def test_after_a_cold_call_of_363_ms_the_window_covers_one_of_130(cockpit):
    cockpit.answer(cockpit.ask(), after=24, wait=1)
    window = cockpit.ask().window
    assert window.earliest <= 9 < 24 <= window.latest  # 130 ms is 7.8 ticks, which lands on the frame at tick 9


def test_a_verdict_is_the_worst_over_the_window(cockpit):
    def verdict(earliest, latest):
        outlook = cockpit.loop.briefing.look(cockpit.loop.sight, Window(earliest, latest, 3))
        return next(option.verdict for option in outlook.options if option.id == "up")

    mixed = 0
    for _ in range(60):
        cockpit.wait(3)
        each = [verdict(delay, delay) for delay in range(9, 25, 3)]
        assert verdict(9, 24) == max(each)
        mixed += each[0] > each[-1]
    assert mixed


@pytest.mark.parametrize(("planning", "window"), [("window", Window(3, 18, 3)), ("mean", Window(12, 12, 3))])
def test_the_window_forgets_old_latencies(planning, window):
    latencies = Latencies(step=3, cold=24, planning=planning)
    for ticks in [90] + [6, 18] * 16:
        latencies.add(ticks)
    assert latencies.window() == window
