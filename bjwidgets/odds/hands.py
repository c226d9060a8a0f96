"""The value of standing, hitting and doubling, for every hand that some first cards can become.

A *value* is an average gain, in bets. The value of standing comes from `dealer`. The value of
hitting is the average, over the next card, of the hand that it makes, played on as well as it can
be. A hit only ever adds pips, so working down from 21 finds each hand's value before it is needed.

Say that you hold 10-6 against a 7, and the shoe has two fives and three tens. The dealer makes 17
with a chance of 0.7 and otherwise busts, so standing is worth 0.3 − 0.7 = −0.4. A hit brings a
five, and a sure win, with a chance of 0.4 and otherwise busts, so it is worth 0.4 − 0.6 = −0.2.

>>> shoe = np.array([0, 0, 0, 0, 2, 0, 0, 0, 0, 3])
>>> hands = Hands((10, 6), 7, shoe, Rules())
>>> as_dealt = np.array([draws.NO_CARDS])
>>> [round(hands.stand(as_dealt).item(), 3), round(hands.hit(as_dealt).item(), 3)]
[-0.4, -0.2]

A peek complicates this, because finding no natural says something about the cards that are left.
So values here are *joint* with getting past the peek: a round that the peek ends counts as 0. Joint
values can be added up over draws with no regard to the peek. Dividing by `in_play` once, at the
end, gives the value to a player who has got past it.

A Charlie must stand, and wins unless the dealer has a natural.
"""

from functools import cache, cached_property, lru_cache
from typing import Final

import numpy as np

from bjwidgets.charts.column import Column
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import TEN
from bjwidgets.core.hand import BEST_TOTAL, DEALER_STANDS, wins_outright
from bjwidgets.core.rules import DOUBLES, Rules
from bjwidgets.odds import dealer, draws
from bjwidgets.odds.answers import Moves
from bjwidgets.odds.draws import CHILD, COUNTS, KEYS, NOWHERE, SIZES, VALUES, Flags, Floats, Ints
from bjwidgets.odds.removals import Removals

#: Values closer than this differ only by rounding, and the quieter play is then taken.
TIE: Final = 1e-12
_ONE_OF_EACH_RANK: Final = np.array([1, 1, 1, 1, 1, 1, 1, 1, 1, 4])


def topped_up(shoe: Ints, up: int, pips_drawn: int) -> Ints:
    """Return the shoe, with a card of each rank added if it could run out.

    `pips_drawn` is the most that the player could take. The table would shuffle its discards in,
    so an answer for such a shoe is an estimate.
    """
    dealer_needs = max(DEALER_STANDS - up, TEN)
    while shoe @ VALUES - pips_drawn < dealer_needs:
        shoe = shoe + _ONE_OF_EACH_RANK
    return shoe


def may_double(total: Ints, rules: Rules) -> Flags:
    """Say which two-card totals the rules allow a double on."""
    allowed = DOUBLES[rules.double]
    if allowed is None:
        return total < BEST_TOTAL
    return np.isin(total, allowed)


@lru_cache(maxsize=32)
def _charlies(rules: Rules) -> Flags:
    """Return a table of the hands that win outright, by their number of cards and their total."""
    # A hand that has not bust has at most 21 cards, so one range serves for both.
    numbers = range(BEST_TOTAL + 1)
    return np.array([[wins_outright(size, total, rules) for total in numbers] for size in numbers])


@cache
def _first_draws(count: int) -> Removals:
    """Return so many of the first draws, as cards to take out of a shoe."""
    return Removals(KEYS[:count])


class Hands:
    """The hand `start` plus each draw. After a hit it follows `policy`, or else plays its best.

    A policy is a chart's column or a bot's moves. Every array has a row for each draw that `start`
    has room for. `kept` is `dealer.kept` for these hands, if that is already known.
    """

    def __init__(
        self,
        start: tuple[int, ...],
        up: int,
        shoe: Ints,
        rules: Rules,
        policy: Column | Moves | None = None,
        kept: Floats | None = None,
    ) -> None:
        self._start = start
        self._up = up
        self._shoe = shoe
        self._rules = rules
        self._policy = policy
        self._kept = kept
        self.total, self.is_soft = draws.totals(start)
        self._count = len(self.total)
        card_counts = len(start) + SIZES[: self._count]
        self.is_charlie: Flags = _charlies(rules)[card_counts, self.total]
        #: Whether each hand waits for its player. A 21 or a Charlie stands by itself.
        self.has_choice: Flags = (self.total < BEST_TOTAL) & ~self.is_charlie

        #: The shoe that each draw leaves, and whether the shoe has the cards for that draw.
        self._left = np.maximum(shoe - COUNTS[: self._count], 0)
        cards_left = dealer.cards_in(self._left)
        self._is_possible = cards_left == shoe.sum() - SIZES[: self._count]
        #: The chance of each value as the next card. A hand that has no choice takes none.
        self._next_card = self._left / np.maximum(cards_left, 1.0)[:, None]
        self._next_card[~self.has_choice] = 0
        #: The chance of getting past the peek.
        self.in_play = dealer.in_play(up, self._left, rules)

    def stand(self, rows: Ints) -> Floats:
        """Return the value of standing on these hands."""
        return self._stand_payback[rows] - self.in_play[rows]

    def hit(self, rows: Ints) -> Floats:
        """Return the value of hitting, and of what follows."""
        return self._hit_payback[rows] - self.in_play[rows]

    def double(self, rows: Ints) -> Floats:
        """Return the value of doubling, which is twice that of taking one card and standing."""
        after_each_card = self._stand_payback[CHILD[rows]]
        payback: Floats = (self._next_card[rows] * after_each_card).sum(axis=1)
        return 2 * (payback - self.in_play[rows])

    @cached_property
    def hits(self) -> Flags:
        """Whether each hand takes a card when its choice is to hit or stand."""
        if isinstance(self._policy, Moves):
            return self._policy.where(Action.HIT, self._count)
        if self._policy:
            return self.charted(self._policy.hits) & self.has_choice
        return self._hit_payback > self._stand_payback[: self._count] + TIE

    def charted(self, flags: list[list[bool]]) -> Flags:
        """Look each hand up in a table of hard and soft totals, such as `Column.hits`."""
        found: Flags = np.array(flags)[self.is_soft.astype(np.intp), self.total]
        return found

    @cached_property
    def _stand_payback(self) -> Floats:
        """The stakes that standing gets back. Less the bet that was put up, that is its value.

        A bust gets nothing back, so busts need no rows: the last, `NOWHERE`, stands for them all.
        """
        kept = self._kept
        if kept is None:
            removals = _first_draws(self._count)
            kept = dealer.kept(self._up, self._shoe, removals, self.total, self._rules)
        kept = np.where(self.is_charlie, 0, kept)
        if_possible = dealer.payback(self._up, self._left, kept)
        payback = np.zeros(NOWHERE + 1)
        payback[: self._count] = np.where(self._is_possible, if_possible, 0)
        return payback

    @cached_property
    def _hit_payback(self) -> Floats:
        """The stakes that hitting gets back, worked out from the fullest hands to the emptiest."""
        hit = np.zeros(self._count)
        # Each hand starts as if it stood, and takes the figure for a hit if that is its play.
        as_played = self._stand_payback.copy()
        for rows in reversed(draws.levels(self._start)):
            after_each_card = as_played[CHILD[rows]]
            hit[rows] = np.einsum("hc,hc->h", self._next_card[rows], after_each_card)
            takes_a_card = self.hits[rows] if self._policy else hit[rows] > as_played[rows]
            np.copyto(as_played[rows], hit[rows], where=takes_a_card)
        return hit
