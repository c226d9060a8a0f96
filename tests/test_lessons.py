"""The lessons' form. nbval runs their cells."""

import re

import nbformat
import pytest

from tests.harness import REPO

LESSONS = sorted((REPO / "notebooks").glob("[0-9]-*.ipynb"))
FOLDED = re.compile(
    r"<details>\n<summary>Solution</summary>\n\n```python\n(.+?)```.*?</details>", re.DOTALL
)


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def cells(request):
    return nbformat.read(request.param, as_version=4).cells


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_the_guide_links_to_all_four_lessons():
    guide = (REPO / "docs" / "teaching.md").read_text("utf-8")
    assert len(LESSONS) == 4
    assert re.findall(r"\]\(\.\./notebooks/(.+?)\)", guide) == [path.name for path in LESSONS]


def test_each_exercise_has_a_folded_solution_that_compiles(cells):
    exercises = re.findall(r"^\*\*\d\.\*\* ", prose(cells), re.MULTILINE)
    solutions = FOLDED.findall(prose(cells))
    assert len(solutions) == len(exercises) >= 2
    for code in solutions:
        compile(code, "<solution>", "exec")


def test_no_outputs_are_stored(cells):
    assert [cell.id for cell in cells if cell.get("outputs") or cell.get("execution_count")] == []


def test_each_link_leads_somewhere(cells):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose(cells))
    assert [link for link in links if not (REPO / "notebooks" / link).exists()] == []
