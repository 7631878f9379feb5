"""The models on offer: the built-in ones, or those of the file that `DAVE_MODELS` names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dave.errors import SetupError
from dave.models.chat import Endpoint
from dave.models.embedded.source import describe_embedded
from dave.models.model import EMBEDDED, Model
from dave.models.providers import NO_KEY, PROVIDERS, BaseUrl, base_url, is_key
from dave.mods.files import read_toml, validate
from dave.settings import Settings

# List prices, at 10,000 credits to the dollar.
_HOSTED = (
    ("gpt-luna", "GPT-6 Luna", "openai/gpt-6-luna", 1_000, 5_000),
    ("claude-haiku", "Claude Haiku 5.5", "anthropic/claude-haiku-5-5", 1_000, 5_000),
    ("gemini-flash-lite", "Gemini Flash-Lite", "gemini/gemini-flash-lite-latest", 3_000, 25_000),
)
_OLLAMA_PORT = 11434


class _ProviderTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    api_base: BaseUrl


class CatalogueFile(BaseModel):
    """The file that `DAVE_MODELS` names. Its first model is the default."""

    model_config = ConfigDict(extra="forbid")

    models: list[Model] = Field(min_length=1)
    providers: dict[str, _ProviderTable] = {}


@dataclass(frozen=True)
class Catalogue:
    models: tuple[Model, ...]
    bases: Mapping[str, str]
    keys: Mapping[str, str] = field(repr=False)

    @property
    def default(self) -> Model:
        return self.models[0]

    @property
    def embedded_window(self) -> int:
        """The context that the embedded model's server must have room for."""
        return max((model.context_window or 0 for model in self.models if model.embedded), default=0)

    def find(self, model_id: str | None) -> Model | None:
        return next((model for model in self.models if model.id == model_id), None)

    def endpoint(self, model: Model) -> Endpoint:
        """One of these models, on the operator's key."""
        return Endpoint(model, self.keys[model.id])

    def own_key_base(self, provider: str) -> str | None:
        """Where a player's key for this provider goes."""
        return self.bases.get(provider) or PROVIDERS[provider].api_base

    def takes_own_key(self, model: Model) -> bool:
        """Whether a player's key can pay for this model in place of credits."""
        if model.free or model.provider not in PROVIDERS or not model.service.hosted:
            return False
        # `openai/` with an address of its own is some compatible server, where an OpenAI key buys nothing.
        return model.provider != "openai" or model.api_base in (None, self.own_key_base("openai"))


def load_catalogue(settings: Settings, *, local: bool = False) -> Catalogue:
    """Raises `SetupError`, naming the file and the field.

    `settings.model` picks the default, or adds PROVIDER/NAME as the default. A `local` player is the operator too,
    so the built-in hosted models cost them no credits.
    """
    if settings.models:
        file = _read(settings.models)
        models, bases = file.models, {name: table.api_base for name, table in file.providers.items()}
    else:
        models, bases = list(_built_in(settings, local)), {}
    if default := settings.model:
        chosen = next((model for model in models if model.id == default), None) or _named(default, models, bases)
        models = [chosen, *(model for model in models if model is not chosen)]
    models = [_located(model, settings) for model in models]
    return Catalogue(tuple(models), bases, {model.id: _key_of(model, settings) for model in models})


def _read(path: Path) -> CatalogueFile:
    file = validate(CatalogueFile, read_toml(path), path)
    if faults := [f"{path}: {name}: {fault}" for name, fault in _contradictions(file)]:
        raise SetupError("\n".join(faults))
    return file


def _contradictions(file: CatalogueFile) -> Iterator[tuple[str, str]]:
    by_id = {model.id: model for model in reversed(file.models)}
    for number, model in enumerate(file.models):
        if by_id[model.id] is not model:
            yield f"models[{number}].id", f"{model.id!r} is used twice"
        if model.fallback is not None:
            spare = by_id.get(model.fallback)
            if spare is None or spare is model:
                yield f"models[{number}].fallback", f"no other model has the id {model.fallback!r}"
            elif not (model.free and spare.free):
                yield f"models[{number}].fallback", "a model and its fallback must both be free"
    for name in sorted(file.providers.keys() - PROVIDERS.keys()):
        yield f"providers.{name}", f"should be one of {', '.join(PROVIDERS)}"


def _built_in(settings: Settings, local: bool) -> Iterator[Model]:
    yield Model.model_validate({"id": "local", "route": EMBEDDED})
    for model_id, name, route, input_price, output_price in _HOSTED:
        prices = {} if local else {"input_price": input_price, "output_price": output_price}
        model = Model.model_validate({"id": model_id, "name": name, "route": route, **prices})
        if settings.variable(model.service.key_env or ""):
            yield model


def _named(route: str, models: list[Model], bases: Mapping[str, str]) -> Model:
    try:
        model = Model.model_validate({"id": route, "route": route})
    except ValidationError:
        known = ", ".join(model.id for model in models)
        raise SetupError(
            f"There is no model {route!r}. Choose from {known}, or write PROVIDER/NAME, such as ollama/llama3.2."
        ) from None
    return model.model_copy(update={"api_base": bases.get(model.provider), "api_key_env": model.service.key_env})


def _located(model: Model, settings: Settings) -> Model:
    """The model with all that its entry leaves to the settings filled in."""
    if model.embedded:
        given = model.model_dump(exclude_unset=True, exclude={"name"} if model.name == model.id else None)
        return model.model_copy(update=describe_embedded(settings.local_model) | given)
    if model.api_base or model.service.hosted:
        return model
    if model.service.wire != "ollama":
        raise SetupError(f"Model {model.id!r} needs an api_base in the catalogue that DAVE_MODELS names.")
    address = settings.variable("OLLAMA_API_BASE") or settings.variable("OLLAMA_HOST") or "127.0.0.1"
    if "://" not in address:
        address = f"http://{address}" if ":" in address else f"http://{address}:{_OLLAMA_PORT}"
    try:
        return model.model_copy(update={"api_base": base_url(address)})
    except ValueError as error:
        raise SetupError(f"OLLAMA_API_BASE or OLLAMA_HOST {error}.") from None


def _key_of(model: Model, settings: Settings) -> str:
    """A provider's usual key goes only to that provider: a model at another address must ask for it by name."""
    variable = model.api_key_env or (model.service.key_env if model.api_base is None else None)
    if variable is None:
        return NO_KEY
    key = settings.variable(variable)
    if key is None or not is_key(key):
        fault = "is not set" if key is None else "holds spaces or characters that no key has"
        raise SetupError(f"Model {model.id!r} takes its key from {variable}, which {fault}.")
    return key
