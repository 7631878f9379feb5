"""Turns what a model sent into answers, or refuses it whole. No message repeats the model's text."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dave.errors import Problem
from dave.pilot.questions import Answer, Answers, Choice, Json, Question, Score, YesNo

LETTERS = ascii_uppercase
LONGEST_REASON = 400
# Servers round their probabilities, often to two places.
ROUNDING = 0.05
# With less than this on the letters, the model was about to say something else.
LEAST_ON_LETTERS = 0.25

_Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _ChoiceAnswer(_Strict):
    type: Literal["choice"] = "choice"
    choice: str
    confidence: _Share | None = None
    probabilities: dict[str, _Share]


class _ScoreAnswer(_Strict):
    type: Literal["score"] = "score"
    confidence: _Share | None = None
    probabilities: dict[str, _Share]


class _NoulAnswer(_Strict):
    type: Literal["noul"] = "noul"
    noul: _Share


class _Pick(_Strict):
    choice: str
    confidence: _Share


class _ChatReply(_Strict):
    reason: str | None = None
    answers: dict[str, _Pick]


def read_system_one(questions: Mapping[str, Question], sent: object) -> Answers:
    if not isinstance(sent, Mapping) or not sent.keys() >= questions.keys():
        raise _invalid("left a question unanswered")
    return {name: _read_answer(question, sent[name]) for name, question in questions.items()}


def read_first_token(question: Question, tokens: Mapping[str, float]) -> Answer:
    """The answer in the probabilities of a reply's first token, where outcomes were lettered from A."""
    if len(question.outcomes) > len(LETTERS):
        raise _invalid("cannot name so many options by one letter")
    lettered = dict(zip(LETTERS, question.outcomes, strict=False))
    shares = dict.fromkeys(question.outcomes, 0.0)
    for token, share in tokens.items():
        if outcome := lettered.get(token.strip()):
            shares[outcome] += share
    if not LEAST_ON_LETTERS <= sum(shares.values()) <= 1 + ROUNDING:
        raise _invalid("did not answer with the letter of an option")
    return _normalized(shares)


def read_chat(questions: Mapping[str, Question], text: str) -> tuple[Answers, str | None]:
    """The answers and the reason in a reply that follows `chat_schema`."""
    try:
        reply = _ChatReply.model_validate_json(text.strip().removeprefix("```json").strip("`"))
    except ValidationError:
        raise _invalid("did not answer in the JSON that was asked for") from None
    if not reply.answers.keys() >= questions.keys():
        raise _invalid("left a question unanswered")
    answers = {name: _spread(question, reply.answers[name]) for name, question in questions.items()}
    return answers, reply.reason and reply.reason[:LONGEST_REASON]


def chat_schema(questions: Mapping[str, Question]) -> Json:
    picks = {
        name: _object(choice={"type": "string", "enum": list(question.outcomes)}, confidence={"type": "number"})
        for name, question in questions.items()
    }
    return _object(reason={"type": "string"}, answers=_object(**picks))


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _read_answer(question: Question, sent: Any) -> Answer:
    try:
        match question:
            case YesNo():
                yes = _NoulAnswer.model_validate(sent).noul
                return Answer({"yes": yes, "no": 1 - yes})
            case Score():
                return _distribution(question, _ScoreAnswer.model_validate(sent).probabilities)
            case Choice():
                return _read_choice(question, _ChoiceAnswer.model_validate(sent))
    except ValidationError:
        raise _invalid("sent an answer of the wrong shape") from None


def _read_choice(question: Choice, sent: _ChoiceAnswer) -> Answer:
    _require_offered(question, sent.choice)
    answer = _distribution(question, sent.probabilities)
    if answer.probabilities[sent.choice] < answer.probabilities[answer.choice]:
        raise _invalid("chose against its own probabilities")
    return answer


def _distribution(question: Question, shares: Mapping[str, float]) -> Answer:
    _require_offered(question, *shares)
    if abs(sum(shares.values()) - 1) > ROUNDING:
        raise _invalid("sent probabilities that do not add up to 1")
    return _normalized({outcome: shares.get(outcome, 0.0) for outcome in question.outcomes})


def _spread(question: Question, pick: _Pick) -> Answer:
    """The probabilities that have this choice and this confidence, with the doubt shared evenly."""
    _require_offered(question, pick.choice)
    doubt = (1 - pick.confidence) / len(question.outcomes)
    return Answer({outcome: doubt + pick.confidence * (outcome == pick.choice) for outcome in question.outcomes})


def _require_offered(question: Question, *outcomes: str) -> None:
    if not question.outcomes.keys() >= set(outcomes):
        raise _invalid("named an option that was never offered")


def _normalized(shares: Mapping[str, float]) -> Answer:
    total = sum(shares.values())
    return Answer({outcome: share / total for outcome, share in shares.items()})


def _invalid(fault: str) -> Problem:
    return Problem("reply_invalid", f"The model {fault}.")
