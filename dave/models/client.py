"""One request to one endpoint, inside a deadline, judged by the provider's own stop reason."""

import asyncio
import importlib
import re
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import aiohttp
import orjson
from yarl import URL

from dave.models.chat import CallFailed, Chat, Completion, Endpoint, Judgement
from dave.models.connections import AnswerTooLarge, Connections, read_body, read_lines
from dave.models.failures import provider_failure, unclean_stop
from dave.models.model import Model, Usage
from dave.models.providers import NO_KEY
from dave.models.transcript import Transcript, count_tokens
from dave.npc import estimate_tokens

if TYPE_CHECKING:
    from dave.models.gateway import Gateway

_SERVER_TIMING = re.compile(r"\bdur=(\d{1,9}(?:\.\d+)?)")


def import_litellm() -> None:
    importlib.import_module("dave.models.gateway")


class Client:
    """Every failure is a `CallFailed`. Cancelling a call hangs up on the provider."""

    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._connections = Connections()
        self._gateway: Gateway | None = None

    async def aclose(self) -> None:
        await self._connections.aclose()

    def deadline(self) -> float:
        """When a call that starts now must have ended, on the event loop's clock."""
        return asyncio.get_running_loop().time() + self._timeout_seconds

    async def prepare(self) -> "Gateway":
        if self._gateway is None:
            await asyncio.to_thread(import_litellm)
            from dave.models.gateway import Gateway

            self._gateway = self._gateway or Gateway(self._connections)
        return self._gateway

    async def chat(
        self, endpoint: Endpoint, chat: Chat, *, stream: bool = False, deadline: float | None = None
    ) -> AsyncGenerator[str | Completion]:
        """Yields the pieces of the text if `stream` is set, then the completion."""
        gateway = await self.prepare()
        model, deadline = endpoint.model, deadline or self.deadline()
        transcript = Transcript(model.service.wire)
        with self._failures_of(model, chat):
            async with asyncio.timeout_at(deadline):
                response, body = await gateway.send(endpoint, chat, stream=stream)
            async with response:
                if response.status != 200:
                    raise provider_failure(model, response.status, body, response.headers)
                if body is not None:
                    transcript.read(body)
                else:
                    async for piece in _follow(response, transcript, deadline):
                        yield piece
        usage = _usage(transcript, chat)
        if transcript.error is not None:
            raise provider_failure(model, 200, transcript.error, response.headers, usage)
        if transcript.stop != "clean" and not (transcript.stop == "length" and chat.expect_cut):
            raise unclean_stop(model, transcript.stop, usage, transcript.text)
        yield Completion(transcript.text, usage, model, transcript.probabilities)

    async def complete(self, endpoint: Endpoint, chat: Chat) -> Completion:
        (completion,) = [event async for event in self.chat(endpoint, chat) if isinstance(event, Completion)]
        return completion

    async def system_one(self, endpoint: Endpoint, state: Any, questions: Mapping[str, Any]) -> Judgement:
        """Posted directly: litellm's `asystemone` takes no transport, so it would follow redirects."""
        model = endpoint.model
        request = orjson.dumps({"model": model.route.partition("/")[2], "state": state, "questions": questions})
        headers = {"content-type": "application/json"}
        if endpoint.key != NO_KEY:
            headers["authorization"] = f"Bearer {endpoint.key}"
        like = Chat.standing_for([state, questions])
        url = URL(f"{model.api_base}/v1/systemone")
        with self._failures_of(model, like):
            async with (
                asyncio.timeout_at(self.deadline()),
                await self._connections.post(url, headers, request) as response,
            ):
                body = await read_body(response)
        return _judgement(model, like, response, body)

    @contextmanager
    def _failures_of(self, model: Model, chat: Chat) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            detail = f"The server of {model.name} could not be reached. Check that it is running, and the network."
            raise CallFailed("provider_error", detail, model) from None
        except TimeoutError:
            detail = f"{model.name} did not answer within {self._timeout_seconds:g} seconds. Try again."
            raise CallFailed("timeout", detail, model, chat.prompt_usage()) from None
        except (aiohttp.ClientError, OSError):
            raise unclean_stop(model, "unknown", chat.prompt_usage()) from None
        except AnswerTooLarge:
            detail = f"{model.name} would not stop talking. Try again."
            raise CallFailed("reply_too_long", detail, model, chat.prompt_usage()) from None


async def _follow(response: aiohttp.ClientResponse, transcript: Transcript, deadline: float) -> AsyncGenerator[str]:
    """The deadline is set for each read, because a timeout must not span a `yield`."""
    batches = read_lines(response)
    while transcript.error is None:
        async with asyncio.timeout_at(deadline):
            lines = await anext(batches, None)
        if lines is None:
            return
        known = len(transcript.pieces)
        for line in lines:
            transcript.read_line(line)
        if text := "".join(transcript.pieces[known:]):
            yield text


def _usage(transcript: Transcript, chat: Chat) -> Usage:
    """The provider's counts, with an estimate for any that it left out."""
    inputs, outputs = transcript.input_tokens, transcript.output_tokens
    if inputs and outputs:
        return Usage(inputs, outputs)
    if transcript.error is not None and not transcript.pieces:
        return Usage(inputs or 0, outputs or 0)
    return Usage(
        inputs or chat.prompt_usage().input_tokens,
        outputs or estimate_tokens(transcript.text),
        estimated=True,
    )


def _judgement(model: Model, like: Chat, response: aiohttp.ClientResponse, body: bytes) -> Judgement:
    try:
        document = orjson.loads(body)
    except ValueError:
        document = None
    match response.status, document:
        case 200, {"answers": dict(answers)}:
            counts = document["usage"] if isinstance(document.get("usage"), dict) else {}
        case _:
            raise provider_failure(model, response.status, document, response.headers)
    inputs, outputs = count_tokens(counts.get("input_tokens")), count_tokens(counts.get("output_tokens"))
    usage = Usage(inputs or like.prompt_usage().input_tokens, outputs, estimated=not inputs)
    timing = _SERVER_TIMING.search(response.headers.get("server-timing", ""))
    return Judgement(answers, usage, float(timing[1]) if timing else None)
