from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dave.errors import Problem
from dave.npc import Event, Exchange, Milestone, Notebook, NotebookView, check_event, check_present, forget, unpin
from dave.npc.notebook import LIMITS, write
from tests.support.npc import Talk, crazy_dave, lawn, whole_text


def code_of(action, *arguments):
    with pytest.raises(Problem) as raised:
        action(*arguments)
    return raised.value.code


def test_a_new_notebook_is_empty(talk):
    lists = dict.fromkeys(("turns", "milestones", "pins", "quotes", "receipts", "chapters"), ())
    assert NotebookView.of(talk.notebook).model_dump() == lists | {"affection": 30, "irritation": 0, "mood": "curious"}


def test_each_list_keeps_its_newest(talk):
    for number in range(90):
        talk.turn(f"Line {number}", {"text": "Hm.", "memoryQuote": f"Line {number}"})
        talk.happen("offer_taken", subject="sun_gift", amount=number)
        talk.happen("tin_bought", amount=number)
        talk.happen("chapter", subject=f"scene_{number}")
    notebook = talk.notebook
    assert [turn.player for turn in notebook.turns] == [f"Line {number}" for number in range(66, 90)]
    assert [entry.amount for entry in notebook.milestones] == list(range(10, 90))
    assert [entry.amount for entry in notebook.receipts] == list(range(82, 90))
    assert (len(notebook.quotes), len(notebook.chapters)) == (8, 30)


def test_a_ninth_pin_is_refused_until_one_goes(talk):
    for number in range(8):
        talk.pin(f"Pin {number}")
    assert code_of(talk.pin, "Ninth") == "pins_full"
    talk.notebook = unpin(talk.notebook, 0)
    talk.pin("Ninth")
    assert talk.notebook.pins == (*(f"Pin {number}" for number in range(1, 8)), "Ninth")
    assert code_of(unpin, talk.notebook, 8) == code_of(unpin, talk.notebook, -1) == "not_found"


@pytest.mark.parametrize("text", ["", " \n", "\x00", "x" * 181])
def test_an_empty_or_long_pin_is_refused(talk, text):
    assert code_of(talk.pin, text) == "invalid_request"


def test_forgetting_everything_keeps_pins_feelings_and_the_fact_of_a_gift(talk):
    talk.pin("Keep me")
    talk.turn()
    talk.happen("sun_given")
    notebook = forget(talk.notebook)
    assert (notebook.turns, notebook.milestones, notebook.pins) == ((), (), ("Keep me",))
    assert (notebook.affection, notebook.counts) == (35, {"sun_given": 1})


def test_eviction_takes_turns_then_receipts_then_relationship_notes():
    def entries(count, **fields):
        return tuple(Milestone(kind="k", amount=number, text="🌮" * 180, **fields) for number in range(count))

    def after(wins):
        turns = (Exchange(text="🌮" * 180),) * 4
        kept = write(
            Notebook(), turns=turns, receipts=entries(4), milestones=entries(wins) + entries(4, relationship=True)
        )
        notes = [entry.amount for entry in kept.milestones if entry.relationship]
        return len(kept.turns), len(kept.receipts), notes, len(kept.milestones) - len(notes)

    assert after(51) == (4, 4, [0, 1, 2, 3], 51)
    assert after(53) == (2, 4, [0, 1, 2, 3], 53)
    assert after(57) == (1, 1, [0, 1, 2, 3], 57)
    assert after(60) == (1, 0, [2, 3], 60)


def test_every_list_full_of_four_byte_characters_still_takes_a_turn(talk):
    for number in range(80):
        wide = chr(0x1F600 + number)
        if number < 8:
            talk.pin(wide * 180)
        talk.happen("milestone", level=wide * 40, subject=wide * 180)
        talk.happen("chapter", subject=wide * 180)
        talk.turn(wide * 500, {"text": wide * 900, "memoryQuote": wide * 180})
        assert len(talk.notebook.dump()) <= 48_000
    assert Notebook.load(talk.notebook.dump()) == talk.notebook
    assert talk.notebook.pins == tuple(chr(0x1F600 + number) * 180 for number in range(8))
    assert talk.notebook.turns[-1].text == wide * 900


TEXT = st.builds(lambda letter, times: letter * times, st.sampled_from('a"\\你🌮'), st.sampled_from([1, 60, 180]))
STEP = st.one_of(
    st.tuples(st.sampled_from(["pin", "turn", "turn", "turn"]), TEXT),
    st.tuples(st.sampled_from(list(crazy_dave().events)), TEXT),
    st.tuples(st.just("forget"), st.sampled_from([None, "turns", "quotes", "milestones"])),
)


@settings(max_examples=40)
@given(st.lists(st.tuples(STEP, st.sampled_from([1, 1, 12])), max_size=25))
def test_no_sequence_of_writes_passes_a_limit_or_loses_a_pin(steps):
    talk, pins = Talk(crazy_dave()), []
    for action, text in (step for step, times in steps for _ in range(times)):
        if action == "pin" and len(pins) < 8:
            talk.pin(text)
            pins.append(text)
        elif action == "turn":
            talk.turn((text * 3)[:500], {"text": text * 5, "memoryQuote": text})
            assert whole_text(talk.last).count("pinned this note") >= len(set(pins))
        elif action == "forget":
            talk.notebook = forget(talk.notebook, text)
        elif action != "pin":
            talk.happen(action, level=text[:40], subject=text)
        assert len(talk.notebook.dump()) <= 48_000
        assert talk.notebook.pins == tuple(pins)
        assert all(len(getattr(talk.notebook, section)) <= most for section, most in LIMITS.items())


def test_sun_adds_affection_up_to_100(talk):
    talk.happen("sun_given", level="1-2")
    assert (talk.notebook.affection, talk.notebook.mood, talk.notebook.milestones[0].level) == (35, "touched", "1-2")
    for _ in range(20):
        talk.happen("sun_given")
    assert talk.notebook.affection == 100


def test_the_bonk_that_reaches_80_sends_him_away_for_45_seconds(talk):
    for _ in range(3):
        talk.happen("bonked")
    check_present(talk.notebook, 1000)
    talk.happen("bonked")
    with pytest.raises(Problem) as raised:
        check_present(talk.notebook, 1005)
    assert (raised.value.code, raised.value.retry_after, talk.notebook.irritation) == ("away", 40, 80)
    check_present(talk.notebook, 1045)


def test_he_can_leave_by_his_own_reply(talk):
    talk.turn(reply={"text": "Good day!", "behavior": "leave"})
    assert code_of(check_present, talk.notebook, 1044) == "away"


def test_irritation_halves_once_between_levels_and_not_on_a_restart(talk):
    talk.happen("bonked")
    talk.happen("level_started", level="1-1")
    talk.happen("level_started", level="1-1")
    assert talk.notebook.irritation == 20
    talk.happen("level_started", level="1-2")
    talk.turn(snapshot=lawn(level="1-2"))
    assert talk.notebook.irritation == 10
    talk.turn(snapshot=lawn(level="1-3"))
    assert talk.notebook.irritation == 5


def test_an_event_is_written_in_the_mods_words(talk):
    talk.happen("new_plant", level="1-5", subject="potato_mine")
    assert talk.notebook.milestones == (
        Milestone(level="1-5", kind="new_plant", subject="potato_mine", text="The player unlocked Potato Mine."),
    )


def test_an_unknown_event_is_refused_but_cannot_block_a_fold(talk):
    assert code_of(check_event, talk.mod, Event(kind="danced")) == "invalid_request"
    talk.happen("danced")
    assert talk.notebook.counts == {}


def test_a_notebook_stored_by_the_first_release_opens_and_talks(talk):
    talk.notebook = Notebook.load(Path(__file__).with_name("notebook-1.json").read_bytes())
    text = whole_text(talk.prompt())
    assert all(part in text for part in ("Call me Captain", "My dog is Biscuit", "It held 75 sun"))


def test_forgetting_a_list_that_does_not_exist_names_those_that_do():
    with pytest.raises(Problem, match="turns, milestones"):
        forget(Notebook(affection=0, irritation=0, mood="calm"), "milestone")
