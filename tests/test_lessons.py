"""Checks how the lessons are written. nbval runs them, with the additions in notebooks.py."""

import re

import nbformat
import pytest

from tests.harness import PLAY, REPO
from tests.notebooks import SOLUTION, as_text, prose

LESSONS = sorted((REPO / "notebooks").glob("[0-9]-*.ipynb"))


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def code_cells(path):
    return [cell for cell in cells_of(path) if cell.cell_type == "code"]


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def cells(request):
    """The cells of each lesson in turn."""
    return cells_of(request.param)


def test_the_guide_links_to_all_four_lessons():
    guide = (REPO / "docs" / "teaching.md").read_text("utf-8")
    linked = re.findall(r"^\| \[.+?\]\(\.\./notebooks/(.+?)\)", guide, re.MULTILINE)
    assert len(LESSONS) == 4
    assert linked == [path.name for path in LESSONS]


def test_each_exercise_has_a_folded_solution(cells):
    exercises = re.findall(r"^\*\*\d\.\*\* ", prose(cells), re.MULTILINE)
    solutions = SOLUTION.findall(prose(cells))
    assert len(solutions) == len(exercises) >= 2


@pytest.mark.parametrize("path", [*LESSONS, REPO / PLAY], ids=lambda path: path.stem)
def test_every_cell_is_stored_as_run(path):
    # nbval does not compare the outputs of a cell that was stored without being run.
    counts = [cell.execution_count for cell in code_cells(path)]
    assert counts == list(range(1, len(counts) + 1))


def test_the_contest_ends_as_its_lesson_says():
    write_a_bot = LESSONS[1]
    contest = code_cells(write_a_bot)[-2]
    shown = as_text(contest.outputs)
    assert re.search(r"^1 +Mine .*^Hasty +Failed.*^Greedy +Failed", shown, re.MULTILINE | re.DOTALL)


def test_the_marks_are_as_their_lesson_says():
    write_a_bot = LESSONS[1]
    shown = as_text(code_cells(write_a_bot)[-1].outputs)
    assert re.search(r"^1 +Basic +0\.00[1-9]% exact", shown, re.MULTILINE)
    assert re.search(r"^\d +Coin +[\d.]+% \([\d.]+% to ", shown, re.MULTILINE)


def test_each_link_leads_somewhere(cells):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose(cells))
    broken = [link for link in links if not (REPO / "notebooks" / link).exists()]
    assert broken == []
