"""Turns a chat into its provider's request, and sends it."""

import logging
from functools import lru_cache
from typing import Any

import aiohttp
import orjson

from dave.models.chat import CallFailed, Chat, Endpoint
from dave.models.connections import Connections, read_body
from dave.models.embedded.source import SAMPLING
from dave.models.forms import Form, write_form
from dave.models.model import Model

_log = logging.getLogger(__name__)

_KEPT_FORMS = 1024


class Gateway:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._kept_form = lru_cache(_KEPT_FORMS)(lambda order: write_form(**orjson.loads(order)))

    async def send(
        self, endpoint: Endpoint, chat: Chat, *, stream: bool
    ) -> tuple[aiohttp.ClientResponse, bytes | None]:
        """Makes one request. Gives the provider's response, and its body unless that is a stream still to be read."""
        form = self._form(endpoint.model, chat, stream)
        headers = form.headers_with(endpoint.key)
        if endpoint.model.embedded:
            headers["connection"] = "close"  # llama.cpp drops an idle connection just as a player would use it again
        body = form.body_with([message["content"] for message in chat.messages])
        response = await self._connections.post(form.url, headers, body)
        if stream and response.status == 200:
            return response, None
        async with response:
            return response, await read_body(response)

    def _form(self, model: Model, chat: Chat, stream: bool) -> Form:
        """A form is kept under all that litellm was told, so it serves only calls that differ in words and key."""
        roles = [message["role"] for message in chat.messages]
        order = orjson.dumps({"roles": roles, **litellm_arguments(model, chat, stream)})
        try:
            return self._kept_form(order)
        except Exception as error:
            _log.warning("litellm wrote no request for %s: %s", model.route, type(error).__name__)
        detail = f"No request could be made for {model.name}. Check its name, or pick another model."
        raise CallFailed("provider_error", detail, model)


def litellm_arguments(model: Model, chat: Chat, stream: bool) -> dict[str, Any]:
    provider = model.service.litellm_name or model.provider
    route = f"{provider}/{model.route.partition('/')[2] or model.route}"
    arguments: dict[str, Any] = {
        "model": route,
        "api_base": model.api_base,
        "max_tokens": chat.max_tokens,
        "temperature": chat.temperature,
        "response_format": _response_format(model, chat),
        "stream": stream,
    }
    if stream and model.service.wire == "openai":
        arguments["stream_options"] = {"include_usage": True}
    if chat.top_logprobs and model.logprobs:
        arguments |= {"logprobs": True, "top_logprobs": chat.top_logprobs}
    if model.embedded and chat.temperature is None and not chat.expect_cut:
        arguments["extra_body"] = dict(SAMPLING)
    if model.service.wire == "ollama":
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
