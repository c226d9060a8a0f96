"""How far each action is ahead of its alternatives in one shoe, and how often that matters.

A player asks four questions of a hand, in order: surrender? split? double? stand? An action's
*lead* is its average gain, in bets, less that of the best action still to come. So doubling is
measured against the better of standing and hitting, and standing against hitting alone. Where the
lead is above 0, the answer is yes.

An index is for a whole row, and a row holds many hands: hard 12 may be 10 2, or 7 5, or 2 4 6.
The exact odds give each hand its own lead, and the row's lead is their average, in which each hand
weighs as much as its chance. The count is averaged in the same way. It is taken with the hand and
the up card out of the shoe, since the player has seen them by then.

For example, take standing on hard 12 against a 3, by the default rules and Hi-Lo. Here are three
shoes of 195 cards, each with fifteen 7s, 8s and 9s:

    each of 2 to 6    aces    tens    true count      lead    rounds that ask
                17      13      52          -5.0    -0.093               0.9%
                15      15      60          +0.4    -0.019               0.7%
                13      17      68          +5.8    +0.059               0.6%

The middle shoe is an ordinary one. Its count is +0.4, and not 0, because the cards of a 12 and the
3 are mostly small. Standing there loses 1.9 cents on the dollar more than hitting does, and in the
last shoe it is 5.9 cents better. `turning_points` finds the count between them at which it turns.

The odds count a round that the dealer's peek ends as 0 for every action. Against a ten or an ace,
a lead is therefore a little smaller than the player who got past the peek would find, but it has
the same sign, and is the right size for adding up over all rounds.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.charts.rows import row_name, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import Rules
from bjwidgets.counting.index_play import INSURANCE, PlayCell, row_for
from bjwidgets.odds import draws
from bjwidgets.odds.advice import insurance_value
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import COUNTS, ONE_OF, SIZES, Floats, Ints
from bjwidgets.odds.edge import Deal, best_column, first_deals
from bjwidgets.odds.hands import Hands

#: The questions that are asked only of the first two cards, in order.
_FIRST_QUESTIONS: Final = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE)
#: The totals that might stand. One more card cannot harm a lower one.
_STANDING_ROWS: Final = (
    *(("hard", total) for total in range(12, BEST_TOTAL)),
    *(("soft", total) for total in range(17, BEST_TOTAL)),
)
#: Every hand that does not bust, as its place in the tables of `draws`.
_EVERY_HAND: Final = np.arange(len(COUNTS))


class Lead(NamedTuple):
    """An action's lead, averaged over the hands of one row against one up card."""

    #: The chance that a round asks this question. A hand that the chart surrenders, for instance,
    #: is never asked whether to stand.
    chance: float
    #: The lead itself: how many bets the action gains over the best of the later ones.
    bets: float
    #: The average tag of the unseen cards. A balanced system's true count is -52 times this.
    unseen_tag: float


class _Case(NamedTuple):
    """An action's lead for one hand, or for a group of hands, against a given up card."""

    row: str
    action: Action
    #: How much these hands count in their row's averages.
    weight: float
    #: The chance of holding them with the question still open. It is 0 for a hand that the chart
    #: has surrendered, say, though that hand still has a weight.
    chance: float
    bets: float
    unseen_tag: float


@dataclass
class _Totals:
    """The sums over one cell's cases, from which its averages are made."""

    weight: float = 0
    chance: float = 0
    weighted_bets: float = 0
    weighted_tag: float = 0

    def add(self, case: _Case, up_chance: float) -> None:
        self.weight += case.weight
        self.chance += up_chance * case.chance
        self.weighted_bets += case.weight * case.bets
        self.weighted_tag += case.weight * case.unseen_tag

    def average(self) -> Lead:
        return Lead(self.chance, self.weighted_bets / self.weight, self.weighted_tag / self.weight)


def leads(rules: Rules, shoe: Ints, tags: Floats) -> dict[PlayCell, Lead]:
    """Return the lead of every cell that can come up. `shoe` and `tags` run from ace to ten."""
    by_cell = defaultdict[PlayCell, _Totals](_Totals)
    for up in range(ACE, TEN + 1):
        up_chance = shoe[up - 1] / shoe.sum()
        for case in _AgainstUpCard(rules, shoe, tags, up).cases():
            by_cell[case.row, value_name(up), case.action].add(case, up_chance)
    return {cell: totals.average() for cell, totals in by_cell.items() if totals.weight}


class _AgainstUpCard:
    """Every hand that a shoe can deal against one up card, and the questions asked of each."""

    def __init__(self, rules: Rules, shoe: Ints, tags: Floats, up: int) -> None:
        self._rules = rules
        self._tags = tags
        self._up = up
        self._unseen = shoe - ONE_OF[up - 1]
        self._column = best_column(rules, up)
        self._hands = Hands((), up, self._unseen, rules)
        self._deals = first_deals(rules, self._unseen, up, self._hands)

    def cases(self) -> Iterator[_Case]:
        """Yield a case for each question that is asked of each hand."""
        for deal in self._deals:
            if not deal.hand.is_natural:
                yield from self._first_questions(deal)
        yield from self._stands()
        if self._up == ACE and self._rules.insurance:
            yield self._insurance()

    def _first_questions(self, deal: Deal) -> Iterator[_Case]:
        """Weigh surrendering, splitting and doubling two cards, each against what comes after."""
        hand = deal.hand
        unseen = self._unseen - sum(ONE_OF[card.value - 1] for card in hand)
        unseen_tag = self._average_tag(unseen)
        by_chart = self._column.choose(hand, deal.values)
        still_to_come = dict(deal.values)
        weight = chance = deal.chance
        for action in _FIRST_QUESTIONS:
            if action in still_to_come:
                value = still_to_come.pop(action)
                lead = value - max(still_to_come.values())
                row = row_for(action, hand, can_split=Action.SPLIT in deal.values)
                yield _Case(row, action, weight, chance, lead, unseen_tag)
            if action == by_chart:
                chance = 0  # the chart stops here, so no later question comes up
                if action is Action.SPLIT:
                    weight = 0  # and two eights that are split say nothing about 16

    def _stands(self) -> Iterator[_Case]:
        """Weigh standing against hitting on each total, over hands of any number of cards."""
        hands = self._hands
        weights, chances = self._weights_and_chances()
        lead = hands.stand(_EVERY_HAND) - hands.hit(_EVERY_HAND)
        unseen_tag = (self._unseen - COUNTS) @ self._tags / (self._unseen.sum() - SIZES)
        for kind, total in _STANDING_ROWS:
            in_row = (hands.total == total) & (hands.is_soft == (kind == "soft"))
            in_row &= hands.has_choice  # a Charlie is asked nothing
            weight = weights[in_row].sum()
            if weight:
                yield _Case(
                    row=row_name((kind, total)),
                    action=Action.STAND,
                    weight=weight,
                    chance=chances[in_row].sum(),
                    bets=weights[in_row] @ lead[in_row] / weight,
                    unseen_tag=weights[in_row] @ unseen_tag[in_row] / weight,
                )

    def _weights_and_chances(self) -> tuple[Floats, Floats]:
        """Return every hand's weight, and the chance that a chart player hits or stands on it.

        A hand's chance is that of one order of its cards, times the orders that lead to it. Against
        a 3, the order 2 4 10 leads to 16, but 10 4 2 does not, since the chart stands on 14.
        """
        orders_unsplit = np.zeros(len(COUNTS))
        orders_played_on = np.zeros(len(COUNTS))
        for deal in self._deals:
            first, second = deal.hand.cards
            place = draws.CHILD[draws.SINGLES[first.value - 1], second.value - 1]
            orders = 1 if first.value == second.value else 2
            by_chart = self._column.choose(deal.hand, deal.values)
            if by_chart is not Action.SPLIT:
                orders_unsplit[place] = orders
            if by_chart in (Action.HIT, Action.STAND):
                orders_played_on[place] = orders

        hits = self._hands.charted(self._column.hits) & self._hands.has_choice
        orders_reached = draws.orderings((), orders_played_on[:, None], hits)[:, 0]
        # Two cards that the chart surrenders or doubles keep their weight, since they must hit or
        # stand wherever an index overrules that.
        orders_weighed = np.where(SIZES == 2, orders_unsplit, orders_reached)
        one_order = _chances_of_every_hand()(self._unseen[None])[0]
        return one_order * orders_weighed, one_order * orders_reached

    def _insurance(self) -> _Case:
        """Weigh insuring against declining, which is asked whatever the hand."""
        gain = insurance_value(self._unseen[None])[0]
        unseen_tag = self._average_tag(self._unseen)
        return _Case(INSURANCE, Action.INSURE, weight=1, chance=1, bets=gain, unseen_tag=unseen_tag)

    def _average_tag(self, cards: Ints) -> float:
        return float(cards @ self._tags / cards.sum())


@cache
def _chances_of_every_hand() -> Chances:
    return Chances(_EVERY_HAND)
