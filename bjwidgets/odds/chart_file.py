"""Opens a chart file, and fills what it leaves out from basic strategy.

It is apart from `chart` so that only those who read a file load the library that decodes one.
"""

from os import PathLike

from bjwidgets.charts.file_reader import ChartReader
from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.odds.chart import Chart
from bjwidgets.odds.edge import best_column


def read_chart(path: str | PathLike[str], rules: Rules = CASINO) -> Chart:
    """Return the chart in a CSV file, to be played under `rules`; docs/charts.md has the forms.

    A gap or a doubt raises `ValueError`, which names the row and the column.
    """
    if not isinstance(path, str | PathLike) or "\n" in str(path):
        raise ValueError(
            f"read_chart() takes a file's name, such as 'mine.csv', not {quoted(path)}."
        )
    rules = checked_rules(rules)
    reader = ChartReader(rules)
    reader.read_file(path)
    reader.refuse_gaps()
    columns = [reader.column(up, usual=best_column(rules, up)) for up in sorted(UP_CARDS)]
    return Chart(rules, tuple(columns))
