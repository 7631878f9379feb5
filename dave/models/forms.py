"""Requests in each provider's format, as litellm writes them. Importing this takes seconds.

litellm is stopped as it is about to send a request: its own reading of an answer hides the stop reason. It is given
blanks for the key and for the messages' words. So it holds nothing that it could log, has no missing key to take from
the operator's environment, and writes a form that serves many calls.
"""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

import httpx
import orjson
from yarl import URL

from dave.models.lean_litellm import HTTPHandler, calling_for_dave, litellm
from dave.models.providers import NO_KEY

_KEY_BLANK = "dave-key-placeholder"
_WORDS_BLANK = f"dave-words-{secrets.token_hex(8)}-"  # no schema can hold it, as no one can know it
_NUMBERED_BLANK = re.compile(rf"{_WORDS_BLANK}(\d+)-".encode())
_CREDENTIALS = {"authorization", "x-api-key", "x-goog-api-key", "openai-organization", "openai-project"}
_SET_BY_AIOHTTP = {"host", "content-length", "accept-encoding", "connection"}


@dataclass(frozen=True, slots=True)
class Form:
    """A request with blanks. Its body's `pieces` are text and the number of a message, by turns."""

    url: URL
    headers: Mapping[str, str]
    pieces: Sequence[bytes]

    def headers_with(self, key: str) -> dict[str, str]:
        """This call's key, and no other credential."""
        return {
            name: value.replace(_KEY_BLANK, key)
            for name, value in self.headers.items()
            if name not in _CREDENTIALS or (_KEY_BLANK in value and key != NO_KEY)
        }

    def body_with(self, contents: Sequence[str]) -> bytes:
        pieces = list(self.pieces)
        pieces[1::2] = [orjson.dumps(contents[int(number)])[1:-1] for number in pieces[1::2]]
        return b"".join(pieces)


def write_form(roles: Sequence[str], **arguments: Any) -> Form:
    """`arguments` are those of `litellm.completion`. Raises whatever litellm does."""
    blanks = [{"role": role, "content": f"{_WORDS_BLANK}{number}-"} for number, role in enumerate(roles)]
    request = write_request(blanks, **arguments)
    headers = {name: value for name, value in request.headers.items() if name not in _SET_BY_AIOHTTP}
    return Form(URL(str(request.url)), headers, _NUMBERED_BLANK.split(request.content))


def write_request(messages: list[dict[str, str]], *, model: str, **arguments: Any) -> httpx.Request:
    """It never waits, so the blocking call serves, and spares a trip to a thread."""
    if model.startswith("ollama_chat/"):
        _introduce(model)
    try:
        with calling_for_dave():
            result = litellm.completion(
                model, messages, **arguments, api_key=_KEY_BLANK, max_retries=0, drop_params=True, client=_HANDLER
            )
            result.fetch_sync_stream()  # some streams are opened only on demand
    except _Written as written:
        return written.request
    raise LookupError("litellm answered without a request")


class _Written(BaseException):
    """Carries a request out of litellm. Like a cancellation, it passes litellm's retries and error mapping by."""

    def __init__(self, request: httpx.Request) -> None:
        self.request = request


def _intercept(request: httpx.Request) -> NoReturn:
    raise _Written(request)


_HANDLER = HTTPHandler(client=httpx.Client(transport=httpx.MockTransport(_intercept)))


@lru_cache(maxsize=256)
def _introduce(route: str) -> None:
    """Spares litellm two blocking requests to Ollama about a model that it does not know."""
    litellm.register_model({route: {"litellm_provider": "ollama_chat", "mode": "chat"}})


# litellm loads more of itself for its first request, which would stall live games. This one is never sent.
write_form(["user"], model="openai/rehearsal")
