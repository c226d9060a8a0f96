"""Turns a chart file into lines of cells, whatever parts them and whichever way up it is."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from bs4.dammit import UnicodeDammit

from bjwidgets.charts.file_labels import find_up_card
from bjwidgets.charts.rows import UP_CARDS

MOST_BYTES: Final = 100_000
MOST_ROWS: Final = 1_000
MOST_COLUMNS: Final = 100
_SEPARATORS: Final = ",;\t| "
#: Fewer up cards than this in a line could be a title's numbers.
_FEWEST_UP_CARDS: Final = 5
#: A text as long as this is a note, and cannot be a label or a move.
_NOTE_LENGTH: Final = 100


class FileCell(NamedTuple):
    """Some text, and where a spreadsheet shows it, counting from 1."""

    text: str
    row: int
    column: int

    @property
    def place(self) -> str:
        """Where the cell is, for a message."""
        return f"row {self.row}, column {self.column}"


Line = Sequence[FileCell]
#: A file's texts, line by line, as one separator parts them.
_Table = list[list[str]]


def read_grid(data: bytes) -> list[Line]:
    """Return lines of equal length, with the up cards along a line and the hands down the side.

    The file's separator is taken to be the one that brings out the most up cards.
    """
    lines = _text_lines(data)
    tables = [_split(lines, separator) for separator in _SEPARATORS]
    upright = max(tables, key=_most_up_cards_in_a_line)
    up_cards = _most_up_cards_in_a_line(upright)
    if up_cards < len(UP_CARDS):
        for table in tables:
            if _has_up_cards_down_the_side(table):
                return list(zip(*_cells(table), strict=True))  # its columns become lines
    if up_cards < _FEWEST_UP_CARDS:
        raise ValueError(
            "No row names the dealer's up cards, as in 'Hand,2,3,4,5,6,7,8,9,10,A'. "
            "A chart file is text: from a spreadsheet, save it as CSV."
        )
    return _cells(upright)


def names_up_cards(line: Line) -> bool:
    """Say whether a line is the head of a table."""
    return _count_up_cards(cell.text for cell in line) >= _FEWEST_UP_CARDS


def _text_lines(data: bytes) -> list[str]:
    """Return the file's lines, without any empty ones at its end."""
    if not data:
        raise ValueError("The chart file is empty.")
    if len(data) > MOST_BYTES:
        raise ValueError(f"A chart file can have at most {MOST_BYTES:,} bytes.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    text = io.StringIO(text, newline=None).read()  # every kind of line end becomes "\n"
    lines = text.rstrip(_SEPARATORS + "\n").split("\n")
    if len(lines) > MOST_ROWS:
        raise ValueError(f"A chart file can have at most {MOST_ROWS:,} rows.")
    return lines


def _split(lines: list[str], separator: str) -> _Table:
    """Part each line at a separator, and drop the empty texts at its end."""
    ended_lines = [f"{line}\n" for line in lines]
    table = []
    for fields in csv.reader(ended_lines, delimiter=separator, skipinitialspace=True):
        texts = [" ".join(field.split()) for field in fields]
        while texts and not texts[-1]:
            texts.pop()
        table.append([_plain_letters(text) for text in texts])
    return table


def _plain_letters(text: str) -> str:
    """Turn full-width letters and the like into ordinary ones."""
    if len(text) >= _NOTE_LENGTH:
        return text
    return unicodedata.normalize("NFKC", text)


def _cells(table: _Table) -> list[Line]:
    """Give each text its place, and fill the short lines with empty cells."""
    width = max(len(texts) for texts in table)
    if width > MOST_COLUMNS:
        raise ValueError(f"A chart file can have at most {MOST_COLUMNS} columns.")
    lines: list[Line] = []
    for row, texts in enumerate(table, 1):
        padded = texts + [""] * (width - len(texts))
        lines.append([FileCell(text, row, column) for column, text in enumerate(padded, 1)])
    return lines


def _count_up_cards(texts: Iterable[str]) -> int:
    """Return how many different up cards the texts name."""
    values = {find_up_card(text) for text in set(texts)}
    return len(values - {None})


def _most_up_cards_in_a_line(table: _Table) -> int:
    return max((_count_up_cards(texts) for texts in table), default=0)


def _has_up_cards_down_the_side(table: _Table) -> bool:
    first_column = [texts[0] for texts in table if texts]
    return _count_up_cards(first_column) == len(UP_CARDS)
