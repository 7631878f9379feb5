"""Accounts, models and keys, on a server for many players."""

import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browser import Tab
from tests.support.provider import Reply
from tests.support.server import Server

PASSWORD = "wabby wabbo"


@pytest.fixture(scope="module")
def server(stand_in, tmp_path_factory):
    home = tmp_path_factory.mktemp("serve")
    settings = {"DAVE_SIGNUP": "1", "DAVE_SIGNUPS_PER_HOUR": "100", "DAVE_STARTING_CREDITS": "500"}
    with Server.serve(home, env=stand_in.env(home) | settings) as running:
        yield running


@pytest.fixture
def name():
    return f"ann-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def tab(new_page, server, provider, name):
    tab = Tab(new_page(), server)
    tab.open()
    tab.page.get_by_role("tab", name="Sign up").click()
    enter(tab, "Sign up", name, PASSWORD)
    tab.button("Adventure").wait_for()
    return tab


def enter(tab, action, name, password):
    tab.page.get_by_label("Name").fill(name)
    tab.page.get_by_label("Password").fill(password)
    tab.button(action).click()


def open_settings(tab, page):
    tab.button("Settings").click()
    tab.page.get_by_role("tab", name=page).click()


def test_a_player_changes_their_password_and_signs_out_and_in(tab, name):
    open_settings(tab, "Account")
    tab.page.get_by_label("Current password").fill(PASSWORD)
    tab.page.get_by_label("New password").fill("a better saucepan")
    tab.button("Change password").click()
    expect(tab.page.get_by_text("Changed.")).to_be_visible()
    tab.button("Sign out").click()

    tab.button("Sign in").wait_for()
    enter(tab, "Sign in", name, PASSWORD)
    expect(tab.page.get_by_text("The name or the password is wrong.")).to_be_visible()
    assert tab.violations() == []
    enter(tab, "Sign in", name, "a better saucepan")
    expect(tab.button("Adventure")).to_be_visible()


def test_both_forms_ask_for_a_first_password_as_soon_as_it_is_set(new_page, server, name):
    tab = Tab(new_page(extra_http_headers={"Authorization": f"Bearer {server.create_account(name)}"}), server)
    tab.open()
    open_settings(tab, "Account")
    current, to_delete = tab.page.get_by_label("Current password"), tab.page.get_by_label("Password", exact=True)
    assert (current.count(), to_delete.count()) == (0, 0)

    for old, new in ((None, PASSWORD), (PASSWORD, "a better saucepan")):
        if old:
            current.fill(old)
        tab.page.get_by_label("New password").fill(new)
        tab.button("Change password").click()
        expect(tab.page.get_by_text("Changed.")).to_be_visible()
        assert (current.count(), to_delete.count()) == (1, 1)


def test_a_token_works_until_it_is_revoked(tab, new_page):
    open_settings(tab, "Account")
    tab.page.get_by_label("What is it for?").fill("my game")
    tab.button("Create token").click()
    token = tab.page.get_by_label("Your new token").input_value()
    program = new_page(extra_http_headers={"Authorization": f"Bearer {token}"}).request
    assert program.get(f"{tab.server.url}/v1/account").status == 200

    tab.button("Revoke").click()
    expect(tab.button("Revoke")).to_have_count(0)
    assert program.get(f"{tab.server.url}/v1/account").status == 401


def test_a_player_exports_and_then_deletes_everything(tab, name):
    open_settings(tab, "Account")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Export everything").click()
    assert name in json.dumps(json.loads(download.value.path().read_text(encoding="utf-8")))

    tab.page.get_by_label("Password", exact=True).fill(PASSWORD)
    tab.button("Delete everything").click()
    tab.page.get_by_role("dialog", name="Delete everything").get_by_role("button", name="Delete everything").click()
    tab.button("Sign in").wait_for()
    enter(tab, "Sign in", name, PASSWORD)
    expect(tab.page.get_by_text("The name or the password is wrong.")).to_be_visible()


def test_a_paid_model_shows_its_price_and_its_charge(tab, provider):
    open_settings(tab, "Model")
    expect(tab.page.get_by_text("Balance: 500 credits")).to_be_visible()
    tab.page.get_by_label("Tokens for one reply").fill("2048")
    tab.button("Save").click()
    expect(tab.page.get_by_text("Saved.")).to_be_visible()
    with tab.page.expect_response("**/v1/account/settings"):
        tab.page.get_by_role("radio", name="10,000 credits in, 20,000 out").check()

    tab.resume()
    tab.call_dave()
    tab.button("Model").click()
    expect(tab.page.get_by_text("Balance: 498 credits")).to_be_visible()
    assert [request.model for request in provider.requests] == ["paid-model"]

    tab.open()
    open_settings(tab, "Usage")
    expect(tab.page.get_by_role("row").last.get_by_role("cell")).to_contain_text(["paid", "100 + 20", "2"])


def test_an_own_key_is_checked_used_exhausted_and_removed(tab, provider):
    tab.resume()
    tab.call_dave()
    tab.button("Model").click()
    tab.page.get_by_label("Provider").select_option("OpenRouter")
    tab.page.get_by_label("Model name").fill("maker/any-model")
    tab.page.get_by_label("API key").fill("sk-mistyped")
    provider.queue(Reply(status=401))
    tab.button("Check and use").click()
    expect(tab.page.get_by_text("The provider rejected that key")).to_be_visible()

    tab.page.get_by_label("API key").fill("  sk-my-very-own-key ")
    tab.button("Check and use").click()
    expect(tab.page.get_by_role("radio", name="openrouter/maker/any-model")).to_be_checked()
    expect(tab.page.get_by_label("API key")).to_have_value("")
    tab.button("Close").click()

    provider.queue(Reply(status=402))
    tab.say("Still there?")
    expect(tab.page.get_by_role("alert")).to_contain_text("run out of quota")
    assert (provider.requests[-1].key, provider.requests[-1].model) == ("sk-my-very-own-key", "maker/any-model")

    tab.button("Model").click()
    tab.button("Remove").click()
    expect(tab.page.get_by_role("radio", name="house")).to_be_checked()
    tab.button("Close").click()
    provider.say("Back on the house.")
    tab.button("Retry").click()
    expect(tab.page.get_by_role("log")).to_contain_text("Back on the house.")


def test_a_new_campaign_starts_afresh_and_keeps_the_old_one(tab):
    tab.resume("1-4")
    tab.open()
    tab.button("Settings").click()
    with tab.page.expect_navigation():
        tab.button("New campaign").click()
    tab.button("Adventure").click()
    expect(tab.button("Level 1-2, locked")).to_be_disabled()

    tab.button("Back to the title").click()
    tab.button("Settings").click()
    with tab.page.expect_navigation():
        tab.button("Play").first.click()
    tab.button("Adventure").click()
    expect(tab.page.get_by_role("heading", name="Level 1-4")).to_be_visible()
