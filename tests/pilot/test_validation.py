import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dave.errors import Problem
from dave.pilot.questions import Choice, Score, YesNo
from dave.pilot.validation import read_chat, read_first_token, read_system_one

MOVE = Choice("Which?", {"up": "safe", "wait": "deadly"})
QUESTIONS = {"move": MOVE, "severity": Score("How bad?", ["low", "high"]), "danger": YesNo("Danger?")}
GOOD = {
    "move": {"type": "choice", "choice": "up", "confidence": 0.1, "probabilities": {"up": 0.9, "wait": 0.1}},
    "severity": {"type": "score", "score": 1, "probabilities": {"1": 1}},
    "danger": {"type": "noul", "noul": 0.25},
}


def test_confidence_comes_from_the_probabilities_and_not_from_the_server():
    assert {name: answer.to_json() for name, answer in read_system_one(QUESTIONS, GOOD).items()} == {
        "move": {"choice": "up", "confidence": 0.8, "probabilities": {"up": 0.9, "wait": 0.1}},
        "severity": {"choice": "1", "confidence": 1, "probabilities": {"0": 0, "1": 1}},
        "danger": {"choice": "no", "confidence": 0.5, "probabilities": {"yes": 0.25, "no": 0.75}},
    }


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("move", {"choice": "fly"}),
        ("move", {"choice": "wait"}),
        ("move", {"probabilities": {"up": 0.9, "fly": 0.1}}),
        ("move", {"probabilities": {}}),
        ("move", {"probabilities": {"up": 0.9, "wait": 0.9}}),
        ("move", {"probabilities": {"up": float("nan")}}),
        ("move", {"probabilities": {"up": "1"}}),
        ("move", {"confidence": 7}),
        ("move", {"type": "noul"}),
        ("severity", {"probabilities": {"2": 1}}),
        ("danger", {"noul": -0.1}),
        ("danger", {"noul": True}),
    ],
)
def test_one_bad_answer_refuses_the_reply(name, change):
    with pytest.raises(Problem) as refused:
        read_system_one(QUESTIONS, GOOD | {name: GOOD[name] | change})
    assert refused.value.code == "reply_invalid"
    assert "fly" not in refused.value.detail


@pytest.mark.parametrize("sent", [{}, None, [], {"move": GOOD["move"]}])
def test_every_question_must_be_answered(sent):
    with pytest.raises(Problem, match="unanswered"):
        read_system_one(QUESTIONS, sent)


WORDS = st.sampled_from(["up", "wait", "fly", "choice", "probabilities"])
ANY_JSON = st.recursive(st.none() | st.floats() | WORDS, lambda inner: st.dictionaries(WORDS, inner), max_leaves=6)


@given(ANY_JSON | st.fixed_dictionaries({"choice": WORDS, "probabilities": st.dictionaries(WORDS, st.floats(0, 1))}))
def test_whatever_is_sent_gives_a_distribution_over_the_options_or_a_refusal(sent):
    try:
        answer = read_system_one({"move": MOVE}, {"move": sent})["move"]
    except Problem as problem:
        assert problem.code == "reply_invalid"
    else:
        assert answer.probabilities.keys() == MOVE.options.keys()
        assert sum(answer.probabilities.values()) == pytest.approx(1)


def test_a_first_token_counts_every_spelling_of_a_letter_that_was_offered():
    answer = read_first_token(MOVE, {"A": 0.3, " A": 0.3, "B": 0.2, "C": 0.1, "The": 0.1})
    assert answer.probabilities == pytest.approx({"up": 0.75, "wait": 0.25})


def test_a_first_token_that_is_hardly_ever_a_letter_is_no_answer():
    with pytest.raises(Problem, match="letter"):
        read_first_token(MOVE, {"The": 0.98, "A": 0.02})


def chat_reply(choice):
    return json.dumps({"reason": "Clear.", "answers": {"move": {"choice": choice, "confidence": 0.6}}})


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```"])
def test_a_chat_reply_keeps_its_confidence_and_reason(wrapping):
    answers, reason = read_chat({"move": MOVE}, wrapping.format(chat_reply("up")))
    assert (answers["move"].choice, answers["move"].confidence, reason) == ("up", pytest.approx(0.6), "Clear.")


@pytest.mark.parametrize("text", [chat_reply("fly"), "Go up!", '{"answers": {}}'])
def test_a_bad_chat_reply_is_refused(text):
    with pytest.raises(Problem):
        read_chat({"move": MOVE}, text)
