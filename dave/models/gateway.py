"""litellm, with its unsafe defaults turned off. Importing this takes seconds, so only the first call does.

litellm writes each request in its provider's format, and is stopped as it is about to send it: its own reading of an
answer hides the stop reason, and costs as much again. It is given a placeholder for the key, which is swapped
afterwards. So it never holds a key that it could log, and has no blank to fill from the operator's environment.
"""

import logging
import os
from functools import lru_cache
from typing import Any, NoReturn

os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it loads .env into the environment
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # or it fetches these two from the network
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ["EXPERIMENTAL_OPENAI_BASE_LLM_HTTP_HANDLER"] = "True"  # or OpenAI's SDK goes around our transport

import aiohttp
import httpx
import litellm
from litellm._internal_context import is_internal_call
from litellm.llms.custom_httpx.http_handler import HTTPHandler

from dave.models.chat import CallFailed, Chat, Endpoint
from dave.models.connections import Connections, read_body
from dave.models.embedded.source import SAMPLING
from dave.models.model import Model
from dave.models.providers import NO_KEY

litellm.suppress_debug_info = True
logging.getLogger("LiteLLM").disabled = True  # its lines hold prompts and providers' words

_log = logging.getLogger(__name__)

_PLACEHOLDER = "dave-key-placeholder"
_CREDENTIALS = {"authorization", "x-api-key", "x-goog-api-key", "openai-organization", "openai-project"}
_SET_BY_AIOHTTP = {"host", "content-length", "accept-encoding", "connection"}


class _Written(BaseException):
    """Carries a request out of litellm. Like a cancellation, it passes litellm's retries and error mapping by."""

    def __init__(self, request: httpx.Request) -> None:
        self.request = request


def _intercept(request: httpx.Request) -> NoReturn:
    raise _Written(request)


_HANDLER = HTTPHandler(client=httpx.Client(transport=httpx.MockTransport(_intercept)))


class Gateway:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    async def send(
        self, endpoint: Endpoint, chat: Chat, *, stream: bool
    ) -> tuple[aiohttp.ClientResponse, bytes | None]:
        """Makes one request. Gives the provider's response, and its body unless that is a stream still to be read."""
        request = _write(endpoint.model, chat, stream)
        headers = _with_key(request.headers, endpoint.key)
        if endpoint.model.embedded:
            headers["connection"] = "close"  # llama.cpp drops an idle connection just as a player would use it again
        response = await self._connections.post(str(request.url), headers, request.content)
        if stream and response.status == 200:
            return response, None
        async with response:
            return response, await read_body(response)


def _write(model: Model, chat: Chat, stream: bool) -> httpx.Request:
    """It never waits, so the blocking form serves, and spares a trip to a thread."""
    # An internal call skips litellm's logging callbacks, which would see the prompt.
    internal = is_internal_call.set(True)
    try:
        result = litellm.completion(**_arguments(model, chat, stream), client=_HANDLER)
        result.fetch_sync_stream()  # some streams are opened only on demand
    except _Written as written:
        return written.request
    except Exception as error:
        _log.warning("litellm wrote no request for %s: %s", model.route, type(error).__name__)
    finally:
        is_internal_call.reset(internal)
    detail = f"No request could be made for {model.name}. Check its name, or pick another model."
    raise CallFailed("provider_error", detail, model)


def _with_key(headers: httpx.Headers, key: str) -> dict[str, str]:
    """The headers with this call's key in them, and no other credential."""
    return {
        name: value.replace(_PLACEHOLDER, key)
        for name, value in headers.items()
        if name not in _SET_BY_AIOHTTP and (name not in _CREDENTIALS or (_PLACEHOLDER in value and key != NO_KEY))
    }


def _arguments(model: Model, chat: Chat, stream: bool) -> dict[str, Any]:
    provider = model.service.litellm_name or model.provider
    route = f"{provider}/{model.route.partition('/')[2] or model.route}"
    arguments: dict[str, Any] = {
        "model": route,
        "messages": [dict(message) for message in chat.messages],
        "api_base": model.api_base,
        "api_key": _PLACEHOLDER,
        "max_tokens": chat.max_tokens,
        "temperature": chat.temperature,
        "response_format": _response_format(model, chat),
        "stream": stream,
        "max_retries": 0,
        "drop_params": True,
    }
    if stream and model.service.wire == "openai":
        arguments["stream_options"] = {"include_usage": True}
    if chat.top_logprobs and model.logprobs:
        arguments |= {"logprobs": True, "top_logprobs": chat.top_logprobs}
    if model.embedded and chat.temperature is None and not chat.expect_cut:
        arguments["extra_body"] = dict(SAMPLING)
    if model.service.wire == "ollama":
        _introduce(route)
        arguments["num_ctx"] = model.window  # Ollama silently cuts a longer prompt
    return arguments


def _response_format(model: Model, chat: Chat) -> dict[str, Any] | None:
    if chat.schema is None or model.json_mode == "none":
        return None
    if model.json_mode == "object":
        return {"type": "json_object"}
    # Hosted providers want every field required. A local decoder allows optional ones, which saves it seconds.
    strict = model.service.hosted
    schema = {"name": "reply", "strict": strict, "schema": chat.schema(strict=strict)}
    return {"type": "json_schema", "json_schema": schema}


@lru_cache(maxsize=256)
def _introduce(route: str) -> None:
    """Spares litellm two blocking requests to Ollama about a model that it does not know."""
    litellm.register_model({route: {"litellm_provider": "ollama_chat", "mode": "chat"}})


# litellm loads more of itself for its first request, which would stall live games. This one is never sent.
_write(Model(id="rehearsal", route="openai/rehearsal"), Chat([{"role": "user", "content": "Hi."}]), stream=False)
