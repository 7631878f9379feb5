"""The base of this package's data, and the field types that several records share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, StringConstraints
from pydantic_core.core_schema import custom_error_schema

LANGUAGE_CODE = r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$"


def _or_else(reason: str) -> GetPydanticSchema:
    """Words for a wrong value, where pydantic would show a regular expression."""
    return GetPydanticSchema(lambda kind, build: custom_error_schema(build(kind), "form", custom_error_message=reason))


Id = Annotated[
    str,
    StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=40),
    _or_else("should be one word of up to 40 letters, digits, _ and -, such as very_calm"),
]
LanguageCode = Annotated[
    str, StringConstraints(pattern=LANGUAGE_CODE), _or_else("should be a language's code, such as es or pt-BR")
]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Amount = Annotated[int, Field(ge=0, le=1_000_000_000)]


class Record(BaseModel):
    """Frozen, and strict about its keys, so that a misspelt field is an error and not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")
