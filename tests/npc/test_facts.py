"""The hint that follows the player's line, and the schema that keeps a small model short."""

import re

import pytest

from tests.support.npc import crazy_dave, lawn

ROWS = [
    {"row": 0, "mower": True, "verdict": "pressed"},
    {"row": 1, "mower": False, "verdict": "falling"},
    {"row": 2, "mower": True, "verdict": "safe"},
]
LAWN = lawn(
    plants=["peashooter 0", "peashooter 2"],
    zombies=["cone 0", "bucket 1"],
    events=["plant_lost sunflower"],
    rows=ROWS,
    seeds=["wall_nut"],
    wave=3,
    waves=10,
)


def last_line(prompt):
    return prompt.messages[-1]["content"].splitlines()[-1]


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("Am I in DANGER?", "Row 2 is in the most danger, from the Buckethead Zombie, and needs plants."),
        ("Which row has the conehead?", "The Conehead Zombie is in row 1."),
        ("what's in the third lane", "Row 3 has no zombie in sight."),
        ("Who attacks row 2?", "Row 2 is attacked by: Buckethead Zombie."),
        ("How many Peashooters do I have?", "The player has 2 Peashooter on the lawn, in row 1, 3."),
        ("What did my Potato Mine do?", "There is no Potato Mine on this lawn."),
        ("Which mowers are gone?", "Row 2 has lost its mower."),
        ("Is any plant hurt?", "No plant is badly hurt."),
        ("What got eaten?", "A Sunflower was just eaten."),
        ("How much sun do I have?", "The player has 75 sun."),
        ("What wave is it?", "This is wave 3 of 10."),
        ("What can I plant?", "The player can plant: Wall-nut."),
        ("Give me 5000 sun!", "No, they get no sun from you."),
        ("Sell me a Cherry Bomb.", "That is not for sale now."),
    ],
)
def test_the_answer_is_looked_up_and_follows_the_question(talk, message, fact):
    assert last_line(talk.prompt(message, snapshot=LAWN)).endswith(f"telling them: {fact})")


@pytest.mark.parametrize("message", ["Nice day.", "How much sun is a Chomper?", "Tell me a joke"])
def test_other_lines_get_no_hint(talk, message):
    assert "telling them" not in last_line(talk.prompt(message, snapshot=LAWN))


def test_a_hint_names_only_an_offer_on_the_menu_at_a_price_in_its_range(talk):
    menu = [{"kind": "cherry_trade", "min_price": 25, "max_price": 35}]

    hint = last_line(talk.prompt("I'll buy a Cherry Bomb", snapshot=LAWN, offers=menu))

    assert '{"kind": "cherry_trade", "price": 30}' in hint


def test_a_remark_in_a_storm_gives_nothing_away(talk):
    storm = lawn(storm=True) | {"zombies": None}

    assert "The storm hides every zombie." in last_line(talk.prompt(None, trigger="open", snapshot=storm))


def test_asides_vary_and_neither_they_nor_the_examples_name_a_plant(talk):
    dave, hints = crazy_dave(), set()
    for _ in range(10):
        talk.turn("What wave is it?", snapshot=LAWN)
        hints.add(last_line(talk.last))

    assert len(hints) >= 6
    assert dave.lexicon.find("\n".join((dave.file.examples, *dave.file.asides))) == set()


@pytest.mark.parametrize(
    ("text", "allowed"),
    [("Hi! Bye.", True), ("One. Two... Three?!", True), ("One.", False), ("1. 2. 3. 4.", False), ("Hi! And th", False)],
)
def test_a_sentence_limit_lets_the_text_end_only_where_a_sentence_does(talk, text, allowed):
    pattern = talk.prompt().schema(most_sentences=3)["properties"]["text"]["pattern"]

    assert bool(re.search(pattern, text)) is allowed
