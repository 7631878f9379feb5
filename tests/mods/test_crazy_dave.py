import json

import pytest

from dave.mods.loader import BUILT_IN
from dave.npc.text import placeholders
from dave.play.cartridges import load_cartridge
from tests.support.npc import crazy_dave

DAVE = crazy_dave()
KINDS = json.loads((BUILT_IN / "crazy-dave/snapshot.schema.json").read_text(encoding="utf-8"))["$defs"]


@pytest.mark.parametrize("code", ["es", "zh"])
def test_each_language_has_every_line_name_and_label(code):
    english, other = DAVE.translations["en"], DAVE.translations[code]
    assert list(other.names) == list(english.names)
    assert other.offers.keys() == DAVE.offers.keys()
    assert other.lines.keys() == english.lines.keys() >= {f"greeting_{mood}" for mood in DAVE.moods}
    for key, variants in other.lines.items():
        assert all(placeholders(variant) == placeholders(english.lines[key][0]) for variant in variants)


@pytest.mark.parametrize("code", DAVE.languages)
def test_each_display_name_means_only_its_own_thing(code):
    names = DAVE.view(code).names
    assert {thing: DAVE.lexicon.find(f"a {name}") for thing, name in names.items()} == {
        thing: {thing} for thing in names
    }


def test_every_plant_and_zombie_has_lore_that_grounds_nothing_else():
    assert {entry.about for entry in DAVE.lore} - {None} == {*KINDS["plant"]["enum"], *KINDS["zombie"]["enum"]}
    assert [entry.text for entry in DAVE.lore if DAVE.lexicon.find(entry.text) - {entry.about}] == []
    assert DAVE.named_in_persona == set()


def test_an_unknown_language_gets_the_nearest_one():
    assert (DAVE.view("zh-CN").name, DAVE.view("fr").name) == ("疯狂戴夫", "Crazy Dave")


def test_he_can_read_every_level_of_the_real_game(talk):
    cartridge = load_cartridge("lawn")
    assert set(cartridge.description["offers"]) == set(DAVE.offers)
    for level in cartridge.description["enums"]["level"]:
        game = cartridge.start(level=level, seed=1)
        game.tick(4000)
        seen = game.snapshot()
        game.close()
        assert f"Level: {level}," in talk.prompt(**seen).visit.scene


def test_he_has_six_moods():
    assert DAVE.moods == ("curious", "cheerful", "worried", "sulking", "scheming", "touched")


@pytest.mark.parametrize(("code", "length"), [("en", "70 to 220"), ("es", "70 to 220"), ("zh", "30 to 100")])
def test_each_language_is_asked_for_its_own_length(talk, code, length):
    rules = talk.prompt(language=code).messages[0]["content"]
    assert "2 to 4" in rules and length in rules
