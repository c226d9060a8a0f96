"""A chart that knows what its moves are worth, and basic strategy, which is the best chart."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.column import Column  # older pickles of charts look for it in this module
from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.odds.chart_diff import ChartDiff, chart_diff
from bjwidgets.odds.chart_values import chart_frame
from bjwidgets.odds.edge import best_column

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Chart(PlainChart):
    """A strategy that goes by totals and pairs. It draws itself, and never changes."""

    def diff(self, other: "Chart") -> ChartDiff:
        """Return the cells that differ from `other`, and what each costs under these rules."""
        return chart_diff(self, other)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each cell, with its code and each action's value in bets."""
        return chart_frame(self)


def basic_strategy(rules: Rules = CASINO) -> Chart:
    """Return the chart whose every cell is best for its two-card hands, from a full shoe.

    >>> basic_strategy().action("A 7", "9")
    'hit'
    """
    rules = checked_rules(rules)
    columns: list[Column] = [best_column(rules, up) for up in sorted(UP_CARDS)]
    return Chart(rules, tuple(columns))
