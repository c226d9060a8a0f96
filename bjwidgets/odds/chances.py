"""The chance of drawing certain cards in one given order.

Take a shoe of two fives and three tens. The chance of a ten, a five and then another ten is
3/5 × 2/4 × 2/3. Any other order of those cards has the same numbers above and below the line, and
so the same chance. Gathered by value, it is

    (3 × 2) for the tens  ×  2 for the five  ×  1 / (5 × 4 × 3) for drawing three cards  =  0.2

So a chance is a product, with a factor from `WAYS` for each value and one from `ONE_IN` for the
number of cards.

>>> float(WAYS[3, 2] * WAYS[2, 1] * ONE_IN[5, 3])
0.2
"""

from typing import Final

import numpy as np

from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.odds.draws import COUNTS, SIZES, Floats, Ints

#: More cards than the largest shoe has.
_MOST_CARDS: Final = 512


def _falling_products(least_factor: int) -> Floats:
    """Return a table whose `[cards, drawn]` is cards × (cards − 1) × …, with `drawn` factors."""
    cards = np.arange(float(_MOST_CARDS))[:, None]
    factors = np.maximum(cards - np.arange(BEST_TOTAL), least_factor)
    none_drawn = np.ones((_MOST_CARDS, 1))
    return np.hstack([none_drawn, factors]).cumprod(axis=1)


#: `WAYS[cards, drawn]` is the number of ways to draw so many in order, and 0 if there are too few.
WAYS: Final = _falling_products(least_factor=0)
#: One over `WAYS`, except that it never divides by 0.
ONE_IN: Final = 1 / _falling_products(least_factor=1)


class Chances:
    """The chances of the draws in `rows`, each in one given order. Call it with some shoes."""

    def __init__(self, rows: Ints) -> None:
        self._sizes = SIZES[rows]
        self._drawn_by_value = COUNTS[rows].T

    def __call__(self, shoes: Ints) -> Floats:
        """Return a row for each shoe and a column for each draw."""
        cards = shoes.sum(axis=1)
        chances: Floats = ONE_IN[cards].take(self._sizes, axis=1)
        ways_by_value = WAYS[shoes.T]
        for ways, drawn in zip(ways_by_value, self._drawn_by_value, strict=True):
            chances *= ways.take(drawn, axis=1)
        return chances
