"""How closely a system's tags follow what each card really does to the odds.

Taking one card out of the shoe changes the player's average gain a little. That change is the
card's *effect of removal*. A perfect count would have tags in proportion to those effects, and its
correlation with them, taken over the 52 cards of a deck, would be 1.

Insurance is the simplest example. It wins on a ten, so seeing a ten harms it and seeing any other
card helps it. Hi-Lo gets the tens and the 2s to 6s right, but it ignores the 7s to 9s and has the
aces the wrong way round. Its insurance correlation is therefore only 0.76.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.core.cards import full_shoe
from bjwidgets.core.rules import Rules
from bjwidgets.odds import basic_strategy, house_edge
from bjwidgets.odds.draws import ONE_OF

#: From ace to ten-value, scaled so that a deck's 36 other cards cancel its 16 tens.
_INSURANCE_EFFECTS: Final = (4, 4, 4, 4, 4, 4, 4, 4, 4, -9)


class Correlations(NamedTuple):
    """How well a system tells when to bet more and when to insure, each from -1 to 1."""

    betting: float
    insurance: float


def correlations(tags: Sequence[float], rules: Rules) -> Correlations:
    """Return the betting and insurance correlations of ten tags."""
    return Correlations(
        betting=_correlation_over_a_deck(tags, _betting_effects(rules)),
        insurance=_correlation_over_a_deck(tags, _INSURANCE_EFFECTS),
    )


@lru_cache(maxsize=8)
def _betting_effects(rules: Rules) -> list[float]:
    """Return a chart player's average gain with one card gone, for each value of that card.

    The gain from a full shoe need not be taken off, since that would change no correlation.
    """
    chart = basic_strategy(rules)
    shoes_less_a_card = np.array(full_shoe(rules.decks)) - ONE_OF
    return [-house_edge(rules, chart=chart, unseen=shoe) for shoe in shoes_less_a_card]


def _correlation_over_a_deck(tags: Sequence[float], effects: Sequence[float]) -> float:
    for_each_card = np.repeat([tags, effects], full_shoe(1), axis=1)
    return float(np.corrcoef(for_each_card)[0, 1])
