import asyncio
import csv
import json
import shlex
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from dave.cli.main import main
from tests.support.api import problem_of
from tests.support.deployment import turn_body
from tests.support.manual import code_blocks
from tests.support.provider import Reply


@pytest.fixture
def dave(tmp_path, provider, monkeypatch, capsys):
    """Runs a command on the data of the `api` fixture. Gives its exit code or message, and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAVE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DAVE_MODELS", str(provider.catalogue(tmp_path)))

    def run():
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code

    async def dave(*arguments):
        monkeypatch.setattr(sys, "argv", ["dave", *arguments])
        code = await asyncio.to_thread(run)
        printed = capsys.readouterr().out
        return code, json.loads(printed) if "--json" in arguments else printed

    return dave


async def test_accounts_are_created_funded_listed_and_deleted(dave, api):
    _, made = await dave("accounts", "create", "Zoë", "--credits", "50", "--json")
    assert made.keys() == {"name", "token"}
    await dave("accounts", "grant", "zoë", "25")
    await dave("accounts", "grant", "zoë", "-5")
    await dave("accounts", "allow-players", "zoë", "3")
    bearer = {"Authorization": f"Bearer {made['token']}"}
    assert (await api.client.get("/v1/account", headers=bearer)).json()["balance"] == 70
    listed = [{"name": "Zoë", "balance": 70, "has_password": False, "max_players": 3}]
    assert await dave("accounts", "list", "--json") == (0, listed)

    await dave("accounts", "delete", "Zoë")
    assert await dave("accounts", "token", "Zoë") == ("dave accounts: There is no account called 'Zoë'.", "")


async def test_a_reset_password_signs_in_and_old_tokens_stop(dave, api):
    await api.player()
    _, credentials = await dave("accounts", "reset-password", "ann", "--json")
    assert problem_of(await api.client.get("/v1/account")) == (401, "unauthorized")
    assert (await api.client.post("/v1/session", json=credentials)).status_code == 200


async def test_the_secret_can_be_rotated(dave, open_api, provider, monkeypatch):
    old, new = "the old secret key", "the new secret key"
    before = await open_api(secret_key=old)
    ann = await before.player()
    await before.client.put("/v1/keys/gemini", json={"key": "my-key"})

    monkeypatch.setenv("DAVE_SECRET_KEY", new)
    message, _ = await dave("accounts", "rotate-secret")
    assert "DAVE_OLD_SECRET_KEYS" in message
    _, findings = await dave("doctor", "--json")
    assert [finding["check"] for finding in findings if not finding["ok"]] == ["secret"]
    monkeypatch.setenv("DAVE_OLD_SECRET_KEYS", old)
    assert await dave("accounts", "rotate-secret", "--json") == (0, {"rewritten": 1, "unreadable": 0})

    monkeypatch.delenv("DAVE_OLD_SECRET_KEYS")
    after = await open_api()
    answer = await after.client.post(ann.path("/turns"), json=turn_body(model="gemini/any"), headers=ann.headers)
    assert (answer.status_code, provider.requests[-1].key) == (200, "my-key")


async def test_the_switch_reports_its_position_and_whose_it_is(dave, tmp_path, monkeypatch):
    assert "No server has run" in (await dave("switch", "off"))[0]
    await dave("accounts", "list")
    database = f"the SQLite database in {tmp_path / 'home'}"
    assert await dave("switch", "off") == (0, f"Model calls are off for the servers on {database}\n")
    assert await dave("switch", "--json") == (0, {"on": False, "disabled_by_setting": False, "database": database})
    monkeypatch.setenv("DAVE_DISABLED", "1")
    assert "DAVE_DISABLED" in (await dave("switch", "on"))[1]


async def test_an_audit_from_a_shell_without_the_settings_does_not_pass(dave):
    assert "No server has run" in (await dave("usage", "--audit"))[0]


async def test_usage_sets_cost_beside_charge_and_gives_causes(dave, api, provider):
    ann = await api.player(credits=500)
    provider.queue(Reply(stop="length"))
    for _ in range(2):
        await api.client.post(ann.path("/turns"), json=turn_body(model="paid"))
    totals = {"calls": 2, "heard": 1, "unheard": 1, "input_tokens": 200, "output_tokens": 40, "cost": 4, "charged": 2}
    by_both = await dave("usage", "--by", "account", "--by", "model", "--json")
    assert by_both == (0, [{"account": "ann", "model": "paid", **totals}])
    _, (cause,) = await dave("usage", "--by", "cause", "--json")
    assert (cause["cause"], cause["calls"]) == ("reply_truncated", 1)
    assert await dave("usage", "--until", "2020-01-01", "--json") == (0, [])
    assert "paid" in (await dave("usage"))[1]


async def test_the_audit_finds_a_changed_balance_and_csv_holds_no_formula(dave, api, tmp_path):
    await api.player(credits=5)
    assert (await dave("usage", "--audit"))[0] == 0
    with closing(sqlite3.connect(tmp_path / "home/dave.db", isolation_level=None)) as connection:
        connection.execute("UPDATE accounts SET balance = 6, name = '=1+1, \"é\"'")
    message, printed = await dave("usage", "--audit", "--csv")
    assert message == "1 of 1 balances do not equal grants less charges."
    assert list(csv.reader(printed.splitlines()))[1] == ['\'=1+1, "é"', "6", "5", "0", "False"]


async def test_the_doctor_names_each_fault(dave, provider, monkeypatch):
    code, findings = await dave("doctor", "--json")
    assert (code, provider.requests) == (0, []), findings

    provider.queue(Reply(status=401))
    code, findings = await dave("doctor", "--call", "--json")
    assert (code, [finding["check"] for finding in findings if not finding["ok"]]) == (1, ["call to house"])
    _, rows = await dave("usage", "--by", "purpose", "--json")
    assert [(row["purpose"], row["heard"], row["unheard"], row["cost"]) for row in rows] == [("operator", 2, 1, 2)]

    monkeypatch.delenv("HOUSE_KEY")
    code, printed = await dave("doctor")
    assert code == 1
    assert "HOUSE_KEY" in printed


async def test_a_wrong_setup_stops_the_start_and_is_named(dave, monkeypatch):
    message, _ = await dave("serve", "--workers", "2")
    assert "DAVE_DATABASE_URL" in message
    assert "DAVE_REDIS_URL" in message
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message, _ = await dave("serve", "--port", str(taken.getsockname()[1]))
    assert "Cannot listen" in message
    monkeypatch.setenv("DAVE_TURNS_PER_MINUTE", "many")
    assert "DAVE_TURNS_PER_MINUTE" in (await dave("serve"))[0]


async def test_every_command_in_the_manual_runs(dave):
    lines = "".join(code_blocks("operating.md", "sh")).splitlines()
    commands = [words[1:] for line in lines if (words := shlex.split(line, comments=True))]
    assert len(commands) > 15
    for command in commands:
        code, printed = await dave(*command)
        assert (code, bool(printed)) == (0, True), command
