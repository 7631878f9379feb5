"""What `DAVE_LOCAL_MODEL` names, and how it is best asked."""

import re
from pathlib import Path
from typing import Any

DEFAULT_SOURCE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SAMPLING = {
    "temperature": 0.2,  # at the usual 0.8 a small model misreads the facts in front of it
    # That cold, it copies its earlier replies. DRY penalises going on with a copy, but must never bend a number.
    "dry_multiplier": 1.0,
    "dry_allowed_length": 10,
    "dry_penalty_last_n": 3072,
    "dry_sequence_breakers": ["\n", ":", '"', *"0123456789"],
}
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
        return {
            "name": name,
            "context_window": 3072,
            "max_output_tokens": 256,
            "max_sentences": 3,
            "languages": ("en",),
        }
    return {"name": name, "context_window": 4096}
