"""Reads the moves in a chart file, as people and spreadsheets write one.

`file_grid` turns the file into lines of cells. Each line is then one of three things: the head of
a table or of a list; a hand's label and its moves; or a title, a note or a key.
"""

import re
from itertools import product, takewhile
from typing import Final

from bjwidgets.charts.column import Column
from bjwidgets.charts.file_grid import FileCell, Line, find_list_columns, is_head
from bjwidgets.charts.file_labels import NEVER_DEALT, SURRENDER, find_kind, find_rows, find_up_card
from bjwidgets.charts.moves import AS_TOTAL, check_move, find_move, read_move
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, row_name, rows_of, value_name
from bjwidgets.core.cards import TEN
from bjwidgets.core.errors import quoted
from bjwidgets.core.rules import Rules

#: The rows that charts leave out, because everyone plays them alike.
_OBVIOUS: Final = {
    *(("hard", total) for total in (4, 5, 6, 7, 8, 18, 19, 20, 21)),
    *(("soft", total) for total in (12, 20, 21)),
    *(("pair", value) for value in (5, 10)),
}
#: With fewer moves than this, a line that names no hand is a title, a note or a key.
_FEWEST_MOVES: Final = 2


class ChartReader:
    """Gathers a chart's moves line by line, under the latest heading and up cards."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        #: What the table in hand holds: "hard", "soft", "pair" or `SURRENDER`.
        self._kind = "hard"
        #: By row and up card: each move with the cell that gave it, and where to surrender.
        self._moves: dict[tuple[Row, int], tuple[str, FileCell]] = {}
        self._surrenders: set[tuple[Row, int]] = set()

    def read(self, lines: list[Line], kind: str) -> None:
        """Take in one file, whose bare numbers are of this `kind` until a heading names another."""
        self._kind = kind
        head: Line = []
        for line in lines:
            if is_head(_texts(line)):
                head = line
                self._heed_heading(line[: _first_up_at(line)])
            elif find_list_columns(_texts(head)):
                self._read_list_line(line, head)
            elif head:
                self._read_table_line(line, head)
            elif self._has_moves(line[1:]) and self._rows(line[:1]):
                raise line[0].refusal("this hand comes before the dealer's up cards.")
            else:
                self._heed_heading(line)

    def refuse_gaps(self) -> None:
        """Raise a `ValueError` that names any rows or cells which the chart needs and lacks."""
        given = {row for row, _ in self._moves}
        not_needed = set(_OBVIOUS)
        if self._rules.max_hands == 1:
            not_needed.update(rows_of("pair"))
        missing = [row_name(row) for row in ROWS if row not in given | not_needed]
        for row, up in product(ROWS, UP_CARDS):
            if row in given and (row, up) not in self._moves:
                missing.append(_cell_name(row, up))
        if missing:
            raise ValueError(f"The chart has no row for {', '.join(missing)}.")

    def column(self, up: int, usual: Column) -> Column:
        """Return the moves against an up card. `usual` fills in whatever the file leaves open."""
        column = usual
        for row in ROWS:  # totals come before the pairs that may play as them
            if (row, up) in self._moves:
                move, _ = self._moves[row, up]
                column = column.changed(row, move)
            elif row in rows_of("pair"):
                column = column.changed(row, AS_TOTAL)
            if (row, up) in self._surrenders:
                column = column.changed(row, "R")
        return column

    def _read_list_line(self, line: Line, head: Line) -> None:
        """Take in a line that gives one cell: a hand, an up card and a move."""
        hand_columns, [up_column], [move_column] = find_list_columns(_texts(head))
        labels = [line[column] for column in hand_columns]
        rows = self._rows(labels)
        up = find_up_card(line[up_column].text)
        if rows and up is None:
            raise line[up_column].refusal(f"{quoted(line[up_column].text)} is not an up card.")
        if up and not rows:
            raise _no_hand(labels)
        if up:
            self._take(rows, up, line[move_column])
        else:
            self._heed_heading(line)

    def _read_table_line(self, line: Line, head: Line) -> None:
        """Take in a hand's moves. A line that names no hand is skipped, unless it has moves."""
        first = _first_up_at(head)
        ups = _read_up_cards(head[first:])
        start = max(first, 1)  # with no corner cell, labels still come first below
        # The moves start later if the separator cut a label such as A,7 in two.
        while any(_texts(line[start + len(ups) :])) and _could_end_a_label(line[start].text):
            start += 1
        end = start + len(ups)
        labels = line[:start]
        moves = line[start:end]
        if first == 2 and head[1].text and not head[0].text and line[0].text.isdecimal():
            labels = labels[1:]  # pandas numbers the lines in a column that has no heading

        rows = self._rows(labels)
        is_key = self._is_key(labels, moves)
        if is_key and not rows:  # a key may stand to the left of a hand, past an empty cell
            beside_moves = list(takewhile(lambda cell: cell.text, reversed(labels)))
            rows = self._rows(beside_moves[::-1])
        has_moves = self._has_moves(moves)
        if rows and (has_moves or rows[0] not in NEVER_DEALT):
            if not head[first + len(ups)].text:  # nothing heads the next column
                self._refuse_stray_move(line[end:])
            for up, cell in zip(ups, moves, strict=True):
                self._take(rows, up, cell)
        elif has_moves and (not is_key or self._rows(labels[-1:])):
            raise _no_hand(labels)
        else:
            self._heed_heading(line[:end])

    def _heed_heading(self, cells: Line) -> None:
        """Note the kind of the hands that follow, if these cells name one."""
        self._kind = find_kind(_joined(cells)) or self._kind

    def _rows(self, labels: Line) -> list[Row]:
        """Return the rows that a line's labels name, if any."""
        labels = [cell for cell in labels if cell.text]
        if len(labels) > 1 and find_kind(labels[0].text):  # the kind has a column of its own
            self._heed_heading(labels[:1])
            labels = labels[1:]
        return find_rows(_joined(labels), "hard" if self._kind == SURRENDER else self._kind)

    def _has_moves(self, cells: Line) -> bool:
        moves = [cell for cell in cells if find_move(cell.text, self._rules)]
        return len(moves) >= _FEWEST_MOVES

    def _is_key(self, labels: Line, moves: Line) -> bool:
        """Say whether a line starts as a key does: "Key", "H, Hit" or "H = Hit"."""
        words = [re.split("[=:]", cell.text)[0].lower() for cell in labels if cell.text]
        if not words:  # a key names each move once, and no hand can do that
            codes = [cell.text for cell in moves if cell.text]
            return len(set(codes)) == len(codes)
        if len(words) > 1 and find_kind(words[0]):
            return False  # "Split" heads a hand here
        return any(word in ("key", "legend") or find_move(word, self._rules) for word in words)

    def _refuse_stray_move(self, cells: Line) -> None:
        """Refuse a move straight after the last up card's, unless a key's words follow it."""
        code, meaning, *_ = [*_texts(cells), "", ""]
        move = find_move(code, self._rules)
        meant = find_move(meaning.partition(" ")[0], self._rules)
        is_key = move and meant and meant[0] == move[0] and len(meaning) > len(code)
        if move and not is_key:
            raise cells[0].refusal(f"{quoted(code)} has no up card above it.")

    def _take(self, rows: list[Row], up: int, cell: FileCell) -> None:
        """Take in one cell, for each of the rows that its line is about."""
        for row in rows:
            try:
                if self._kind == SURRENDER:
                    self._take_surrender(row, up, cell)
                else:
                    self._take_move(row, up, cell)
            except ValueError as error:
                raise ValueError(f"In {cell.place} ({_cell_name(row, up)}): {error}") from None

    def _take_move(self, row: Row, up: int, cell: FileCell) -> None:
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

    def _take_surrender(self, row: Row, up: int, cell: FileCell) -> None:
        move = find_move(cell.text, self._rules)
        if move in ("R", "Rh", "Rs", "Rp") or cell.text.lower() in ("y", "yes"):
            self._surrenders.add((row, up))
        elif move != AS_TOTAL and cell.text.strip("-–"):
            raise ValueError(f"a table of surrenders has R, N or nothing, not {quoted(cell.text)}.")


def _first_up_at(head: Line) -> int:
    """Return where a head's up cards start. An "x" before them all is a corner, and not a ten."""
    values = [find_up_card(text) for text in _texts(head)]
    places = [place for place, value in enumerate(values) if value]
    if values.count(TEN) > 1 and head[places[0]].text.lower() == "x":
        return places[1]
    return min(places, default=0)


def _read_up_cards(cells: Line) -> list[int]:
    """Return the values in a table's head, which must have every up card and nothing between."""
    values = [find_up_card(text) for text in _texts(cells)]
    end = values.index(None)
    missing = [value_name(up) for up in UP_CARDS if up not in values[:end]]
    if missing and not any(values[end:]):
        raise cells[0].refusal(f"the up cards that start here lack {', '.join(missing)}.")
    if missing or is_head(_texts(cells[end:])):
        raise cells[end].refusal(
            f"{quoted(cells[end].text)} is not an up card. Give each up card "
            "a column, with none between, and put each table below the last."
        )
    return [value for value in values[:end] if value]


def _no_hand(labels: Line) -> ValueError:
    """Return the error for moves whose labels name no hand."""
    written = [cell for cell in labels if cell.text]
    if not written:
        return labels[0].refusal("these moves have no hand, such as 'hard 16', before them.")
    return written[0].refusal(
        f"{quoted(_joined(labels))} is not a row of a chart. Write a total, a range or two cards, "
        "as in 'hard 16', 'soft 18', 'pair 8', '17+', '5 to 8' or 'A7'."
    )


def _could_end_a_label(text: str) -> bool:
    """Say whether a text is a number or a card, which no move is."""
    return text[:1].isdigit() or find_up_card(text) is not None


def _cell_name(row: Row, up: int) -> str:
    return f"{row_name(row)} against {value_name(up)}"


def _texts(cells: Line) -> list[str]:
    return [cell.text for cell in cells]


def _joined(cells: Line) -> str:
    return " ".join(cell.text for cell in cells if cell.text)
