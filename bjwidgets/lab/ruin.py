"""The risk of ruin: the chance that a bad run takes the whole bankroll.

For a session of so many rounds, the risk is counted. The rounds that a simulation kept are cut
into sessions, and a session is ruined if at any moment it is down by the bankroll.

For play that goes on for ever, there is a formula. A game that does not win ruins everyone in the
end. In one that wins, a bankroll of many bets wanders upwards like Brownian motion, and its chance
of ever touching zero is exp(−2 × gain × bankroll / variance). Take a counter who gains 0.02 bets
a round, with a variance of 10, and who brings 500 bets. The risk is exp(−2), or 13.5%, and twice
the bankroll squares it:

>>> [round(_chance_of_ever(bets, gain=0.02, variance=10), 3) for bets in (500, 1000)]
[0.135, 0.018]
"""

import math

import numpy as np
from numpy.typing import NDArray

from bjwidgets.core.money import CENTS
from bjwidgets.lab.estimates import Estimate, in_stretches


def cut_into_sessions(cents: NDArray[np.int64], rounds: int) -> NDArray[np.float64]:
    """Return a row for each session of `rounds`, with the dollars won so far after each round."""
    if rounds > len(cents):
        raise ValueError(f"A session can be at most the {len(cents):,} rounds that were kept.")
    cents_so_far: NDArray[np.float64] = np.cumsum(in_stretches(cents, rounds), axis=1, dtype=float)
    return cents_so_far / CENTS


def ruin_in_sessions(sessions: NDArray[np.float64], dollars: int) -> Estimate:
    """Estimate the share of sessions that are at some moment down by so many dollars."""
    is_ruined = sessions.min(axis=1) <= -dollars
    return Estimate.share(int(is_ruined.sum()), len(sessions))


def ruin_for_ever(bets: float, gain: Estimate, variance: float) -> Estimate:
    """Estimate the chance of ever losing so many bets. The highest gain gives the lowest risk."""
    return Estimate(
        value=_chance_of_ever(bets, gain.value, variance),
        low=_chance_of_ever(bets, gain.high, variance),
        high=_chance_of_ever(bets, gain.low, variance),
    )


def _chance_of_ever(bets: float, gain: float, variance: float) -> float:
    if gain <= 0:
        return 1.0
    if variance == 0:
        return 0.0
    return math.exp(-2 * gain * bets / variance)
