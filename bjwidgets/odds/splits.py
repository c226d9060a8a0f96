"""The exact value of a split, for a policy in which no hand looks at another's cards.

Under such a policy, the cards that one hand draws do not change what another can expect, just as
burning a card unseen changes nothing. So if a pair may be split only once, the split is worth twice
one hand. With resplits, one thing more matters: whether each hand's second card was a *pair card*,
such as a third 8, since that decides how many hands there are.

Say that eights are split, and the first hand's second card is no 8. What is the next hand worth
then? "No 8" is "any card" less "an 8", and "any card" changes nothing. So, with each value joint
with what came before it (which is to say, times its chance):

    after no 8            =  V(0) − V(1)
    after no 8, twice     =  V(0) − 2 V(1) + V(2)
    after an 8 and no 8   =  V(1) − V(2)

V(n) is one hand's value, joint with n earlier cards all being 8s. A split to four hands needs only
V(0) to V(4), however its second cards fall.

In a shoe of nothing but eights, every hand makes a new pair and the dealer always busts, so a split
wins a bet for each hand that it is allowed:

>>> eights = np.array([0, 0, 0, 0, 0, 0, 0, 20, 0, 0])
>>> split = Split(8, up=8, shoe=eights, rules=Rules(), most_hands=4)
>>> [round(split.up_to(limit), 3) for limit in (2, 3, 4)]
[2.0, 3.0, 4.0]
"""

from functools import lru_cache
from math import comb, perm
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.charts.column import Column
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import Rules
from bjwidgets.odds import dealer, draws
from bjwidgets.odds.answers import Moves
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import CHILD, COUNTS, DIGITS, KEYS, ONE_OF, SINGLES, Flags, Floats, Ints
from bjwidgets.odds.hands import TIE, Hands, may_double, topped_up
from bjwidgets.odds.removals import Removals

#: Enough to split to four hands and double them all.
AMPLE_BETS: Final = 7
#: One hand's figures have two columns, by whether its own second card is a pair card.
_UNPAIRED: Final = 0
_PAIRED: Final = 1


class _SplitHands(NamedTuple):
    """Every hand that splits of some pairs can make, one pair's after another's."""

    #: What each hand takes from the shoe, with its pair and the further pair cards seen.
    removals: Removals
    totals: Ints
    #: Where each pair's hands stop.
    stops: list[int]


class _Plan(NamedTuple):
    """How one split hand is played, with a row for each draw and the two columns above."""

    #: The orders in which the hand ends on each draw, counted twice where it was doubled.
    ends: Floats
    #: The bets that the hand puts up, on the row of each second card.
    stakes: Floats


def kept_from_splits(
    values: tuple[int, ...], up: int, shoe: Ints, rules: Rules, most_hands: int
) -> list[Floats]:
    """Return `dealer.kept` for each pair dealt from this shoe, by pair cards seen and by draw.

    All ten pairs together take little longer than two do apart.
    """
    most_seen = _most_seen(most_hands)
    hands = _split_hands(values, most_seen)
    kept = dealer.kept(up, shoe, hands.removals, hands.totals, rules)
    by_pair = np.split(kept, hands.stops[:-1])
    return [figures.reshape(most_seen + 1, -1) for figures in by_pair]


def _most_seen(most_hands: int) -> int:
    """Return the most second cards that can have been seen before a hand gets its own."""
    return 2 * (most_hands - 2)


@lru_cache(maxsize=12)
def _split_hands(values: tuple[int, ...], most_seen: int) -> _SplitHands:
    # The pair itself has left the shoe, and so have any further pair cards seen.
    pair_cards = 2 + np.arange(most_seen + 1, dtype=np.int64)
    keys = []
    totals = []
    for value in values:
        total, _ = draws.totals((value,))
        removed = KEYS[: len(total)] + pair_cards[:, None] * DIGITS[value - 1]
        keys.append(removed.ravel())
        totals.append(np.tile(total.astype(np.int8), len(pair_cards)))
    stops = np.cumsum([len(each) for each in keys]).tolist()
    return _SplitHands(Removals(np.concatenate(keys)), np.concatenate(totals), stops)


class Split:
    """A pair of `value` against `up`, that may become at most `most_hands` hands.

    Each hand follows `policy`, or else plays its best for its own cards and this shoe, which the
    pair has left. `kept` is this pair's part of `kept_from_splits`, if that is already known.
    """

    def __init__(
        self,
        value: int,
        up: int,
        shoe: Ints,
        rules: Rules,
        most_hands: int,
        policy: Column | Moves | None = None,
        kept: Floats | None = None,
    ) -> None:
        self._value = value
        self._up = up
        self._rules = rules
        self._policy = policy
        self.most_hands = most_hands
        if value == ACE and not rules.resplit_aces:
            self.most_hands = 2

        # The shoe must have enough for the pair cards seen, and for one hand to go on to 21.
        pips_drawn = self._most_pair_cards(shoe) * value + (BEST_TOTAL - value)
        self._shoe = topped_up(shoe, up, pips_drawn)
        self._most_seen = self._most_pair_cards(self._shoe)
        was_topped_up = self._shoe.sum() > shoe.sum()
        if kept is None or was_topped_up:
            with_pair = self._shoe + 2 * ONE_OF[value - 1]
            [kept] = kept_from_splits((value,), up, with_pair, rules, self.most_hands)
        self._kept = kept

        self._hands = Hands((value,), up, self._shoe, rules, policy, kept[0])
        #: What `_value_one_hand` has returned, by whether a double could be afforded.
        self._one_hand: dict[bool, Floats] = {}
        #: The chance of getting past the peek, with which values are joint.
        self.in_play = float(self._hands.in_play[draws.NO_CARDS])

    def best(self, spare_bets: int = AMPLE_BETS) -> float:
        """Return the value under the best limit on hands that the money allows.

        A double counts only if every hand could afford one.
        """
        most_affordable = min(self.most_hands, spare_bets + 1)
        values = []
        for limit in range(2, most_affordable + 1):
            bets_to_double_all = 2 * limit - 1  # the first bet is already on the table
            values.append(self.up_to(limit, can_double=spare_bets >= bets_to_double_all))
        return max(values)

    def up_to(self, limit: int, *, can_double: bool = True) -> float:
        """Return the value of all hands, if every new pair is split until there are `limit`."""
        if can_double not in self._one_hand:
            self._one_hand[can_double] = self._value_one_hand(can_double)
        return self._value_waiting_hands(0, 0, limit, self._one_hand[can_double])

    def _most_pair_cards(self, shoe: Ints) -> int:
        """Return the most pair cards that can have been seen before a hand gets its second card."""
        return min(_most_seen(self.most_hands), int(shoe[self._value - 1]))

    def _value_waiting_hands(self, pairs: int, others: int, limit: int, one_hand: Floats) -> float:
        """Return the value of the hands that still wait for a second card.

        Of the second cards so far, `pairs` were pair cards and each made a new hand, while
        `others` were not and each finished one.
        """
        hands = 2 + pairs
        waiting = hands - others
        if waiting == 0 or pairs > self._most_seen:
            return 0

        # This is the sum of V(n) with alternating signs that the top of the file explains.
        terms = min(others, self._most_seen - pairs) + 1
        signs = [(-1) ** extra * comb(others, extra) for extra in range(terms)]
        next_hand = (signs @ one_hand[pairs : pairs + terms]).tolist()
        if_unpaired: float = next_hand[_UNPAIRED]
        if_paired: float = next_hand[_PAIRED]

        if hands == limit:  # no more can be split, so each waiting hand is worth the same
            return waiting * (if_unpaired + if_paired)
        rest_if_unpaired = self._value_waiting_hands(pairs, others + 1, limit, one_hand)
        all_if_split_again = self._value_waiting_hands(pairs + 1, others, limit, one_hand)
        return if_unpaired + rest_if_unpaired + all_if_split_again

    def _value_one_hand(self, can_double: bool) -> Floats:
        """Return V(0), V(1) and so on, each in two parts: `_UNPAIRED` and `_PAIRED`."""
        ends, stakes = self._plan(can_double)
        used = ends + stakes
        rows = np.flatnonzero(used[:, _UNPAIRED] + used[:, _PAIRED])

        # From here on there is a row for each number of pair cards seen, and a column for each
        # draw that the plan uses.
        seen = np.arange(self._most_seen + 1)
        shape = (len(seen), len(rows))
        shoes = self._shoe - seen[:, None] * ONE_OF[self._value - 1]
        chance = Chances(rows)(shoes)

        left = np.subtract(shoes[:, None], COUNTS[rows], dtype=np.int16)
        left = left.reshape(-1, len(self._shoe))  # `dealer` takes a plain list of shoes
        np.maximum(left, 0, out=left)
        kept = np.where(self._hands.is_charlie[rows], 0, self._kept[: len(seen), rows])
        payback = dealer.payback(self._up, left, kept.ravel()).reshape(shape)
        in_play = dealer.in_play(self._up, left, self._rules).reshape(shape)

        paid_back = (chance * payback) @ ends[rows]
        put_up = (chance * in_play) @ stakes[rows]
        all_pair_cards = np.array([self._chance_of_pair_cards(count) for count in seen.tolist()])
        values: Floats = (paid_back - put_up) * all_pair_cards[:, None]
        return values

    def _chance_of_pair_cards(self, count: int) -> float:
        """Return the chance that so many cards from the shoe are all pair cards."""
        pair_cards = int(self._shoe[self._value - 1])
        cards = int(self._shoe.sum())
        return perm(pair_cards, count) / perm(cards, count)

    def _plan(self, can_double: bool) -> _Plan:
        """Play one hand from each second card to every draw that it can end on."""
        hands = self._hands
        row_count = len(hands.total)
        second_cards = np.zeros((row_count, 2))
        columns = np.where(self._value == draws.VALUES, _PAIRED, _UNPAIRED)
        second_cards[SINGLES, columns] = 1
        if self._value == ACE and not self._rules.hit_split_aces:
            return _Plan(ends=second_cards, stakes=second_cards)

        doubled = SINGLES[self._doubles(can_double)]
        stakes = second_cards.copy()
        stakes[doubled] *= 2

        # A hand that is not doubled hits until it stands.
        second_cards[doubled] = 0
        reached = draws.orderings((self._value,), second_cards, hands.hits)
        stands = ~hands.hits
        ends = reached * stands[:, None]
        # A doubled hand ends on its next card, unless that busts it.
        for row in doubled:
            children = CHILD[row]
            ends[children[children < row_count]] += stakes[row]
        return _Plan(ends, stakes)

    def _doubles(self, can_double: bool) -> Flags:
        """Say whether a split hand doubles, for each of the ten second cards."""
        if not (can_double and self._rules.double_after_split):
            return np.zeros(len(SINGLES), bool)
        hands = self._hands
        is_allowed = may_double(hands.total[SINGLES], self._rules)
        is_wanted: Flags
        if isinstance(self._policy, Moves):
            is_wanted = self._policy.where(Action.DOUBLE, len(hands.total))[SINGLES]
        elif self._policy:
            is_wanted = hands.charted(self._policy.doubles)[SINGLES]
        else:
            otherwise = np.maximum(hands.stand(SINGLES), hands.hit(SINGLES))
            is_wanted = hands.double(SINGLES) > otherwise + TIE
        return is_allowed & is_wanted
