"""What the game hands over for one turn."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from dave.npc.masking import mask_secrets
from dave.npc.mod import Mod
from dave.npc.offers import MenuEntry, build_menu
from dave.npc.record import LanguageCode, Record
from dave.npc.text import visible

MESSAGE_CHARACTERS = 500

Trigger = Literal["player", "open", "proactive"]


class Situation(Record):
    """A secret in `message` is masked as it comes in, so nothing further on can leak it."""

    message: Annotated[str, StringConstraints(max_length=MESSAGE_CHARACTERS)] | None = None
    trigger: Trigger = "player"
    language: LanguageCode = "en"
    snapshot: dict[str, Any] = Field(default_factory=dict)
    offers: tuple[MenuEntry, ...] = Field(default=(), max_length=64)

    @field_validator("message")
    @classmethod
    def _masked(cls, message: str | None) -> str | None:
        return mask_secrets(visible(message or "").strip()) or None

    @model_validator(mode="after")
    def _has_a_message_only_from_the_player(self) -> Self:
        if self.trigger == "player" and self.message is None:
            raise ValueError("message must not be empty")
        if self.trigger != "player" and self.message is not None:
            raise ValueError(f"a turn with the trigger {self.trigger} takes no message")
        return self


def check_situation(mod: Mod, situation: Situation) -> None:
    """Raise `invalid_request` for a snapshot or a menu that the mod does not accept."""
    build_menu(mod.offers, situation.offers)
    mod.scene(situation.snapshot, situation.language)


def values_at(snapshot: object, path: str) -> list[object]:
    """Every value at a dotted path, which passes through each item of any list on its way."""
    values = [snapshot]
    for key in path.split("."):
        items = [item for value in values for item in (value if isinstance(value, list) else (value,))]
        values = [item[key] for item in items if isinstance(item, dict) and key in item]
    return values
