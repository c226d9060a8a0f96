"""The exact value of a split, for a policy in which no hand looks at another's cards.

Under such a policy, the cards that one hand draws do not change what another can expect. Only
whether each second card made a new pair matters, since that decides how many hands there are.
"""

from functools import lru_cache
from math import comb, perm
from typing import Final

import numpy as np

from bjwidgets.charts.column import Column
from bjwidgets.core.cards import ACE
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import Rules
from bjwidgets.odds import dealer, draws
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import CHILD, COUNTS, DIGITS, KEYS, ONE_OF, SINGLES, Floats, Ints
from bjwidgets.odds.hands import TIE, Hands, may_double, topped_up
from bjwidgets.odds.removals import Removals

#: Enough to split to four hands and double them all.
AMPLE_BETS: Final = 7


def _most_seen(most_hands: int) -> int:
    """Return the most second cards that can have been seen before a hand gets its own."""
    return 2 * (most_hands - 2)


@lru_cache(maxsize=12)
def _split_hands(values: tuple[int, ...], most_seen: int) -> tuple[Removals, Ints, list[int]]:
    """Return what each hand of each split takes from the shoe, its total, and where pairs end."""
    keys, totals = [], []
    for value in values:
        total = draws.totals((value,))[0].astype(np.int8)
        pair_cards = np.arange(2, most_seen + 3, dtype=np.int64)[:, None]
        keys.append((KEYS[: len(total)] + pair_cards * DIGITS[value - 1]).ravel())
        totals.append(np.tile(total, most_seen + 1))
    ends = np.cumsum([len(each) for each in keys]).tolist()
    return Removals(np.concatenate(keys)), np.concatenate(totals), ends


def kept_from_splits(
    values: tuple[int, ...], up: int, shoe: Ints, rules: Rules, most_hands: int
) -> list[Floats]:
    """Return `dealer.kept` for pairs dealt from this shoe, by further pair cards seen and by draw.

    All ten pairs together take little longer than two do apart.
    """
    seen = _most_seen(most_hands)
    removals, totals, ends = _split_hands(values, seen)
    kept = dealer.kept(up, shoe, removals, totals, rules)
    return [each.reshape(seen + 1, -1) for each in np.split(kept, ends[:-1])]


class Split:
    """A pair of `value` against `up`, that may become at most `most_hands` hands.

    Each hand follows `column`, or else plays its best for its own cards and this shoe. `kept`
    is this pair's part of `kept_from_splits`, if that is already known.
    """

    def __init__(
        self,
        value: int,
        up: int,
        shoe: Ints,
        rules: Rules,
        most_hands: int,
        column: Column | None = None,
        kept: Floats | None = None,
    ) -> None:
        self._value, self._up, self._rules, self._column = value, up, rules, column
        self.most_hands = 2 if value == ACE and not rules.resplit_aces else most_hands
        seen = min(_most_seen(self.most_hands), int(shoe[value - 1]))
        self._shoe = topped_up(shoe, up, BEST_TOTAL + (seen - 1) * value)
        self._most_seen = min(_most_seen(self.most_hands), int(self._shoe[value - 1]))
        if kept is None or self._shoe.sum() > shoe.sum():
            with_pair = self._shoe + 2 * ONE_OF[value - 1]
            [kept] = kept_from_splits((value,), up, with_pair, rules, self.most_hands)
        self._kept = kept
        self._hands = Hands((value,), up, self._shoe, rules, column, kept[0])
        self._one_hand: dict[bool, Floats] = {}
        #: The chance of getting past the peek, with which values are joint.
        self.in_play = float(self._hands.in_play[0])

    def best(self, spare_bets: int = AMPLE_BETS) -> float:
        """Return the value under the best limit on hands that the money allows.

        A double counts only if every hand could afford one.
        """
        limits = range(2, min(self.most_hands, spare_bets + 1) + 1)
        return max(self.up_to(limit, can_double=spare_bets >= 2 * limit - 1) for limit in limits)

    def up_to(self, limit: int, *, can_double: bool = True) -> float:
        """Return the value of all hands, if every new pair is split until there are `limit`."""
        if can_double not in self._one_hand:
            self._one_hand[can_double] = self._value_one_hand(can_double)
        return self._hands_after(0, 0, limit, self._one_hand[can_double])

    def _hands_after(self, pairs: int, others: int, limit: int, one_hand: Floats) -> float:
        """Value the waiting hands, after so many second cards were, and were not, pair cards."""
        waiting = 2 + pairs - others
        if not waiting or pairs > self._most_seen:
            return 0
        # "Not a pair card" is "any card" less "a pair card", and any card changes nothing.
        extras = range(min(others, self._most_seen - pairs) + 1)
        signs = [(-1) ** extra * comb(others, extra) for extra in extras]
        unpaired, paired = (signs @ one_hand[pairs : pairs + len(signs)]).tolist()
        if 2 + pairs == limit:
            return float(waiting * (unpaired + paired))
        return (
            float(unpaired)
            + self._hands_after(pairs, others + 1, limit, one_hand)
            + self._hands_after(pairs + 1, others, limit, one_hand)
        )

    def _value_one_hand(self, can_double: bool) -> Floats:
        """Return one hand's value, joint with 0, 1, 2 … earlier second cards being pair cards.

        Column 0 is the part where its own second card is no pair card, and column 1 the rest.
        """
        ends, stakes = self._plan(can_double)
        rows = np.flatnonzero(np.add(*(ends + stakes).T))
        seen = np.arange(self._most_seen + 1)
        shoes = self._shoe - seen[:, None] * ONE_OF[self._value - 1]
        left = np.subtract(shoes[:, None], COUNTS[rows], dtype=np.int16).reshape(-1, 10)
        np.maximum(left, 0, out=left)
        kept = self._kept[: len(seen), rows].ravel()
        back = dealer.payback(self._up, left, kept).reshape(len(seen), -1)
        in_play = dealer.in_play(self._up, left, self._rules).reshape(len(seen), -1)
        chance = Chances(rows)(shoes)
        copies, cards = int(self._shoe[self._value - 1]), int(self._shoe.sum())
        all_pairs: Floats = np.array([[perm(copies, n) / perm(cards, n)] for n in seen])
        joint: Floats = (chance * back) @ ends[rows] - (chance * in_play) @ stakes[rows]
        return joint * all_pairs

    def _plan(self, can_double: bool) -> tuple[Floats, Floats]:
        """Return the orders, times their stakes, that end on each draw; and the stakes put up."""
        hands, rules = self._hands, self._rules
        size = len(hands.total)
        first = np.zeros((size, 2))
        first[SINGLES, ONE_OF[self._value - 1]] = 1
        if self._value == ACE and not rules.hit_split_aces:
            return first, first
        doubles = may_double(hands.total[SINGLES], rules) & (
            can_double and rules.double_after_split
        )
        if self._column:
            doubles &= hands.charted(self._column.doubles)[SINGLES]
        else:
            doubles &= (
                hands.double(SINGLES) > np.maximum(hands.stand(SINGLES), hands.hit(SINGLES)) + TIE
            )
        stakes = first.copy()
        stakes[SINGLES[doubles]] *= 2
        first[SINGLES[doubles]] = 0
        ends = draws.orderings((self._value,), first, hands.hits) * ~hands.hits[:, None]
        for row in SINGLES[doubles]:
            ends[CHILD[row][CHILD[row] < size]] += stakes[row]
        return ends, stakes
