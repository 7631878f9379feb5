"""Making other people's text safe to store and to set in a prompt, and guessing what it costs there."""

import json
import math
import re
import string
from collections.abc import Mapping

# Controls, lone surrogates, zero-width spaces and direction overrides. Joiners stay: emoji and Persian need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]",
)
# Local model servers read these as the borders between speakers wherever they stand, even inside quotes.
_TEMPLATE_TOKEN = re.compile(r"<(?=[|｜]|/?[A-Za-z_]+[|>])|\[(?=/?[A-Z_]{3,}\])")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WORD_BYTES = f"{string.ascii_letters} ".encode("ascii")
_BYTES_A_TOKEN = 3.3
_encode = json.JSONEncoder(ensure_ascii=False).encode


def visible(text: str) -> str:
    return text if text.isprintable() else _INVISIBLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def defuse(text: str) -> str:
    """Swap the bracket that opens a chat template's token for one that only looks like it."""
    if "<" not in text and "[" not in text:
        return text
    return _TEMPLATE_TOKEN.sub("‹", text)


def quoted(text: str) -> str:
    """One line in double quotes, which nothing inside it can close."""
    return _encode(defuse(text if text.isprintable() else one_line(text)))


def placeholders(template: str) -> set[str]:
    return set(_PLACEHOLDER.findall(template))


def fill(template: str, values: Mapping[str, object]) -> str:
    """Replace each `{name}`. Unlike `str.format`, this gives a mod's text no way to reach an attribute."""
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


def estimate_tokens(text: str) -> int:
    """A guess on the high side: small models spend a token on each digit, mark and byte of another script."""
    encoded = text.encode("utf-8", "replace")
    marks = len(encoded.translate(None, _WORD_BYTES))
    return marks + math.ceil((len(encoded) - marks) / _BYTES_A_TOKEN)
