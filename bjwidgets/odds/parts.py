"""Cuts sets of cards into parts by value, and finds the few different parts that they have.

The aces and twos of A-2-9, A-2-10 and 2-7 are A-2, A-2 and 2. That is two different parts, so
whatever depends only on the aces and twos need be worked out only twice. `removals` relies on this.

>>> from bjwidgets.odds.draws import KEYS, row_of
>>> keys = KEYS[[row_of(1, 2, 9), row_of(1, 2, 10), row_of(2, 7)]]
>>> parts, places = find_parts(keys, values=range(1, 3))
>>> parts.counts[:, :2].tolist(), places.tolist()
([[0, 1], [1, 1]], [1, 1, 0])
"""

from dataclasses import dataclass

import numpy as np

from bjwidgets.odds.chances import WAYS
from bjwidgets.odds.draws import BASE, DIGITS, VALUES, Floats, Ints, Keys, Shorts


@dataclass(frozen=True)
class Parts:
    """Different sets of cards that have only some `values`. Each is a row of ten `counts`."""

    values: range
    counts: Shorts

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def sizes(self) -> Ints:
        """How many cards each part has."""
        sizes: Ints = self.counts.sum(axis=1)
        return sizes

    def ways_to_draw(self, drawn: "Parts", shoe: Ints) -> Floats:
        """Return the ways to draw each of `drawn`, once each of these parts has left the shoe.

        There is a row for each of these parts, and a column for each of `drawn`. Only cards of
        this one's `values` are counted.
        """
        ways = np.ones((len(self), len(drawn)))
        for value in self.values:
            removed = self.counts[:, value - 1]
            # Work out each possible number removed once, and then look the parts up.
            left = np.maximum(shoe[value - 1] - np.arange(removed.max() + 1), 0)
            by_number_removed = WAYS[left].take(drawn.counts[:, value - 1], axis=1)
            ways *= by_number_removed.take(removed, axis=0)
        return ways


def find_parts(keys: Keys, values: range, *, by_size: bool = False) -> tuple[Parts, Shorts]:
    """Return the different parts of these `values` in some sets of cards, and each set's place.

    The parts with the fewest pips come first, or with `by_size` those with the fewest cards.
    """
    # Keep only the digits of each key that count these values.
    lowest_digit = DIGITS[values[0] - 1]
    highest_digit = DIGITS[values[-1] - 1]
    part_keys = keys % (highest_digit * BASE) // lowest_digit * lowest_digit

    distinct = _distinct(part_keys)
    counts = (distinct[:, None] // DIGITS % BASE).astype(np.int16)
    sort_by = [counts @ VALUES]
    if by_size:
        sort_by.append(counts.sum(axis=1))
    order = np.lexsort(sort_by)  # the last in the list decides first
    places = places_after(order)[distinct.searchsorted(part_keys)]
    return Parts(values, counts[order]), places


def places_after(order: Ints) -> Shorts:
    """Return where each item ends up, when items are put in this order."""
    return order.argsort().astype(np.int16)


def _distinct(keys: Keys) -> Keys:
    """Return the different keys, sorted. `np.unique` would take twice the memory."""
    in_order = keys[keys.argsort()]
    is_new = np.append(True, in_order[1:] != in_order[:-1])
    distinct: Keys = in_order[is_new]
    return distinct
