"""Opens a chart's files, and fills what they leave out from basic strategy.

It is apart from `chart` so that only those who read a file load the library that decodes one.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from bjwidgets.charts.file_grid import read_grids
from bjwidgets.charts.file_labels import kind_in_name
from bjwidgets.charts.file_reader import ChartReader
from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.odds.chart import Chart
from bjwidgets.odds.edge import best_column

FileName = str | PathLike[str]


def read_chart(path: FileName | Iterable[FileName], rules: Rules = CASINO) -> Chart:
    """Return the chart in a CSV file, or in a list of them, to be played under `rules`.

    docs/charts.md has the forms. A gap or a doubt raises `ValueError`, which names the cell.
    """
    names = list(path) if isinstance(path, Iterable) and not isinstance(path, str) else [path]
    if not names or any(not isinstance(n, str | PathLike) or "\n" in str(n) for n in names):
        raise ValueError(
            f"read_chart() takes a file's name, such as 'mine.csv', or a list, not {quoted(path)}."
        )
    rules = checked_rules(rules)
    reader = ChartReader(rules)
    files = [Path(name) for name in names]
    for file, lines in zip(files, read_grids(files), strict=True):
        # A whole chart may well be called "soft.csv".
        reader.read(lines, kind_in_name(file.stem) if len(files) > 1 else "hard")
    reader.refuse_gaps()
    columns = [reader.column(up, usual=best_column(rules, up)) for up in sorted(UP_CARDS)]
    return Chart(rules, tuple(columns))
