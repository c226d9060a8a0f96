"""A set of index plays: how to look one up, change it, and play a hand by them."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, Self

from bjwidgets.charts.column import Column
from bjwidgets.charts.rows import value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.hand import Hand
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import (
    INSURANCE_CELL,
    QUESTIONS,
    IndexPlay,
    PlayCell,
    read_play_cell,
    row_for,
)
from bjwidgets.counting.plays_html import plays_html
from bjwidgets.counting.systems import CountSystem, read_count

if TYPE_CHECKING:
    import pandas as pd

FURTHEST_INDEX: Final = 999


@dataclass(frozen=True, repr=False)
class Indices(Sequence[IndexPlay]):
    """A count system's index plays, the most valuable first.

    They never change: `top` and `replace` return a copy. In a notebook they are drawn as a chart.
    """

    rules: Rules
    system: CountSystem
    plays: tuple[IndexPlay, ...]

    @property
    def insurance(self) -> IndexPlay:
        """The play that says when to insure."""
        return self._play_in(INSURANCE_CELL)

    def index(self, row: str, up: str | int, action: Action | str) -> IndexPlay:  # type: ignore[override]
        """Return the play for a cell of the chart. "stand" is measured against hitting."""
        return self._play_in(read_play_cell(row, up, action))

    def top(self, count: int) -> Self:
        """Return only the plays that earn most. Insurance counts as one of them."""
        number = whole_number(count)
        if number is None or number < 0:
            raise ValueError(f"top() takes a whole number, such as 18, not {quoted(count)}.")
        return self._with_plays(self.plays[:number])

    def replace(self, row: str, up: str | int, action: Action | str, at: int | str | None) -> Self:
        """Return a copy in which a play has an index of your own. None leaves the play out.

        For insurance, write `replace("insurance", "A", "insure", 3)`. A play whose index has
        been changed has an unknown `worth`.
        """
        old = self.index(row, up, action)
        if at is None:
            return self._with_plays([play for play in self if play != old])
        number = read_count(at)
        furthest = FURTHEST_INDEX + int(
            abs(self.system.chosen_start or 0)
        )  # a start moves them all
        if number is None or abs(number) > furthest:
            raise ValueError(
                f"An index is a whole number within ±{furthest}, or None, not {quoted(at)}."
            )
        if old:
            new = _moved_to(old, number)
            return self._with_plays([new if play == old else play for play in self])
        # The play was left out, and only the mathematics knows whether it is made upward.
        computed = self._all_computed().index(row, up, action)
        return self._with_plays([*self, _moved_to(computed, number)])

    def decide(
        self, column: Column, up: int, hand: Hand, legal: Collection[Action], count: float
    ) -> tuple[Action, IndexPlay | None]:
        """Return the action for a hand, and the index play that settled it, if one did.

        Each of `QUESTIONS` is asked in turn. Its index answers it, or else the chart's `column`.
        An index can settle a hand by saying no, as when 16 hits because the count is too low.
        """
        if Action.DECLINE in legal:
            return self._decide_insurance(count)
        by_chart = column.choose(hand, legal)
        up_name = value_name(up)
        can_split = Action.SPLIT in legal
        still_open = set(legal)
        said_no: list[IndexPlay] = []
        for action in QUESTIONS:
            if action not in legal:
                continue
            row = row_for(action, hand, can_split=can_split)
            play = self._by_cell.get((row, up_name, action))
            if not play:
                if column.choose(hand, still_open) == action:
                    return action, _deciding_no(said_no, action, by_chart)
            elif play.applies(count):
                return action, play
            else:
                said_no.append(play)
            still_open.remove(action)
        what_is_left = Action.HIT if Action.HIT in legal else Action.STAND
        return what_is_left, _deciding_no(said_no, what_is_left, by_chart)

    def play(self, view: View) -> tuple[Action, IndexPlay | None]:
        """Return `decide`'s answer for the hand in turn, with basic strategy as the chart."""
        from bjwidgets.odds.edge import best_column  # loads NumPy

        if view.hand is None or view.up_card is None:
            raise ValueError("No hand is in play.")
        up = view.up_card.value
        count = self.system.count(view)
        return self.decide(best_column(view.rules, up), up, view.hand, view.legal_actions, count)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each play, with its worth."""
        with needs_lab("to_dataframe"):
            import pandas as pd  # slow to load, and not always installed
        rows = [vars(play) | {"action": str(play.action)} for play in self]
        return pd.DataFrame(rows, columns=list(IndexPlay.__annotations__))

    def as_text(self) -> str:
        """Return the plays as they are stored, such as "h16S10>0,iIA>3"."""
        return ",".join(play.as_text() for play in self)

    @classmethod
    def from_text(cls, text: str, rules: Rules, system: CountSystem) -> Self:
        """Return the plays that `as_text` wrote, or raise `ValueError`."""
        plays = tuple(IndexPlay.from_text(word) for word in text.split(",") if word)
        return cls(rules, system, plays)

    @cached_property
    def _by_cell(self) -> dict[PlayCell, IndexPlay]:
        return {(play.row, play.up, play.action): play for play in self}

    def _play_in(self, cell: PlayCell) -> IndexPlay:
        """Return a cell's play, or a play with no index if the cell has none."""
        return self._by_cell.get(cell, IndexPlay(*cell))

    def _with_plays(self, plays: Sequence[IndexPlay]) -> Self:
        return replace(self, plays=tuple(plays))

    def _all_computed(self) -> Self:
        """Return every play for these rules and this system, whichever were left out here."""
        from bjwidgets.counting.turning_points import computed_plays  # loads NumPy

        return self._with_plays(computed_plays(self.rules, self.system))

    def _decide_insurance(self, count: float) -> tuple[Action, IndexPlay | None]:
        play = self.insurance
        if not play:
            return Action.DECLINE, None
        if play.applies(count):
            return Action.INSURE, play
        return Action.DECLINE, play

    def __len__(self) -> int:
        return len(self.plays)

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self.plays)

    def __getitem__(self, place: Any) -> Any:
        return self.plays[place]

    def __repr__(self) -> str:
        options = [f"{name}={value}" for name, value in self.system.written_options.items()]
        title = ", ".join([f"{self.system.name} indices", *options])
        return "\n".join([title, *map(repr, self)])

    def _repr_html_(self) -> str:
        return plays_html(self)


def _deciding_no(said_no: list[IndexPlay], action: Action, by_chart: Action) -> IndexPlay | None:
    """Return which of the indices that said no is the reason for an action, if any is."""
    for play in said_no:
        if play.action == by_chart:
            return play  # it overrules the chart
    for play in said_no:
        # A hand that stands by the chart does not owe that to an index for surrendering it.
        is_beside_the_point = play.action is Action.SURRENDER and action is Action.STAND
        if not is_beside_the_point:
            return play
    return None


def _moved_to(play: IndexPlay, index: int) -> IndexPlay:
    """Return a play with another index, whose worth is then unknown."""
    if index == play.at:
        return play
    return replace(play, at=index, worth=math.nan)
