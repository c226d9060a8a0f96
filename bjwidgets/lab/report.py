"""What a counter asks of a game: the hourly win, how long the long run is, and the risk.

The win grows with the rounds, but its standard deviation only with their square root, so a winning
game outgrows its luck in the end. N0 is where the two are level: variance / gain² rounds. With a
gain of $0.10 a round and a variance of 250, that is 25,000 rounds, by when both have reached
$2,500. SCORE is a million over N0, here 40, and does not change if every bet is doubled.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Final

from bjwidgets.art.text_table import table_as_html
from bjwidgets.core.money import format_money
from bjwidgets.lab.estimates import Estimate

_SCORE_SCALE: Final = 10**6
_NEVER: Final = "never"
_SMALLEST_CHANCE_SHOWN: Final = 0.0001


@dataclass(frozen=True, repr=False)
class Report:
    """A counter's figures, each with a `value` and the `low` and `high` of its 95% interval.

    Rounds that the bot only watches count as rounds. A game that does not win has an endless
    `n0` and a `score` of 0.
    """

    name: str
    bankroll: int
    rounds_per_hour: int
    #: One round's gain in dollars, and its variance.
    _gain: Estimate
    _variance: Estimate
    #: The chance of ever losing the bankroll.
    risk_of_ruin: Estimate
    #: How many players sat before the bot, and the average number of rounds dealt from a shoe.
    others: int
    rounds_per_shoe: float

    @property
    def hourly(self) -> Estimate:
        """The dollars won in an hour."""
        return Estimate(*(gain * self.rounds_per_hour for gain in self._gain))

    @property
    def hourly_sd(self) -> Estimate:
        """The standard deviation of an hour's result, in dollars."""
        variances = [max(variance, 0) * self.rounds_per_hour for variance in self._variance]
        return Estimate(*map(math.sqrt, variances))

    @property
    def score(self) -> Estimate:
        """A million over `n0`: the dollars won in 100 rounds, with bets scaled to suit $10,000."""
        # The variance's own error is slight beside the gain's, so the interval leaves it out.
        variance = self._variance.value
        if variance == 0:
            return Estimate(0.0, 0.0, 0.0)
        return Estimate(*(_SCORE_SCALE * max(gain, 0) ** 2 / variance for gain in self._gain))

    @property
    def n0(self) -> Estimate:
        """The rounds after which the expected win equals one standard deviation."""
        score = self.score
        return Estimate(value=_n0(score.value), low=_n0(score.high), high=_n0(score.low))

    def _rows(self) -> list[list[str]]:
        rows = [
            _row(f"Win an hour ({self.rounds_per_hour:,} rounds)", self.hourly, _signed_dollars),
            _row("Standard deviation of an hour", self.hourly_sd, _dollars),
            _row("N0, the rounds to outgrow one deviation", self.n0, _rounds),
            _row("SCORE", self.score, "{:.1f}".format),
            _row(f"Risk of ever losing {format_money(self.bankroll)}", self.risk_of_ruin, _chance),
        ]
        if self.others:
            label = f"Rounds a shoe, with {self.others + 1} players"
            rows.append([label, f"{self.rounds_per_shoe:.1f}", ""])
        return rows

    def __repr__(self) -> str:
        lines = [self.name]
        for label, value, interval in self._rows():
            line = f"{label}: {value}"
            if interval:
                line += f" (95%: {interval})"
            lines.append(line)
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headings = [self.name, "Estimate", "95% interval"]
        return table_as_html([headings, *self._rows()])


def _n0(score: float) -> float:
    if score == 0:
        return math.inf
    return _SCORE_SCALE / score


def _row(label: str, figure: Estimate, write: Callable[[float], str]) -> list[str]:
    return [label, write(figure.value), _interval(write(figure.low), write(figure.high))]


def _interval(low: str, high: str) -> str:
    """Write an interval, unless its ends read the same."""
    if low == high:
        return ""
    if high == _NEVER:
        return f"{low} or more"
    return f"{low} to {high}"


def _dollars(amount: float, *, signed: bool = False) -> str:
    return format_money(Decimal(f"{amount:.2f}"), signed=signed)


def _signed_dollars(amount: float) -> str:
    return _dollars(amount, signed=True)


def _rounds(number: float) -> str:
    if not math.isfinite(number):
        return _NEVER
    to_three_digits = float(f"{number:.3g}")
    return f"{to_three_digits:,.0f}"


def _chance(share: float) -> str:
    if 0 < share < _SMALLEST_CHANCE_SHOWN:
        return "under 0.01%"
    return f"{share:.2%}"
