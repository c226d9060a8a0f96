"""The docs name only what exists."""

import pkgutil
import re

import pytest

from tests.harness import REPO
from tests.strategies import reference

PAGES = [REPO / "README.md", *sorted((REPO / "docs").glob("*.md"))]
REPORT = (REPO / "docs" / "report.md").read_text(encoding="utf-8")
SYMBOLS = {
    name for page in PAGES for name in re.findall(r"`(bjwidgets\.[\w.]+)`", page.read_text("utf-8"))
}


@pytest.mark.parametrize("name", sorted(SYMBOLS))
def test_each_symbol_exists(name):
    assert pkgutil.resolve_name(name) is not None


def test_each_rule_and_step_has_code_and_a_test_that_exists():
    sources = "".join(path.read_text("utf-8") for path in (REPO / "tests" / "core").glob("*.py"))
    known = {*re.findall(r"def (test_\w+)", sources)}
    known |= {case["name"] for case in reference("rounds")["cases"]}
    rows = re.findall(r"^\| (\d+) \|.+\| `bjwidgets\..+` \| (.+) \|$", REPORT, re.MULTILINE)
    assert [int(number) for number, _ in rows] == [*range(1, 17), *range(1, 7)]
    for _, tests in rows:
        assert {name.strip("`*") for name in tests.split(", ")} <= known


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
