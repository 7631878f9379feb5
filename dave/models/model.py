"""One model: where it is, what it can do, and what its tokens cost."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, field_validator, model_validator

from dave.models.providers import PROVIDERS, ROUTES, BaseUrl, Provider

EMBEDDED = "embedded"
_MILLION = 1_000_000
_OLLAMA_WINDOW = 8192
_NAME = re.compile(r"(?!.*\.\.)[\w~@][\w.:/@+~-]{0,149}", re.ASCII)

_Price = Annotated[Decimal, Field(ge=0, le=10**12), PlainSerializer(float, when_used="json")]


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    estimated: bool = False


class Model(BaseModel):
    """An entry of the catalogue. Prices are credits for a million tokens."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    id: str = Field(min_length=1, max_length=200)
    name: str = ""
    route: str
    api_base: BaseUrl | None = None
    api_key_env: str | None = None
    input_price: _Price = Decimal(0)
    output_price: _Price = Decimal(0)
    fallback: str | None = None
    context_window: int | None = Field(None, ge=1024)
    max_output_tokens: int | None = Field(None, ge=64)
    max_sentences: int | None = Field(None, ge=2, le=10)
    json_mode: Literal["schema", "object", "none"] = "schema"
    languages: tuple[str, ...] | None = Field(None, min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _named_by_id(cls, fields: Any) -> Any:
        return {"name": str(fields.get("id", ""))} | fields if isinstance(fields, dict) else fields

    @field_validator("route")
    @classmethod
    def _readable_route(cls, route: str) -> str:
        provider, _, name = route.partition("/")
        if route != EMBEDDED and (provider not in ROUTES or not _NAME.fullmatch(name)):
            raise ValueError(
                f'should be "{EMBEDDED}" or PROVIDER/NAME, where PROVIDER is one of {", ".join(ROUTES)}. '
                "For any other OpenAI-compatible server, write openai/NAME and give its api_base"
            )
        return route

    @field_validator("api_key_env")
    @classmethod
    def _variable_name(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ValueError("should be the name of the variable that holds the key, never the key itself")
        return name

    @property
    def embedded(self) -> bool:
        return self.route == EMBEDDED

    @property
    def provider(self) -> str:
        return self.route.partition("/")[0]

    @property
    def service(self) -> Provider:
        return PROVIDERS["compatible"] if self.embedded else ROUTES[self.provider]

    @property
    def free(self) -> bool:
        return not self.input_price and not self.output_price

    @property
    def window(self) -> int | None:
        """The tokens of prompt and reply together that it is given room for, if there is a limit."""
        return self.context_window or (_OLLAMA_WINDOW if self.service.wire == "ollama" else None)

    @property
    def system_one(self) -> bool:
        return False

    @property
    def logprobs(self) -> bool:
        """Whether its wire format has room for the probabilities of tokens."""
        return self.service.wire == "openai"

    def speaks(self, language: str) -> bool:
        return self.languages is None or language.partition("-")[0] in self.languages

    def cost(self, usage: Usage) -> int:
        """Credits at the catalogue's prices, rounded up once."""
        return math.ceil((usage.input_tokens * self.input_price + usage.output_tokens * self.output_price) / _MILLION)

    def dollars(self, usage: Usage) -> float | None:
        """The provider's list price for this usage, where Dave knows it."""
        return None
