import re

import pytest

from tests.support.manual import DOCS, code_blocks

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]


def test_the_readme_lists_every_page_and_its_example_runs(provider, tmp_path, monkeypatch, capsys):
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text(encoding="utf-8")] == []
    for name, value in (provider.env(tmp_path) | {"DAVE_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(DOCS.parent)
    provider.say("Ten gold.", offer={"kind": "sell", "item": "rope", "quantity": 1, "price": 10})
    exec(*code_blocks("../README.md", "python"), {})
    assert capsys.readouterr().out.startswith("Ten gold. kind='sell' price=10")
