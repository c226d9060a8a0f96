"""What the tests add to nbval, which runs each notebook and compares its stored outputs.

A lesson's folded solutions run after its last cell, in the same kernel, so no lesson runs twice.
"""

import re
from collections import defaultdict

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

#: A folded solution. The groups are its code and the words under the code.
SOLUTION = re.compile(
    r"<details>\n<summary>Solution</summary>\n\n```python\n(.+?)```(.*?)</details>", re.DOTALL
)
PERCENTAGE = re.compile(r"[\d.]*\d%")


def prose(cells):
    """Return the text of all the Markdown cells."""
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def as_text(outputs):
    """Return what some outputs show as plain text."""
    texts = []
    for output in outputs:
        printed = output.get("text")
        if printed:
            texts.append(printed)
        else:
            texts.append(output.data.get("text/plain", ""))
    return "\n".join(texts)


def without_progress(outputs):
    """Leave out what is shown only when the computer is slow, or has never run the notebook."""
    return [output for output in outputs if not _is_progress(output)]


def _is_progress(output):
    is_left_by_a_simulation = output.get("data") == {"text/html": ""}
    is_from_matplotlib = "building the font cache" in output.get("text", "")
    is_a_bar = "<progress " in output.get("data", {}).get("text/html", "")
    return is_left_by_a_simulation or is_a_bar or is_from_matplotlib


class Cell(IPyNbCell):
    """A notebook's cell, whose messages of progress are not compared with its stored outputs."""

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
        shown = self._percentages_shown()
        claimed = PERCENTAGE.findall(self.words)
        unproven = [claim for claim in claimed if claim not in shown]
        if unproven:
            self.raise_cell_error(f"The solution claims {unproven}, which no output shows")

    def _percentages_shown(self):
        """Return the percentages in the outputs of this solution and of its lesson."""
        outputs = list(self.test_outputs)
        for cell in self.parent.nb.cells:
            outputs.extend(cell.get("outputs", []))
        return PERCENTAGE.findall(as_text(outputs))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Once nbval has listed a notebook's cells, put ours in their place and add the solutions."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result = [*_cells(collector, report.result), *_solutions(collector)]
    return report


def _cells(notebook, collected):
    """Yield one of our cells for each that nbval collected."""
    for each in collected:
        yield Cell.from_parent(
            notebook, name=each.name, cell_num=each.cell_num, cell=each.cell, options=each.options
        )


def _solutions(notebook):
    """Yield a test for each of a notebook's folded solutions."""
    solutions = SOLUTION.findall(prose(notebook.nb.cells))
    for number, (code, words) in enumerate(solutions, 1):
        yield Solution.from_parent(
            notebook, name=f"Solution {number}", cell_num=number, code=code, words=words
        )
