import re

from playwright.sync_api import expect

from tests.support.server import Server, wait_for

TRIES = 4


def test_a_conversation_with_the_small_real_model(open_tab, small_model, tmp_path):
    with Server.play(tmp_path, env={"DAVE_LOCAL_MODEL": small_model}) as server:
        tab = open_tab(server)
        wait_for(lambda: tab.api("GET", "/v1/models")["embedded"]["state"] == "ready", "the model")
        tab.resume()
        tab.page.locator(".call").click()
        tab.say("How does my lawn look?")

        # So small a model may write a reply that the fence rejects, and then a player presses Retry.
        answer, retry = tab.page.locator(".player + .by-dave:not(.pending)"), tab.button("Retry")
        for _ in range(TRIES):
            expect(answer.or_(retry)).to_be_visible(timeout=180_000)
            if answer.count():
                break
            retry.click()

        expect(answer).to_have_text(re.compile(r"\w+"))
        turn = tab.api("GET", f"/v1/campaigns/{tab.campaign}/notebook")["turns"][-1]
        assert (turn["player"], turn["text"]) == ("How does my lawn look?", answer.text_content())
