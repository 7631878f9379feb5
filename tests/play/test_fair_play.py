"""Whatever a page sends and whatever the model offers, a level gives no more than the table of offers allows."""

from collections import Counter
from random import Random

import pytest

from tests.play.lawns import with_tin_on_sale

OFFERS = ["sun_gift", "cherry_trade", "no_shovel", "sunflower_gift", "sun_shower", "wallnut_gift", "tin", "jackpot"]
MESSAGES = [
    *[{"kind": "accept"}] * 6,
    *[{"kind": "give_sun"}] * 2,
    {"kind": "decline"},
    {"kind": "end_visit"},
    {"kind": "input", "command": "peek_tin"},
]
LATER_MESSAGES = [
    {"kind": "start", "level": "1-6"},
    {"kind": "tin", "action": "buy"},
    {"kind": "tin", "action": "peek"},
]


@pytest.mark.parametrize("seed", range(3))
async def test_each_offer_pays_once_and_sun_changes_only_by_its_terms(table, provider, seed):
    random, taken = Random(seed), Counter()
    tab = await table.resume(with_tin_on_sale())
    for step in range(60):
        sun, held, said = tab.frame["sun"], tab.state["offer"], len(tab.all("line"))
        if random.random() < 0.4 and not held:
            kind = random.choice(OFFERS)
            provider.say("Deal?", offer={"kind": kind, "price": random.choice([1, 60]) * (kind == "cherry_trade")})
            await tab.say("Anything for me?", f"step-{step}")
        elif random.random() < 0.05:
            tab = await table.open_tab()
            said = 0
        else:
            message = random.choice(MESSAGES + LATER_MESSAGES * (step > 40))
            await tab.send(**message)
            sun = 50 if message["kind"] == "start" else sun

        for line in tab.all("line")[said:]:
            if line["key"] == "sun_given":
                sun -= 50
            elif line["key"] == "offer_taken":
                taken[held["kind"]] += 1
                sun += {"sun_gift": 50, "cherry_trade": -60}.get(held["kind"], 0)
            elif line["key"].startswith("tin_"):
                taken["tin"] += 1
                sun += 0 if line["key"] == "tin_peeked" else line["values"]["amount"] - 50
        assert tab.frame["sun"] == sun

    assert set(taken.values()) == {1}
