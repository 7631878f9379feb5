"""What goes to a model, and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson

from dave.errors import Code, Problem
from dave.models.model import Model, Usage
from dave.npc import estimate_tokens

Message = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Chat:
    """A request. `schema(strict=...)` gives the JSON schema of the reply, in the form that the provider takes."""

    messages: Sequence[Message]
    schema: Callable[..., dict[str, Any]] | None = None
    max_tokens: int = 4096
    temperature: float | None = None
    top_logprobs: int | None = None
    expect_cut: bool = False  # only the start of the reply is wanted, so reaching `max_tokens` is no fault

    @classmethod
    def standing_for(cls, request: object) -> "Chat":
        """As long as a request of another kind, for estimating its tokens."""
        return cls([{"role": "user", "content": orjson.dumps(request).decode()}])

    def prompt_usage(self) -> Usage:
        """An estimate, for a call that was sent and never counted by its provider."""
        return Usage(sum(estimate_tokens(message["content"]) for message in self.messages), estimated=True)

    def largest_usage(self) -> Usage:
        """No token is shorter than a byte, so the request's size bounds its tokens."""
        size = len(orjson.dumps([self.messages, self.schema and self.schema(strict=True)]))
        return Usage(size, self.max_tokens, estimated=True)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A model, with the key that its calls carry."""

    model: Model
    key: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Completion:
    """A reply that the provider ended cleanly. `probabilities` are those of its first token, if asked for and given."""

    text: str
    usage: Usage
    model: Model
    probabilities: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Judgement:
    """A System One endpoint's answers by question, as it gave them: the caller must validate them."""

    answers: Mapping[str, Any]
    usage: Usage
    inference_ms: float | None = None


class CallFailed(Problem):
    """A request went out and gave no usable reply. Its text never holds the provider's own words."""

    def __init__(
        self, code: Code, detail: str, model: Model, usage: Usage | None = None, *, retry_after: float | None = None
    ) -> None:
        super().__init__(code, detail, retry_after=retry_after)
        self.model = model
        self.usage = usage or Usage()
        self.text: str | None = None  # what the model had written, if it stopped uncleanly


class FreeQuotaSpent(CallFailed):
    """The provider will serve this free model no more today."""
