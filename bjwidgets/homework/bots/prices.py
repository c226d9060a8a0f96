"""What one decision costs: how much less its action is worth than the best one, in bets.

Each action is valued as if the rest of the hand were played as well as it can be. So a later
mistake is charged where it is made, and the costs of a round's decisions add up, on average, to
what the bot loses in that round against the best play. The luck of the dealer's cards plays no
part, which is why these costs settle in far fewer rounds than winnings do.
"""

from functools import cache

import numpy as np

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, full_shoe
from bjwidgets.core.rules import Rules
from bjwidgets.homework.bots.rounds import Situation
from bjwidgets.odds.advice import insurance_value
from bjwidgets.odds.draws import ONE_OF, Ints, row_of
from bjwidgets.odds.edge import first_deals
from bjwidgets.odds.hands import Hands, may_double
from bjwidgets.odds.splits import Split

Values = dict[Action, float]


class Prices:
    """The costs of decisions under some rules. Each is worked out once, for the whole class."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        #: Each action's cost in a situation. The best action costs 0.
        self.costs = cache(self._costs)
        self._hands = cache(self._new_hands)
        self._deals = cache(self._new_deals)

    def _costs(self, situation: Situation) -> Values:
        values = self._values(situation)
        best_value = max(values.values())
        return {action: float(best_value - value) for action, value in values.items()}

    def _values(self, situation: Situation) -> Values:
        """Return what each legal action is worth to a player who has got this far."""
        up, cards, split_from, _, insuring = situation
        if insuring:
            shoe = self._shoe_without(up, *cards)
            return {Action.DECLINE: 0, Action.INSURE: insurance_value(shoe[None])[0]}

        hands = self._hands(up, split_from)
        drawn = list(cards)
        if split_from:
            drawn.remove(split_from)  # a split hand starts with this card
        row = np.array([row_of(*drawn)])
        if len(cards) > 2:
            values = {Action.STAND: hands.stand(row)[0], Action.HIT: hands.hit(row)[0]}
        elif split_from:
            values = self._split_hands_values(situation, hands, row)
        else:
            values = self._deals(up)[cards]

        if not self._rules.dealer_peeks:
            return values
        # These values count a deal on which the dealer has blackjack as 0. But this player knows
        # that the peek found none, so each is divided by the chance of that.
        return {action: value / hands.in_play[row][0] for action, value in values.items()}

    def _split_hands_values(self, situation: Situation, hands: Hands, row: Ints) -> Values:
        """Return the values for the first two cards of a hand that was split."""
        rules = self._rules
        up, cards, pair_card, hand_count, _ = situation
        values = {Action.STAND: hands.stand(row)[0]}
        if pair_card != ACE or rules.hit_split_aces:
            values[Action.HIT] = hands.hit(row)[0]
            if rules.double_after_split and may_double(hands.total[row], rules)[0]:
                values[Action.DOUBLE] = hands.double(row)[0]

        is_pair_again = cards == (pair_card, pair_card)
        may_split_again = hand_count < rules.max_hands and (pair_card != ACE or rules.resplit_aces)
        if is_pair_again and may_split_again:
            shoe = self._shoe_without(up, *[pair_card] * (hand_count + 1))
            other_hands = hand_count - 1
            split = Split(pair_card, up, shoe, rules, rules.max_hands - other_hands)
            values[Action.SPLIT] = split.best()
        return values

    def _new_hands(self, up: int, split_from: int) -> Hands:
        if not split_from:
            return Hands((), up, self._shoe_without(up), self._rules)
        shoe = self._shoe_without(up, split_from, split_from)
        return Hands((split_from,), up, shoe, self._rules)

    def _new_deals(self, up: int) -> dict[tuple[int, ...], Values]:
        """Return the values for every two first cards, by those cards, lowest first."""
        deals = first_deals(self._rules, self._shoe_without(up), up, self._hands(up, 0))
        return {tuple(card.value for card in deal.hand): deal.values for deal in deals}

    def _shoe_without(self, *values: int) -> Ints:
        shoe = np.array(full_shoe(self._rules.decks))
        for value in values:
            shoe -= ONE_OF[value - 1]
        return shoe
