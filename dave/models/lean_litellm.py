"""Imports litellm with its unsafe defaults turned off, and without its two tokenizers, which would hold 70 MB.

Dave counts no tokens with litellm. A program that also calls litellm itself still gets each, when it first asks.
"""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from typing import IO, Any

os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it loads .env into the environment
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # or it fetches these two from the network
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ["EXPERIMENTAL_OPENAI_BASE_LLM_HTTP_HANDLER"] = "True"  # or OpenAI's SDK goes around our transport

_CLAUDE_TOKENIZER = "anthropic_tokenizer.json"

_for_dave = ContextVar("for_dave", default=False)


@contextmanager
def _claude_tokenizer_unread() -> Iterator[None]:
    """On import, litellm parses that file only to write it out again as `claude_json_str`."""
    load = json.load

    def load_any_other(file: IO[Any], **options: Any) -> Any:
        return None if str(getattr(file, "name", "")).endswith(_CLAUDE_TOKENIZER) else load(file, **options)

    vars(json)["load"] = load_any_other
    try:
        yield
    finally:
        vars(json)["load"] = load


with _claude_tokenizer_unread():
    import litellm
    from litellm._internal_context import is_internal_call
    from litellm.llms.custom_httpx.http_handler import HTTPHandler

__all__ = ["HTTPHandler", "calling_for_dave", "litellm"]


@contextmanager
def calling_for_dave() -> Iterator[None]:
    """Wraps a call, which then skips the tokenizer and litellm's callbacks."""
    for_dave, internal = _for_dave.set(True), is_internal_call.set(True)
    try:
        yield
    finally:
        is_internal_call.reset(internal)
        _for_dave.reset(for_dave)


def _on_demand(name: str) -> Any:
    if name == "claude_json_str":
        return files("litellm.litellm_core_utils.tokenizers").joinpath(_CLAUDE_TOKENIZER).read_text(encoding="utf-8")
    return _litellms_on_demand(name)


_litellms_on_demand, _openai_tokenizer = litellm.utils.__getattr__, litellm.main._get_encoding
del litellm.utils.claude_json_str
vars(litellm.utils)["__getattr__"] = _on_demand
vars(litellm.main)["_get_encoding"] = lambda: None if _for_dave.get() else _openai_tokenizer()

litellm.suppress_debug_info = True
logging.getLogger("LiteLLM").disabled = True
