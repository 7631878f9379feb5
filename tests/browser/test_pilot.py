import json

import pytest
from playwright.sync_api import expect


def panel(tab):
    return tab.page.get_by_role("region", name="Pilot")


def test_one_key_hands_the_lawn_over_and_takes_it_back(tab):
    tab.resume("1-1", tutorial=False)
    tab.page.keyboard.press("h")
    tab.until(lambda frame: frame["plants"])
    expect(panel(tab)).to_contain_text("The rules decided")
    expect(panel(tab).get_by_role("meter").first).to_be_visible()
    assert tab.violations() == []

    tab.page.keyboard.press("h")
    expect(tab.button("I play")).to_have_attribute("aria-pressed", "true")
    with tab.page.expect_download() as download:
        tab.button("Download the log").click()
    log = [json.loads(line) for line in download.value.path().read_text(encoding="utf-8").splitlines()]
    assert any(line["type"] == "decision" and line["played"] for line in log)


def test_advice_from_another_decider_plants_nothing(tab):
    tab.resume("1-1", tutorial=False)
    tab.button("Pilot").click()
    tab.page.get_by_label("Decider").select_option("Random")
    tab.button("Advise me").click()
    expect(panel(tab)).to_contain_text("Chance decided")

    advised_at = tab.frame["tick"]
    assert tab.until(lambda frame: frame["tick"] > advised_at + 50)["plants"] == []


@pytest.mark.parametrize(("title", "key"), [("Crossing", "ArrowLeft"), ("Dash", "ArrowRight")])
def test_an_arcade_game_is_played_by_a_person_and_then_handed_over(tab, title, key):
    tab.new_campaign()
    tab.open()
    tab.button("Arcade").click()
    tab.page.get_by_role("button", name=title).click()
    start = tab.until(lambda frame: frame["tick"] > 0)["x"]
    tab.page.keyboard.down(key)
    tab.until(lambda frame: frame["x"] != start)
    tab.page.keyboard.up(key)

    tab.page.keyboard.press("h")
    expect(panel(tab)).to_contain_text("The rules decided")
