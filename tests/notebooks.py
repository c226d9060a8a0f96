"""What the tests add to nbval, which runs each notebook and compares its stored outputs.

A lesson's folded solutions run after its last cell, in the same kernel, so no lesson runs twice.
"""

import re
from collections import defaultdict

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

SOLUTION = re.compile(
    r"<details>\n<summary>Solution</summary>\n\n```python\n(.+?)```(.*?)</details>", re.DOTALL
)
PERCENTAGE = re.compile(r"[\d.]*\d%")


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def as_text(outputs):
    return "\n".join(each.get("text") or each.data.get("text/plain", "") for each in outputs)


def without_progress(outputs):
    """Leave out what is shown only when the computer is slow, or has never run the notebook."""

    def is_progress(output):
        is_left_by_a_simulation = output.get("data") == {"text/html": ""}
        return is_left_by_a_simulation or "building the font cache" in output.get("text", "")

    return [each for each in outputs if not is_progress(each)]


class Cell(IPyNbCell):
    def compare_outputs(self, test, ref, skip_compare=None):
        return super().compare_outputs(without_progress(test), ref, skip_compare)


class Solution(IPyNbCell):
    """Runs a solution. Each percentage in the `words` under it must have been shown by code."""

    def __init__(self, *, code, words, **place):
        cell = nbformat.v4.new_code_cell(code)
        super().__init__(cell=cell, options=defaultdict(bool), **place)
        self.words = words

    def runtest(self):
        super().runtest()
        in_the_lesson = [each for cell in self.parent.nb.cells for each in cell.get("outputs", [])]
        shown = PERCENTAGE.findall(as_text([*in_the_lesson, *self.test_outputs]))
        unproven = [claim for claim in PERCENTAGE.findall(self.words) if claim not in shown]
        if unproven:
            self.raise_cell_error(f"The solution claims {unproven}, which no output shows")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Once nbval has listed a notebook's cells, put ours in their place and add the solutions."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result = [*_cells(collector, report.result), *_solutions(collector)]
    return report


def _cells(notebook, collected):
    for each in collected:
        yield Cell.from_parent(
            notebook, name=each.name, cell_num=each.cell_num, cell=each.cell, options=each.options
        )


def _solutions(notebook):
    for number, (code, words) in enumerate(SOLUTION.findall(prose(notebook.nb.cells)), 1):
        yield Solution.from_parent(
            notebook, name=f"Solution {number}", cell_num=number, code=code, words=words
        )
