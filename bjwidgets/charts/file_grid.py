"""Turns a chart file into lines of cells, whatever parts them and whichever way up it is."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Final, NamedTuple

from bs4.dammit import UnicodeDammit

from bjwidgets.charts.file_labels import find_up_card
from bjwidgets.charts.rows import UP_CARDS

MOST_BYTES: Final = 100_000
MOST_ROWS: Final = 1_000
MOST_COLUMNS: Final = 100
#: Fewer up cards than this in a line could be a title's numbers.
_FEWEST_UP_CARDS: Final = 5
_SEPARATORS: Final = ",;\t| "
#: A longer text is a note, of which only the start is kept.
_LONGEST_TEXT: Final = 100
#: The headings of a list that has a line for each cell: of its hands, up cards and moves.
_LIST_HEADINGS: Final = (
    r"(players?|your)?(hand|row|total|sum|cards)?(kind|type|total|value)?",
    r"(dealers?)?(up|shows|showing)?(card)?(value)?",
    r"(best|correct|optimal|recommended)?(move|code|action|play|decision|strategy)",
)


class FileCell(NamedTuple):
    """Some text, and where a spreadsheet shows it, as in "row 2, column 5"."""

    text: str
    place: str

    def refusal(self, cause: str) -> ValueError:
        """Return an error that blames this cell."""
        return ValueError(f"In {self.place}: {cause}")


Line = Sequence[FileCell]
_Table = list[list[str]]


def read_grids(paths: list[Path]) -> Iterator[list[Line]]:
    """Yield each file as lines of equal length, with the hands down the side."""
    files = [_split_every_way(path) for path in paths]
    leanings = [max(map(_score_down, file)) - max(map(_score_across, file)) for file in files]
    for path, tables, leaning in zip(paths, files, leanings, strict=True):
        of_file = f" of {path.name}" if len(paths) > 1 else ""
        # A table of pairs may have cards along both edges. It then lies as the other files do.
        is_sideways = (leaning or sum(leanings)) > 0
        score = _score_down if is_sideways else _score_across
        table = max(tables, key=score)  # the file's separator brings out the best head
        if score(table) < _FEWEST_UP_CARDS:
            raise ValueError(
                f"No row{of_file} names the dealer's up cards, as in 'Hand,2,3,4,5,6,7,8,9,10,A' "
                "or 'hand,up,move'. A chart file is text: from a spreadsheet, save it as CSV."
            )
        cells = _cells(table, of_file)
        yield list(zip(*cells, strict=True)) if is_sideways else cells


def is_head(texts: Sequence[str]) -> bool:
    """Say whether a line's texts are the head of a table or of a list."""
    return _score_as_head(texts) >= _FEWEST_UP_CARDS


def find_list_columns(texts: Sequence[str]) -> list[list[int]]:
    """Return the columns of the hand, the up card and the move, if the texts head a list."""
    names = [re.sub("[^a-z]", "", text.lower()) for text in texts]
    hand, up, move = (
        [place for place, name in enumerate(names) if name and re.fullmatch(heading, name)]
        for heading in _LIST_HEADINGS
    )
    if hand and len(up) == len(move) == 1:
        return [hand, up, move]
    return []


def _score_as_head(texts: Sequence[str]) -> int:
    """Return how many different up cards a line names. A list's head stands for them all."""
    if find_list_columns(texts):
        return len(UP_CARDS)
    if "12" in texts and "13" in texts:  # these numbers are totals
        return 0
    return len({find_up_card(text) for text in set(texts)} - {None})


def _score_across(table: Iterable[Sequence[str]]) -> int:
    return max(map(_score_as_head, table), default=0)


def _score_down(table: _Table) -> int:
    return _score_across(zip_longest(*table, fillvalue=""))


def _split_every_way(path: Path) -> list[_Table]:
    """Return a file's texts, line by line, once for each separator that might part them."""
    with path.expanduser().open("rb") as file:
        data = file.read(MOST_BYTES + 1)  # one byte more shows that a file is too large
    if not data:
        raise ValueError(f"The chart file is empty: {path.name}.")
    if len(data) > MOST_BYTES:
        raise ValueError(f"A chart file can have at most {MOST_BYTES:,} bytes.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    lines = io.StringIO(text.rstrip(_SEPARATORS + "\r\n"), newline=None).readlines()
    if len(lines) > MOST_ROWS:
        raise ValueError(f"A chart file can have at most {MOST_ROWS:,} rows.")
    return [_split(lines, separator) for separator in _SEPARATORS]


def _split(lines: list[str], separator: str) -> _Table:
    """Part each line at a separator, into texts of ordinary letters and single spaces."""
    table = []
    for fields in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        texts = [" ".join(field.split())[:_LONGEST_TEXT] for field in fields]
        while texts and not texts[-1]:
            texts.pop()
        table.append([unicodedata.normalize("NFKC", text) for text in texts[: MOST_COLUMNS + 1]])
    return table


def _cells(table: _Table, of_file: str) -> list[Line]:
    """Give each text its place. Empty cells fill each line and column, to one past the longest."""
    width = max(len(texts) for texts in table)
    if width > MOST_COLUMNS:
        raise ValueError(f"A chart file can have at most {MOST_COLUMNS} columns.")
    lines: list[Line] = []
    for row, texts in enumerate([*table, []], 1):
        padded = zip_longest(range(1, width + 2), texts, fillvalue="")
        lines.append([FileCell(text, f"row {row}, column {at}{of_file}") for at, text in padded])
    return lines
