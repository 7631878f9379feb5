import json
import shlex

import pytest
from typer.testing import CliRunner

from dave.cli import sim, snapshot
from dave.errors import SetupError
from tests.support.manual import code_blocks

[EXAMPLE] = code_blocks("lawn.md", "json")


def run(command, *arguments):
    result = CliRunner().invoke(command.app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.output.splitlines()]


def test_the_manuals_snapshot():
    [example] = code_blocks("lawn.md", "sh")
    [seen] = run(snapshot, *shlex.split(example)[2:])
    assert (seen["snapshot"]["level"], seen["snapshot"]["wave"]) == ("1-4", 1)
    assert seen["offers"] == [{"kind": "sun_gift"}, {"kind": "no_shovel"}]


def test_a_snapshot_chooses_seeds_and_names_a_wrong_level():
    [seen] = run(snapshot, "--level", "3-2", "--ticks", "2500")
    assert "lily_pad" in seen["snapshot"]["seeds"] and seen["snapshot"]["wave"] == 1
    with pytest.raises(SetupError, match="no level '6-1'"):
        run(snapshot, "--level", "6-1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_scenario(tmp_path, encoding):
    (tmp_path / "duel.json").write_text(EXAMPLE, encoding=encoding)
    lines = run(sim, str(tmp_path / "duel.json"), "--seeds", "3:22")
    assert [line["seed"] for line in lines] == list(range(3, 23))
    assert {line["outcome"] for line in lines} == {"won", "lost"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"plants": [{"kind": "Snow Pea", "row": 0, "col": 0}]}', "'plants.0.kind': 'Snow Pea' is no plant"),
        ('{"zombies": [{"kind": "basic", "row": 9}]}', "'zombies.0' does not fit the day scene: out of range"),
        ('{"zombies": [{"kind": "snorkel", "row": 2}]}', "needs water"),
        ('{"plant": []}', "'plant': Extra inputs"),
        ('{"ticks": 1, "ticks": 2}', "'ticks' stands twice"),
        ('{"ticks": 1,}', "line 1 column"),
        ("[" * 100_000, "recursion"),
        (" " * 300_000, "at most 262144 bytes"),
    ],
    ids=range(8),
)
def test_a_wrong_scenario_is_named(tmp_path, text, message):
    (tmp_path / "wrong.json").write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=message):
        run(sim, str(tmp_path / "wrong.json"))
