"""What goes into a turn, and what comes out. These are also the bodies of the HTTP endpoint."""

import hashlib
import json
from functools import cached_property

from pydantic import BaseModel, ConfigDict, Field, field_validator

from dave.npc import Behavior, Offer, Situation


class TurnRequest(Situation):
    request_id: str = Field(
        pattern=r"^[ -~]{1,128}$",
        description="Chosen by the client. Sent again with the same body, it gets the stored answer and no charge.",
    )
    revision: int = Field(ge=0, strict=True, description="The notebook's revision as the client last saw it.")
    model: str | None = Field(None, pattern=r"^[ -~]{1,200}$", description="Null for the account's, or the default.")

    @field_validator("revision", mode="before")
    @classmethod
    def _whole(cls, revision: object) -> object:
        """Godot reads every JSON number as a float, and so sends a revision back as `3.0`."""
        return int(revision) if isinstance(revision, float) and revision.is_integer() else revision

    @cached_property
    def fingerprint(self) -> str:
        """Equal for requests that say the same, in whatever order."""
        return hashlib.sha256(json.dumps(self.model_dump(), sort_keys=True).encode("ascii")).hexdigest()


class Sentence(BaseModel):
    """Already through the fence, but provisional: withdraw it if the turn fails. It has its own leading space."""

    model_config = ConfigDict(frozen=True)

    text: str


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str = Field(description="For display only. Empty when the character is silent.")
    offer: Offer | None = Field(description="A proposal from this turn's menu. The game checks it again to apply it.")
    behavior: Behavior
    mood: str
    dropped: tuple[str, ...] = Field(description="The parts of the reply that the fence took out.")
    revision: int
    model: str
    charged: int
    balance: int
