"""Finds the count at which each action becomes the right one, and what knowing it is worth.

The exact odds are too slow to work out at every count, but a lead changes smoothly with the count.
So `leads` is asked about five shoes at most, from poor to rich, and a curve through its answers
gives the lead at every other count. The index is where that curve crosses 0.

In the example of `leads`, standing on hard 12 against a 3 has a lead of -0.019 bets at a true count
of +0.4, and of +0.059 at +5.8. It crosses 0 at about +1.8. A player rounds the count down, so what
they call +1 is +1.5 on average, where hitting is still better, and their +2 is +2.5. The index is
therefore +2. A player who rounds otherwise, starts elsewhere or estimates the decks means something
else by each count, so `_CountGrid` works out what each one stands for.

A play's *worth* is added up over the counts at which it departs from the chart. Each gives the
lead, times the chance that the hand comes up, times the money that is bet at that count. At +3 the
lead is about 0.024, the hand comes once in 150 rounds, and 4 minimum bets are staked. A round at
that count thus gains 0.024 × 4 / 150, or 0.0006 minimum bets.

One measure serves for every system: the average tag of the unseen cards. A true count is -52 times
that, while an unbalanced system's running count also depends on how many cards are left.
"""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.polynomial import Polynomial

from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import read_row
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.cards import DECK, SUITS, full_shoe
from bjwidgets.core.rules import Rules
from bjwidgets.counting.index_play import INSURANCE, IndexPlay, PlayCell
from bjwidgets.counting.leads import Lead, leads
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import HI_LO, CountSystem
from bjwidgets.odds.draws import Floats, Ints
from bjwidgets.odds.edge import best_column

#: The cards of each value in one suit: four ten-values, and one of every other.
_SUIT: Final = np.array(full_shoe(1)) // len(SUITS)

# These are Hi-Lo true counts. Any other system uses its own counts that mean as much.
_FURTHEST_COUNT: Final = 12.5
_FURTHEST_SHOE: Final = 10
_RAMP_COUNTS: Final = (1, 2, 3, 4, 5)
#: The minimum bets that a counter is taken to stake at each of `_RAMP_COUNTS`.
_RAMP_BETS: Final = (1, 2, 4, 6, 8)

#: How deep a game is taken to be dealt if it is shuffled every round, and at the most.
_USUAL_PENETRATION: Final = 0.75
_DEEPEST_PENETRATION: Final = 0.9
#: How many depths, evenly spread from the shuffle to the cut card, stand for the whole shoe.
_DEPTHS: Final = 20
#: Even the richest and the poorest shoe keep this many of each rank, for a pair and an up card.
_FEWEST_OF_A_RANK: Final = 3
_CUBIC: Final = 3
#: Less than any real gap between a running count and an edge, and more than a float's error.
_HAIR: Final = 1e-6


@lru_cache(maxsize=16)
def computed_plays(rules: Rules, system: CountSystem) -> tuple[IndexPlay, ...]:
    """Return every play that the count decides, the most valuable first."""
    grid = _CountGrid(rules, system)
    by_shoe = [leads(rules, shoe, grid.tags) for shoe in _sample_shoes(grid)]
    plays = []
    for cell in by_shoe[0]:
        if all(cell in found for found in by_shoe):
            samples = [found[cell] for found in by_shoe]
            plays.append(_play_for(rules, cell, samples, grid))
    with_an_index = [play for play in plays if play.at is not None]
    return tuple(sorted(with_an_index, key=lambda play: -play.worth))


def _spread(tags: Floats) -> float:
    """Return the standard deviation of the tags of a deck's cards."""
    return float(np.repeat(tags, _SUIT).std())


class _CountGrid:
    """What each whole count says about the unseen cards, and how much money is bet at it.

    `unseen_tags` and `stakes` have a row for each depth and a column for each of `counts`.
    """

    def __init__(self, rules: Rules, system: CountSystem) -> None:
        self.tags = np.array(system.tags, float)
        self._average_tag = system.deck_sum / len(DECK)
        self._shoe_size = len(DECK) * rules.decks
        penetration = min(rules.penetration or _USUAL_PENETRATION, _DEEPEST_PENETRATION)
        #: The cards that are left half way to the cut card.
        self.typical_size = self._shoe_size * (1 - penetration / 2)
        #: The change in the average unseen tag that means as much as one point of Hi-Lo.
        self.hi_lo_point = _spread(self.tags) / _spread(np.array(HI_LO.tags, float)) / len(DECK)

        depths = np.arange(_DEPTHS)[:, None] + 0.5
        cards_left = self._shoe_size * (1 - penetration * depths / _DEPTHS)
        # A running count is the count at the end of the shoe, less the tags of the unseen cards.
        # A true count divides both by the decks, so it takes in about one deck of those cards.
        divisors = _divisors(system, cards_left)
        end_counts = system.end(rules.decks) / divisors
        cards_counted = cards_left / divisors

        neutral_count = end_counts.mean() - cards_counted.mean() * self._average_tag
        counts_a_point = cards_counted.mean() * self.hi_lo_point
        # A true count that does not start at 0 drifts, as its start is divided by fewer decks.
        drift = end_counts - end_counts.mean()
        lowest = round(neutral_count + drift.min() - _FURTHEST_COUNT * counts_a_point)
        highest = round(neutral_count + drift.max() + _FURTHEST_COUNT * counts_a_point)
        self.counts = np.arange(lowest, highest + 1)

        # Each whole count stands for a stretch of unrounded ones. Rounded down, a 2 is anything
        # from 2 to 3, and so 2½ on average.
        lower_edges = _lower_edges(system, rules.decks, self.counts, divisors)
        upper_edges = _lower_edges(system, rules.decks, self.counts + 1, divisors)
        unseen_tags = (end_counts - (lower_edges + upper_edges) / 2) / cards_counted
        reach = (_FURTHEST_COUNT + 1) * self.hi_lo_point  # no curve is to be trusted further out
        #: The average tag of the unseen cards.
        self.unseen_tags = unseen_tags.clip(self._average_tag - reach, self._average_tag + reach)

        chances = self._count_chances(unseen_tags, cards_left, cards_counted)
        chances *= upper_edges - lower_edges  # a wider stretch comes up more often
        as_hi_lo = (self.counts - neutral_count) / counts_a_point
        bets = np.interp(as_hi_lo, _RAMP_COUNTS, _RAMP_BETS)
        #: The share of rounds that are dealt at this depth and count, times their bet.
        self.stakes = chances / _DEPTHS * bets

    def _count_chances(
        self, unseen_tags: Floats, cards_left: Floats, cards_counted: Floats
    ) -> Floats:
        """Return the chance of a stretch one point wide at each count, by the normal curve.

        The unseen cards are a random sample of the shoe. The fewer they are, the further their
        average tag strays from that of the whole shoe.
        """
        cards_seen = self._shoe_size - cards_left
        deviation = _spread(self.tags) * np.sqrt(cards_seen / cards_left / (self._shoe_size - 1))
        bell = np.exp(-0.5 * ((unseen_tags - self._average_tag) / deviation) ** 2)
        chances: Floats = bell / (deviation * cards_counted * np.sqrt(2 * np.pi))
        return chances


def _divisors(system: CountSystem, cards_left: Floats) -> Floats:
    """Return what the running count is divided by at each depth."""
    if not system.is_balanced:
        return np.ones_like(cards_left)
    if system.decks_to is None:
        return cards_left / len(DECK)
    return np.array([[float(system.decks_unseen(round(cards)))] for cards in cards_left.flat])


def _lower_edges(system: CountSystem, decks: int, counts: Ints, divisors: Floats) -> Floats:
    """Return the unrounded count from which each whole count begins, at each depth."""
    edges = counts.astype(float)
    if system.rounding is Rounding.TRUNCATE:
        edges[counts <= 0] -= 1  # so 0 stands for everything between -1 and +1
    elif system.rounding is Rounding.NEAREST:
        edges -= 0.5
    if system.is_balanced and system.decks_to is None:
        return edges  # divided by exact decks, a count can be anything

    # Any other count takes few values, and often lands on an edge itself. So each edge is moved
    # to half way between the last running count that falls short and the first that does not.
    # With 2 decks left, a running count of 5 falls short of a true count of 3, and 6 reaches it.
    # So that edge moves from 3 to 5.5 / 2, which is 2.75.
    step = 0.5 if any(tag % 1 for tag in system.tags) else 1
    start = system.start(decks)
    steps_to_edge = (edges * divisors - start) / step
    is_edge_included = np.array([system.rounding.whole(edge) for edge in edges]) == counts
    first_steps = np.ceil(steps_to_edge + np.where(is_edge_included, -_HAIR, _HAIR))
    moved: Floats = (start + (first_steps - 0.5) * step) / divisors
    return moved


def _sample_shoes(grid: _CountGrid) -> list[Ints]:
    """Return up to five shoes of the typical size, from poor to rich.

    In each, a rank is short in proportion to its tag, which is what a count says about the unseen
    cards on average. For Hi-Lo, one *step* richer takes out a 2, 3, 4, 5 and 6, and puts in a 10,
    jack, queen, king and ace. Steps are whole cards, so that no shoe has to be rounded.
    """
    step = np.rint(2 * grid.tags).astype(np.intp)  # tags may be halves
    step -= round(np.repeat(step, _SUIT).mean())  # the same added to every tag tells nothing
    step //= np.gcd.reduce(step)
    biggest_change = abs(step).max()

    typical_suits = round(grid.typical_size / _SUIT.sum())
    suits = max(typical_suits, len(SUITS), biggest_change + _FEWEST_OF_A_RANK)
    tags_moved = (np.repeat(step, _SUIT) * np.repeat(grid.tags, _SUIT)).sum()
    tag_a_step = abs(tags_moved / _SUIT.sum() / suits)

    steps_wanted = round(_FURTHEST_SHOE * grid.hi_lo_point / tag_a_step)
    steps_possible = (suits - _FEWEST_OF_A_RANK) // biggest_change
    far = max(min(steps_wanted, steps_possible), 1)
    near = far // 2
    return [_SUIT * (suits - steps * step) for steps in sorted({-far, -near, 0, near, far})]


def _play_for(rules: Rules, cell: PlayCell, samples: list[Lead], grid: _CountGrid) -> IndexPlay:
    """Return a cell's play from its lead in each sample shoe. It may have no index."""
    sample_tags = [sample.unseen_tag for sample in samples]
    degree = min(len(samples) - 1, _CUBIC)
    lead_curve = Polynomial.fit(sample_tags, [sample.bets for sample in samples], degree)
    lead = lead_curve(grid.unseen_tags)

    # At each count that can come up, whether the action gains over all the depths together.
    stakes = grid.stakes.sum(axis=0)
    # Some counts never occur. With half a deck left, for instance, every count is even.
    comes_up = stakes > 0
    counts = grid.counts[comes_up]
    is_better = (grid.stakes * lead).sum(axis=0)[comes_up] > 0
    turns = np.flatnonzero(is_better[1:] != is_better[:-1])
    if len(turns) == 0:
        return IndexPlay(*cell)
    # Far out, a curve may cross back. The turn that matters is the one where most money is bet.
    turn = turns[stakes[comes_up][turns].argmax()]
    is_upward = bool(is_better[turn + 1])
    if is_upward:
        index = int(counts[turn + 1])
        is_taken = grid.counts >= index
    else:
        index = int(counts[turn])
        is_taken = grid.counts <= index

    # The play gains the lead where it takes an action that the chart does not, and gains the
    # opposite where it passes up the chart's own action.
    departure = np.zeros(len(grid.counts))
    if _is_in_chart(rules, cell):
        departure[~is_taken] = -1
    else:
        departure[is_taken] = 1
    chance_line = Polynomial.fit(sample_tags, [sample.chance for sample in samples], 1)
    chance = chance_line(grid.unseen_tags).clip(0)
    worth = float((grid.stakes * chance * lead * departure).sum())
    return IndexPlay(*cell, index, is_upward, max(worth, 0))


def _is_in_chart(rules: Rules, cell: PlayCell) -> bool:
    """Say whether basic strategy answers yes to a cell's question."""
    row, up, action = cell
    if row == INSURANCE:
        return False
    column = best_column(rules, read_up_card(up))
    return action in CODES[column[read_row(row)]]
