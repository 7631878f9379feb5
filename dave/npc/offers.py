"""What a character can offer, what the game allows this turn, and whether a model's offer is one of those."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from dave.errors import Problem
from dave.npc.record import Amount, Id, Phrase, Record
from dave.npc.text import one_line, placeholders


class Argument(Record):
    """One of `choices`, or a whole number from `min` to `max`."""

    choices: tuple[Phrase, ...] | None = Field(default=None, min_length=1, max_length=200)
    min: Amount | None = None
    max: Amount | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        _check_range(self.min, self.max, "min", "max")
        if (self.choices is None) == (self.min is None):
            raise ValueError("give either choices, or min and max")
        return self

    @property
    def values(self) -> Sequence[str | int]:
        return self.choices or _span(self.min, self.max)

    def covers(self, other: "Argument") -> bool:
        ends = other.choices or (other.min, other.max)
        return all(_is_among(value, self.values) for value in ends)


class Terms(Record):
    """The prices and arguments that an offer may carry. With no prices it is free."""

    min_price: Amount | None = None
    max_price: Amount | None = None
    arguments: dict[Id, Argument] = Field(default_factory=dict, max_length=8)

    @model_validator(mode="after")
    def _has_a_sound_range(self) -> Self:
        _check_range(self.min_price, self.max_price, "min_price", "max_price")
        return self

    @property
    def prices(self) -> range:
        return _span(self.min_price, self.max_price)


class OfferKind(Terms):
    """An offer as a mod defines it: `description` is for the model, `label` for the player."""

    description: Phrase
    label: Phrase | None = None
    consent: tuple[Phrase, ...] = ()

    @model_validator(mode="after")
    def _has_sound_names(self) -> Self:
        if taken := {"kind", "price"} & self.arguments.keys():
            raise ValueError(f"an argument cannot be called {min(taken)}")
        if mistake := self.label_mistake(self.label):
            raise ValueError(mistake)
        return self

    def label_mistake(self, label: str | None) -> str | None:
        unknown = placeholders(label or "") - {"price", *self.arguments}
        return f"the label's {{{min(unknown)}}} is neither price nor an argument" if unknown else None


class MenuEntry(Terms):
    """An offer that the game allows this turn. Terms left out are the mod's."""

    kind: Id


class Offer(Record):
    """An offer that passed the fence. `confirmed` means that the player's own line gave consent."""

    kind: str
    price: int | None = None
    arguments: dict[str, str | int] = Field(default_factory=dict, exclude_if=lambda arguments: not arguments)
    confirmed: bool = False


Menu = Mapping[str, MenuEntry]


def build_menu(kinds: Mapping[str, OfferKind], entries: Sequence[MenuEntry]) -> Menu:
    """Complete each entry from its kind. Raises `invalid_request` for one that the mod does not allow."""
    menu: dict[str, MenuEntry] = {}
    for entry in entries:
        if entry.kind not in kinds:
            raise _refusal(entry, f"is not an offer of this character, who has: {', '.join(kinds) or 'none'}")
        if entry.kind in menu:
            raise _refusal(entry, "is listed twice")
        menu[entry.kind] = _complete(entry, kinds[entry.kind])
    return menu


def read_offer(proposed: object, menu: Menu) -> Offer | None:
    """The model's offer, or None if it is malformed, off the menu or outside its terms."""
    if not isinstance(proposed, dict) or not isinstance(proposed.get("kind"), str) or proposed["kind"] not in menu:
        return None
    entry = menu[proposed["kind"]]
    prices = entry.prices or range(1)
    price = _chosen(proposed.get("price"), prices)
    arguments: dict[str, Any] = {
        name: _chosen(proposed.get(name), argument.values) for name, argument in entry.arguments.items()
    }
    if price is None or None in arguments.values():
        return None
    return Offer(kind=entry.kind, price=int(price) if entry.prices else None, arguments=arguments)


def describe_terms(entry: MenuEntry) -> list[str]:
    terms = {name: argument.values for name, argument in entry.arguments.items()} | {"price": entry.prices}
    return [f"{name} {_describe_values(values)}" for name, values in terms.items() if values]


def _describe_values(values: Sequence[str | int]) -> str:
    if isinstance(values, range) and len(values) > 1:
        return f"{values[0]} to {values[-1]}"
    return one_line(" or ".join(map(str, values)))


def _complete(entry: MenuEntry, kind: OfferKind) -> MenuEntry:
    if entry.prices and not all(price in (kind.prices or range(1)) for price in (entry.min_price, entry.max_price)):
        raise _refusal(entry, f"must be priced {_describe_values(kind.prices or range(1))}")
    for name, argument in entry.arguments.items():
        if name not in kind.arguments or not kind.arguments[name].covers(argument):
            raise _refusal(entry, f"has values for {name} that the mod does not allow")
    if not kind.arguments and bool(entry.prices) == bool(kind.prices):
        return entry
    priced = entry if entry.prices and kind.prices else kind
    arguments = kind.arguments | entry.arguments
    return MenuEntry(kind=entry.kind, min_price=priced.min_price, max_price=priced.max_price, arguments=arguments)


def _chosen(value: object, allowed: Sequence[str | int]) -> str | int | None:
    if value is None:
        return allowed[0] if len(allowed) == 1 else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str | int) and _is_among(value, allowed) else None


def _is_among(value: object, allowed: Sequence[str | int]) -> bool:
    # The type check refuses True for 1, and keeps a range from being searched for a string one number at a time.
    return type(value) is type(allowed[0]) and value in allowed


def _span(low: int | None, high: int | None) -> range:
    return range(0) if low is None or high is None else range(low, high + 1)


def _check_range(low: int | None, high: int | None, low_name: str, high_name: str) -> None:
    if (low is None) != (high is None):
        raise ValueError(f"give both {low_name} and {high_name}, or neither")
    if low is not None and high is not None and low > high:
        raise ValueError(f"{low_name} is above {high_name}")


def _refusal(entry: MenuEntry, reason: str) -> Problem:
    return Problem("invalid_request", f"offers: {entry.kind} {reason}.")
