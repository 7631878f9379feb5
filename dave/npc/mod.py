"""A character as data. `dave.mods` reads one from a folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from dave.npc.claims import Cue, cue_table
from dave.npc.consent import consent_table
from dave.npc.facts import Fact
from dave.npc.lexicon import Lexicon, Name, keys_with_plurals
from dave.npc.offers import MenuEntry, OfferKind
from dave.npc.phrases import Phrases
from dave.npc.record import Id, LanguageCode, Phrase, Record
from dave.npc.text import placeholders

Snapshot = Mapping[str, Any]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=16_000)]
Level = Annotated[int, Field(ge=0, le=100)]
Change = Annotated[int, Field(ge=-100, le=100)]

_SHORT = 200  # characters; longer strings from a snapshot are not worth keeping in a cache


class EventRule(Record):
    """What one kind of game event writes in the notebook, and how it moves the character's feelings."""

    text: Phrase | None = None
    kept_as: Literal["milestone", "relationship", "receipt"] = "milestone"
    affection: Change = 0
    irritation: Change = 0
    mood: Id | None = None

    @field_validator("text")
    @classmethod
    def _has_known_placeholders(cls, text: str | None) -> str | None:
        if unknown := placeholders(text or "") - {"subject", "amount", "level"}:
            raise ValueError(f"{{{min(unknown)}}} is not one of {{subject}}, {{amount}} and {{level}}")
        return text


COMMON_EVENTS = {
    "level_started": EventRule(),
    "chapter": EventRule(),
    "milestone": EventRule(text="{subject}"),
    "offer_taken": EventRule(text="The player took your offer {subject}."),
    "offer_refused": EventRule(text="The player refused your offer {subject}."),
}


class Feelings(Record):
    """Where feelings start, and the words for them from lowest to highest, each covering an equal share of 0 to 100."""

    affection: Level = 30
    irritation: Level = 0
    leaves_at: Level = 80
    affection_words: tuple[Phrase, ...] = Field(
        default=("wary of", "friendly to", "fond of", "very fond of", "devoted to"), min_length=1
    )
    irritation_words: tuple[Phrase, ...] = Field(
        default=("calm", "a little annoyed", "annoyed", "cross", "furious"), min_length=1
    )


class GroundingPaths(Record):
    """Dotted paths into the snapshot: to things that are there now, and to things that have been."""

    present: tuple[Phrase, ...] = ()
    past: tuple[Phrase, ...] = ()


class ModFile(Record):
    """The contents of `mod.toml`."""

    format: Literal[1]
    name: Phrase
    persona: Prose
    examples: Prose | None = None
    asides: tuple[Phrase, ...] = Field(default=(), max_length=500)
    language: LanguageCode = "en"
    moods: tuple[Id, ...] = Field(default=("neutral", "happy", "sad", "angry"), min_length=1, max_length=24)
    level_path: Phrase = "level"
    offers: dict[Id, OfferKind] = Field(default_factory=dict, max_length=64)
    events: dict[Id, EventRule] = Field(default_factory=dict, max_length=200)
    chapters: dict[Id, Prose] = Field(default_factory=dict)
    feelings: Feelings = Feelings()
    grounding: GroundingPaths = GroundingPaths()
    example_snapshot: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _events_use_listed_moods(self) -> Self:
        for kind, rule in self.events.items():
            if rule.mood is not None and rule.mood not in self.moods:
                raise ValueError(f"events.{kind}.mood: {rule.mood} is not one of moods")
        return self


class OfferWords(Record):
    label: Phrase | None = None
    consent: tuple[Phrase, ...] = ()


class GameWords(Record):
    """Words of this game that grounding and the consent parser cannot know by themselves."""

    ordinary: tuple[Phrase, ...] = ()
    families: tuple[Phrase, ...] = ()
    places: tuple[Phrase, ...] = ()
    advice: tuple[Phrase, ...] = ()
    stock: tuple[Phrase, ...] = ()
    courtesies: tuple[Phrase, ...] = ()


class Language(Record):
    """The contents of one `languages/CODE.toml`."""

    name: Phrase | None = None
    character: Phrase | None = None
    length: Phrase | None = None
    lines: dict[Id, Annotated[tuple[Prose, ...], Field(min_length=1)]] = Field(default_factory=dict)
    names: dict[Id, Name] = Field(default_factory=dict)
    offers: dict[Id, OfferWords] = Field(default_factory=dict)
    words: GameWords = GameWords()


class Lore(Record):
    """Text that enters the prompt when the player says a keyword or names the thing that it is `about`."""

    text: Prose
    keywords: tuple[Phrase, ...] = ()
    about: Id | None = None
    always: bool = False

    @model_validator(mode="after")
    def _can_come_up(self) -> Self:
        if not (self.keywords or self.about or self.always):
            raise ValueError("give keywords, about, or always = true")
        return self


class ModView(Record):
    """What a game needs in order to show a character, in one language."""

    id: str
    name: str
    moods: tuple[str, ...]
    lines: dict[str, tuple[str, ...]]
    names: dict[str, str]
    offers: dict[str, str]


@dataclass(frozen=True, eq=False)
class Mod:
    """`describe` checks a snapshot and puts it in words, given the display names; it raises `invalid_request`."""

    id: str
    file: ModFile = field(repr=False)
    describe: Callable[[Snapshot, Mapping[str, str]], str] = field(repr=False)
    translations: Mapping[str, Language] = field(default_factory=dict, repr=False)
    lore: tuple[Lore, ...] = field(default=(), repr=False)
    facts: tuple[Fact, ...] = field(default=(), repr=False)

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def moods(self) -> tuple[str, ...]:
        return self.file.moods

    @property
    def offers(self) -> Mapping[str, OfferKind]:
        return self.file.offers

    @property
    def example_snapshot(self) -> dict[str, Any]:
        return self.file.example_snapshot

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The mod's own language, then the others that it has a file for."""
        return tuple(dict.fromkeys((self.file.language, *self.translations)))

    @cached_property
    def events(self) -> Mapping[str, EventRule]:
        return COMMON_EVENTS | self.file.events

    def default_menu(self) -> tuple[MenuEntry, ...]:
        return tuple(MenuEntry(kind=kind) for kind in self.offers)

    def translation(self, language: str) -> Language | None:
        """`es-MX` is served by `es` when it has no file of its own."""
        return self.translations.get(language) or self.translations.get(language.partition("-")[0])

    def view(self, language: str | None = None) -> ModView:
        """Whatever the language lacks comes from the mod's own."""
        code = language or self.file.language
        return self._views.get(code) or self._views.get(code.partition("-")[0]) or self._views[self.file.language]

    def scene(self, snapshot: Snapshot, language: str | None = None) -> str:
        return self.describe(snapshot, self.view(language).names)

    def things_among(self, texts: set[str]) -> frozenset[str]:
        """The things that strings from a snapshot stand for: each is an id, or text that may name some."""
        named = (self.named_in(text) if len(text) < _SHORT else self.lexicon.find(text) for text in texts - self.things)
        return self.things.intersection(texts).union(*named)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(
            (language.names for language in self.translations.values()),
            ordinary=self._words(lambda words: words.ordinary),
            families=self._words(lambda words: words.families),
        )

    @cached_property
    def named_in(self) -> Callable[[str], frozenset[str]]:
        """`lexicon.find` for texts that come back turn after turn, as a notebook's do."""
        return lru_cache(maxsize=8192)(self.lexicon.find)

    @cached_property
    def named_in_persona(self) -> frozenset[str]:
        return self.lexicon.find(self.persona)

    @cached_property
    def persona(self) -> str:
        return "\n".join((self.file.persona, *(entry.text for entry in self.lore if entry.always)))

    @cached_property
    def cues(self) -> Phrases[Cue]:
        return cue_table(
            places=self._words(lambda words: words.places),
            advice=self._words(lambda words: words.advice),
            stock=self._words(lambda words: words.stock),
        )

    @cached_property
    def consent(self) -> Mapping[str, Phrases[bool]]:
        """For each offer, its consent phrases in every language: players do not keep to the one they picked."""
        courtesies = [*self.own_names, *self._words(lambda words: words.courtesies)]
        tables = {}
        for kind, offer in self.offers.items():
            translated = (language.offers.get(kind, OfferWords()).consent for language in self.translations.values())
            if phrases := [phrase for group in (offer.consent, *translated) for phrase in group]:
                tables[kind] = consent_table(phrases, courtesies)
        return tables

    @cached_property
    def own_names(self) -> tuple[str, ...]:
        """What the character is called, in full and by each word."""
        names = [view.name for view in self._views.values()]
        return tuple(dict.fromkeys([*names, *(word for name in names for word in name.split())]))

    @cached_property
    def lore_keywords(self) -> Phrases[tuple[Lore, ...]]:
        entries: dict[str, tuple[Lore, ...]] = {}
        for entry in self.lore:
            for key in {key for keyword in entry.keywords for key in keys_with_plurals(keyword)}:
                entries[key] = (*entries.get(key, ()), entry)
        return Phrases(entries)

    @cached_property
    def things(self) -> frozenset[str]:
        return frozenset(thing for language in self.translations.values() for thing in language.names)

    @cached_property
    def _views(self) -> Mapping[str, ModView]:
        return {code: self._build_view(code) for code in self.languages}

    def _build_view(self, code: str) -> ModView:
        own, wanted = (self.translations.get(key, Language()) for key in (self.file.language, code))
        labels = {kind: offer.label or offer.description for kind, offer in self.offers.items()}
        for language in (own, wanted):
            labels |= {kind: words.label for kind, words in language.offers.items() if words.label}
        return ModView(
            id=self.id,
            name=wanted.character or self.name,
            moods=self.moods,
            lines=own.lines | wanted.lines,
            names={thing: name.name for thing, name in (own.names | wanted.names).items()},
            offers=labels,
        )

    def _words(self, pick: Callable[[GameWords], tuple[str, ...]]) -> list[str]:
        return [phrase for language in self.translations.values() for phrase in pick(language.words)]
