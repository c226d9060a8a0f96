"""Writes a table of plain text, for a terminal or for a notebook."""

from collections.abc import Sequence

from bjwidgets.art.html_table import html_table

#: A table of plain text. Its first row has the headings.
TextTable = Sequence[Sequence[str]]


def table_as_text(table: TextTable) -> str:
    """Write a table with its columns lined up."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = [text.ljust(width) for text, width in zip(row, widths, strict=True)]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def table_as_html(table: TextTable) -> str:
    """Write a table for a notebook, which would otherwise set its text to the right."""
    headings, *rows = table
    return html_table(headings, rows, cell_attributes='style="text-align:left"')
