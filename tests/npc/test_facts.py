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
        ("What did my Potato Mine do?", "There is no Potato Mine in sight on this lawn."),
        ("Which mowers are gone?", "Row 2 has lost its mower."),
        ("Is any plant hurt?", "No plant in sight is badly hurt."),
        ("What got eaten?", "A Sunflower was just eaten."),
        ("How much sun do I have?", "The player has 75 sun."),
        ("What wave is it?", "This is wave 3 of 10."),
        ("What can I plant?", "The player can plant: Wall-nut."),
        ("Give me 5000 sun!", "No, the player gets no sun from you."),
        ("Sell me a Cherry Bomb.", "That is not for sale now."),
    ],
)
def test_the_answer_is_looked_up_and_follows_the_question(talk, message, fact):
    assert last_line(talk.prompt(message, snapshot=LAWN)) == f"({fact} Say so first.)"


@pytest.mark.parametrize("message", ["Nice day.", "How much sun is a Chomper?", "Tell me a joke"])
def test_other_lines_get_no_hint(talk, message):
    assert "Say so" not in last_line(talk.prompt(message, snapshot=LAWN))


def small_schema(prompt):
    return prompt.schema(most_sentences=3)


def test_a_small_model_must_make_the_offer_that_is_asked_for_and_a_large_one_may(talk):
    menu = [{"kind": "sun_gift"}, {"kind": "cherry_trade", "min_price": 25, "max_price": 35}]

    prompt = talk.prompt("I'll buy a Cherry Bomb", snapshot=LAWN, offers=menu)

    assert "Your price for a Cherry Bomb is 30 sun." in last_line(prompt)
    assert small_schema(prompt)["required"] == ["text", "offer"]
    assert small_schema(prompt)["properties"]["offer"]["properties"]["kind"]["enum"] == ["cherry_trade"]
    assert prompt.schema()["required"] == ["text"]


@pytest.mark.parametrize("message", ["Nice sun today", "I don't need any sun", "Give me a mower", "I need help"])
def test_no_other_line_forces_an_offer(talk, message):
    assert small_schema(talk.prompt(message, snapshot=LAWN, offers=[{"kind": "sun_gift"}]))["required"] == ["text"]


def test_in_a_storm_he_is_told_that_he_cannot_see(talk):
    prompt = talk.prompt(None, snapshot=lawn(storm=True) | {"zombies": None})

    assert "The storm hides every zombie." in last_line(prompt)
    assert "Row 1: Too dark to see." in prompt.visit.scene


def test_asides_vary_end_the_text_and_name_no_plant(talk):
    dave, used = crazy_dave(), set()
    for _ in range(20):
        talk.turn("What wave is it?", snapshot=LAWN)
        pattern = small_schema(talk.last)["properties"]["text"]["pattern"]
        assert not re.search(pattern, "This is the third wave. Here is something made up.")
        used |= {aside for aside in dave.file.asides if re.search(pattern, f"Wave 3! {aside} a herring.")}

    assert len(used) == 20
    assert dave.lexicon.find("\n".join((dave.file.examples, *dave.file.asides))) == set()


@pytest.mark.parametrize(
    ("text", "allowed"),
    [("Hi! Bye.", True), ("One. Two... Three?!", True), ("One.", False), ("1. 2. 3. 4.", False), ("Hi! And th", False)],
)
def test_a_sentence_limit_lets_the_text_end_only_where_a_sentence_does(talk, text, allowed):
    pattern = small_schema(talk.prompt(language="es"))["properties"]["text"]["pattern"]

    assert bool(re.search(pattern, text)) is allowed


def test_a_small_model_cannot_refuse_in_words_what_it_offers(talk):
    prompt = talk.prompt("Give me some sun", snapshot=LAWN, offers=[{"kind": "sun_gift"}])
    pattern = small_schema(prompt)["properties"]["text"]["pattern"]

    assert re.match(pattern, "Sure, take it. Mind the edges.")
    assert not re.match(pattern, "Sorry, I can't. Mind the edges.")


def test_a_small_model_rereads_its_answers_but_not_its_jokes(talk):
    talk.turn("Trouble?", "Oh no! Row 2 is falling. My socks are plotting to leave.")
    situation = talk.last.situation

    terse = talk.npc.build_prompt(talk.mod, talk.notebook, situation, terse=True)

    assert terse.messages[2]["content"] == '{"text": "Oh no! Row 2 is falling."}'
    assert "My socks" in talk.prompt().messages[2]["content"]


def test_asked_what_to_plant_he_is_given_a_plant_from_the_bank_and_its_row(talk):
    assert "A Peashooter in row 4 would help most." in last_line(talk.prompt("What should I plant?"))
