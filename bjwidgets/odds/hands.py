"""The value of standing, hitting and doubling, for every hand that some first cards can become.

Values are joint with getting past the peek: a round that the peek ends counts 0. They can then be
added up over draws with no regard to the peek, and are divided by its chance once, at the end.
"""

from functools import cache, cached_property
from typing import Final

import numpy as np

from bjwidgets.charts.column import Column
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import DOUBLES, Rules
from bjwidgets.odds import dealer, draws
from bjwidgets.odds.draws import CHILD, COUNTS, KEYS, NOWHERE, SIZES, VALUES, Flags, Floats, Ints
from bjwidgets.odds.removals import Removals

#: Values closer than this differ only by rounding, and the quieter play is then taken.
TIE: Final = 1e-12


def topped_up(shoe: Ints, up: int, pips_drawn: int) -> Ints:
    """Return the shoe, with a card of each rank added if it could run out.

    The table would shuffle its discards in, so an answer for such a shoe is an estimate.
    """
    dealers_need = max(17 - up, 10)
    while shoe @ VALUES - pips_drawn < dealers_need:
        shoe = shoe + np.array([1] * 9 + [4])
    return shoe


def may_double(total: Ints, rules: Rules) -> Flags:
    """Say which two-card totals the rules allow a double on."""
    allowed = DOUBLES[rules.double]
    return (total < BEST_TOTAL) if allowed is None else np.isin(total, allowed)


@cache
def _first_draws(count: int) -> Removals:
    return Removals(KEYS[:count])


class Hands:
    """The hand `start` plus each draw. After a hit it follows `column`, or else plays its best.

    `kept` is `dealer.kept` for these hands, if that is already known.
    """

    def __init__(
        self,
        start: tuple[int, ...],
        up: int,
        shoe: Ints,
        rules: Rules,
        column: Column | None = None,
        kept: Floats | None = None,
    ) -> None:
        self._shoe, self._kept = shoe, kept
        self._start, self._up, self._rules, self._column = start, up, rules, column
        self.total, self.is_soft = draws.totals(start)
        self._left = np.maximum(shoe - COUNTS[: len(self.total)], 0)
        cards = np.einsum("ij->i", self._left)  # several times faster than `sum` on short rows
        self._is_possible = cards == shoe.sum() - SIZES[: len(cards)]
        self._next = self._left / np.maximum(cards, 1.0)[:, None]
        self._next[self.total == BEST_TOTAL] = 0  # 21 stands by itself
        self.in_play = dealer.in_play(up, self._left, rules)

    def stand(self, rows: Ints) -> Floats:
        """Return the value of standing on these hands."""
        return self._stand_back[rows] - self.in_play[rows]

    def hit(self, rows: Ints) -> Floats:
        """Return the value of hitting, and of what follows."""
        return self._hit_back[rows] - self.in_play[rows]

    def double(self, rows: Ints) -> Floats:
        """Return the value of doubling."""
        back: Floats = (self._next[rows] * self._stand_back[CHILD[rows]]).sum(axis=1)
        return 2 * (back - self.in_play[rows])

    @cached_property
    def hits(self) -> Flags:
        """Whether each hand takes a card when its choice is to hit or stand."""
        if self._column:
            return self.charted(self._column.hits) & (self.total < BEST_TOTAL)
        return self._hit_back > self._stand_back[: len(self.total)] + TIE

    def charted(self, flags: list[list[bool]]) -> Flags:
        """Look each hand up in a table of hard and soft totals."""
        found: Flags = np.array(flags)[self.is_soft.astype(np.intp), self.total]
        return found

    # Counting stakes paid back, and not gains, makes every bust 0, so busts need no rows.
    @cached_property
    def _stand_back(self) -> Floats:
        back, count, kept = np.zeros(NOWHERE + 1), len(self.total), self._kept
        if kept is None:
            kept = dealer.kept(self._up, self._shoe, _first_draws(count), self.total, self._rules)
        back[:count] = np.where(self._is_possible, dealer.payback(self._up, self._left, kept), 0)
        return back

    @cached_property
    def _hit_back(self) -> Floats:
        played, hit = self._stand_back.copy(), np.zeros(len(self.total))
        for rows in reversed(draws.levels(self._start)):
            hit[rows] = np.einsum("ij,ij->i", self._next[rows], played[CHILD[rows]])
            takes = self.hits[rows] if self._column else hit[rows] > played[rows]
            np.copyto(played[rows], hit[rows], where=takes)
        return hit
