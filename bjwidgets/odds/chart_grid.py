"""Turns a chart file into lines of cells, whatever parts them and whichever way up it is."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from bs4.dammit import UnicodeDammit

from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.odds.chart_labels import find_up_card

MOST_BYTES: Final = 100_000
MOST_ROWS: Final = 1_000
MOST_COLUMNS: Final = 100
_SEPARATORS: Final = ",;\t| "
#: Fewer up cards than this in a line could be a title's numbers.
_FEWEST_UP_CARDS: Final = 5


class Cell(NamedTuple):
    """Some text, and where a spreadsheet shows it, counting from 1."""

    text: str
    row: int
    column: int

    @property
    def place(self) -> str:
        """Where the cell is, for a message."""
        return f"row {self.row}, column {self.column}"


Line = Sequence[Cell]


def read_grid(data: bytes) -> list[Line]:
    """Return lines of equal length, with the up cards along a line and the hands down the side."""
    if not data:
        raise ValueError("The chart file is empty.")
    if len(data) > MOST_BYTES:
        raise ValueError(f"A chart file can have at most {MOST_BYTES:,} bytes.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    lines = io.StringIO(text, newline=None).read().rstrip(_SEPARATORS + "\n").split("\n")
    if len(lines) > MOST_ROWS:
        raise ValueError(f"A chart file can have at most {MOST_ROWS:,} rows.")
    tables = [_split(lines, separator) for separator in _SEPARATORS]
    texts = max(tables, key=_most_up_cards)
    is_sideways = False
    if _most_up_cards(texts) < len(UP_CARDS):
        for table in tables:
            if _most_up_cards([[line[0] for line in table if line]]) == len(UP_CARDS):
                texts, is_sideways = table, True
                break
    if not is_sideways and _most_up_cards(texts) < _FEWEST_UP_CARDS:
        raise ValueError(
            "No row names the dealer's up cards, as in 'Hand,2,3,4,5,6,7,8,9,10,A'. "
            "A chart file is text: from a spreadsheet, save it as CSV."
        )
    width = max(map(len, texts))
    if width > MOST_COLUMNS:
        raise ValueError(f"A chart file can have at most {MOST_COLUMNS} columns.")
    grid: list[Line] = [
        [
            Cell(text, row, column)
            for column, text in enumerate(line + [""] * (width - len(line)), 1)
        ]
        for row, line in enumerate(texts, 1)
    ]
    return list(zip(*grid, strict=True)) if is_sideways else grid


def names_up_cards(line: Line) -> bool:
    """Say whether a line is the head of a table."""
    return _most_up_cards([[cell.text for cell in line]]) >= _FEWEST_UP_CARDS


def _split(lines: list[str], separator: str) -> list[list[str]]:
    table = []
    for fields in csv.reader((f"{x}\n" for x in lines), delimiter=separator, skipinitialspace=True):
        texts = [" ".join(field.split()) for field in fields]
        while texts and not texts[-1]:
            texts.pop()
        table.append(list(map(_plain_letters, texts)))
    return table


def _plain_letters(text: str) -> str:
    """Undo full-width letters and the like. Only a short text can be a label or a move."""
    return unicodedata.normalize("NFKC", text) if len(text) < 100 else text


def _most_up_cards(table: Iterable[list[str]]) -> int:
    return max((len(set(map(find_up_card, set(line))) - {None}) for line in table), default=0)
