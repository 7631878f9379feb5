"""Every word in every language, checked against the things that need words."""

import re
from typing import get_args

import pytest

from dave.errors import Code
from dave.mods import load_mods
from dave.play.cartridges import load_cartridge
from tests.support.browser import WEB, phrases

LANGUAGES = ["en", "es", "zh"]
SAME_IN_SPANISH = {"talk.dave", "pilot.decider.jev", "pilot.option.no"}


def gaps(template):
    return set(re.findall(r"\{(\w+)\}", template))


@pytest.mark.parametrize("language", ["es", "zh"])
def test_a_translation_has_the_keys_and_gaps_of_the_english_and_words_of_its_own(language):
    english, translated = phrases("en"), phrases(language)
    assert {key: gaps(text) for key, text in translated.items()} == {key: gaps(text) for key, text in english.items()}
    assert {key for key in english if english[key] == translated[key]} <= SAME_IN_SPANISH


def test_every_key_that_the_code_names_has_a_phrase():
    sources = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    named = set(re.findall(r'\btext\("([\w.]+)"', sources))
    assert len(named) > 100
    assert named - set(phrases("en")) == set()


def test_every_problem_and_refusal_has_a_phrase():
    refusals = {name for game in ("lawn", "crossing", "dash") for name in load_cartridge(game).description["refusals"]}
    needed = {f"problem.{code}" for code in get_args(Code)} | {f"refusal.{name}" for name in refusals}
    assert needed - set(phrases("en")) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_plant_zombie_prize_and_mood_has_its_words(language):
    lawn, dave = load_cartridge("lawn").description, load_mods(None)["crazy-dave"].view(language)
    cast = {*lawn["plants"], *lawn["zombies"]}
    prizes = [level for level in lawn["levels"] if level["reward"] not in cast]
    needed = (
        {f"{part}.{kind}" for kind in cast for part in ("does", "story")}
        | {f"prize.{level['reward']}" for level in prizes}
        | {f"prize.note.{level['name']}" for level in prizes if level["reward"] == "note"}
        | {f"prize.{level['reward']}.does" for level in prizes if level["reward"] != "note"}
        | {f"mood.{mood}" for mood in dave.moods}
    )
    assert needed - set(phrases(language)) == set()
    assert cast - set(dave.names) == set()
