"""Which model a call goes to, on whose key, and what it may cost."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import ValidationError

from dave.accounts import Account
from dave.accounts.keys import Keys
from dave.errors import Problem
from dave.models import PROVIDERS, Catalogue, Chat, Model, Usage
from dave.models.chat import Endpoint
from dave.models.providers import base_url
from dave.npc import Message, Mod, Notebook, Prompt, Situation, build_prompt, warm_up
from dave.store.switch import Switch

Payer = Literal["free", "credits", "own_key"]

_USUAL_OUTPUT_LIMIT = 4096
_ROOMY_PROMPT = 4096


@dataclass(frozen=True, slots=True)
class Route:
    """`account` is None for the operator's own commands, which only the server's daily cap counts."""

    account: Account | None
    payer: Payer
    endpoint: Endpoint
    fallback: Endpoint | None = None

    @property
    def model(self) -> Model:
        return self.endpoint.model

    @property
    def output_limit(self) -> int:
        """The account's limit, as far as the model allows and a small window leaves room for the prompt."""
        limits = [self.account.output_limit if self.account else _USUAL_OUTPUT_LIMIT]
        limits += [model.max_output_tokens for model in self._models if model.max_output_tokens]
        if window := self._window:
            limits.append(max(window // 4, window - _ROOMY_PROMPT))
        return min(limits)

    @property
    def prompt_window(self) -> int | None:
        """The tokens that the prompt may take, on the model and on its fallback."""
        return self._window and self._window - self.output_limit

    def prompt_for(self, mod: Mod, notebook: Notebook, situation: Situation) -> Prompt:
        return build_prompt(mod, notebook, situation, window=self.prompt_window, terse=self._is_small)

    def prefix_for(self, mod: Mod, notebook: Notebook, language: str) -> list[Message]:
        """What the next visit's prompt will start with."""
        return warm_up(mod, notebook, language=language, window=self.prompt_window, terse=self._is_small)

    def chat_for(self, prompt: Prompt) -> Chat:
        return Chat(prompt.messages, partial(prompt.schema, most_sentences=self.model.max_sentences), self.output_limit)

    def worst_case(self, chat: Chat) -> int:
        """The most credits that this call can be charged."""
        return self.model.cost(chat.largest_usage()) if self.payer == "credits" else 0

    def charge(self, usage: Usage, worst_case: int) -> int:
        return min(self.model.cost(usage), worst_case)

    def cost(self, usage: Usage) -> int:
        """What the call cost the operator, in credits."""
        return 0 if self.payer == "own_key" else self.model.cost(usage)

    @property
    def _is_small(self) -> bool:
        return self.model.max_sentences is not None

    @property
    def _models(self) -> tuple[Model, ...]:
        return (self.model, self.fallback.model) if self.fallback else (self.model,)

    @property
    def _window(self) -> int | None:
        return min((model.window for model in self._models if model.window), default=None)


class Router:
    def __init__(self, catalogue: Catalogue, switch: Switch, keys: Keys) -> None:
        self._catalogue = catalogue
        self._switch = switch
        self._keys = keys

    async def route(
        self, account: Account | None, model_id: str | None, *, operator: bool = False, may_have_keys: bool = True
    ) -> Route:
        """The route to a model of the catalogue, or to PROVIDER/NAME on the account's own key."""
        await self._switch.require_on()
        catalogue = self._catalogue
        listed = catalogue.find(model_id) if model_id else catalogue.default
        model = listed or named_model(model_id or "")
        if account and may_have_keys and (listed is None or catalogue.takes_own_key(listed)):
            own = await self._keys.get(account, model.provider)
            if own is not None:
                return Route(account, "own_key", on_own_key(catalogue, model, own.key, own.api_base))
        if listed is None:
            raise Problem("invalid_request", f"Add your own {model.service.label} key to use {model.id}.")
        spare = catalogue.find(listed.fallback)
        payer: Payer = "free" if listed.free or operator or account is None else "credits"
        return Route(account, payer, catalogue.endpoint(listed), catalogue.endpoint(spare) if spare else None)


def on_own_key(catalogue: Catalogue, model: Model, key: str, api_base: str | None) -> Endpoint:
    """The address is always spelled out, or litellm would take one from the operator's environment."""
    address = base_url(api_base) if api_base else catalogue.own_key_base(model.provider)
    if address is None:
        raise Problem("invalid_request", f"Give the address of your {model.service.label}.")
    return Endpoint(model.model_copy(update={"api_base": address}), key)


def named_model(model_id: str) -> Model:
    """The model that a player names as PROVIDER/NAME."""
    if model_id.partition("/")[0] in PROVIDERS:
        with suppress(ValidationError):
            return Model.model_validate({"id": model_id, "route": model_id})
    raise Problem("invalid_request", "There is no such model. Pick one from the list, or write PROVIDER/NAME.")
