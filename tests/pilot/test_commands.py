"""`dave pilot` and `dave replay`, and the commands that their pages show."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dave.cli import pilot, replay
from dave.errors import DaveError
from tests.support.server import run_dave

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAVE_HOME", str(tmp_path))


def run(command):
    name, *arguments = shlex.split(command)
    return CliRunner().invoke({"pilot": pilot, "replay": replay}[name].app, arguments, catch_exceptions=False)


@pytest.fixture
def log(tmp_path):
    run("pilot dash --seconds 2 --log run.jsonl")
    return tmp_path / "run.jsonl"


@pytest.mark.parametrize("page", ["pilot.md", "arcade.md"])
def test_the_commands_in_the_docs_run(page):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    commands = [line.removeprefix("dave ") for block in blocks for line in block.splitlines()]
    assert commands
    for command in commands:
        shortened = f"{command} --seeds 1 --seconds 2" if command.startswith("pilot") else command
        assert run(shortened).exit_code == 0, command


def test_a_model_is_reported_beside_rules_and_random(tmp_path, provider):
    done = run_dave(tmp_path, "pilot", "dash", "--decider", provider.url, "--seconds", 2, "--latency-ms", 100, "--json")
    report = json.loads(done.stdout)
    assert (report["games"], report["illegal_moves"], report["decided_by"]) == (1, 0, {"model": 1})
    assert list(report["baselines"]) == ["rules", "random"]
    assert report["baselines"]["rules"]["tiles_per_second"] > report["tiles_per_second"]


def test_the_same_seeds_give_the_same_report():
    command = "pilot crossing --decider random --seeds 3 --latency-ms 80:300 --json"
    assert run(command).stdout == run(command).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("dash --level 1-1", "has no level"),
        ("dash --latency-ms 300:80", "--latency-ms"),
        ("dash --latency-ms nan", "--latency-ms"),
        ("dash --min-confidence nan", "--min-confidence"),
        ("dash --seeds many", "--seeds"),
    ],
)
def test_a_bad_option_is_named(arguments, words):
    result = run(f"pilot {arguments}")
    assert (result.exit_code, words in result.output) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("chess", "crossing, dash, lawn"), ("dash --decider jev", "needs a key"), ("dash --log no/log", "Cannot write")],
)
def test_what_cannot_be_done_says_why(arguments, words):
    with pytest.raises(DaveError, match=words):
        run(f"pilot {arguments}")


def test_a_log_saved_by_a_windows_editor_replays(log):
    log.write_text(log.read_text(encoding="utf-8") + "\n", encoding="utf-8-sig", newline="\r\n")
    assert json.loads(run("replay run.jsonl --json").stdout)["matches"]


@pytest.mark.parametrize(
    ("pattern", "replacement", "words"),
    [
        ('"state_hash":"', '"state_hash":"0', "other than the logged one"),
        ('"name":"act"', '"name":"fly"', "refuses this move"),
        ('"version":1', '"version":2', "Line 1 .* version"),
        ('"game":"dash"', '"game":"../dash"', "no game called"),
        ('"arguments":{"seed":1}', '"save":"AAAA"', "does not start"),
        ('"arguments":{"seed":1}', '"sealed_save":"AAAA"', "sealed"),
        ('{"type":"end".*', "", "cut short"),
        ('"type":"end","tick":120', '"type":"end","tick":99999999999', "tick"),
        ("(?s).+", "", "empty"),
    ],
)
def test_a_changed_log_is_found_out(log, pattern, replacement, words):
    log.write_text(re.sub(pattern, replacement, log.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(DaveError, match=words):
        run("replay run.jsonl")


def test_the_loop_and_the_bridge_name_no_game():
    sources = [*(DOCS.parent / "dave" / "pilot").glob("*.py"), *(DOCS.parent / "engine_bridge").glob("*.py")]
    named = [path.name for path in sources if re.search(r"(?i)\b(lawn|frog|dash|gnome)\b", path.read_text("utf-8"))]
    assert named == []
