"""Where decision models that speak the System One protocol are found."""

from dave.models.chat import Endpoint
from dave.models.model import Model, Usage
from dave.models.providers import NO_KEY, base_url, is_key
from dave.settings import Settings

JEV = "jev"
# The variable of the key, that of the address, the usual address, and the model's name there.
_JEV_ROUTES = (
    ("TYPESAFE_API_KEY", "TYPESAFE_BASE_URL", "https://api.typesafe.ai", "jev-latest"),
    ("AI_GATEWAY_API_KEY", "AI_GATEWAY_BASE_URL", "https://ai-gateway.vercel.sh/typesafe", "typesafe-ai/jev"),
    ("OPENROUTER_API_KEY", "OPENROUTER_BASE_URL", "https://openrouter.ai/api", "~typesafe/jev-latest"),
)
JEV_KEYS = tuple(route[0] for route in _JEV_ROUTES)
_JEV_DOLLARS_A_TOKEN = 0.042e-6


class DecisionModel(Model):
    @property
    def system_one(self) -> bool:
        return True

    def dollars(self, usage: Usage) -> float | None:
        return usage.input_tokens * _JEV_DOLLARS_A_TOKEN if self.id == JEV else None


def find_jev(settings: Settings) -> Endpoint | None:
    """Jev by the first route whose key is set. Raises `ValueError` for a malformed key or address."""
    for key_env, base_env, usual_base, name in _JEV_ROUTES:
        if key := settings.variable(key_env):
            return _endpoint(settings, JEV, settings.variable(base_env) or usual_base, name, key)
    return None


def server_at(url: str, settings: Settings) -> Endpoint:
    """Any System One server. It gets a key of its own, never one of Jev's."""
    return _endpoint(settings, "system-one", url, "jev-latest", settings.variable("SYSTEM_ONE_API_KEY") or NO_KEY)


def _endpoint(settings: Settings, model_id: str, url: str, name: str, key: str) -> Endpoint:
    if not is_key(key):
        raise ValueError("has a key with spaces or characters that no key has")
    base = base_url(url).removesuffix("/systemone").removesuffix("/v1")
    route = f"compatible/{settings.variable('JEV_MODEL_NAME') or name}"
    return Endpoint(DecisionModel.model_construct(id=model_id, name=model_id, route=route, api_base=base), key)
