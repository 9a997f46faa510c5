"""The manual's links lead somewhere, and the README leads to every page."""

import re

import pytest

from tests.common import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each one within the project, as a file and an anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def broken(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_broken(page):
    assert not broken(page)


def test_a_broken_link_is_found(tmp_path):
    (page := tmp_path / "a.md").write_text("# The `top`\n[1](#the-top) [2](#end) [3](b.md)")
    assert broken(page) == ["a.md#end", "b.md#"]


def test_the_readme_lists_every_page():
    assert {file for file, _ in links(PAGES[0])} >= set(PAGES[1:])
