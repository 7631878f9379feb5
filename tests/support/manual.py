"""The pages under docs/, for the tests that run what they show."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def code_blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
