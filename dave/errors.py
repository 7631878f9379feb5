"""The two families of error: a request that was refused or failed, and a setup that is wrong."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

Code = Literal[
    "unauthorized",
    "insufficient_credits",
    "forbidden",
    "not_found",
    "revision_conflict",
    "request_reused",
    "pins_full",
    "away",
    "name_taken",
    "too_large",
    "invalid_request",
    "rate_limited",
    "turn_in_flight",
    "daily_cap",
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
    "disabled",
    "busy",
    "model_loading",
    "unavailable",
    "timeout",
]

_REASONS = {
    "extra_forbidden": "no such field",
    "missing": "is missing",
    "tuple_type": 'should be a list, such as ["one", "two"]',
    "model_type": "should be a table of named fields",
    "dict_type": "should be a table of named fields",
}


class DaveError(Exception):
    """Base of every error that Dave raises on purpose. Its text is safe to show and to log."""


class SetupError(DaveError):
    """A setting, catalogue, mod or other file is wrong. The text names the file or setting, and the field."""


class Problem(DaveError):
    """A request was refused or failed.

    `code` is stable, `detail` is a sentence that a player can act on, and `retry_after` is in seconds.
    """

    def __init__(self, code: Code, detail: str, *, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.retry_after = retry_after


def explain(fault: "ErrorDetails") -> str:
    """One of pydantic's faults as `offers[0].kind: is missing`. The value stays out, since it may be a key."""
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"]).removeprefix(".")
    reason = _REASONS.get(fault["type"], fault["msg"].removeprefix("Value error, ").removeprefix("Input "))
    return f"{field}: {reason}" if field else reason
