"""Computes a system's indices from the exact odds of a few shoes, from poor to rich."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.polynomial import Polynomial

from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import read_row
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.cards import DECK, full_shoe
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.counting.leads import Cell, Lead, leads
from bjwidgets.counting.plays import INSURANCE, IndexPlay, Indices
from bjwidgets.counting.systems import HI_LO, CountSystem, count_system
from bjwidgets.odds.draws import Floats, Ints
from bjwidgets.odds.edge import best_column

#: The cards of each value among a suit's thirteen.
_RANKS: Final = np.array(full_shoe(1)) // 4
#: Counts are put on one scale, Hi-Lo's true count, to say which matter and what is bet at them.
_FURTHEST: Final = 12.5
_RAMP: Final = ((1, 2, 3, 4, 5), (1, 2, 4, 6, 8))
_USUAL_PENETRATION: Final = 0.75
_DEEPEST: Final = 0.9
_DEPTHS: Final = 20


def indices(rules: Rules = CASINO, system: str | CountSystem = "hi-lo") -> Indices:
    """Return the counts at which a system should leave the chart, ranked by what each earns.

    >>> indices().index("hard 12", "3", "stand")
    stand hard 12 against 3 at +2 or more
    """
    return _indices(checked_rules(rules), count_system(system))


@lru_cache(maxsize=16)
def _indices(rules: Rules, system: CountSystem) -> Indices:
    scale = _Scale(rules, system)
    found = [leads(rules, shoe, scale.tags) for shoe in _shoes(scale)]
    cells = (cell for cell in found[0] if all(cell in each for each in found))
    plays = (_play(rules, cell, [each[cell] for each in found], scale) for cell in cells)
    return Indices(rules, system, tuple(sorted(filter(None, plays), key=lambda play: -play.worth)))


def _spread(tags: Floats) -> float:
    return float(np.repeat(tags, _RANKS).std())


class _Scale:
    """The whole `counts` that matter, in columns, at depths through the shoe, in rows."""

    def __init__(self, rules: Rules, system: CountSystem) -> None:
        self.tags = np.array(system.tags, float)
        size = len(DECK) * rules.decks
        depth = min(rules.penetration or _USUAL_PENETRATION, _DEEPEST)
        #: The cards left half way to the cut card.
        self.typical = size * (1 - depth / 2)
        mean, spread = system.deck_sum / len(DECK), _spread(self.tags)
        #: One point of Hi-Lo's true count, as a change in the average unseen tag.
        self.unit = spread / _spread(np.array(HI_LO.tags, float)) / len(DECK)
        left = size * (1 - depth * (np.arange(_DEPTHS)[:, None] + 0.5) / _DEPTHS)
        # A count is a deck's sum less the tags of so many unseen cards.
        cards = np.full_like(left, len(DECK)) if system.is_balanced else left
        neutral, point = system.deck_sum - cards.mean() * mean, cards.mean() * self.unit
        self.counts = np.arange(
            round(neutral - _FURTHEST * point), round(neutral + _FURTHEST * point) + 1
        )
        # A true count that is floored to n is n + ½ on average.
        unseen = (system.deck_sum - self.counts - (0.5 if system.is_balanced else 0)) / cards
        sd = spread * np.sqrt((size - left) / left / (size - 1))
        shares = np.exp(-0.5 * ((unseen - mean) / sd) ** 2) / (sd * cards * np.sqrt(2 * np.pi))
        reach = (_FURTHEST + 1) * self.unit
        #: The average tag of the unseen cards, and the share of all bets that is made then.
        self.unseen_tags = unseen.clip(mean - reach, mean + reach)
        self.stakes = shares / _DEPTHS * np.interp((self.counts - neutral) / point, *_RAMP)


def _shoes(scale: _Scale) -> list[Ints]:
    """Return shoes of the typical size, in which each rank is short in proportion to its tag.

    That is what a count says about the unseen cards on average. Whole steps leave no rounding.
    """
    step = np.rint(2 * scale.tags).astype(np.intp)
    step -= round(np.repeat(step, _RANKS).mean())  # the same added to every tag tells nothing
    step //= np.gcd.reduce(step)
    copies = max(round(scale.typical / _RANKS.sum()), 4, abs(step).max() + 3)
    most = (copies - 3) // abs(step).max()
    one = (np.repeat(step, _RANKS) * np.repeat(scale.tags, _RANKS)).sum() / _RANKS.sum() / copies
    far = max(min(round(0.8 * _FURTHEST * scale.unit / abs(one)), most), 1)
    return [_RANKS * (copies - k * step) for k in sorted({-far, -(far // 2), 0, far // 2, far})]


def _play(rules: Rules, cell: Cell, points: list[Lead], scale: _Scale) -> IndexPlay:
    """Return the index at which following a cell's lead gains most."""
    at, stakes = [point.tag for point in points], scale.stakes
    lead = Polynomial.fit(at, [point.bets for point in points], min(len(at) - 1, 3))(
        scale.unseen_tags
    )
    chance = Polynomial.fit(at, [point.chance for point in points], 1)(scale.unseen_tags).clip(0)
    is_better = (stakes * lead).sum(axis=0) > 0
    turns = np.flatnonzero(is_better[1:] != is_better[:-1])
    if not len(turns):
        return IndexPlay(*cell)
    turn = turns[stakes.sum(axis=0)[turns].argmax()]  # far out, a curve may turn back
    is_upward = bool(is_better[turn + 1])
    index = int(scale.counts[turn + is_upward])
    is_taken = scale.counts >= index if is_upward else scale.counts <= index
    change = is_taken.astype(int) - _is_charted(rules, cell)
    return IndexPlay(
        *cell, index, is_upward, max(float((stakes * chance * lead * change).sum()), 0)
    )


def _is_charted(rules: Rules, cell: Cell) -> bool:
    row, up, action = cell
    if row == INSURANCE:
        return False
    code = CODES[best_column(rules, read_up_card(up))[read_row(row)]]
    return action in code
