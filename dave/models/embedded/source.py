"""What `DAVE_LOCAL_MODEL` names."""

import re
from pathlib import Path
from typing import Any

DEFAULT_SOURCE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_SMOLLM2 = re.compile(r"smollm2", re.IGNORECASE)


def is_convertible(source: str) -> bool:
    """Only this family is converted from safetensors. Any other model must come as GGUF."""
    return re.fullmatch(r"HuggingFaceTB/SmolLM2-[\w.]+-Instruct", source, re.IGNORECASE) is not None


def display_name(source: str) -> str:
    return Path(source).name.removesuffix(".gguf")


def describe_embedded(source: str | None) -> dict[str, Any]:
    """The catalogue's fields for the embedded model. Prompt tokens are the wait on a CPU, so its window is small."""
    name = display_name(source or DEFAULT_SOURCE)
    if _SMOLLM2.search(name):
        return {"name": name, "context_window": 2048, "max_output_tokens": 256, "languages": ("en",)}
    return {"name": name, "context_window": 4096}
