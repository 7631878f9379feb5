"""The providers whose answers Dave can read, and the form of their keys and addresses."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator

Wire = Literal["openai", "anthropic", "gemini", "ollama"]

NO_KEY = "no-key"
"""Stands for the key of a server that needs none."""

_KEY = re.compile(r"[!-~]{1,1024}")


@dataclass(frozen=True)
class Provider:
    label: str
    key_env: str | None
    api_base: str | None = None
    wire: Wire = "openai"
    hosted: bool = True
    suggested: tuple[str, ...] = ()
    litellm_name: str | None = None


PROVIDERS = {
    "openai": Provider(
        "OpenAI", "OPENAI_API_KEY", "https://api.openai.com/v1", suggested=("gpt-6-luna", "gpt-5.4-mini")
    ),
    "anthropic": Provider(
        "Anthropic",
        "ANTHROPIC_API_KEY",
        "https://api.anthropic.com",
        "anthropic",
        suggested=("claude-haiku-5-5", "claude-sonnet-5-5"),
    ),
    "gemini": Provider(
        "Gemini",
        "GEMINI_API_KEY",
        "https://generativelanguage.googleapis.com/v1beta",
        "gemini",
        suggested=("gemini-flash-lite-latest", "gemini-flash-latest"),
    ),
    "openrouter": Provider(
        "OpenRouter", "OPENROUTER_API_KEY", "https://openrouter.ai/api/v1", suggested=("openrouter/auto",)
    ),
    # litellm's own `ollama/` route reports a cut-off reply as a clean one.
    "ollama": Provider("Ollama", None, wire="ollama", hosted=False, litellm_name="ollama_chat"),
    "compatible": Provider("OpenAI-compatible server", None, hosted=False, litellm_name="openai"),
}
"""The providers for which a player can bring a key."""

ROUTES = PROVIDERS | {
    "ollama_chat": PROVIDERS["ollama"],
    "cerebras": Provider("Cerebras", "CEREBRAS_API_KEY"),
    "deepseek": Provider("DeepSeek", "DEEPSEEK_API_KEY"),
    "groq": Provider("Groq", "GROQ_API_KEY"),
    "mistral": Provider("Mistral", "MISTRAL_API_KEY"),
    "together_ai": Provider("Together AI", "TOGETHERAI_API_KEY"),
    "vercel_ai_gateway": Provider("Vercel AI Gateway", "AI_GATEWAY_API_KEY"),
    "xai": Provider("xAI", "XAI_API_KEY"),
    "hosted_vllm": Provider("vLLM", None, hosted=False),
    "lm_studio": Provider("LM Studio", None, hosted=False),
}
"""The providers that an operator can name."""


def is_key(text: str) -> bool:
    """Whether the text can travel in a header as it is."""
    return _KEY.fullmatch(text) is not None


def base_url(url: str) -> str:
    """A server's address, with no trailing slash. Raises `ValueError` if it is not one."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not is_key(parts.geturl()):
        raise ValueError("should be an address like http://127.0.0.1:8080/v1")
    if parts.username or parts.query or parts.fragment:
        raise ValueError("should hold no password, query or fragment")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


BaseUrl = Annotated[str, AfterValidator(base_url)]
