"""A strategy chart: a move for each total or pair, against each up card."""

import csv
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from bjwidgets.charts.chart_html import CHARLIE_NOTE, chart_html
from bjwidgets.charts.chart_svg import chart_svg
from bjwidgets.charts.column import Column
from bjwidgets.charts.moves import read_move
from bjwidgets.charts.rows import ROWS, UP_CARDS, read_row, row_name, value_name
from bjwidgets.charts.typed_hands import OneCard, read_hand, read_up_card
from bjwidgets.core.actions import Action, legal_actions
from bjwidgets.core.cards import TypedCards
from bjwidgets.core.hand import BEST_TOTAL, wins_outright
from bjwidgets.core.money import CENTS
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View


@dataclass(frozen=True, repr=False)
class PlainChart:
    """All that a chart can do without the odds: play a hand, be edited, and draw itself.

    Users get a `bjwidgets.odds.Chart`, which adds what its moves are worth.
    """

    rules: Rules
    #: A column for each up card's value, from the ace to the ten.
    _columns: tuple[Column, ...]

    def action(self, hand: TypedCards, up: OneCard) -> Action:
        """Return the chart's play for a hand that has not been split."""
        held = read_hand(hand).changed(bet=1)
        up_value = read_up_card(up)
        if held.total == BEST_TOTAL or wins_outright(len(held), held.total, self.rules):
            return Action.STAND
        seat = Seat(1, "", CENTS, hands=(held,))  # with one more bet, to double or split
        legal = legal_actions(self.rules, seat, held, insuring=False, up=up_value)
        return self.column(up_value).choose(held, legal)

    def play(self, view: View) -> Action:
        """Return the chart's play for the hand in turn, which is always legal."""
        if view.hand is None or view.up_card is None:
            raise ValueError("No hand is in play.")
        return self.column(view.up_card.value).choose(view.hand, view.legal_actions)

    def code(self, row: str, up: OneCard) -> str:
        """Return a cell, such as "Dh". A row is "hard 16", "soft 18", "pair 8", or its cards."""
        column = self.column(read_up_card(up))
        return column[read_row(row)]

    def replace(self, row: str, up: OneCard, move: str) -> Self:
        """Return a copy with one cell changed to an action, or to a code such as "Ds".

        Where a plain "double" or "surrender" is not allowed, the hand plays as it did before.
        """
        changed_row = read_row(row)
        up_value = read_up_card(up)
        new_move = read_move(move, self.rules)
        columns = list(self._columns)
        columns[up_value - 1] = self.column(up_value).changed(changed_row, new_move)
        return type(self)(self.rules, tuple(columns))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the chart as one table, which `read_chart` and any spreadsheet can open."""
        with Path(path).expanduser().open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["Hand", *map(value_name, UP_CARDS)])
            for row in ROWS:
                codes = [self.column(up)[row] for up in UP_CARDS]
                writer.writerow([row_name(row), *codes])

    def to_svg(self, path: str | PathLike[str], blank: bool = False) -> None:
        """Write one page to print, with the chart, its rules and its key.

        With `blank`, the cells are left empty, as a worksheet to fill in.
        """
        page = chart_svg(self, self.rules, blank=blank)
        Path(path).expanduser().write_text(page, encoding="utf-8")

    def column(self, up: int) -> Column:
        """Return the codes against an up card's value."""
        return self._columns[up - 1]

    def __repr__(self) -> str:
        lines = [_text_line("", [value_name(up) for up in UP_CARDS])]
        for row in ROWS:
            codes = [self.column(up)[row] for up in UP_CARDS]
            lines.append(_text_line(row_name(row), codes))
        if self.rules.charlie:
            lines.append(str(CHARLIE_NOTE))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return chart_html(self)


def _text_line(label: str, cells: list[str]) -> str:
    """Return one line of a printed chart, padded so that the columns line up."""
    return f"{label:<8}" + "".join(f"{cell:>3}" for cell in cells)
