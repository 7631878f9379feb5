"""Dave's bubble, on a scripted model."""

import json
import threading

from playwright.sync_api import expect

from tests.support.browser import on_the_brink
from tests.support.provider import Reply

SALT_WITH_A_TIN = 1
HOSTILE = '<img src=x onerror="document.title=1"><b>bold</b> &amp; <script>alert(1)</script>'


def lines(tab):
    return tab.page.locator(".transcript")


def test_a_rejected_reply_is_withdrawn_and_retry_sends_the_kept_draft(tab, provider):
    tab.resume()
    tab.call_dave()
    cut_off = threading.Event()
    provider.queue(Reply(json.dumps({"text": "The gnomes are listening. And then"}), stop="length", hold_end=cut_off))
    tab.say("Who is listening?")
    expect(lines(tab)).to_contain_text("The gnomes are listening.")

    cut_off.set()
    expect(tab.page.get_by_role("alert")).to_contain_text("ran out of room")
    expect(lines(tab)).not_to_contain_text("listening")
    expect(tab.page.get_by_role("textbox")).to_have_value("Who is listening?")

    provider.say("Nobody at all.")
    tab.button("Retry").click()
    expect(lines(tab)).to_contain_text("Who is listening?Nobody at all.")
    expect(tab.page.get_by_role("textbox")).to_have_value("")


def test_the_reply_box_waits_for_a_composition_and_counts_characters(tab, provider):
    tab.resume()
    tab.call_dave()
    box = tab.page.get_by_role("textbox")
    box.fill("ni hao")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("ni hao")

    tab.say("🌻" * 501)
    expect(tab.page.get_by_text("501/500")).to_be_visible()
    expect(tab.button("Send")).to_be_disabled()
    provider.say("That is a lot of flowers.")
    tab.say("🌻" * 500)
    expect(lines(tab)).to_contain_text("That is a lot of flowers.")
    assert len(provider.requests) == 2


def test_only_an_offer_on_the_menu_gets_buttons(tab, provider):
    tab.resume()
    tab.call_dave()
    provider.say("Have a mower!", offer={"kind": "mower_gift"})
    tab.say("Anything for me?")
    expect(lines(tab)).to_contain_text("nothing is really on offer")
    expect(tab.button("Accept")).to_have_count(0)

    tab.button("Under the pot").click()
    inspector = tab.page.get_by_role("dialog", name="Under the pot")
    for shown in ("An offer that the game had not approved", '"kind": "mower_gift"', "Anything for me?"):
        expect(inspector).to_contain_text(shown)
    tab.page.keyboard.press("Escape")

    provider.say("Sun, then?", offer={"kind": "sun_gift"})
    tab.say("Something else?")
    tab.button("Refuse").click()
    expect(tab.button("Accept")).to_have_count(0)
    assert tab.frame["sun"] == 50


def test_sun_pleases_him_and_bonks_send_him_away(tab):
    tab.resume()
    tab.call_dave()
    tab.button("Give 50 sun").click()
    expect(tab.page.get_by_text("Sun: 0")).to_be_visible()
    tab.button("Give 50 sun").click()
    expect(lines(tab)).to_contain_text("Not enough sun")

    for _ in range(4):
        tab.button("Bonk").click()
    expect(tab.page.get_by_role("timer")).to_contain_text("Dave has stomped off")
    tab.button("Dave's notebook").click()
    expect(tab.page.get_by_label("Affection")).to_have_attribute("aria-valuenow", "35")
    expect(tab.page.get_by_text("You bonked his pot.")).to_have_count(4)


def test_hostile_text_stays_text(tab, provider):
    tab.resume()
    provider.say(f"Look: {HOSTILE}")
    tab.call_dave()
    provider.say("Quite.", memoryQuote="<b>bold</b>")
    tab.say(HOSTILE)
    expect(lines(tab)).to_contain_text(f"Look: {HOSTILE}{HOSTILE}Quite.")

    tab.button("Dave's notebook").click()
    tab.page.get_by_label("A new note").fill(HOSTILE)
    tab.button("Pin it").click()
    expect(tab.page.locator(".pins li > div")).to_have_text(HOSTILE)
    expect(tab.page.locator("q")).to_have_text("<b>bold</b>")
    expect(tab.page.locator("dialog :is(img, script), .said b, q b")).to_have_count(0)
    expect(tab.page).to_have_title("Dave")


def test_the_notebook_can_be_pinned_in_pruned_and_exported(tab):
    tab.resume()
    tab.call_dave()
    tab.button("Dave's notebook").click()
    for note in ("My cat is Biscuit", "I fear buckets"):
        tab.page.get_by_label("A new note").fill(note)
        tab.button("Pin it").click()
        expect(tab.page.locator(".pins")).to_contain_text(note)
    tab.page.locator("li", has_text="buckets").get_by_role("button", name="Unpin").click()
    expect(tab.page.locator(".pins li")).to_have_count(1)
    tab.page.locator(".turns").get_by_role("button", name="Forget this").click()
    expect(tab.page.get_by_text("You have not talked yet.")).to_be_visible()

    with tab.page.expect_download() as download:
        tab.button("Export").click()
    notebook = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (notebook["pins"], notebook["turns"]) == (["My cat is Biscuit"], [])


def test_a_typed_answer_to_the_first_question_starts_a_conversation(tab, provider):
    tab.new_campaign()
    tab.open("map")
    tab.button("Level 1-1, next to play").click()
    tab.button("Skip").click()
    assert provider.requests == []

    provider.say("A cactus counts!")
    tab.say("I once owned a cactus")
    expect(lines(tab)).to_have_text("I once owned a cactusA cactus counts!")


def test_remarks_come_unasked_once_the_player_allows_them(tab, provider):
    provider.say("There goes a good mower.")
    tab.api("PATCH", "/v1/account/settings", {"proactive": True})
    tab.resume(game=on_the_brink("1-4", lambda frame: any(row["mower"] == "running" for row in frame["rows"])))

    expect(tab.page.locator(".remark")).to_contain_text("There goes a good mower.")
    tick = tab.frame["tick"]
    tab.until(lambda frame: frame["tick"] > tick)


def game_with_a_tin():
    return on_the_brink("1-6", lambda frame: frame["tin"] == "prompt", salt=SALT_WITH_A_TIN)


def test_peeking_in_the_tin_is_free_and_ends_the_sale(tab):
    tab.resume("1-6", game_with_a_tin())
    expect(tab.button("Buy for 50")).to_be_enabled()
    sun = tab.frame["sun"]
    tab.page.keyboard.press("k")

    expect(tab.page.get_by_role("group", name="A suspicious tin")).to_be_hidden()
    assert tab.until(lambda frame: frame["tin"] == "none")["sun"] == sun


def test_buying_the_tin_leaves_a_receipt(tab):
    tab.resume("1-6", game_with_a_tin())
    sun = tab.frame["sun"]
    tab.button("Buy for 50").click()
    contents = tab.until(lambda frame: frame["tin"] == "none")["sun"] - sun + 50

    tab.call_dave()
    tab.button("Dave's notebook").click()
    expect(tab.page.locator(".receipts")).to_contain_text(f"You bought a tin. It held {contents} sun.")
