"""Reads a provider's answer as the provider wrote it.

litellm reports a missing, unknown or failed stop as a clean one, and missing usage as zero, so its normalised
response cannot tell whether a reply is whole. One reader for each wire format serves plain and streamed answers alike.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import orjson

from dave.models.providers import Wire

Stop = Literal["clean", "length", "refused", "unknown"]

_CLEAN: dict[Wire, tuple[str, ...]] = {
    "openai": ("stop",),
    "anthropic": ("end_turn",),
    "gemini": ("STOP",),
    "ollama": ("stop",),
}
# In lower case, because a gateway passes on its upstream's spelling.
_LENGTH = {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
_REFUSED = {"content_filter", "refusal", "safety", "recitation", "blocklist", "prohibited_content", "spii"}
_BROKEN = {"error", "incomplete", "pause_turn", "other", "malformed_response", "malformed_function_call"}
_SCHEMA_TOOL = "json_tool_call"  # litellm sends a schema to some models as a forced call of this tool
_MOST_TOKENS = 50_000_000


@dataclass(slots=True)
class Transcript:
    """What has arrived of one answer."""

    wire: Wire
    pieces: list[str] = field(default_factory=list)
    stops: set[Stop] = field(default_factory=set)
    error: Any = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    probabilities: dict[str, float] = field(default_factory=dict)
    called_schema_tool: bool = False

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def stop(self) -> Stop:
        """The worst that the provider said. Saying nothing is no clean stop."""
        worst_first: tuple[Stop, ...] = ("length", "refused", "unknown", "clean")
        return next((stop for stop in worst_first if stop in self.stops), "unknown")

    def read(self, document: bytes) -> None:
        """Takes in a whole body, or one event of a stream."""
        try:
            event = orjson.loads(document)
            if event.get("error"):
                self.error = event
            else:
                _READERS[self.wire](self, event)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
            self.stops.add("unknown")

    def read_line(self, line: bytes) -> None:
        """Takes in one line of a stream: server-sent events, or bare JSON as from Ollama."""
        document = line.removeprefix(b"data:").strip()
        if document not in (b"", b"[DONE]") and not line.startswith((b":", b"event:", b"id:", b"retry:")):
            self.read(document)

    def add_text(self, text: object) -> None:
        if isinstance(text, str) and text:
            self.pieces.append(text)

    def add_stop(self, reason: str | None) -> None:
        if reason:
            self.stops.add("clean" if reason in _CLEAN[self.wire] else _fault_of(reason) or "unknown")

    def add_usage(self, inputs: list[object], outputs: list[object]) -> None:
        self.input_tokens = count_tokens(*inputs) or self.input_tokens
        self.output_tokens = count_tokens(*outputs) or self.output_tokens


def count_tokens(*counts: object) -> int:
    """The sum of those counts that can be believed."""
    return sum(count for count in counts if isinstance(count, int) and 0 < count <= _MOST_TOKENS)


def _fault_of(reason: str) -> Stop | None:
    word = reason.lower()
    return "length" if word in _LENGTH else "refused" if word in _REFUSED else "unknown" if word in _BROKEN else None


def _read_openai(transcript: Transcript, event: Any) -> None:
    if usage := event.get("usage"):
        transcript.add_usage([usage.get("prompt_tokens")], [usage.get("completion_tokens")])
    for choice in (event.get("choices") or ())[:1]:
        message = choice.get("message") or choice.get("delta") or {}
        content = message.get("content")
        for text in [part.get("text") for part in content] if isinstance(content, list) else [content]:
            transcript.add_text(text)
        transcript.add_stop(choice.get("finish_reason"))
        if fault := _fault_of(choice.get("native_finish_reason") or ""):
            transcript.stops.add(fault)
        if message.get("refusal"):
            transcript.stops.add("refused")
        if choice.get("error"):
            transcript.error = choice
        if not transcript.probabilities and (tokens := (choice.get("logprobs") or {}).get("content")):
            likely = tokens[0].get("top_logprobs") or tokens[:1]
            transcript.probabilities = {str(each["token"]): math.exp(each["logprob"]) for each in reversed(likely)}


def _read_anthropic(transcript: Transcript, event: Any) -> None:
    message, delta = event.get("message") or event, event.get("delta") or {}
    if usage := message.get("usage"):
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        transcript.add_usage([usage.get(name) for name in inputs], [usage.get("output_tokens")])
    for block in message.get("content") or [event.get("content_block") or {}]:
        transcript.add_text(block.get("text"))
        if block.get("name") == _SCHEMA_TOOL:
            transcript.called_schema_tool = True
            transcript.add_text(block.get("input") and orjson.dumps(block["input"]).decode())
    transcript.add_text(delta.get("text") or delta.get("partial_json"))
    reason = message.get("stop_reason") or delta.get("stop_reason")
    transcript.add_stop("end_turn" if reason == "tool_use" and transcript.called_schema_tool else reason)


def _read_gemini(transcript: Transcript, event: Any) -> None:
    if usage := event.get("usageMetadata"):
        outputs = [usage.get("candidatesTokenCount"), usage.get("thoughtsTokenCount")]
        transcript.add_usage([usage.get("promptTokenCount")], outputs)
    if (event.get("promptFeedback") or {}).get("blockReason"):
        transcript.stops.add("refused")
    for candidate in (event.get("candidates") or ())[:1]:
        for part in (candidate.get("content") or {}).get("parts") or ():
            transcript.add_text(None if part.get("thought") else part.get("text"))
        transcript.add_stop(candidate.get("finishReason"))


def _read_ollama(transcript: Transcript, event: Any) -> None:
    transcript.add_usage([event.get("prompt_eval_count")], [event.get("eval_count")])
    transcript.add_text((event.get("message") or {}).get("content"))
    if event.get("done") is True:
        transcript.add_stop(event.get("done_reason"))


_READERS: dict[Wire, Callable[[Transcript, Any], None]] = {
    "openai": _read_openai,
    "anthropic": _read_anthropic,
    "gemini": _read_gemini,
    "ollama": _read_ollama,
}
