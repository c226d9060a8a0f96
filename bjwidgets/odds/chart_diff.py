"""Where two charts differ, and what each difference costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, overload

from bjwidgets.art.html_table import html_table
from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.chart_html import chart_html
from bjwidgets.charts.rows import ROWS, UP_CARDS, read_row, row_name, value_name
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.errors import counted, quoted
from bjwidgets.odds.advice import without_noise
from bjwidgets.odds.edge import house_edge

_HEADINGS: Final = ("Hand", "Up card", "This chart", "The other", "Cost a round")
_TEXT_LINE: Final = "{:<9}{:<9}{:<12}{:<11}{:>12}"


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

    _chart: PlainChart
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
        if self.cost > 0:
            verdict = f"worse by {self.cost:.4%} of a bet a round"
        elif self.cost < 0:
            verdict = f"better by {-self.cost:.4%} of a bet a round"
        else:
            verdict = "just as well"
        return (
            f"The charts differ in {counted(len(self), 'cell')}. "
            f"Under its own rules, this one does {verdict}."
        )

    def _texts(self) -> list[tuple[str, ...]]:
        """Return what goes under the headings, for each cell."""
        return [(cell.row, cell.up, cell.code, cell.other, f"{cell.cost:+.4%}") for cell in self]

    def __repr__(self) -> str:
        if not self:
            return self._summary()
        lines = [_TEXT_LINE.format(*texts) for texts in [_HEADINGS, *self._texts()]]
        return "\n".join([self._summary(), *lines])

    def _repr_html_(self) -> str:
        if not self:
            return f"<p>{self._summary()}</p>"
        ringed = {(read_row(cell.row), read_up_card(cell.up)) for cell in self}
        table = html_table(
            _HEADINGS,
            self._texts(),
            attributes='style="margin:0"',
            cell_attributes='style="padding:2px 10px;text-align:right"',
        )
        return (
            f"<p>{self._summary()} Its differences are boxed, and listed below with the "
            "costliest first.</p>"
            f"{chart_html(self._chart, ringed=ringed)}"
            f'<div style="max-height:20em;overflow:auto" tabindex="0">{table}</div>'
        )


def chart_diff(chart: PlainChart, other: PlainChart) -> ChartDiff:
    """Compare a chart with another, both played under the first one's rules."""
    if not isinstance(other, PlainChart):
        raise ValueError(
            f"diff() takes another chart, such as bj.basic_strategy(rules), not {quoted(other)}."
        )
    others_edge = house_edge(chart.rules, chart=other)

    def cost_of(changed: PlainChart) -> float:
        # Noise in the last digits would give a cost to a cell that is never reached.
        return without_noise(house_edge(chart.rules, chart=changed) - others_edge)

    cells = []
    for up in UP_CARDS:
        for row in ROWS:
            ours = chart.column(up)[row]
            theirs = other.column(up)[row]
            if ours != theirs:
                cost = cost_of(other.replace(row_name(row), up, ours))
                cells.append(Difference(row_name(row), value_name(up), ours, theirs, cost))
    cells.sort(key=lambda cell: cell.cost, reverse=True)
    return ChartDiff(chart, tuple(cells), cost_of(chart))
