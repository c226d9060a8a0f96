"""Reads a strategy chart from a file, as people and spreadsheets write one."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Final

from bjwidgets.charts.column import Column
from bjwidgets.charts.moves import AS_TOTAL, check_move, find_move, read_move
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, row_name, value_name
from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.odds.chart import Chart
from bjwidgets.odds.chart_grid import MOST_BYTES, Cell, Line, names_up_cards, read_grid
from bjwidgets.odds.chart_labels import SURRENDER, find_kind, find_up_card, read_rows
from bjwidgets.odds.edge import best_column

#: The rows that charts leave out, because everyone plays them alike.
_OBVIOUS: Final = {
    *(("hard", total) for total in (4, 5, 6, 7, 8, 18, 19, 20, 21)),
    *(("soft", total) for total in (12, 20, 21)),
    ("pair", 5),
    ("pair", 10),
}
#: With fewer moves than this, a line that names no hand is a title, a note or a key.
_FEWEST_MOVES: Final = 2


def read_chart(path: str | PathLike[str], rules: Rules = CASINO) -> Chart:
    """Return the chart in a CSV file, to be played under `rules`; docs/charts.md has the forms.

    A gap or a doubt raises `ValueError`, which names the row and the column.
    """
    if not isinstance(path, str | PathLike) or "\n" in str(path):
        raise ValueError(
            f"read_chart() takes a file's name, such as 'mine.csv', not {quoted(path)}."
        )
    reader = _Reader(checked_rules(rules))
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    for line in read_grid(data):
        reader.read(line)
    return reader.chart()


@contextmanager
def _blaming(cell: Cell, about: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In {cell.place}{about}: {error}") from None


class _Reader:
    """Gathers moves line by line, under the latest heading and up cards."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._kind = "hard"
        self._head: Line = []
        #: Whether the first column only numbers the lines, as pandas's index does.
        self._is_numbered = False
        #: Where in a line the moves start, and the up card of each.
        self._start, self._ups = 1, list[int]()
        self._moves: dict[tuple[Row, int], tuple[str, Cell]] = {}
        self._surrenders: set[tuple[Row, int]] = set()

    def read(self, line: Line) -> None:
        """Take in one line, be it a heading, a hand or a note."""
        if names_up_cards(line):
            self._read_head(line)
            return
        start = self._first_move(line)
        cells = line[start : start + len(self._ups)] if self._ups else line[start:]
        moves = sum(find_move(cell.text, self._rules) is not None for cell in cells)
        labels = [cell for cell in line[:start] if cell.text]
        is_key = any(
            find_move(cell.text, self._rules) or cell.text.lower().strip(":") in ("key", "legend")
            for cell in labels
        )
        if self._is_numbered and line[0].text.isdecimal():
            labels = labels[1:]
        if len(labels) > 1 and (kind := find_kind(labels[0].text)):  # a column for the kind
            self._kind, labels, is_key = kind, labels[1:], False
        try:
            with _blaming(labels[0] if labels else line[0]):
                rows = self._read_label(labels)
        except ValueError:
            if self._ups and moves >= _FEWEST_MOVES and not is_key:
                raise
            self._kind = find_kind(" ".join(cell.text for cell in line if cell.text)) or self._kind
            return
        if self._ups:
            self._read_moves(rows, line, start)
        elif moves >= _FEWEST_MOVES:
            raise ValueError(f"In {line[0].place}: this hand comes before the dealer's up cards.")

    def chart(self) -> Chart:
        """Return the chart, once every line is read."""
        given = {row for row, _ in self._moves}
        wanted = (row for row in ROWS if row[0] != "pair" or self._rules.max_hands > 1)
        missing = [row_name(row) for row in wanted if row not in given and row not in _OBVIOUS]
        if missing:
            raise ValueError(f"The chart has no row for {', '.join(missing)}.")
        return Chart(self._rules, tuple(map(self._column, sorted(UP_CARDS))))

    def _column(self, up: int) -> Column:
        column = best_column(self._rules, up)
        for row in ROWS:  # totals come before the pairs that may play as them
            if (row, up) in self._moves:
                column = column.changed(row, self._moves[row, up][0])
            elif row[0] == "pair":
                column = column.changed(row, AS_TOTAL)
            if (row, up) in self._surrenders:
                column = column.changed(row, "R")
        return column

    def _read_head(self, line: Line) -> None:
        values = [find_up_card(cell.text) for cell in line]
        places = [place for place, value in enumerate(values) if value]
        for cell in line[places[0] : places[-1]]:
            if find_up_card(cell.text) is None:
                raise ValueError(
                    f"In {cell.place}: {quoted(cell.text)} is not an up card. Give each up card "
                    "a column, with none between, and put each table below the last."
                )
        if missing := [value_name(up) for up in UP_CARDS if up not in values]:
            raise ValueError(
                f"In {line[places[0]].place}: the up cards that start here lack "
                f"{', '.join(missing)}."
            )
        self._head, self._start = line, max(places[0], 1)
        self._ups = [value for value in values if value]
        self._is_numbered = places[0] == 2 and not line[0].text and bool(line[1].text)
        corner = " ".join(cell.text for cell in line[: places[0]] if cell.text)
        self._kind = find_kind(corner) or self._kind

    def _first_move(self, line: Line) -> int:
        """Return where the moves start: later, if the separator cut a label such as A,7 in two."""
        start = self._start
        while any(cell.text for cell in line[start + len(self._ups) :]) and (
            line[start].text[:1].isdigit() or find_up_card(line[start].text)
        ):
            start += 1
        return start

    def _read_label(self, labels: Line) -> list[Row]:
        if not labels:
            raise ValueError("these moves have no hand, such as 'hard 16', before them.")
        kind = "hard" if self._kind == SURRENDER else self._kind
        return read_rows(" ".join(cell.text for cell in labels), kind)

    def _read_moves(self, rows: list[Row], line: Line, start: int) -> None:
        end = start + len(self._ups)
        if end > len(line):  # only where the up cards have no corner before them
            line = [*line, line[-1]._replace(text="", column=line[-1].column + 1)]
        headings = [cell.text for cell in self._head[self._start + len(self._ups) :]]
        for cell, heading in zip(line[end:], headings, strict=False):
            if not heading and find_move(cell.text, self._rules):
                raise ValueError(f"In {cell.place}: {quoted(cell.text)} has no up card above it.")
        for up, cell in zip(self._ups, line[start:end], strict=True):
            for row in rows:
                with _blaming(cell, f" ({row_name(row)} against {value_name(up)})"):
                    if self._kind == SURRENDER:
                        self._read_surrender(row, up, cell)
                    else:
                        self._read_move(row, up, cell)

    def _read_move(self, row: Row, up: int, cell: Cell) -> None:
        if not cell.text:
            raise ValueError("the cell is empty. Write a move, such as H or S.")
        move = read_move(cell.text, self._rules)
        check_move(move, is_pair=row[0] == "pair")
        earlier, source = self._moves.setdefault((row, up), (move, cell))
        if earlier != move:
            raise ValueError(
                f"this says {quoted(cell.text)}, but {source.place} says {quoted(source.text)}. "
                "If they are different hands, label them as in 'hard 16', 'soft 16' or 'pair 8'."
            )

    def _read_surrender(self, row: Row, up: int, cell: Cell) -> None:
        move = find_move(cell.text, self._rules)
        if cell.text.lower() in ("y", "yes") or (move and move.startswith("R")):
            self._surrenders.add((row, up))
        elif cell.text.strip("-–") and move != AS_TOTAL:
            raise ValueError(f"a table of surrenders has R, N or nothing, not {quoted(cell.text)}.")
