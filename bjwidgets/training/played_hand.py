"""A decision on a hand, boiled down to what the record needs in order to judge it later.

Judging needs NumPy, which a plain game never loads. So a decision at the table is only noted, and
is judged when the record is next looked at.
"""

from datetime import date
from typing import Any, Final, NamedTuple, Self

from bjwidgets.charts.column import CODES, Column
from bjwidgets.core.actions import Action
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.systems import CountSystem, count_system
from bjwidgets.training import drill
from bjwidgets.training.memory import Answer

#: Half a cent on $10, in bets. As with the coach, a play that loses less is no mistake.
_TOO_CLOSE_TO_CALL: Final = 0.0005


class PlayedHand(NamedTuple):
    """A hand, what was allowed on it, and what was played."""

    cell: str
    values: tuple[int, ...]
    legal: frozenset[Action]
    action: Action
    #: How many cards of each value the player had not seen, as in a `View`.
    unseen: tuple[int, ...]
    #: If the player was counting: the system's name, its count, and then a word such as
    #: "rounding=nearest" for each of its options.
    counted: tuple[Any, ...] | None
    day: date
    at: float

    @classmethod
    def of(
        cls, view: View, action: Action, day: date, at: float, system: CountSystem | None = None
    ) -> Self | None:
        """Return a decision as it is noted, or None if the drill has no cell for it."""
        cell = drill.cell_of(view)
        if cell is None or view.hand is None or len(view.legal_actions) < 2:
            return None
        values = tuple(card.value for card in view.hand)
        counted = None
        if system:
            options = [f"{name}={value}" for name, value in system.written_options.items()]
            counted = (system.name, system.count(view), *options)
        return cls(cell, values, view.legal_actions, action, view.unseen, counted, day, at)

    @classmethod
    def from_note(cls, note: list[Any]) -> Self:
        """Return a decision from its stored form."""
        cell, values, legal, action, unseen, counted, day, at = note
        if cell not in drill.CELLS:
            raise ValueError(f"{cell} is not drilled.")
        return cls(
            cell,
            tuple(values),
            frozenset(map(Action, legal)),
            Action(action),
            tuple(unseen),
            tuple(counted) if counted else None,
            date.fromisoformat(day),
            at,
        )

    def as_note(self) -> list[Any]:
        """Return the decision as it is stored."""
        return [
            self.cell,
            list(self.values),
            sorted(self.legal),
            self.action,
            list(self.unseen),
            self.counted,
            self.day.isoformat(),
            self.at,
        ]

    def marked(self, rules: Rules, *, is_right: bool) -> Answer:
        """Return this decision as an answer for the record, given whether it was right."""
        row, _ = drill.read_cell(self.cell)
        first_choice = CODES[self._column(rules)[row]][0]
        is_second_choice = first_choice not in self.legal
        return Answer(is_right, self.action, self.day, self.at, is_second_choice)

    def judged(self, rules: Rules) -> Answer | None:
        """Mark a decision from the table. Return None if it says nothing about its cell."""
        right = self._column(rules).choose(drill.hand_of(self.values), self.legal)
        answer = self.marked(rules, is_right=self.action is right)
        if answer.is_right and answer.is_second_choice:
            return None  # hitting 4-3-4 does not show that 11 would have been doubled
        if not answer.is_right and (self._suits_shoe(rules, right) or self._suits_count(rules)):
            return None
        return answer

    def _column(self, rules: Rules) -> Column:
        from bjwidgets.odds.edge import best_column  # loads NumPy

        _, up = drill.read_cell(self.cell)
        return best_column(rules, up)

    def _suits_shoe(self, rules: Rules, right: Action) -> bool:
        """Say whether the cards that were left excuse leaving the chart."""
        from bjwidgets.odds import evaluate  # loads NumPy

        _, up = drill.read_cell(self.cell)
        worth = evaluate(drill.hand_of(self.values), up, rules, self.unseen).ev
        return worth[right] - worth[self.action] < _TOO_CLOSE_TO_CALL

    def _suits_count(self, rules: Rules) -> bool:
        """Say whether a counter followed an index, which the exact shoe does not always favour."""
        if self.counted is None:
            return False
        from bjwidgets.counting.indices import indices  # loads NumPy

        name, count, *options = self.counted
        system = count_system(name, **dict(word.split("=") for word in options))
        _, up = drill.read_cell(self.cell)
        hand = drill.hand_of(self.values)
        action, _ = indices(rules, system).decide(self._column(rules), up, hand, self.legal, count)
        return action is self.action
