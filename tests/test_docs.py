"""The manual names only code, tests, files and headings that exist."""

import pkgutil
import re

import pytest

from tests.harness import REPO
from tests.strategies import reference

README = REPO / "README.md"
DOCS = sorted((REPO / "docs").glob("*.md"))
PAGES = [README, *DOCS]
#: A row of the report's rules or steps. The groups are its number and its tests.
REPORT_ROW = re.compile(r"^\| (\d+) \|.+\| `bjwidgets\..+` \| (.+) \|$", re.MULTILINE)
RULES_OF_THE_BRIEF = 16
STEPS_OF_THE_BRIEF = 6


def text_of(path):
    return path.read_text("utf-8")


def cited_names():
    """Return every dotted name in the package that a page cites."""
    names = set()
    for page in PAGES:
        names.update(re.findall(r"`(bjwidgets\.[\w.]+)`", text_of(page)))
    return sorted(names)


def names_of_core_tests():
    """Return the names of the game's test functions and of its scripted rounds."""
    names = {case["name"] for case in reference("rounds")["cases"]}
    for path in (REPO / "tests" / "core").glob("*.py"):
        names.update(re.findall(r"def (test_\w+)", text_of(path)))
    return names


def local_links(page):
    """Return the targets of a page's links and pictures, except those on other sites."""
    return re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page))


def anchors(page):
    """Return the anchor that GitHub gives to each of a page's headings."""
    found = set()
    for heading in re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE):
        without_punctuation = re.sub(r"[^\w -]", "", heading.lower())
        found.add(without_punctuation.replace(" ", "-"))
    return found


def leads_somewhere(link, page):
    """Say whether a link on a page names a file that exists, and a heading that the file has."""
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not target.exists():
        return False
    return not anchor or anchor in anchors(target)


@pytest.mark.parametrize("name", cited_names())
def test_each_symbol_exists(name):
    assert pkgutil.resolve_name(name) is not None


def test_each_rule_and_step_has_code_and_a_test_that_exists():
    rows = REPORT_ROW.findall(text_of(REPO / "docs" / "report.md"))
    numbers = [int(number) for number, _ in rows]
    assert numbers == [*range(1, RULES_OF_THE_BRIEF + 1), *range(1, STEPS_OF_THE_BRIEF + 1)]

    known = names_of_core_tests()
    for _, tests in rows:
        cited = {name.strip("`*") for name in tests.split(", ")}
        assert cited <= known


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    broken = [link for link in local_links(page) if not leads_somewhere(link, page)]
    assert broken == []


def test_the_readme_lists_every_page_with_the_three_guides_first():
    listed = re.findall(r"^\| \[.+?\]\(docs/(.+?)\)", text_of(README), re.MULTILINE)
    assert listed[:3] == ["playing.md", "teaching.md", "programming.md"]
    assert sorted(listed) == [page.name for page in DOCS]
