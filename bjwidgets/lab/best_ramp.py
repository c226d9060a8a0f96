"""Finds the ramp of bets with the best SCORE, from what a simulation found at each count.

Doubling every bet doubles both the win and the swings, so a ramp is judged by its merit: the sum
of its gains over the root of the sum of their squares. SCORE rises with that. If bets could be any
size, the best would be Kelly's: at each count, a bankroll times that count's gains / squares.

Say that 1,000 rounds at a count of +1 win 10 bets more than they lose, and 1,000 at +2 win 30
more. The squares are 1,000 at both, so Kelly bets 1% of the bankroll at +1 and 3% at +2. At a
count of 0, which loses, he watches:

>>> samples = {
...     0: Sample({1: 490, -1: 510}),
...     1: Sample({1: 505, -1: 495}),
...     2: Sample({1: 515, -1: 485}),
... }
>>> best_bets(samples, least=0, most=4)
{0: 0, 1: 1, 2: 3}

Two things stand between Kelly's bets and a real ramp. Real bets are whole and have limits, so
Kelly's are rounded, for every bankroll that rounds them differently, and the best is kept. And
luck can make a rare count look worse than the one below it, so such neighbours are pooled and
share a bet.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.bots.ramps import FURTHEST_COUNT
from bjwidgets.lab.estimates import Sample

#: A ramp that always bets starts from this count, if no shoe can go lower.
_VERY_LOW_COUNT: Final = -99
#: Added to a half, this makes sure that it is rounded up.
_A_HAIR: Final = 1e-9


class _Pool(NamedTuple):
    """Neighbouring counts that share a bet, with their sums of gains and of squared gains."""

    counts: tuple[int, ...]
    gains: float
    squares: float

    def deserves_as_much_as(self, other: "_Pool") -> bool:
        """Compare gains / squares, multiplied out because the squares can be 0."""
        return self.gains * other.squares >= other.gains * self.squares

    def joined_to(self, other: "_Pool") -> "_Pool":
        return _Pool(
            self.counts + other.counts, self.gains + other.gains, self.squares + other.squares
        )


class _Candidate(NamedTuple):
    """A bet for each count, and how good those bets are together."""

    merit: float
    bets: dict[int, int]


def best_bets(samples: Mapping[int, Sample], least: int, most: int) -> dict[int, int]:
    """Return the best whole bet at each count, or nothing if no bets win.

    The bets only rise with the count, or for a system with its signs reversed only fall.
    """
    rising = _best_in_order(samples, sorted(samples), least, most)
    falling = _best_in_order(samples, sorted(samples, reverse=True), least, most)
    best = max(rising, falling, key=lambda candidate: candidate.merit)
    return dict(sorted(best.bets.items()))


def as_ramp(bets: Mapping[int, int], lowest_possible: int) -> dict[int, int]:
    """Return the bets as `CountingBot` takes them, with only the counts at which the bet changes.

    >>> as_ramp({0: 1, 1: 1, 2: 4, 3: 4}, lowest_possible=-52)
    {-99: 1, 2: 4}
    """
    # The lowest count that came up speaks for all below it, so its bet starts below any count.
    below_any = _VERY_LOW_COUNT if lowest_possible >= _VERY_LOW_COUNT else -FURTHEST_COUNT
    lowest_seen = min(bets)
    ramp = {}
    last_bet = 0  # below its first step, a ramp watches
    for count, bet in bets.items():
        if bet != last_bet:
            step = below_any if count == lowest_seen else count
            ramp[step] = bet
        last_bet = bet
    return ramp


def _best_in_order(
    samples: Mapping[int, Sample], counts: list[int], least: int, most: int
) -> _Candidate:
    """Return the best bets that never fall from one of `counts` to the next."""
    pools = _rising_pools(samples, counts)
    gains = np.array([pool.gains for pool in pools])
    squares = np.array([pool.squares for pool in pools])
    kelly_shares = gains / np.where(squares == 0, 1, squares)

    # A rounded bet changes just as the bankroll times its share passes ½, 1½, 2½ and so on.
    halves = np.arange(most) + 0.5 + _A_HAIR
    winning_shares = kelly_shares[kelly_shares > 0]
    bankrolls = np.sort(np.outer(halves, 1 / winning_shares), axis=None)

    # This has a row for each bankroll, and a column for each pool.
    bets = np.rint(np.outer(bankrolls, kelly_shares)).clip(least, most)
    merits = (bets @ gains) / np.sqrt(bets**2 @ squares)
    if not (merits > 0).any():
        return _Candidate(0, {})

    bet_at = {}
    for pool, bet in zip(pools, bets[merits.argmax()], strict=True):
        for count in pool.counts:
            bet_at[count] = int(bet)
    return _Candidate(float(merits.max()), bet_at)


def _rising_pools(samples: Mapping[int, Sample], counts: list[int]) -> list[_Pool]:
    """Join neighbouring counts until each pool deserves a larger bet than the one before."""
    pools: list[_Pool] = []
    for count in counts:
        sample = samples[count]
        pool = _Pool((count,), sample.size * sample.mean, sample.squares)
        while pools and pools[-1].deserves_as_much_as(pool):
            pool = pools.pop().joined_to(pool)
        pools.append(pool)
    return pools
