"""What this server offers: its rules, models and mods."""

from pydantic import BaseModel, Field

from dave.api.routing import Caller, Listing, Running, public_router, signed_in_router
from dave.errors import Problem
from dave.models import PROVIDERS, ModelStatus
from dave.npc import ModView
from dave.runtime import Runtime

public = public_router("catalogue")
router = signed_in_router("catalogue")


class ProviderView(BaseModel):
    id: str
    label: str
    hosted: bool = Field(description="False if it runs at an address that the player gives.")
    suggested: tuple[str, ...]


class ServerView(BaseModel):
    local: bool = Field(description="Whether this is `dave play`.")
    signup: bool
    disabled: bool = Field(description="Whether the kill switch has turned model calls off.")
    providers: list[ProviderView] = Field(description="Those for which a player may bring a key.")


class ModelView(BaseModel):
    id: str
    name: str
    input_price: float = Field(description="Credits for a million tokens.")
    output_price: float
    free: bool
    embedded: bool
    languages: tuple[str, ...] | None = Field(description="Null if it speaks any.")


class Models(Listing[ModelView]):
    default: str
    balance: int
    own_keys: list[str] = Field(description="Any model of these providers may be named, as `PROVIDER/NAME`.")
    embedded: ModelStatus | None


class ModSummary(BaseModel):
    id: str
    name: str
    languages: tuple[str, ...]


@public.get("/v1/server")
async def describe_server(runtime: Running) -> ServerView:
    return ServerView(
        local=runtime.local,
        signup=runtime.settings.signup and not runtime.local,
        disabled=not await runtime.switch.is_on(),
        providers=[
            ProviderView(id=name, label=provider.label, hosted=provider.hosted, suggested=provider.suggested)
            for name, provider in PROVIDERS.items()
            if provider.hosted or runtime.local
        ],
    )


@router.get("/models")
async def list_models(runtime: Running, account: Caller) -> Models:
    catalogue = runtime.calls.catalogue
    return Models(
        items=[ModelView.model_validate(model, from_attributes=True) for model in catalogue.models],
        default=catalogue.default.id,
        balance=account.balance,
        own_keys=await runtime.accounts.keys.providers(account),
        embedded=runtime.calls.embedded.status() if _offers_embedded(runtime) else None,
    )


@router.post("/models/embedded/start", status_code=202)
async def start_embedded_model(runtime: Running) -> ModelStatus:
    """Fetch and start the embedded model, as a turn on it would, or try again after it failed."""
    if not _offers_embedded(runtime):
        raise Problem("not_found", "This server does not offer the embedded model.")
    runtime.calls.embedded.start()
    return runtime.calls.embedded.status()


@router.get("/mods")
async def list_mods(runtime: Running) -> Listing[ModSummary]:
    return Listing(items=[ModSummary.model_validate(mod, from_attributes=True) for mod in runtime.mods.values()])


@public.get("/v1/mods/{mod_id}")
async def read_mod(runtime: Running, mod_id: str, language: str = "en") -> ModView:
    """A mod's written lines, display names and offer labels."""
    if mod_id not in runtime.mods:
        raise Problem("not_found", "This server has no such mod.")
    return runtime.mods[mod_id].view(language)


def _offers_embedded(runtime: Runtime) -> bool:
    return any(model.embedded for model in runtime.calls.catalogue.models)
