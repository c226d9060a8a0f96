"""The dealer's chances in thousands of shoes at once, each being one shoe less some cards.

Every hand that the player could stand on takes other cards out of the shoe. Call those cards a
*removal*. There are thousands of removals, and the dealer has up to about a thousand draws, so
working out every draw after every removal would be slow. This module gets the same figures faster.

Call aces and twos *low* cards, and the rest *high*. A draw's chance is a product (see `chances`),
so it comes apart into three factors:

    ways to draw its lows  ×  ways to draw its highs  ×  one over the ways to draw so many cards

Say that the shoe has 2 twos, 3 fives and 5 tens, and that the dealer draws a two and a five, in
either of two orders:

    removal    lows   highs   cards       chance of both orders
    nothing     2   ×   3   / (10 × 9)    0.133
    5           2   ×   2   /  (9 × 8)    0.111
    2           1   ×   3   /  (9 × 8)    0.083
    2 and 5     1   ×   2   /  (8 × 7)    0.071

>>> from bjwidgets.odds.draws import row_of
>>> shoe = np.array([0, 2, 0, 0, 3, 0, 0, 0, 0, 5])
>>> endings = Endings(rows=np.array([row_of(2, 5)]), orders=np.array([[2.0]]))
>>> removals = Removals(KEYS[[row_of(), row_of(5), row_of(2), row_of(2, 5)]])
>>> prize_of_1 = np.ones((1, 1))
>>> removals.expect(shoe, endings, prize_of_1, columns=np.zeros(4, int)).round(3).tolist()
[0.133, 0.111, 0.083, 0.071]

The lows' factor depends only on the lows removed, and the highs' only on the highs removed, so
each has just two values here. Real removals and draws likewise have few different lows and highs
(see `parts`). The sum over the dealer's draws is therefore made in two steps, each a matrix
product that serves many removals at once:

1. Sum over the lows drawn. The third factor goes in here, so this step is done once for each
   number of high cards removed. Which highs they were does not matter yet.
2. Sum over the highs drawn. That gives a grid of removed highs by removed lows, in which each
   removal finds its own cell.

From here on, "a low" is short for all the low cards of one removal or draw, such as an ace and two
twos, and "a high" for all its high cards.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bjwidgets.odds import blas
from bjwidgets.odds.chances import ONE_IN
from bjwidgets.odds.draws import DIGITS, KEYS, Floats, Ints, Keys, Shorts
from bjwidgets.odds.parts import Parts, find_parts, places_after

_LOWS: Final = range(1, 3)
_HIGHS: Final = range(3, 11)
#: The highs' factor is itself the product of two, each of which has far fewer different parts.
_THREES_TO_FIVES: Final = range(3, 6)
_SIXES_TO_TENS: Final = range(6, 11)
#: The grid is worked out in squares of this side. One large array would be as quick, but Python
#: would not give its memory back to the system afterwards.
_AT_ONCE: Final = 48


class Endings:
    """The dealer's draws in `rows`, with their `orders` in a column for each way that they end."""

    def __init__(self, rows: Ints, orders: Floats) -> None:
        self.lows, self._low_of = find_parts(KEYS[rows], _LOWS)
        self.highs, self._high_of = find_parts(KEYS[rows], _HIGHS, by_size=True)
        self.highs_by_size = list(_stretches(self.highs.sizes))
        self._orders = orders

    def table(self) -> Floats:
        """Return the orders by high, ending and low. It is mostly zeros, and so is not kept."""
        ending_count = self._orders.shape[1]
        table = np.zeros((len(self.highs), ending_count, len(self.lows)))
        table[self._high_of, :, self._low_of] = self._orders
        return table


class _Block(NamedTuple):
    """A piece of the grid: some removed `highs`, by the first `width` lows of its band."""

    highs: slice
    width: int
    #: Which removals lie in the block, and the cell of each, counted row by row.
    removals: NDArray[np.int32]
    cells: Shorts


class _Band(NamedTuple):
    """The blocks that share step 1, since they have the same `lows` and as many high cards."""

    high_cards: int
    lows: slice
    blocks: list[_Block]


class _Grid:
    """Lays removals out by their high and their low, and cuts the layout into blocks.

    Most cells hold no removal, because a hand with many high cards has room for few lows. A
    high's *reach* is how far along the lows its removals go. Highs of one size are sorted by their
    reach, so that a block can stop where its last high does.
    """

    def __init__(self, keys: Keys) -> None:
        self.lows, self._low_of = find_parts(keys, _LOWS)
        highs, high_of = find_parts(keys, _HIGHS, by_size=True)
        reach = np.zeros(len(highs), np.int16)
        np.maximum.at(reach, high_of, self._low_of + 1)

        order = np.lexsort((reach, highs.sizes))  # by size, and then by reach
        self.high_keys = highs.counts[order] @ DIGITS
        self._high_sizes = highs.sizes[order]
        self._reach = reach[order]
        self._high_of = places_after(order)[high_of]

        #: The removals, sorted by their high, and where each high's removals start among them.
        self._by_high = self._high_of.argsort().astype(np.int32)
        self._starts = np.concatenate([[0], np.bincount(self._high_of).cumsum()])

    def bands(self) -> Iterator[_Band]:
        """Yield bands whose blocks hold every removal once.

        For each size of high, go along the lows in strips. The highs that do not reach a strip
        are skipped, and the rest are cut into blocks.
        """
        for high_cards, highs in _stretches(self._high_sizes):
            longest_reach = self._reach[highs.stop - 1]
            for first_low in range(0, longest_reach, _AT_ONCE):
                falling_short = int(self._reach[highs].searchsorted(first_low, "right"))
                edges = [*range(highs.start + falling_short, highs.stop, _AT_ONCE), highs.stop]
                blocks = [self._block(start, stop, first_low) for start, stop in pairwise(edges)]
                widest = blocks[-1].width
                yield _Band(high_cards, slice(first_low, first_low + widest), blocks)

    def _block(self, first_high: int, stop_high: int, first_low: int) -> _Block:
        width = min(int(self._reach[stop_high - 1]) - first_low, _AT_ONCE)
        with_these_highs = self._by_high[self._starts[first_high] : self._starts[stop_high]]
        column = self._low_of[with_these_highs] - first_low
        is_inside = (column >= 0) & (column < width)
        removals = with_these_highs[is_inside]
        row = self._high_of[removals] - first_high
        cells = row * width + column[is_inside]
        return _Block(slice(first_high, stop_high), width, removals, cells)


class _LowSums:
    """Step 1, for one shoe: sums the dealer's draws over their lows."""

    def __init__(self, shoe: Ints, endings: Endings, removed_lows: Parts) -> None:
        self._orders = endings.table()
        self._highs_by_size = endings.highs_by_size
        self._lows_drawn = endings.lows.sizes
        #: By the low drawn and the low removed.
        self._ways = removed_lows.ways_to_draw(endings.lows, shoe).T
        #: The cards in the shoe once each low is removed.
        self._cards_left = shoe.sum() - removed_lows.sizes
        # Every band writes its sums into the same memory.
        high_count, ending_count, _ = self._orders.shape
        self._memory = np.empty(high_count * ending_count * _AT_ONCE)

    def for_band(self, band: _Band) -> Floats:
        """Return the sums by ending, high drawn and low removed. The next call overwrites them."""
        high_count, ending_count, low_count = self._orders.shape
        width = band.lows.stop - band.lows.start
        sums = self._memory[: high_count * ending_count * width]
        sums = sums.reshape(high_count, ending_count, width)

        cards_left = np.maximum(self._cards_left[band.lows] - band.high_cards, 0)
        one_in = ONE_IN[cards_left].T
        for highs_drawn, highs in self._highs_by_size:
            cards_drawn = self._lows_drawn + highs_drawn
            # A number of cards past the table's end belongs to no draw, so any factor will do.
            factors = self._ways[:, band.lows] * one_in.take(cards_drawn, axis=0, mode="clip")
            orders = self._orders[highs].reshape(-1, low_count)
            np.matmul(orders, factors, out=sums[highs].reshape(-1, width))
        return sums.swapaxes(0, 1)


class Removals:
    """Sets of cards to take out of a shoe, given as keys. One of these serves for any shoe."""

    def __init__(self, keys: Keys) -> None:
        grid = _Grid(keys)
        self._bands = list(grid.bands())
        self._lows = grid.lows
        self._smalls, self._small_of = find_parts(grid.high_keys, _THREES_TO_FIVES)
        self._larges, self._large_of = find_parts(grid.high_keys, _SIXES_TO_TENS)

    def expect(self, shoe: Ints, endings: Endings, prizes: Floats, columns: Ints) -> Floats:
        """Return the average prize after each removal.

        `prizes` has a row for each ending, and `columns` says which of its columns each removal
        plays for. The figure for a removal that the shoe cannot spare means nothing.
        """
        low_sums = _LowSums(shoe, endings, self._lows)
        small_ways = self._smalls.ways_to_draw(endings.highs, shoe)
        large_ways = self._larges.ways_to_draw(endings.highs, shoe)
        averages = np.empty(len(columns))
        with blas.one_thread():
            for band in self._bands:
                sums = low_sums.for_band(band)
                for highs, width, removals, cells in band.blocks:
                    # Step 2 gives the chances by ending, high removed and low removed.
                    ways = small_ways[self._small_of[highs]] * large_ways[self._large_of[highs]]
                    grid = ways @ sums[:, :, :width]
                    chances = grid.reshape(len(grid), -1).take(cells, axis=1)
                    own_prizes = prizes.take(columns.take(removals), axis=1)
                    averages.put(removals, (chances * own_prizes).sum(axis=0))
        return averages


def _stretches(sizes: Ints) -> Iterator[tuple[int, slice]]:
    """Yield each different one of some sorted sizes, with the stretch that has it."""
    changes = np.flatnonzero(np.diff(sizes)) + 1
    for start, stop in pairwise([0, *changes.tolist(), len(sizes)]):
        yield int(sizes[start]), slice(start, stop)
