"""Reads the moves in a chart file, as people and spreadsheets write one.

`file_grid` turns the file into lines of cells. Each line is then one of three things: the head of
a table, which names the up cards; a hand's label and its moves; or a title, a note or a key.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Final

from bjwidgets.charts.column import Column
from bjwidgets.charts.file_grid import MOST_BYTES, FileCell, Line, names_up_cards, read_grid
from bjwidgets.charts.file_labels import SURRENDER, find_kind, find_up_card, read_rows
from bjwidgets.charts.moves import AS_TOTAL, check_move, find_move, read_move
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, row_name, rows_of, value_name
from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import Rules

#: The rows that charts leave out, because everyone plays them alike.
_OBVIOUS: Final = {
    *(("hard", total) for total in (4, 5, 6, 7, 8, 18, 19, 20, 21)),
    *(("soft", total) for total in (12, 20, 21)),
    ("pair", 5),
    ("pair", 10),
}
#: With fewer moves than this, a line that names no hand is a title, a note or a key.
_FEWEST_MOVES: Final = 2


class ChartReader:
    """Gathers a chart's moves line by line, under the latest heading and up cards."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        #: What the table in hand holds: "hard", "soft", "pair" or `SURRENDER`.
        self._kind = "hard"
        #: The table's line of up cards, their values, and where in a line the first one is.
        self._head: Line = []
        self._ups: list[int] = []
        self._first_up_at = 1
        #: Whether the first column only numbers the lines, as pandas's index does.
        self._is_numbered = False
        #: By row and up card: each move with the cell that gave it, and where to surrender.
        self._moves: dict[tuple[Row, int], tuple[str, FileCell]] = {}
        self._surrenders: set[tuple[Row, int]] = set()

    def read_file(self, path: str | PathLike[str]) -> None:
        """Take in every line of a file. A doubt raises `ValueError`, which names the cell."""
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # one byte more shows that a file is too large
        for line in read_grid(data):
            if names_up_cards(line):
                self._read_head(line)
            else:
                self._read_hand_or_note(line)

    def refuse_gaps(self) -> None:
        """Raise a `ValueError` that names any rows which a chart needs and this one lacks."""
        given = {row for row, _ in self._moves}
        not_needed = set(_OBVIOUS)
        if self._rules.max_hands == 1:
            not_needed.update(rows_of("pair"))
        missing = [row_name(row) for row in ROWS if row not in given | not_needed]
        if missing:
            raise ValueError(f"The chart has no row for {', '.join(missing)}.")

    def column(self, up: int, usual: Column) -> Column:
        """Return the moves against an up card. `usual` fills in whatever the file leaves open."""
        column = usual
        for row in ROWS:  # totals come before the pairs that may play as them
            kind, _ = row
            if (row, up) in self._moves:
                move, _ = self._moves[row, up]
                column = column.changed(row, move)
            elif kind == "pair":
                column = column.changed(row, AS_TOTAL)
            if (row, up) in self._surrenders:
                column = column.changed(row, "R")
        return column

    def _read_head(self, line: Line) -> None:
        """Start a new table at its line of up cards."""
        places = [place for place, cell in enumerate(line) if find_up_card(cell.text)]
        first = places[0]
        self._ups = _read_up_cards(line[first : places[-1] + 1])
        self._head = line
        self._first_up_at = max(first, 1)  # with no corner cell, labels still come first below
        # pandas heads its index with nothing, and then the labels with their name.
        self._is_numbered = first == 2 and line[0].text == "" and line[1].text != ""
        self._heed_heading(line[:first])

    def _heed_heading(self, cells: Line) -> None:
        """Note the kind of the hands that follow, if these cells name one."""
        kind = find_kind(_joined(cells))
        if kind:
            self._kind = kind

    def _read_hand_or_note(self, line: Line) -> None:
        """Take in a hand's moves. A line that names no hand is skipped, unless it has moves."""
        start = self._first_move_at(line)
        labels = [cell for cell in line[:start] if cell.text]
        is_key = any(self._starts_a_key(cell) for cell in labels)
        if self._is_numbered and line[0].text.isdecimal():
            labels = labels[1:]
        if len(labels) > 1 and find_kind(labels[0].text):  # the kind has a column of its own
            self._heed_heading(labels[:1])
            labels = labels[1:]
            is_key = False

        has_moves = self._has_moves(line[start:])
        try:
            rows = self._read_labels(labels, line)
        except ValueError:
            if self._ups and has_moves and not is_key:
                raise
            self._heed_heading(line)
            return
        if self._ups:
            self._read_moves(rows, line, start)
        elif has_moves:
            raise ValueError(f"In {line[0].place}: this hand comes before the dealer's up cards.")

    def _first_move_at(self, line: Line) -> int:
        """Return where the moves start: later, if the separator cut a label such as A,7 in two."""
        start = self._first_up_at
        while True:
            has_cells_to_spare = any(cell.text for cell in line[start + len(self._ups) :])
            if not has_cells_to_spare or not _could_end_a_label(line[start].text):
                return start
            start += 1

    def _is_move(self, cell: FileCell) -> bool:
        return find_move(cell.text, self._rules) is not None

    def _starts_a_key(self, cell: FileCell) -> bool:
        """Say whether a label starts a line that explains the codes, such as "H, Hit, S, Stand"."""
        return self._is_move(cell) or cell.text.lower().strip(":") in ("key", "legend")

    def _has_moves(self, cells: Line) -> bool:
        """Say whether the cells after a line's label look like a hand's moves."""
        if self._ups:
            cells = cells[: len(self._ups)]
        moves = [cell for cell in cells if self._is_move(cell)]
        return len(moves) >= _FEWEST_MOVES

    def _read_labels(self, labels: Line, line: Line) -> list[Row]:
        """Return the rows that a line's labels name."""
        if not labels:
            raise ValueError(
                f"In {line[0].place}: these moves have no hand, such as 'hard 16', before them."
            )
        kind = "hard" if self._kind == SURRENDER else self._kind
        with _blaming(labels[0]):
            return read_rows(_joined(labels), kind)

    def _read_moves(self, rows: list[Row], line: Line, start: int) -> None:
        """Take in the cell under each up card, for each of the rows that the line is about."""
        end = start + len(self._ups)
        if end > len(line):  # only where the up cards have no corner before them
            last = line[-1]
            line = [*line, FileCell("", last.row, last.column + 1)]
        self._refuse_stray_moves(line[end:])
        for up, cell in zip(self._ups, line[start:end], strict=True):
            for row in rows:
                with _blaming(cell, f" ({row_name(row)} against {value_name(up)})"):
                    if self._kind == SURRENDER:
                        self._read_surrender(row, up, cell)
                    else:
                        self._read_move(row, up, cell)

    def _refuse_stray_moves(self, cells: Line) -> None:
        """Refuse a move past the last up card, unless its column has a heading, such as Notes."""
        headings = self._head[self._first_up_at + len(self._ups) :]
        for cell, heading in zip(cells, headings, strict=False):
            if not heading.text and self._is_move(cell):
                raise ValueError(f"In {cell.place}: {quoted(cell.text)} has no up card above it.")

    def _read_move(self, row: Row, up: int, cell: FileCell) -> None:
        if not cell.text:
            raise ValueError("the cell is empty. Write a move, such as H or S.")
        move = read_move(cell.text, self._rules)
        check_move(move, is_pair=row[0] == "pair")
        first_move, source = self._moves.setdefault((row, up), (move, cell))
        if move != first_move:
            raise ValueError(
                f"this says {quoted(cell.text)}, but {source.place} says {quoted(source.text)}. "
                "If they are different hands, label them as in 'hard 16', 'soft 16' or 'pair 8'."
            )

    def _read_surrender(self, row: Row, up: int, cell: FileCell) -> None:
        move = find_move(cell.text, self._rules)
        says_yes = move in ("R", "Rh", "Rs", "Rp") or cell.text.lower() in ("y", "yes")
        says_no = move == AS_TOTAL or cell.text.strip("-–") == ""
        if says_yes:
            self._surrenders.add((row, up))
        elif not says_no:
            raise ValueError(f"a table of surrenders has R, N or nothing, not {quoted(cell.text)}.")


def _read_up_cards(cells: Line) -> list[int]:
    """Return the values in a table's head, which must have every up card and nothing between."""
    ups = []
    for cell in cells:
        up = find_up_card(cell.text)
        if up is None:
            raise ValueError(
                f"In {cell.place}: {quoted(cell.text)} is not an up card. Give each up card "
                "a column, with none between, and put each table below the last."
            )
        ups.append(up)
    missing = [value_name(up) for up in UP_CARDS if up not in ups]
    if missing:
        raise ValueError(
            f"In {cells[0].place}: the up cards that start here lack {', '.join(missing)}."
        )
    return ups


def _could_end_a_label(text: str) -> bool:
    """Say whether a text is a number or a card, which no move is."""
    return text[:1].isdigit() or find_up_card(text) is not None


def _joined(cells: Line) -> str:
    return " ".join(cell.text for cell in cells if cell.text)


@contextmanager
def _blaming(cell: FileCell, about: str = "") -> Iterator[None]:
    """Put a cell's place in front of any `ValueError` that is raised inside."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In {cell.place}{about}: {error}") from None
