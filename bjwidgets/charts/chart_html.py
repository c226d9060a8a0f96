"""Draws a chart as HTML. Its styles are inline, so that a notebook needs no style sheet."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Final, NamedTuple, Protocol

from bjwidgets.art.html_table import Cell, html_table
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import KINDS, UP_CARDS, Row, rows_of, value_name
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import Words, phrase, phrase_in, say

#: Where a cell is: its row, and the value of its up card.
Place = tuple[Row, int]

#: What every chart says under the Charlie rule, wherever it is drawn.
CHARLIE_NOTE: Final = phrase("This chart goes by totals. Near a Charlie, the best play can differ.")

#: A cell's background, by the first letter of its code.
_COLOURS: Final = {"H": "#fdfaf1", "S": "#f3d77f", "D": "#9fdcb4", "P": "#a9cdf5", "R": "#f2b0ab"}
_HEADINGS: Final = {
    # Translators: This heads a narrow column, so five or six letters are the most.
    "hard": phrase_in("the corner of a chart", "Hard"),
    "soft": phrase_in("the corner of a chart", "Soft"),
    "pair": phrase_in("the corner of a chart", "Pair"),
}
_MEANINGS: Final = {
    "H": phrase_in("a code in the chart's key", "hit"),
    "S": phrase_in("a code in the chart's key", "stand"),
    "Dh": phrase_in("a code in the chart's key", "double or else hit"),
    "Ds": phrase_in("a code in the chart's key", "double or else stand"),
    "P": phrase_in("a code in the chart's key", "split"),
    "Rh": phrase_in("a code in the chart's key", "surrender or else hit"),
    "Rs": phrase_in("a code in the chart's key", "surrender or else stand"),
    "Rp": phrase_in("a code in the chart's key", "surrender or else split"),
}
_CELL_STYLE: Final = "padding:.1em .35em;text-align:center;"
_RING_STYLE: Final = "box-shadow:inset 0 0 0 2px #17211c;font-weight:700;"
_TABLE_STYLE: Final = "border-collapse:collapse;table-layout:auto;margin:0"
_SIDE_BY_SIDE: Final = "display:flex;flex-wrap:wrap;gap:.5em 1em;align-items:flex-start"


class HasColumns(Protocol):
    """All that drawing needs of a chart."""

    @property
    def rules(self) -> Rules:
        """The rules that the chart is for."""

    def column(self, up: int) -> Column:
        """Return the codes against an up card's value."""


class Mark(NamedTuple):
    """A note on a cell: a CSS class that shows it, and words that tell it to a screen reader."""

    css_class: str
    words: Words


Marks = Mapping[Place, Mark]
_NO_MARKS: Final[Marks] = MappingProxyType({})


def chart_html(
    chart: HasColumns,
    view: View | None = None,
    ringed: Collection[Place] = (),
    marks: Marks = _NO_MARKS,
) -> str:
    """Return the chart as three tables and a key.

    The cell of the hand in turn in `view` is marked, and each cell in `ringed` gets a box.
    If there are `marks`, the page's style sheet colours the cells, in place of their plays.
    """
    in_turn = _place_in_turn(chart, view)
    tables = "".join(_table(chart, kind, in_turn, ringed, marks) for kind in KINDS)
    how_to_read = say("Columns are the dealer's up card.")
    html = f'<div style="{_SIDE_BY_SIDE}">{tables}</div><p>{how_to_read} {_key(chart)}</p>'
    if chart.rules.charlie:
        html += f"<p>{CHARLIE_NOTE}</p>"
    return html


def _place_in_turn(chart: HasColumns, view: View | None) -> Place | None:
    """Return the cell that decides the hand in turn, if there is one."""
    if not view or not view.hand or not view.up_card or view.insuring:
        return None
    up = view.up_card.value
    row = chart.column(up).row_for(view.hand, view.legal_actions)
    return row, up


def _table(
    chart: HasColumns, kind: str, in_turn: Place | None, ringed: Collection[Place], marks: Marks
) -> str:
    """Return the table of the hard totals, the soft totals or the pairs."""
    kept_apart = {row for row, _ in [*ringed, *marks]}
    lines = []
    for rows in _rows_by_line(chart, kind, kept_apart):
        cells = [_label(rows)]
        for up in UP_CARDS:
            places = [(row, up) for row in rows]
            code = chart.column(up)[rows[0]]
            if marks:
                cell = _marked_cell(code, marks.get(places[0]))
            else:
                cell = _coloured_cell(code, is_ringed=places[0] in ringed)
            if in_turn in places:
                cell = Cell(cell.html, f"{cell.attributes} aria-current=true")
            cells.append(cell)
        lines.append(cells)
    return html_table(
        [str(_HEADINGS[kind]), *map(value_name, UP_CARDS)],
        lines,
        heading_column=0,
        attributes=f'style="{_TABLE_STYLE}"',
        cell_attributes=f'style="{_CELL_STYLE}"',
    )


def _rows_by_line(chart: HasColumns, kind: str, kept_apart: Collection[Row]) -> list[list[Row]]:
    """Group neighbouring totals that play alike, such as hard 4 to 8, to be drawn as one line."""

    def share_a_line(above: Row, below: Row) -> bool:
        if kind == "pair" or above in kept_apart or below in kept_apart:
            return False
        return all(chart.column(up)[above] == chart.column(up)[below] for up in UP_CARDS)

    lines: list[list[Row]] = []
    for row in rows_of(kind):
        if lines and share_a_line(lines[-1][-1], row):
            lines[-1].append(row)
        else:
            lines.append([row])
    return lines


def _label(rows: list[Row]) -> Cell:
    """Return the heading of a line, such as "9" or "4–8"."""
    names = [value_name(number) for _, number in rows]
    text = names[0]
    if len(names) > 1:
        text += f"–{names[-1]}"
    return Cell(text, f'style="{_CELL_STYLE}white-space:nowrap"')


def _coloured_cell(code: str, *, is_ringed: bool) -> Cell:
    style = _CELL_STYLE
    if is_ringed:
        style += _RING_STYLE
    style += f"background:{_COLOURS[code[0]]};color:#17211c;border:1px solid #0002"
    return Cell(code, f'style="{style}"')


def _marked_cell(code: str, mark: Mark | None) -> Cell:
    if mark is None:
        return Cell(code, f'style="{_CELL_STYLE}"')
    spoken = f'<span class="bj-spoken"> {mark.words}</span>'
    return Cell(code + spoken, f'class="{mark.css_class}" style="{_CELL_STYLE}"')


def _key(chart: HasColumns) -> str:
    """Return what each of the codes in this chart means."""
    used: set[str] = set()
    for up in UP_CARDS:
        used.update(chart.column(up).codes)
    entries = [f"<b>{code}</b>&nbsp;{_MEANINGS[code]}" for code in CODES if code in used]
    return " · ".join(entries)
