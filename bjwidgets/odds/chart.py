"""A strategy chart: a move for each total or pair, against each up card."""

import csv
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from bjwidgets.charts.column import Column
from bjwidgets.charts.moves import read_move
from bjwidgets.charts.rows import (
    ROWS,
    UP_CARDS,
    read_row,
    row_name,
    value_name,
)
from bjwidgets.charts.typed_hands import OneCard, read_hand, read_up_card
from bjwidgets.core.actions import Action, legal_actions
from bjwidgets.core.cards import TypedCards
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.money import CENTS
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View

if TYPE_CHECKING:
    import pandas as pd

    from bjwidgets.odds.chart_diff import ChartDiff


@dataclass(frozen=True, repr=False)
class Chart:
    """A strategy that goes by totals and pairs. It draws itself, and never changes."""

    rules: Rules
    _columns: tuple[Column, ...]

    def action(self, hand: TypedCards, up: OneCard) -> Action:
        """Return the chart's play for a hand that has not been split."""
        held = read_hand(hand).changed(bet=1)
        value = read_up_card(up)
        legal = legal_actions(self.rules, Seat(1, "", CENTS, hands=(held,)), held, False, value)
        return self.column(value).choose(held, legal if held.total < BEST_TOTAL else ())

    def play(self, view: View) -> Action:
        """Return the chart's play for the hand in turn, which is always legal."""
        if view.hand is None or view.up_card is None:
            raise ValueError("No hand is in play.")
        return self.column(view.up_card.value).choose(view.hand, view.legal_actions)

    def code(self, row: str, up: OneCard) -> str:
        """Return a cell, such as "Dh". A row is "hard 16", "soft 18", "pair 8", or its cards."""
        return self.column(read_up_card(up))[read_row(row)]

    def replace(self, row: str, up: OneCard, move: str) -> "Chart":
        """Return a copy with one cell changed to an action, or to a code such as "Ds".

        Where a plain "double" or "surrender" is not allowed, the hand plays as it did before.
        """
        place, value = read_row(row), read_up_card(up)
        columns = list(self._columns)
        columns[value - 1] = self.column(value).changed(place, read_move(move, self.rules))
        return Chart(self.rules, tuple(columns))

    def diff(self, other: "Chart") -> "ChartDiff":
        """Return the cells that differ from `other`, and what each costs under these rules."""
        from bjwidgets.odds.chart_diff import chart_diff  # which imports this module

        return chart_diff(self, other)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each cell, with its code and each action's value in bets."""
        from bjwidgets.odds.chart_values import chart_frame  # which imports this module

        return chart_frame(self)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the chart as one table, which `read_chart` and any spreadsheet can open."""
        with Path(path).expanduser().open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["Hand", *map(value_name, UP_CARDS)])
            for row in ROWS:
                writer.writerow([row_name(row), *(self.column(up)[row] for up in UP_CARDS)])

    def column(self, up: int) -> Column:
        """Return the codes against an up card's value."""
        return self._columns[up - 1]

    def __repr__(self) -> str:
        lines = [" " * 8 + "".join(f"{value_name(up):>3}" for up in UP_CARDS)]
        for row in ROWS:
            cells = "".join(f"{self.column(up)[row]:>3}" for up in UP_CARDS)
            lines.append(f"{row[0]} {value_name(row[1]):<3}{cells}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from bjwidgets.odds.chart_html import chart_html  # which imports this module

        return chart_html(self)
