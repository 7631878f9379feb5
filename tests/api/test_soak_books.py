"""The soak's checker, on a few real turns in a real database, with one fault planted behind the server's back."""

import random
import sqlite3
from contextlib import closing

import pytest

from bench.soaking.books import check_audit, check_books
from bench.soaking.players import OWN_MODEL, Client, Record
from bench.soaking.script import Script

DEBIT = "UPDATE accounts SET balance = balance - 2;"
REFUND = "UPDATE accounts SET balance = balance + 2;"
PAID = "WHERE request_id = '0';"
TWICE = f"CREATE TEMP TABLE twin AS SELECT * FROM usage {PAID} UPDATE twin SET id = NULL, answer = NULL;"


def in_notebook(old, new):
    return f"UPDATE campaigns SET notebook = CAST(replace(CAST(notebook AS TEXT), '{old}', '{new}') AS BLOB)"


class InProcess(Client):
    async def _exchange(self, method, path, body=None, accept="application/json"):
        response = await self._session.request(method, path, json=body, headers={"Accept": accept})
        return response.headers["content-type"].partition(";")[0], response.text


@pytest.fixture
async def check(api, provider, tmp_path):
    """Errand 0 is paid for, 1 is free, 2 gets a bad answer, 3 is on an own key, and 4 goes to the fallback."""
    provider.default = script = Script()
    record = Record()
    client = InProcess(await api.player(credits=1000), api.client, script, record, random.Random(1))
    await client.behave(client.errand("paid"))
    await client.behave(client.errand("house"))
    await client.get_bad_answer(client.errand("paid"))
    await client.bring_key()
    await client.behave(client.errand(OWN_MODEL))
    await client.get_fallback(client.errand("house"))
    assert list(record.acknowledged) == [0, 1, 3, 4]

    async def check(fault="", account_cap=3, total_cap=3):
        with closing(sqlite3.connect(tmp_path / "home/dave.db")) as connection:
            connection.executescript(fault)
        return await check_books([client], script, record, account_cap=account_cap, total_cap=total_cap)

    return check


async def test_sound_books_have_no_fault(check):
    assert await check() == []


FAULTS = {
    "a charge with no usage row": (DEBIT, "balance of 996 does not add up"),
    "a usage row with no charge": (REFUND, "balance of 1000 does not add up"),
    "a doubled charge": (f"{DEBIT} UPDATE usage SET charged = 4 {PAID}", "a wrong charge"),
    "a doubled turn": (f"{DEBIT} {TWICE} INSERT INTO usage SELECT * FROM twin", "errand 0 was heard 2 times"),
    "a paid turn booked as free": (
        f"{REFUND} UPDATE usage SET charged = 0, model = 'house' {PAID}",
        "errand 0 was booked at 0",
    ),
    "a lost turn": (f"{REFUND} DELETE FROM usage {PAID}", "errand 0 was acknowledged and lost"),
    "a lost answer": (f"UPDATE usage SET answer = NULL {PAID}", "called the provider"),
    "a changed answer": (f"UPDATE usage SET answer = replace(answer, 'you', 'me') {PAID}", "two answers"),
    "a lost fingerprint": (f"UPDATE usage SET fingerprint = 'x' {PAID}", "errand 0 cannot be read back"),
    "a skipped revision": ("UPDATE campaigns SET revision = revision + 1", "revision is not its heard turns"),
    "a wrong line in the notebook": (in_notebook("errand 1", "errand 9"), "notebook is not its latest heard turns"),
    "an unheard reply in the notebook": (in_notebook("Parcel 1", "Parcel 2"), "an unheard reply was read back"),
    "another turn's reply in the notebook": (in_notebook("Parcel 1", "Parcel 0"), "not the reply to its line"),
}


@pytest.mark.parametrize(("fault", "report"), FAULTS.values(), ids=FAULTS)
async def test_a_planted_fault_is_reported(check, fault, report):
    assert report in "\n".join(await check(fault))


async def test_a_call_over_either_cap_is_reported(check):
    assert await check(account_cap=2) == ["ann made 3 unpaid calls"]
    assert await check(total_cap=2) == ["the server made 3 unpaid calls"]


async def test_the_audit_reports_a_balance_that_does_not_add_up(check, tmp_path):
    assert check_audit(tmp_path / "home", {}) == []
    await check(DEBIT)

    assert check_audit(tmp_path / "home", {})[0].startswith("the audit faults {'account': 'ann', 'balance': 996")
