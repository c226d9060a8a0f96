"""Estimates, and the 95% intervals that say how far luck may have moved them.

The average of n rounds misses the true average by about one standard error, which is
√(variance / n). It is within 1.96 standard errors 95 times in 100. A round of Blackjack has a
variance of about 1.3 bets squared, so a million rounds have a standard error of 0.114%. If they
lost 0.5% of a bet on average, the truth is likely to lie between −0.72% and −0.28%:

>>> Estimate.around(-0.005, math.sqrt(1.3 / 10**6))
-0.005 (95%: -0.007235 to -0.002765)

That reasoning fails for a share near 0 or 1. If none of 100 sessions was ruined, they have no
variance, yet ruin is still possible. Wilson's interval asks instead which true shares could well
have given what was seen, and finds that up to 3.7% could:

>>> f"{Estimate.share(0, 100).high:.1%}"
'3.7%'
"""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: A 95% interval reaches this many standard errors each way: about 1.96.
Z_95: Final = NormalDist().inv_cdf(0.975)
#: With fewer values than this, their spread says too little to quote an interval.
FEWEST_VALUES: Final = 30
#: A stretch of this many rounds spans many shoes, so it has little to do with the next.
_LONGEST_STRETCH: Final = 1024


class Estimate(NamedTuple):
    """A value, and the interval that holds the truth 95 times in 100."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, stderr: float) -> "Estimate":
        """Return the estimate of an average that has this standard error."""
        return cls(value, value - Z_95 * stderr, value + Z_95 * stderr)

    @classmethod
    def share(cls, hits: int, tries: int) -> "Estimate":
        """Return the share of tries that were hits, with Wilson's interval."""
        # The interval is centred as if there had been about four more tries, half of them hits.
        extra = Z_95**2
        middle = (hits + extra / 2) / (tries + extra)
        variance_of_hits = hits * (tries - hits) / tries
        reach = Z_95 * math.sqrt(variance_of_hits + extra / 4) / (tries + extra)
        return cls(hits / tries, max(middle - reach, 0), min(middle + reach, 1))

    def __repr__(self) -> str:
        return f"{self.value:.4g} (95%: {self.low:.4g} to {self.high:.4g})"


class Sample:
    """The mean and the variance of some values, given how many times each was seen.

    >>> sample = Sample({1: 3, -1: 1})  # three wins and a loss
    >>> sample.size, sample.mean, sample.variance, sample.stderr
    (4, 0.5, 1.0, 0.5)
    """

    def __init__(self, times_seen: Mapping[float, int]) -> None:
        self.size = sum(times_seen.values())
        self.mean = _sum_of_powers(times_seen, 1) / self.size
        #: The sum of the squares of the values.
        self.squares = _sum_of_powers(times_seen, 2)
        second_moment = _sum_of_powers(times_seen, 2, about=self.mean) / self.size
        fourth_moment = _sum_of_powers(times_seen, 4, about=self.mean) / self.size
        self.variance = math.inf  # one value says nothing of the spread
        if self.size > 1:
            self.variance = second_moment * self.size / (self.size - 1)
        #: The standard error of the mean, and that of the variance.
        self.stderr = math.sqrt(self.variance / self.size)
        self.variance_stderr = math.sqrt(max(fourth_moment - second_moment**2, 0) / self.size)


def _sum_of_powers(times_seen: Mapping[float, int], power: int, about: float = 0) -> float:
    return math.fsum((value - about) ** power * times for value, times in times_seen.items())


def clustering(values: NDArray[np.float64]) -> float:
    """Return how many times larger a mean's error is because neighbouring values are alike.

    The values are cut into stretches. If they were independent, the mean of a stretch of 100 would
    have a hundredth of one value's variance. If it has four hundredths, the error is twice as big.
    """
    length = min(len(values) // FEWEST_VALUES, _LONGEST_STRETCH)
    if length == 0:
        return 1
    variance = values.var()
    if variance == 0:
        return 1
    means = in_stretches(values, length).mean(axis=1)
    times_the_variance = length * means.var(ddof=1) / variance
    return math.sqrt(max(times_the_variance, 1))


def in_stretches(values: NDArray[Any], length: int) -> NDArray[Any]:
    """Cut values into rows of this length, and drop any that are left over."""
    stretches = len(values) // length
    return values[: stretches * length].reshape(stretches, length)
