"""The base of this package's data, and the field types that several records share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

LANGUAGE_CODE = r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$"

Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=40)]
LanguageCode = Annotated[str, StringConstraints(pattern=LANGUAGE_CODE)]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Amount = Annotated[int, Field(ge=0, le=1_000_000_000)]


class Record(BaseModel):
    """Frozen, and strict about its keys, so that a misspelt field is an error and not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid")
