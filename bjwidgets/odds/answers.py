"""What a bot said that it would do with each hand, against one up card.

A chart has one play for each total. A bot may hit 10-6 and yet stand on 4-4-4-4, so its play is
kept for each set of cards, by that set's row in `draws`.
"""

from dataclasses import dataclass, field

import numpy as np

from bjwidgets.core.actions import Action
from bjwidgets.odds.draws import Flags


@dataclass
class Moves:
    """The action on each draw that one hand can reach."""

    by_row: dict[int, Action] = field(default_factory=dict)
    #: Whether a split hand that makes a new pair is split again. If it is, `by_row` has that
    #: pair's action for when the seat is full.
    splits_again: bool = False

    def where(self, action: Action, row_count: int) -> Flags:
        """Say which of the first rows take this action."""
        flags = np.zeros(row_count, bool)
        flags[[row for row, chosen in self.by_row.items() if chosen is action]] = True
        return flags


@dataclass
class Answers:
    """A bot's whole play against one up card."""

    #: The play of a hand that has not been split.
    unsplit: Moves
    #: The play after each split that the bot makes, by the pair's value. A draw here is what a
    #: hand has taken besides its card of the pair.
    after_split: dict[int, Moves]
    #: The rows of the two first cards on which it insures.
    insured: set[int]
