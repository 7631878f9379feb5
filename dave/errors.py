"""The two families of error: a request that was refused or failed, and a setup that is wrong."""

from typing import Literal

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
