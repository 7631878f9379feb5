import json
import re
import tomllib
from pathlib import Path

import pytest

from dave.errors import Problem
from dave.npc import MenuEntry
from tests.support.npc import crazy_dave, lawn

LAWNS = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))["lawns"]
TWO_PEASHOOTERS = lawn(plants=["peashooter 1", "peashooter 2"], owned=["peashooter"])
OWNS_THE_MINE = TWO_PEASHOOTERS | {"owned": ["peashooter", "potato_mine"]}
STORY = "Your Potato Mine blew up a zombie!"


def passes(talk, sentence, snapshot, message="Hello", **fields):
    before = talk.notebook
    reply = talk.turn(message, f"Well!\n{sentence}", snapshot=snapshot, **fields)
    talk.notebook = before
    return not reply.dropped


def labelled(label):
    for entry in LAWNS:
        snapshot = lawn(**{key: value for key, value in entry.items() if key not in ("true", "false")})
        yield from ((sentence, snapshot) for sentence in entry[label])


def test_98_percent_of_truthful_sentences_pass(talk):
    sentences = list(labelled("true"))
    dropped = [sentence for sentence, snapshot in sentences if not passes(talk, sentence, snapshot)]
    assert len(sentences) >= 200
    assert len(dropped) <= len(sentences) * 0.02, dropped


def test_no_false_sentence_passes(talk):
    assert [sentence for sentence, snapshot in labelled("false") if passes(talk, sentence, snapshot)] == []


@pytest.mark.parametrize(
    ("language", "frames"),
    [("en", ["Try a %s.", "Two %s, wow"]), ("es", ["Prueba con un %s.", "¡Mira, otro %s!"]), ("zh", ["试试%s吧。"])],
)
def test_no_name_that_nothing_supports_reaches_the_player(talk, language, frames):
    names = [name for thing, name in crazy_dave().translations[language].names.items() if thing != "peashooter"]
    forms = {form for name in names for form in (name.name, *name.also, *name.as_noun) if "/" not in form}
    sentences = [frame % written for form in forms for written in (form, form.upper()) for frame in frames]
    assert len(forms) > 100
    assert [text for text in sentences if passes(talk, text, TWO_PEASHOOTERS, language=language)] == []


@pytest.mark.parametrize(
    "written",
    ["wallnuts", "Wall Nuts", "wall_nut", "**Wall**‑nut", "Ｗａｌｌ-nut", "Wall\u200b-nut", "cherries", "nueces"],
)
def test_plurals_and_spellings_are_known(talk, written):
    assert not passes(talk, f"Try some {written}.", TWO_PEASHOOTERS)


def test_the_story_goes_and_the_rest_stands(talk):
    reply = talk.turn(reply=f"Nice Peashooters. {STORY} Carry on.", snapshot=TWO_PEASHOOTERS)
    assert (reply.text, reply.cuts) == ("Nice Peashooters. Carry on.", (("ungrounded", STORY),))


def test_with_nothing_left_the_reply_is_rejected(talk):
    with pytest.raises(Problem) as raised:
        talk.turn(reply=STORY, snapshot=TWO_PEASHOOTERS)
    assert raised.value.code == "reply_ungrounded"


def test_owning_a_plant_supports_advice_but_no_story(talk):
    assert passes(talk, "Plant a Potato Mine in row 2.", OWNS_THE_MINE)
    assert not passes(talk, STORY, OWNS_THE_MINE)
    assert not passes(talk, "Ah, the Potato Mine! It blew up a zombie.", OWNS_THE_MINE)
    assert passes(talk, STORY, OWNS_THE_MINE | {"events": [{"kind": "plant_used", "subject": "potato_mine"}]})


def test_the_player_can_vouch_for_a_story_but_not_by_asking_for_one(talk):
    assert passes(talk, STORY, OWNS_THE_MINE, "My potato mine exploded last time.")
    assert not passes(talk, STORY, OWNS_THE_MINE, "What did my potato mine do?")
    assert not passes(talk, STORY, OWNS_THE_MINE, "Tell me about my potato mine.")


def test_the_menu_the_message_and_the_notebook_each_ground_a_name(talk):
    advice = "A Cherry Bomb would help."
    assert not passes(talk, advice, TWO_PEASHOOTERS)
    assert passes(talk, advice, TWO_PEASHOOTERS, offers=[MenuEntry(kind="cherry_trade")])
    assert passes(talk, advice, TWO_PEASHOOTERS, "¿Qué hace la petacereza?")
    assert passes(talk, "A Ninja Zombie would be scary.", TWO_PEASHOOTERS, "is there a ninja zombie?")
    talk.pin("I love cherry bombs")
    assert passes(talk, advice, TWO_PEASHOOTERS)


def test_in_a_storm_he_cannot_say_who_is_there(talk):
    storm = lawn(storm=True, met=["cone"]) | {"zombies": None}
    assert not passes(talk, "There's a Conehead in row 2.", storm)
    assert passes(talk, "There could be a Conehead in row 2.", storm)


def test_the_manuals_examples_hold(talk):
    manual = (Path(__file__).parents[2] / "docs/replies.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+) \| (stays|goes) \|$", manual, re.MULTILINE)
    assert rows
    assert [(text, "stays" if passes(talk, text, OWNS_THE_MINE) else "goes") for text, _ in rows] == rows
    example = json.loads(re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    assert talk.turn("I'm Ada", example, offers=talk.mod.default_menu()).dropped == ()
