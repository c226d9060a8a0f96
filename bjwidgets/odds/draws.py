"""Every set of cards that a hand can take without passing 21.

Neither a hand's total nor the shoe that is left depends on the order in which the cards came. So
the odds work with *draws*: sets of cards in no order, written as ten counts like a shoe. There are
only a few thousand draws, and each is a row of `COUNTS`. Here is an ace and two fives:

>>> row = row_of(1, 5, 5)
>>> COUNTS[row].tolist()
[1, 0, 0, 0, 2, 0, 0, 0, 0, 0]

A draw's *pips* are its sum with an ace counted as 1. The rows are sorted by pips, so the draws that
a hand has room for are always the first rows, and taking a card always leads to a later row.

>>> int(PIPS[row]), int(SIZES[row])
(11, 3)

Order matters in one way only, which is that a hand stops when it stands. A dealer who shows a 10
can draw a 2 and then a 7, but never a 7 and then a 2. `orderings` counts the orders that can occur.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
#: For large tables of small numbers, since every visitor's kernel holds its own.
Shorts = NDArray[np.int16]
#: Keys need 50 bits, and in a browser NumPy's own choice of integer has 32.
Keys = NDArray[np.int64]
Flags = NDArray[np.bool_]

VALUES: Final = np.arange(ACE, TEN + 1)
#: `ONE_OF[value - 1]` is the ten counts of a single card.
ONE_OF: Final = np.eye(len(VALUES), dtype=np.intp)
#: What an ace adds to its pip when it counts as 11.
_SOFT_BONUS: Final = 10


def _all_draws() -> Ints:
    """List the draws: from no cards, add as many aces as fit, then as many twos, and so on."""
    draws = np.zeros((1, len(VALUES)), np.intp)
    for value, one_card in zip(VALUES, ONE_OF, strict=True):
        room = BEST_TOTAL - draws @ VALUES
        grown = []
        for copies in range(BEST_TOTAL // value + 1):
            has_room = room >= copies * value
            grown.append(draws[has_room] + copies * one_card)
        draws = np.concatenate(grown)
    return draws[np.argsort(draws @ VALUES, kind="stable")]


COUNTS: Final = _all_draws()
PIPS: Final = COUNTS @ VALUES
#: How many cards each draw has.
SIZES: Final = COUNTS.sum(axis=1)
#: The row that stands for no draw at all: past 21, or fewer than no cards.
NOWHERE: Final = len(COUNTS)
#: The first row that has each sum of pips.
_FIRST_ROW: Final = np.searchsorted(PIPS, range(BEST_TOTAL + 2)).tolist()

#: A *key* writes a set of cards as one number, whose ten digits in this base are its counts. No
#: count reaches the base, so adding two keys puts their cards together.
BASE: Final = 32
#: The key of a single card of each value.
DIGITS: Final = BASE ** np.arange(len(VALUES), dtype=np.int64)
KEYS: Final = COUNTS @ DIGITS


def _neighbours(change: int) -> Shorts:
    """Return the row that each draw becomes when its count of each value changes by so much."""
    rows_by_key = np.argsort(KEYS)
    sorted_keys = KEYS[rows_by_key]
    neighbours = np.empty(COUNTS.shape, np.int16)
    for column, digit in enumerate(DIGITS):
        wanted = KEYS + change * digit
        places = np.searchsorted(sorted_keys, wanted)
        nearest = rows_by_key.take(places, mode="clip")
        neighbours[:, column] = np.where(KEYS[nearest] == wanted, nearest, NOWHERE)
    return neighbours


#: `CHILD[row, value - 1]` is the row with one more card of that value. `PARENT` has one fewer.
CHILD: Final = _neighbours(+1)
PARENT: Final = _neighbours(-1)
NO_CARDS: Final = 0
#: The rows of the ten draws that are a single card.
SINGLES: Final = CHILD[NO_CARDS].astype(np.intp)


def row_of(*values: int) -> int:
    """Return the row of the draw that has cards of these values."""
    row = NO_CARDS
    for value in values:
        row = int(CHILD[row, value - 1])
    return row


def levels(start: tuple[int, ...]) -> list[slice]:
    """Return the rows that a hand of these values has room for, a slice for each sum of pips."""
    room = BEST_TOTAL - sum(start)
    return [slice(_FIRST_ROW[pips], _FIRST_ROW[pips + 1]) for pips in range(room + 1)]


def totals(start: tuple[int, ...]) -> tuple[Ints, Flags]:
    """Return the best total after each draw that the hand has room for, and whether it is soft."""
    room = BEST_TOTAL - sum(start)
    rows = slice(_FIRST_ROW[room + 1])
    pips = PIPS[rows] + sum(start)
    has_ace = (COUNTS[rows, ACE - 1] > 0) | (ACE in start)
    is_soft = has_ace & (pips + _SOFT_BONUS <= BEST_TOTAL)
    return np.where(is_soft, pips + _SOFT_BONUS, pips), is_soft


def orderings(start: tuple[int, ...], first: Floats, goes_on: Flags) -> Floats:
    """Count the orders in which a hand that begins with `start` reaches each draw.

    `first` has the orders to begin from, with a row for each draw, and each of its columns is
    counted apart. The hand takes another card only from the rows where it `goes_on`.
    """
    reached = first.copy()
    going_on = np.zeros((NOWHERE + 1, first.shape[1]))
    for rows in levels(start):
        # A draw is reached from each draw of one card fewer that went on.
        reached[rows] += going_on.take(PARENT[rows].T, axis=0).sum(axis=0)
        going_on[rows] = reached[rows] * goes_on[rows, None]
    return reached
