"""Gives each kind of hand a number, its state, so that the kernel can look hands up in tables.

Two hands share a state if the rules treat them alike from then on. 9 4 3 and 5 5 4 2 are both
a hard 16 that has been hit, so they share one. Under a Charlie rule they do not, since the second
is a card nearer to winning. Each state keeps a real hand as its example, and the real rules are
asked about that.
"""

from collections.abc import Hashable
from itertools import product
from typing import Final

import numpy as np

from bjwidgets.core.cards import ACE, DECK
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand, wins_outright
from bjwidgets.core.rules import Rules
from bjwidgets.lab.kernel import CARDS, Array

VALUES: Final = range(1, 11)


def hand_of(*values: int, is_split: bool = False) -> PlayerHand:
    """Return a hand of these cards' values, with a bet of $1."""
    hand = PlayerHand(bet=1, is_split=is_split)
    for value in values:
        hand += DECK[value - ACE]
    return hand


class HandStates:
    """The states of a hand under some rules, and how a hand gets from one to another."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._numbers: dict[Hashable, int] = {}
        #: A hand in each state. The first two are the kernel's NATURAL and SURRENDERED.
        self.examples: list[PlayerHand] = []
        for hand in (hand_of(ACE, 10), hand_of(10, 6).changed(is_surrendered=True)):
            self._state_of(hand)

        #: By first and second card: the state of a hand as it is dealt, and of one that was split.
        self.dealt = self._of_two_cards(is_split=False)
        self.split = self._of_two_cards(is_split=True)

        rows = []
        # A card may lead to a new state, whose example joins the list and gets its turn later.
        for state, hand in enumerate(self.examples):
            row = np.full(CARDS, state, np.uint8)
            if self.can_draw(hand):
                for value in VALUES:
                    row[value] = self._state_of(hand + DECK[value - ACE])
            rows.append(row)
        #: By state and card: the state after drawing that card.
        self.after = np.stack(rows)

    def can_draw(self, hand: PlayerHand) -> bool:
        """Say whether a hand is not yet at its end."""
        return hand.total < BEST_TOTAL and hand.waits_for_dealer(self._rules)

    def _of_two_cards(self, *, is_split: bool) -> Array:
        states = np.zeros((CARDS, CARDS), np.uint8)
        for first, second in product(VALUES, repeat=2):
            states[first, second] = self._state_of(hand_of(first, second, is_split=is_split))
        return states

    def _state_of(self, hand: PlayerHand) -> int:
        """Return a hand's state, which is the next number if it is the first of its kind."""
        kind = self._kind_of(hand)
        if kind not in self._numbers:
            self._numbers[kind] = len(self.examples)
            self.examples.append(hand)
        return self._numbers[kind]

    def _kind_of(self, hand: PlayerHand) -> Hashable:
        """Return all that still matters about a hand."""
        if hand.is_bust:
            return "bust"
        if wins_outright(len(hand), hand.total, self._rules):
            return "Charlie"
        # Without the rule, a fourth card is no different from a third.
        most_that_matter = self._rules.charlie or 3
        card_count = min(len(hand), most_that_matter)
        return hand.total, hand.is_soft, hand.is_natural, hand.is_surrendered, card_count
