"""How the dealer's hand ends, for many shoes at once.

The dealer makes no choices, so the draws that the dealer can stand on are listed once for each up
card, each with the number of orders in which it can come. Only their chances depend on the shoe.

Say that the dealer shows a 7, and the shoe has two fives and three tens. The dealer stands on 17
with a ten (3/5) or with two fives (2/5 × 1/4), which makes 0.7. A five and then a ten busts. Busts
are never listed, because they are whatever chance is left over.

>>> shoe = np.array([0, 0, 0, 0, 2, 0, 0, 0, 0, 3])
>>> stands(7, shoe[None], Rules()).round(3).tolist()  # 17, 18, 19, 20 and 21
[[0.7, 0.0, 0.0, 0.0, 0.0]]

To value standing, think of the player's bet and an equal one from the house as *two stakes* on the
table. The dealer keeps both for a win, one for a push, and none for a loss or a bust. Against a
player's 16 this dealer keeps 0.7 × 2 = 1.4 on average (`kept`), so the player gets 0.6 back
(`payback`) for a bet of 1.
"""

from functools import cache
from typing import Final

import numpy as np

from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL, DEALER_STANDS, dealer_hits
from bjwidgets.core.rules import Rules
from bjwidgets.odds import draws
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import Floats, Ints
from bjwidgets.odds.removals import Endings, Removals

#: The totals that the dealer stands on.
STANDING: Final = np.arange(DEALER_STANDS, BEST_TOTAL + 1)
#: The stakes that the dealer keeps (2, 1 or 0), by the dealer's total and then the player's.
_STAKES_KEPT: Final = np.sign(STANDING[:, None] - np.arange(BEST_TOTAL + 1)) + 1.0
#: The hole card that makes a natural, by the up card.
_COMPLETES_NATURAL: Final = {ACE: TEN, TEN: ACE}


def stands(up: int, shoes: Ints, rules: Rules) -> Floats:
    """Return each shoe's chances of 17 to 21, without a natural. The rest bust or are naturals."""
    rows, orders = _standing_draws(up, rules.dealer_hits_soft_17)
    one_order = Chances(rows)(shoes)
    chances: Floats = np.einsum("sd,dt->st", one_order, orders)  # by shoe, draw and total
    return chances


def natural(up: int, shoes: Ints) -> Floats:
    """Return each shoe's chance that the hole card makes a natural."""
    if up not in _COMPLETES_NATURAL:
        return np.zeros(len(shoes))
    hole = _COMPLETES_NATURAL[up]
    chance: Floats = shoes[:, hole - 1] / np.maximum(cards_in(shoes), 1)
    return chance


def in_play(up: int, shoes: Ints, rules: Rules) -> Floats:
    """Return each shoe's chance that the round gets past the peek.

    With original bets only, a natural undoes all play, so it counts as a peek that comes late.
    """
    if rules.dealer_peeks or rules.original_bets_only:
        return 1 - natural(up, shoes)
    return np.ones(len(shoes))


def kept(up: int, shoe: Ints, removals: Removals, total: Ints, rules: Rules) -> Floats:
    """Return the stakes that the dealer keeps by standing, on average, for each removal.

    `total` has the player's total for each removal. A natural is left to `payback`.
    """
    endings = _endings(up, rules.dealer_hits_soft_17)
    return removals.expect(shoe, endings, _STAKES_KEPT, total)


def payback(up: int, shoes: Ints, dealer_keeps: Floats) -> Floats:
    """Return the stakes that a player who stands gets back, on average, given those `kept`."""
    return 2 * (1 - natural(up, shoes)) - dealer_keeps


def cards_in(shoes: Ints) -> Ints:
    """Return the number of cards in each shoe."""
    cards: Ints = np.einsum("ij->i", shoes)  # several times faster than `sum` on short rows
    return cards


@cache
def _standing_draws(up: int, hits_soft_17: bool) -> tuple[Ints, Floats]:
    """Return the rows of the draws that the dealer stands on, and their numbers of orders.

    The orders have a column for each total from 17 to 21, and a draw's are under its own total.
    """
    rules = Rules(dealer_hits_soft_17=hits_soft_17)
    total, is_soft = draws.totals((up,))
    hits_hard = np.array([dealer_hits(each, False, rules) for each in range(BEST_TOTAL + 1)])
    hits_soft = np.array([dealer_hits(each, True, rules) for each in range(BEST_TOTAL + 1)])
    hits = np.where(is_soft, hits_soft[total], hits_hard[total])

    first = np.zeros((len(total), 1))
    first[draws.NO_CARDS] = 1
    orders = draws.orderings((up,), first, hits)[:, 0]

    is_natural = (total == BEST_TOTAL) & (draws.SIZES[: len(total)] == 1)
    rows = np.flatnonzero((orders > 0) & ~hits & ~is_natural)
    is_own_total = total[rows, None] == STANDING
    return rows, np.where(is_own_total, orders[rows, None], 0.0)


@cache
def _endings(up: int, hits_soft_17: bool) -> Endings:
    rows, orders = _standing_draws(up, hits_soft_17)
    return Endings(rows, orders)
