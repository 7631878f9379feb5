"""The one place where an error becomes an RFC 9457 problem document."""

import math
from collections.abc import Mapping
from http import HTTPStatus
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from dave.errors import Code, Problem, explain

MEDIA_TYPE = "application/problem+json"

CODES: Mapping[int, tuple[Code, ...]] = {
    401: ("unauthorized",),
    402: ("insufficient_credits",),
    403: ("forbidden",),
    404: ("not_found",),
    409: ("revision_conflict", "request_reused", "pins_full", "away", "name_taken"),
    413: ("too_large",),
    422: ("invalid_request",),
    429: ("rate_limited", "turn_in_flight", "daily_cap"),
    502: (
        "reply_truncated",
        "reply_invalid",
        "reply_too_long",
        "reply_refused",
        "reply_ungrounded",
        "provider_auth",
        "provider_quota",
        "provider_rate_limited",
        "provider_unknown_model",
        "provider_error",
    ),
    503: ("disabled", "busy", "model_loading", "unavailable"),
    504: ("timeout",),
}
_STATUS = {code: status for status, codes in CODES.items() for code in codes}

# The wait to suggest when whoever raised the problem knew no better one.
_USUAL_WAIT: Mapping[Code, int] = {
    "turn_in_flight": 2,
    "busy": 2,
    "unavailable": 5,
    "model_loading": 5,
    "provider_rate_limited": 20,
}
_FAULTS_TOLD = 3
_FAULT_CHARACTERS = 200


class ProblemDocument(BaseModel):
    """An error, as RFC 9457 describes it."""

    type: Literal["about:blank"] = "about:blank"
    title: str
    status: int
    code: Code = Field(description="Stable: branch on this.")
    detail: str = Field(description="What happened and what to do, in English.")
    retry_after: int | None = Field(
        None, description="Seconds to wait, as in the Retry-After header.", exclude_if=lambda wait: wait is None
    )


def problem_document(problem: Problem, status: int | None = None) -> ProblemDocument:
    status = status or _STATUS[problem.code]
    wait = problem.retry_after
    return ProblemDocument(
        title=HTTPStatus(status).phrase,
        status=status,
        code=problem.code,
        detail=problem.detail,
        retry_after=_USUAL_WAIT.get(problem.code) if wait is None else max(1, math.ceil(wait)),
    )


class ProblemResponse(Response):
    media_type = MEDIA_TYPE

    def __init__(self, problem: Problem, status: int | None = None, headers: Mapping[str, str] | None = None) -> None:
        document = problem_document(problem, status)
        super().__init__(document.model_dump_json(), document.status, headers)
        if document.retry_after is not None:
            self.headers["Retry-After"] = str(document.retry_after)
        if problem.code == "unauthorized":
            self.headers["WWW-Authenticate"] = "Bearer"


def unexpected() -> Problem:
    """What a client is told of a bug. The exception's own text could hold anything."""
    return Problem("unavailable", "The server failed unexpectedly. Try again, and tell its operator if it goes on.")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (Problem, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case Problem():
            problem, status, headers = error, None, None
        case RequestValidationError():
            problem, status, headers = Problem("invalid_request", _faults(error)), None, None
        case HTTPException(status_code=404):
            problem, status, headers = Problem("not_found", "There is nothing at this address."), None, None
        case HTTPException():
            problem, status, headers = Problem("invalid_request", f"{error.detail}."), error.status_code, error.headers
        case _:
            raise error
    request.state.code = problem.code
    return ProblemResponse(problem, status, headers)


def _faults(error: RequestValidationError) -> str:
    """Names each field and its fault, but never its value, which may be a key or a password."""
    faults = []
    for fault in error.errors()[:_FAULTS_TOLD]:
        place, *field = fault["loc"]
        faults.append(explain(fault | {"loc": field or [place]})[:_FAULT_CHARACTERS].rstrip("."))
    return "; ".join(faults) + "."
