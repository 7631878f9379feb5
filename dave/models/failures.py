"""Turns what went wrong at a provider into words for a player.

A provider's text can echo a key or a prompt. It is searched for known signs, and never passed on.
"""

from collections.abc import Mapping
from typing import Any

from dave.errors import Code
from dave.models.chat import CallFailed, FreeQuotaSpent
from dave.models.model import Model, Usage
from dave.models.transcript import Stop

_DAILY_CAP = "free-models-per-day"
_LONGEST_WAIT = 86_400

_ADVICE: dict[Code, str] = {
    "provider_auth": "The provider of {name} refused the key. Check the key, or pick another model.",
    "provider_quota": "The key for {name} is out of quota or money. Top it up if it is yours, or pick another model.",
    "provider_rate_limited": "The provider of {name} is getting too many requests. Try again shortly.",
    "provider_unknown_model": "The provider does not know {name}. Check its name and address, or pick another model.",
}
_STATUSES: dict[int, Code] = {
    401: "provider_auth",
    402: "provider_quota",
    403: "provider_auth",
    404: "provider_unknown_model",
    429: "provider_rate_limited",
}
# These beat the status: OpenAI sends an empty purse as 429, Anthropic as 400, and Gemini a wrong key as 400.
_SIGNS: dict[Code, tuple[str, ...]] = {
    "provider_quota": ("insufficient_quota", "credit balance", "key limit exceeded"),
    "provider_auth": ("api_key_invalid", "api key not valid", "invalid_api_key", "authentication_error"),
    "provider_unknown_model": ("model_not_found", "not a valid model"),
    "provider_rate_limited": ("free-models-per-min", "rate_limit_error"),
}
_HINTS = {
    'It takes no JSON schema: set json_mode to "object" or "none" in the catalogue.': (
        "response_format",
        "json_schema",
        "response_schema",
        "output_format",
    ),
    "The prompt is too long for it: set context_window in the catalogue.": (
        "context length",
        "context_length",
        "too long",
    ),
    "The output limit is too high for it: lower it in the settings.": ("max_tokens", "max_completion_tokens"),
}
_STOPS: dict[Stop, tuple[Code, str]] = {
    "length": ("reply_truncated", "The reply hit the output limit before it ended. Try again, or raise the limit."),
    "refused": ("reply_refused", "The provider of {name} declined to answer that. Try saying it another way."),
    "unknown": ("provider_error", "{name} broke off without finishing its reply. Try again."),
}


def unclean_stop(model: Model, stop: Stop, usage: Usage, text: str | None = None) -> CallFailed:
    code, detail = _STOPS[stop]
    failure = CallFailed(code, detail.format(name=model.name), model, usage)
    failure.text = text
    return failure


def provider_failure(
    model: Model, status: int, body: Any, headers: Mapping[str, str], usage: Usage | None = None
) -> CallFailed:
    """`body` is the bytes of an HTTP error, or the error object that came inside a 200."""
    words = str(body)[:4000].lower()
    if _DAILY_CAP in words:
        detail = f"{model.name} has used up its free calls for today. Pick another model."
        return FreeQuotaSpent("provider_quota", detail, model, usage)
    status = _inner_status(body) or status
    code = next((code for code, signs in _SIGNS.items() if any(sign in words for sign in signs)), _STATUSES.get(status))
    if code is not None:
        wait = _retry_after(headers) if code == "provider_rate_limited" else None
        return CallFailed(code, _ADVICE[code].format(name=model.name), model, usage, retry_after=wait)
    hints = (hint for hint, signs in _HINTS.items() if status in (400, 422) and any(sign in words for sign in signs))
    what = "reported an error" if status == 200 else f"answered with HTTP {status}"
    detail = f"The provider of {model.name} {what}. {next(hints, 'Try again, or pick another model.')}"
    return CallFailed("provider_error", detail, model, usage)


def _inner_status(body: Any) -> int | None:
    match body:
        case {"error": {"code": int(status)}} if 400 <= status < 600:
            return status
    return None


def _retry_after(headers: Mapping[str, str]) -> float:
    seconds = headers.get("retry-after", "")
    return min(int(seconds[:9]), _LONGEST_WAIT) if seconds.isdecimal() else 10
