"""Where two charts differ, and what each difference costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, overload

from bjwidgets.charts.rows import ROWS, UP_CARDS, read_row, row_name, value_name
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.errors import counted, quoted
from bjwidgets.odds.chart import Chart
from bjwidgets.odds.chart_html import chart_html
from bjwidgets.odds.edge import house_edge

#: Later digits are rounding, which would give a cell that is never reached a cost.
_DIGITS: Final = 12
_STYLE: Final = 'style="padding:2px 10px;text-align:right"'


@dataclass(frozen=True)
class Difference:
    """One cell, with this chart's `code` and the `other` chart's.

    `cost` is how much the other chart's house edge would rise if it played this one cell so.
    """

    row: str
    up: str
    code: str
    other: str
    cost: float


@dataclass(frozen=True, repr=False)
class ChartDiff(Sequence[Difference]):
    """The cells that differ, the costliest first. `cost` is the gap between the two house edges."""

    _chart: Chart
    _cells: tuple[Difference, ...]
    cost: float

    @overload
    def __getitem__(self, place: int) -> Difference: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Difference]: ...
    def __getitem__(self, place: int | slice) -> Difference | Sequence[Difference]:
        return self._cells[place]

    def __len__(self) -> int:
        return len(self._cells)

    def _summary(self) -> str:
        if not self:
            return "The charts are the same."
        gap = f"{'worse' if self.cost > 0 else 'better'} by {abs(self.cost):.4%} of a bet a round"
        return (
            f"The charts differ in {counted(len(self), 'cell')}. "
            f"Under its own rules, this one does {gap if self.cost else 'just as well'}."
        )

    def _rows(self) -> list[tuple[str, ...]]:
        rows = [(each.row, each.up, each.code, each.other, f"{each.cost:+.4%}") for each in self]
        return [("Hand", "Up card", "This chart", "The other", "Cost a round"), *rows]

    def __repr__(self) -> str:
        lines = ["{:<9}{:<9}{:<12}{:<11}{:>12}".format(*row) for row in self._rows()]
        return "\n".join([self._summary(), *(lines if self else [])])

    def _repr_html_(self) -> str:
        if not self:
            return f"<p>{self._summary()}</p>"
        head, *rows = self._rows()
        heads = "".join(f'<th scope="col" {_STYLE}>{text}</th>' for text in head)
        lines = ("".join(f"<td {_STYLE}>{text}</td>" for text in row) for row in rows)
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        ringed = {(read_row(each.row), read_up_card(each.up)) for each in self}
        return (
            f"<p>{self._summary()} Its differences are boxed, and listed below with the "
            "costliest first.</p>"
            f"{chart_html(self._chart, ringed=ringed)}"
            '<div style="max-height:20em;overflow:auto" tabindex="0"><table style="margin:0">'
            f"<thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table></div>"
        )


def chart_diff(chart: Chart, other: Chart) -> ChartDiff:
    """Compare a chart with another, both played under the first one's rules."""
    if not isinstance(other, Chart):
        raise ValueError(
            f"diff() takes another chart, such as bj.basic_strategy(rules), not {quoted(other)}."
        )

    def cost_of(changed: Chart) -> float:
        gap = house_edge(chart.rules, chart=changed) - house_edge(chart.rules, chart=other)
        return round(gap, _DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0

    cells = []
    for up in UP_CARDS:
        for row in ROWS:
            code, theirs = chart.column(up)[row], other.column(up)[row]
            if code != theirs:
                cost = cost_of(other.replace(row_name(row), up, code))
                cells.append(Difference(row_name(row), value_name(up), code, theirs, cost))
    return ChartDiff(chart, tuple(sorted(cells, key=lambda cell: -cell.cost)), cost_of(chart))
