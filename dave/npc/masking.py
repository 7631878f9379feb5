"""Hiding keys, passwords and card numbers that someone typed or echoed."""

import re

MASK = "[secret]"

_LABEL = r"pass(?:word|phrase|code|wd)|api[ _-]?key|(?:secret|private|access|auth)[ _-](?:key|token)|contrase[ñn]a"
_CHINESE_LABEL = "密码|密碼|密钥|密鑰|口令|令牌"
_LABELLED = re.compile(
    rf"""(
        (?:{_LABEL})(?:(?:\s+(?:for|to|de|del|para)(?:\s+\S+){{1,3}}?)?\s+(?:is|was|es|era)\b\s*:?|["']?\s*[:=：])\s*
      | (?:token|secret|clave|pin)\s*[:=]\s*
      | (?:{_CHINESE_LABEL})\s*(?:[是为為]\s*[:：]?|[:：=])\s*
      | bearer\s+(?=\S{{12}})
    )(?:"[^"\n]+"|[^\s，。]+)""",
    re.IGNORECASE | re.VERBOSE,
)
_LABEL_HINT = re.compile(f"pass|key|token|secret|contrase|clave|pin|bearer|{_CHINESE_LABEL}")
_SHAPED = re.compile(
    r"""
        -----BEGIN[A-Z ]+KEY-----[\s\S]*?(?:-----END[A-Z ]+KEY-----|\Z)
      | (?<=://)[^\s/:@]+:[^\s/@]+(?=@)
      | (?<![\w-])(?:
            (?:sk|pk|rk|gsk|hf|gh[pousr]|github_pat|glpat|xox[a-z]|xai)[-_][\w-]{12,}
          | (?:AIza|AKIA|ASIA)[\w-]{16,}
          | eyJ[\w-]{8,}\.[\w.-]{8,}
          | (?<![+/])(?=[\w+/-]*\d)(?=[\w+/-]*[A-Za-z])(?=[\w+/-]*[^\W_]{16})[\w+/-]{24,}=*
          | \d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{3,7}(?!\d)
        )""",
    re.ASCII | re.VERBOSE,
)
_SHAPE_HINT = re.compile(r"[\d_/-]|AIza|A[KS]IA|eyJ")


def mask_secrets(text: str) -> str:
    """Replace whatever looks like a secret, by its shape or by the words before it."""
    # Nearly every line holds none, and the two hints find that out ten times sooner than the patterns do.
    if _SHAPE_HINT.search(text):
        text = _SHAPED.sub(MASK, text)
    if _LABEL_HINT.search(text.lower()):
        text = _LABELLED.sub(rf"\1{MASK}", text)
    return text
