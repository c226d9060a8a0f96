"""The chance of drawing certain cards in one given order, from many shoes at once.

It is a product with a factor for each value (four sevens left and two drawn gives 4 × 3), over one
for the number of cards. Draws share most of their partial products, so each is worked out once.
A sum of logarithms would be shorter, but its `exp` takes four times as long without AVX-512.
"""

from collections.abc import Callable
from functools import reduce
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.odds.draws import COUNTS, SIZES, Floats, Ints

#: The column after the ten values, which has the number of cards.
_CARDS: Final = 10
#: Two groups of columns that each have few distinct rows, the least varied columns first.
_GROUPS: Final = ((_CARDS, 2, 1, 0), (9, 8, 7, 6, 5, 4, 3))
_LEFT: Final = np.maximum(np.arange(512.0) - np.arange(BEST_TOTAL)[:, None], 0)
#: Each factor, by the cards drawn and the cards that there were.
_WAYS: Final = np.vstack([np.ones(512), _LEFT]).cumprod(axis=0)
_ONE_IN: Final = 1 / np.vstack([np.ones(512), np.maximum(_LEFT, 1)]).cumprod(axis=0)


class _Factor(NamedTuple):
    """Gives its distinct values, in a column for each shoe; `places` has each draw's row."""

    values: Callable[[Ints], Floats]
    places: Ints


def _factor(column: int, drawn: Ints) -> _Factor:
    table = (_ONE_IN if column == _CARDS else _WAYS)[: drawn.max(initial=0) + 1]
    return _Factor(lambda shoes: table.take(shoes[column], axis=1), drawn)


def _joined(first: _Factor, second: _Factor) -> _Factor:
    pairs = first.places * (BEST_TOTAL + 1) + second.places
    _, distinct, places = np.unique(pairs, return_index=True, return_inverse=True)
    first_rows, second_rows = first.places[distinct], second.places[distinct]

    def values(shoes: Ints) -> Floats:
        product = first.values(shoes).take(first_rows, axis=0)
        product *= second.values(shoes).take(second_rows, axis=0)
        return product

    return _Factor(values, places)


class Chances:
    """The chances of the draws in `rows`."""

    def __init__(self, rows: Ints) -> None:
        drawn = np.vstack([COUNTS[rows].T, SIZES[rows]])
        self._count = len(rows)
        self._halves = [
            reduce(_joined, (_factor(column, drawn[column]) for column in group))
            for group in _GROUPS
        ]

    def __call__(self, shoes: Ints) -> Floats:
        """Return a row for each shoe and a column for each draw."""
        columns = np.concatenate([shoes.T, [shoes.sum(axis=1)]])
        # The allocator keeps one large block for the next call, but gives two back to the system.
        both = np.empty((2, self._count, len(shoes)))
        for half, out in zip(self._halves, both, strict=True):
            half.values(columns).take(half.places, axis=0, out=out, mode="clip")  # "raise" copies
        chances: Floats = np.multiply(both[0], both[1], out=both[0])
        return chances.T
