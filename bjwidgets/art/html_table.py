"""The one writer of HTML tables, for the page and for notebooks."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple


class Cell(NamedTuple):
    """A cell that holds HTML, or has attributes. A plain string stands for a cell of text.

    `html` and `attributes` are written as they are, so escape any of a user's text in them.
    """

    html: str
    attributes: str = ""


class TableRow(NamedTuple):
    """A row that has attributes. A plain list of cells stands for one that has none."""

    cells: Sequence[str | Cell]
    attributes: str = ""


def html_table(
    headings: Sequence[str | Cell],
    rows: Iterable[Sequence[str | Cell] | TableRow],
    *,
    heading_column: int | None = None,
    attributes: str = "",
    cell_attributes: str = "",
) -> str:
    """Return a table. The cells in `heading_column` name their rows, for a screen reader.

    `cell_attributes` go on every cell that has none of its own.

    >>> html_table(["Name"], [["<Ada>"]])
    '<table><thead><tr><th scope="col">Name</th></tr></thead><tbody><tr><td>&lt;Ada&gt;</td>...'
    """
    head = "".join(_cell(heading, "col", cell_attributes) for heading in headings)
    body = "".join(_row(row, heading_column, cell_attributes) for row in rows)
    return _element("table", attributes, f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>")


def _row(
    row: Sequence[str | Cell] | TableRow, heading_column: int | None, cell_attributes: str
) -> str:
    if not isinstance(row, TableRow):
        row = TableRow(row)
    cells = []
    for column, cell in enumerate(row.cells):
        heads = "row" if column == heading_column else ""
        cells.append(_cell(cell, heads, cell_attributes))
    return _element("tr", row.attributes, "".join(cells))


def _cell(cell: str | Cell, heads: str, usual_attributes: str) -> str:
    """Return a cell. `heads` is "col" or "row" for a heading, and empty for any other cell."""
    if not isinstance(cell, Cell):
        cell = Cell(escape(cell))
    attributes = cell.attributes or usual_attributes
    if heads:
        return _element("th", f'scope="{heads}" {attributes}', cell.html)
    return _element("td", attributes, cell.html)


def _element(tag: str, attributes: str, content: str) -> str:
    opening = f"{tag} {attributes}".strip()
    return f"<{opening}>{content}</{tag}>"
