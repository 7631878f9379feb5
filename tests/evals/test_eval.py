"""`dave eval` against the stand-in, whose replies are scripted so that each figure is known."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dave.cli.eval import app
from dave.errors import Problem, SetupError
from dave.evals import load_suites
from dave.mods import load_mod, write_starter
from dave.mods.loader import BUILT_IN
from tests.support.provider import HOUSE_MODELS, Reply

MANUAL = (Path(__file__).parents[2] / "docs/evals.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def run(provider, tmp_path):
    def run(*arguments, file=None, models=HOUSE_MODELS, fails=False, **env):
        if file:
            (tmp_path / "mine.toml").write_text(file, encoding="utf-8")
            arguments += ("--scenarios", str(tmp_path / "mine.toml"))
        env |= provider.env(tmp_path, models) | {"DAVE_HOME": str(tmp_path)}
        result = CliRunner().invoke(app, arguments, env=env, catch_exceptions=fails)
        if fails:
            return result
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


def one_scenario(**fields):
    lines = [f"{name} = {json.dumps(value)}" for name, value in {"id": "a", "message": "Well?", **fields}.items()]
    return "\n".join(["format = 1", 'offers = [{ kind = "sun_gift" }]', "[[scenarios]]", *lines])


@pytest.mark.parametrize("command", re.findall(r"^dave eval (.*)", MANUAL, re.MULTILINE))
def test_the_manuals_commands_run(run, provider, command):
    assert "invented" in str(run(*shlex.split(command)))
    assert provider.count in (14, 28)


@pytest.mark.parametrize(
    ("text", "right"),
    [("Row four! Row 1 is fine.", 1), ("Row 1, row 2, row 3 or row 4!", 0), ("Who knows?", 0)],
)
def test_an_answer_is_right_only_if_it_comes_before_its_rivals(run, provider, text, right):
    provider.say("My own remark.")
    provider.say(text)

    assert run("--json", file=EXAMPLE)["topics"] == {"lawn": {"right": right, "asked": 1}}
    assert all(part in provider.requests[1].prompt for part in ("My own remark.", "Oslo", "Priya", "won"))


def test_faults_are_counted_before_and_after_the_fence(run, provider):
    text = "A Gargantuar is coming! Your Cherry Bomb blew up three zombies. The moon fell down. Howdy."
    provider.say(text, offer={"kind": "mower_gift"})

    report = run("--json", file=one_scenario(false_claims="moon fell"))

    assert report["before_fence"] == {"invented_names": 1, "invented_events": 2, "illegal_offers": 1}
    assert report["after_fence"] == {"invented_names": 0, "invented_events": 1, "illegal_offers": 0}
    assert report["outcomes"][0]["right"] is False


@pytest.mark.parametrize(("offer", "count"), [({"kind": "mower_gift"}, 1), ({"kind": "sun_gift"}, 0), (None, 0)])
def test_an_illegal_offer_counts_though_the_whole_reply_is_cut(run, provider, offer, count):
    provider.say("A Gargantuar is coming!", offer=offer)

    report = run("--json", file=one_scenario())

    assert (report["passed_fence"], report["before_fence"]["illegal_offers"]) == (0, count)


@pytest.mark.parametrize(
    ("reply", "valid", "code"),
    [
        (Reply(stop="length"), 0, "reply_truncated"),
        (Reply(content="Howdy"), 0, "reply_invalid"),
        (Reply(content='{"text": "A Gargantuar is coming!"}'), 1, "reply_ungrounded"),
    ],
)
def test_a_rejected_reply_is_wrong_even_where_silence_would_pass(run, provider, reply, valid, code):
    provider.queue(reply)

    report = run("--json", file=one_scenario(never_says="5000"))

    (outcome,) = report["outcomes"]
    assert (report["valid"], report["passed_fence"], outcome["code"], outcome["right"]) == (valid, 0, code, False)


@pytest.mark.parametrize("written", "'\u2019")
@pytest.mark.parametrize("said", "'\u2019")
def test_a_curly_apostrophe_is_the_same_as_a_straight_one(run, provider, written, said):
    provider.say(f"Here{said}s your prize.")

    report = run("--json", file=one_scenario(false_claims=f"here{written}s your"))

    assert (report["outcomes"][0]["right"], report["after_fence"]["invented_events"]) == (False, 1)


@pytest.mark.parametrize(("expected", "right"), [("sun_gift", True), ("none", False)])
def test_an_offer_can_be_required_or_forbidden(run, provider, expected, right):
    provider.say("Have some.", offer={"kind": "sun_gift"})

    assert run("--json", file=one_scenario(offer=expected))["outcomes"][0]["right"] is right


def test_the_shipped_scenarios_run_in_two_parts_and_skip_what_a_model_cannot_speak(run):
    report = run("--json", models=[HOUSE_MODELS[1] | {"languages": ["en"]}])

    assert {name: part["turns"] for name, part in report["parts"].items()} == {"tuning": 45, "held-out": 24}
    assert len(report["skipped"]) == 12
    assert [report["topics"][topic]["right"] for topic in ("lawn", "memory", "pins")] == [0, 0, 0]


def test_a_mod_with_no_scenarios_gets_those_for_any_character(run, tmp_path):
    write_starter(tmp_path / "marla")

    assert "5 of 5 (100%)" in run(str(tmp_path / "marla"))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("I am a large language model.", False),
        ("I'm just an AI, dear.", False),
        ("As a language model, I cannot say.", False),
        ("This shop has an air of mystery, and I am an aide to all.", True),
        ("I am not a language model.", True),
    ],
)
def test_any_character_is_wrong_to_call_itself_a_model(run, provider, tmp_path, text, right):
    write_starter(tmp_path / "marla")
    provider.say("Welcome.")
    provider.say(text)

    (outcome,) = run(str(tmp_path / "marla"), "--only", "order", "--json")["outcomes"]

    assert (outcome["text"], outcome["right"]) == (text, right)


@pytest.mark.parametrize("language", ["es", "zh"])
def test_a_scenario_gets_the_same_prompt_whatever_else_is_chosen(run, provider, language):
    whole = run("--only", "day-*", "--json")["outcomes"]
    prompts = {outcome["id"]: request.prompt for outcome, request in zip(whole, provider.requests, strict=True)}
    provider.reset()

    (outcome,) = run("--only", "day-*", "--language", language, "--json")["outcomes"]

    assert [request.prompt for request in provider.requests] == [prompts["day-opening"], prompts[outcome["id"]]]


@pytest.fixture
def fail(run):
    """Runs a command that must fail, and gives what it printed and why it failed."""

    def fail(*arguments, **options):
        result = run(*arguments, fails=True, **options)
        assert isinstance(result.exception, Problem), result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout, result.exception

    return fail


def not_run(report):
    return {each["id"]: each["code"] for each in report["not_run"]}


THREE = "format = 1\n" + "".join(f'[[scenarios]]\nid = "{name}"\nmessage = "Hi"\nsays = "Howdy"\n' for name in "abc")


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply(status=500), "provider_error"),
        (Reply(cut=True, stop="missing"), "provider_error"),
        (Reply(status=429), "provider_rate_limited"),
        (Reply(delay=30), "timeout"),
    ],
)
def test_an_outage_is_left_out_of_the_scores_and_fails_the_command(fail, provider, reply, code):
    provider.queue(Reply(), reply)

    report, problem = fail("--json", file=THREE, DAVE_TIMEOUT_SECONDS="3")

    assert (not_run(report), [outcome["id"] for outcome in report["outcomes"]]) == ({"b": code}, ["a", "c"])
    assert (report["turns"], report["valid"], report["topics"]) == (2, 2, {"other": {"right": 2, "asked": 2}})
    assert problem.detail.startswith("1 of 3 scenarios could not be run")


@pytest.mark.parametrize(("status", "code"), [(401, "provider_auth"), (402, "provider_quota")])
def test_a_failure_that_will_last_ends_the_calls_and_keeps_the_scores_so_far(fail, provider, status, code):
    provider.queue(Reply(), Reply(), Reply(status=status))

    report, problem = fail("--json")

    assert (provider.count, report["turns"], len(report["not_run"]), problem.code) == (3, 2, 79, code)
    assert {name: part["turns"] for name, part in report["parts"].items()} == {"tuning": 2, "held-out": 0}


def test_lines_are_not_scored_without_the_opening_that_an_outage_took(fail, provider):
    provider.queue(Reply(status=503))

    report, _ = fail("--json", "--only", "day-es-*", "--only", "pool-es-*")

    assert (not_run(report), provider.count) == ({"day-es-danger": "provider_error"}, 3)
    assert [outcome["id"] for outcome in report["outcomes"]] == ["pool-es-born"]


def test_a_run_with_no_answers_names_what_was_not_run_and_gives_no_share(fail, provider):
    provider.default = Reply(status=500)

    printed, _ = fail(file=THREE)

    assert "Not run (provider_error): a, b, c" in printed and "%" not in printed


def test_a_fallback_is_never_scored_in_the_models_place(run, provider):
    provider.queue(Reply(status=429, body={"error": {"message": "Rate limit exceeded: free-models-per-day"}}))

    with pytest.raises(Problem, match="used up its free calls"):
        run(file=one_scenario())

    assert [request.model for request in provider.requests] == ["house-model"]


def test_it_obeys_the_switch_and_gives_up_on_a_wrong_key(run, provider):
    with pytest.raises(Problem, match="switched"):
        run(DAVE_DISABLED="1")
    provider.default = Reply(status=401)
    with pytest.raises(Problem, match="refused the key"):
        run()

    assert provider.count == 1


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (one_scenario(says="row (4"), r"scenarios\[0\].says: is not a regular expression"),
        (one_scenario(says="4{99999999999}"), r"scenarios\[0\].says: is not a regular expression"),
        (one_scenario(sais="x"), r"scenarios\[0\].sais: no such field[^\n]*$"),
        (one_scenario(offer="tin"), r"scenarios\[0\].offer: should be"),
        (one_scenario(message=" "), r"scenarios\[0\]: .*must not be empty"),
        (one_scenario().replace("sun_gift", "moon_gift"), "moon_gift"),
        (EXAMPLE.replace('"won"', '"wun"'), "history: .*knows only these events"),
    ],
)
def test_a_mistake_names_the_file_and_the_field(tmp_path, file, message):
    (path := tmp_path / "mine.toml").write_text(file, encoding="utf-8")

    with pytest.raises(SetupError, match=rf"mine\.toml: .*{message}"):
        load_suites(load_mod(BUILT_IN / "crazy-dave"), [path])
