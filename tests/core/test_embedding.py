"""The Python API, `dave chat`, the shopkeeper, and the examples in docs/embedding.md."""

import asyncio
import json
import os
import re
import runpy
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from pathlib import Path

import pytest
from typer.testing import CliRunner

import dave
from dave.cli import chat
from tests.support.provider import GOOD_TEXT, Reply

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/embedding.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def environment(provider, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    for name, value in {"DAVE_HOME": str(tmp_path / "home"), **provider.env(tmp_path)}.items():
        monkeypatch.setenv(name, value)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_importing_loads_nothing_and_a_turn_loads_no_server_or_engine(keeper, tmp_path):
    script = f"""
import os, sys, threading
before = set(sys.modules), dict(os.environ)
import dave
assert {{name.partition(".")[0] for name in set(sys.modules) - before[0]}} - sys.stdlib_module_names == {{"dave"}}
assert (dict(os.environ), threading.active_count()) == (before[1], 1) and not os.path.exists(os.environ["DAVE_HOME"])
with dave.Character({str(keeper)!r}) as keeper:
    print(keeper.say("Hello.").text)
assert not (heavy := {{"fastapi", "wasmtime", "asyncpg", "redis", "xllamacpp"}} & set(sys.modules)), heavy
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=False)

    assert (result.stdout, result.stderr) == (GOOD_TEXT + "\n", "")


def test_every_exported_name_exists():
    assert [getattr(dave, name).__name__ for name in dave.__all__] == dave.__all__


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_in_the_docs_run(example, capsys):
    exec(example, {})

    assert GOOD_TEXT in capsys.readouterr().out


async def test_a_game_can_reply_from_inside_a_streams_loop(keeper):
    async with dave.AsyncCharacter(keeper) as character, asyncio.timeout(30):
        async for event in character.stream("Hello."):
            if isinstance(event, dave.Answer):
                await character.say("And goodbye.")

        assert [turn.player for turn in (await character.notebook()).turns] == ["Hello.", "And goodbye."]


def test_a_character_remembers_each_player_between_runs(keeper):
    with dave.Character(keeper) as character:
        character.say("I am Ann.")
        character.pin("Likes gulls")
    with dave.Character(keeper) as same, dave.Character(keeper, player="bob") as other:
        assert (same.notebook().turns[0].player, same.notebook().pins) == ("I am Ann.", ("Likes gulls",))
        assert other.notebook().turns == ()
        same.unpin(0)
        same.forget("turns", 0)
        assert (same.notebook().turns, same.notebook().pins) == ((), ())


def test_a_game_loop_polls_and_turns_wait_for_each_other(keeper, provider):
    provider.queue(Reply(hold_end=(hold := threading.Event())))
    world = {"tide": "low"}
    with dave.Character(keeper) as character:
        first, second = character.ask("One."), character.ask("Two.", snapshot=world)
        world["tide"] = "flooding"
        wait_until(lambda: first.text)
        assert GOOD_TEXT.startswith(first.text) and not first.done()
        hold.set()

        assert (first.result().revision, second.result().revision, first.text) == (1, 2, GOOD_TEXT)
        assert "flooding" not in provider.requests[1].prompt


def test_text_is_withdrawn_when_a_turn_fails_or_is_cancelled(keeper, provider):
    provider.queue(Reply(stop="length"), Reply(hold_end=threading.Event()))
    with dave.Character(keeper) as character:
        failed = character.ask("One.")
        with pytest.raises(dave.Problem, check=lambda problem: problem.code == "reply_truncated"):
            failed.result()
        cancelled = character.ask("Two.")
        wait_until(lambda: cancelled.text)
        cancelled.cancel()
        character.ask("Never mind.").cancel()

        assert (failed.text, cancelled.text, character.say("Three.").text) == ("", "", GOOD_TEXT)
        assert {"One.", "Two."}.isdisjoint(turn.player for turn in character.notebook().turns)


def test_closing_cancels_a_turn_in_flight_and_later_use_is_an_error(keeper, provider):
    provider.queue(Reply(hold=threading.Event()))
    with dave.Character(keeper) as character:
        pending = character.ask("Hello.")
        wait_until(lambda: provider.count)

    with pytest.raises(CancelledError):
        pending.result()
    with pytest.raises(RuntimeError, match="not open"):
        character.say("Hello?")


def test_mistakes_are_named(keeper, tmp_path):
    with pytest.raises(dave.SetupError, match=r"neither a mod's folder nor an installed mod \(crazy-dave\)"):
        dave.Character("nobody")
    with pytest.raises(dave.SetupError, match="no setting called modle"):
        dave.Character(keeper, modle="x")
    with pytest.raises(dave.SetupError, match="DAVE_HOME"), dave.Character(keeper, home=keeper / "mod.toml"):
        pass
    with dave.Character(keeper) as character:
        with pytest.raises(dave.Problem, match=r"message: .* 500 characters"):
            character.say("a" * 501)
        with pytest.raises(dave.Problem, match="snapshot"):
            character.say("Hello.", snapshot={"when": tmp_path})


def test_chat_shows_replies_offers_and_withdrawals_as_plain_text(keeper, provider):
    provider.say("Oil is \x1b[2J[red]five[/red].", offer={"kind": "oil", "price": 5})
    provider.queue(Reply(stop="length"))
    result = CliRunner().invoke(chat.app, [str(keeper)], input="/pin Likes gulls\nAny oil?\n\nMore?\n/prompt\n")

    assert "[red]five[/red]" in result.stdout and "\x1b" not in result.stdout
    assert 'offer: {"kind":"oil","price":5' in result.stdout
    assert "[withdrawn]" in result.stdout and "Likes gulls" in result.stdout
    assert (result.exit_code, "reply_truncated" in result.stderr) == (1, True)


def test_chat_with_dave_prints_json():
    result = CliRunner().invoke(chat.app, ["crazy-dave", "--json", "--model", "spare"], input="Hello.\n/quit\nUnsaid.")
    answer = json.loads(result.stdout)

    assert (result.exit_code, answer["text"], answer["model"]) == (0, GOOD_TEXT, "spare")


def test_a_korean_data_folder_and_an_ascii_locale_change_nothing(provider, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "DAVE_HOME": str(tmp_path / "내 게임")}
    provider.say("你好，邻居！")
    command = [sys.executable, "-m", "dave", "chat", "crazy-dave", "--language", "zh", "--json"]
    result = subprocess.run(
        command, input="你好".encode("utf-8-sig"), env=os.environ | ascii_only, capture_output=True, check=False
    )

    assert (result.returncode, json.loads(result.stdout).get("text")) == (0, "你好，邻居！"), result.stderr
    with dave.Character("crazy-dave", home=tmp_path / "내 게임") as character:
        assert character.notebook().turns[0].player == "你好"


def test_the_shopkeeper_game_is_played_through(provider, monkeypatch, capsys):
    def sell(item, quantity, price):
        provider.say("Here.", offer={"kind": "sell", "item": item, "quantity": quantity, "price": price})

    sell("rope", 2, 20)
    sell("sword", 1, 5)
    sell("lantern", 3, 30)
    sell("lantern", 1, 25)
    provider.say("Sixty.", offer={"kind": "buy_gem", "price": 60})
    lines = ["/mine", "Rope?", "/yes", "Sword?", "/yes", "Lamps?", "/yes", "Lamp?", "/yes", "/save", "/mine", "A gem!"]
    typed, prompts = iter([*lines, "/yes", "/load", "Hello.", "/quit"]), []
    monkeypatch.setattr("builtins.input", lambda prompt: prompts.append(prompt) or next(typed))
    runpy.run_path("examples/shopkeeper/game.py", run_name="__main__")
    shown = capsys.readouterr().out

    assert "Buy 2 rope for 20 gold?" in shown and "She has only 1 lantern." in shown and "sword" not in shown
    assert prompts[-3:-1] == ["[65 gold, {'lantern': 1}] > ", "[5 gold, {'rope': 2, 'lantern': 1}] > "]
    assert ["with a gem" in request.prompt for request in provider.requests[-2:]] == [True, False]
