"""What a simulation found for one bot."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from bjwidgets.art.text_table import table_as_html
from bjwidgets.bots.ramps import MOST_UNITS
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.core.rules import Rules
from bjwidgets.counting.systems import CountSystem
from bjwidgets.lab.arguments import checked_bankroll, whole_count
from bjwidgets.lab.best_ramp import as_ramp, best_bets
from bjwidgets.lab.count_range import possible_counts
from bjwidgets.lab.estimates import FEWEST_VALUES, Z_95, Estimate, Sample, clustering
from bjwidgets.lab.report import Report
from bjwidgets.lab.result_text import html_with_note, percent, text_with_note
from bjwidgets.lab.ruin import cut_into_sessions, ruin_for_ever, ruin_in_sessions
from bjwidgets.lab.tally import TENTHS, Tally
from bjwidgets.odds import Chart, house_edge

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

#: The running average is given at about this many points of the rounds that were kept.
_EARLY_POINTS: Final = 200
#: It swings wildly at first, so it starts at this round, or a tenth of the way through a short run.
_FIRST_POINT: Final = 100
_USUAL_SESSION_ROUNDS: Final = 1000
_FEWEST_DECIMALS: Final = 3


class Result:
    """One bot's simulation. `ev`, `stderr` and `variance` are for one round, in minimum bets.

    `path` is "kernel" or "table". `flat_chart` is the chart, if the bot always bet the minimum.
    `system` is the count by which the rounds are sorted. `others` players sat before the bot.
    """

    def __init__(
        self,
        name: str,
        rules: Rules,
        seed: int,
        tally: Tally,
        *,
        others: int,
        path: str,
        interrupted: bool,
        flat_chart: Chart | None,
        system: CountSystem,
    ) -> None:
        self.name = name
        self.rules = rules
        self.seed = seed
        self.rounds = tally.rounds
        self.others = others
        self.path = path
        self.interrupted = interrupted
        self.system = system
        self._tally = tally
        self._flat_chart = flat_chart

        gains = Counter[float]()
        for (_, bet, tenths), rounds in tally.kinds.items():
            gains[bet * tenths / (TENTHS * rules.min_bet)] += rounds
        self._sample = Sample(gains)
        self.ev = self._sample.mean
        self.stderr = self._sample.stderr
        self.variance = self._sample.variance

    @property
    def tally(self) -> Tally:
        """The raw counts, for the lab's own use."""
        return self._tally

    @property
    def rounds_bet(self) -> int:
        """How many of the rounds the bot bet on. It watched the rest."""
        return sum(rounds for (_, bet, _), rounds in self._tally.kinds.items() if bet)

    @property
    def rounds_per_shoe(self) -> float:
        """How many rounds were dealt from a shoe, on average."""
        return self.rounds / self._tally.shoes

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `ev`."""
        return self._gain.low, self._gain.high

    @cached_property
    def exact(self) -> float | None:
        """What `ev` tends to, where that can be computed: a chart, flat bets, `penetration=0`."""
        if self._flat_chart is None or self.rules.penetration:
            return None
        return -house_edge(self.rules, chart=self._flat_chart)

    def risk_of_ruin(self, bankroll: int, rounds: int | None = None) -> Estimate:
        """Estimate the chance of losing `bankroll` dollars.

        Within `rounds`, it is the share of the run's own sessions that did. With None it is for
        ever, by Brownian motion's formula, which suits bets that are small beside the bankroll.
        """
        dollars = checked_bankroll(bankroll)
        sessions = None if rounds is None else self._sessions(rounds)
        if not self.rounds_bet:
            return Estimate(0.0, 0.0, 0.0)
        if sessions is None:
            return ruin_for_ever(dollars / self.rules.min_bet, self._gain, self.variance)
        return ruin_in_sessions(sessions, dollars)

    def report(self, bankroll: int = 10_000, rounds_per_hour: int = 100) -> Report:
        """Return the hourly win and its spread, N0, SCORE, and the risk of losing `bankroll`."""
        dollars = checked_bankroll(bankroll)
        pace = whole_count(rounds_per_hour, "rounds_per_hour")
        if self.rounds < FEWEST_VALUES:
            raise ValueError(f"A report needs {FEWEST_VALUES} rounds at least. Simulate millions.")
        min_bet = self.rules.min_bet
        gain = Estimate.around(self.ev * min_bet, self.stderr * min_bet)
        variance = Estimate.around(self.variance * min_bet**2, self._variance_stderr * min_bet**2)
        risk = self.risk_of_ruin(dollars)
        return Report(
            self.name, dollars, pace, gain, variance, risk, self.others, self.rounds_per_shoe
        )

    def best_ramp(self, spread: int = 12, *, sit_out: bool | None = None) -> dict[int, int]:
        """Return the ramp of 1 to `spread` minimum bets with the best SCORE, for `CountingBot`.

        It may watch at bad counts if `sit_out` is true, or by default if this run's bot did.
        """
        rules = self.rules
        most = whole_count(spread, "spread", MOST_UNITS)
        if rules.max_bet is not None and most * rules.min_bet > rules.max_bet:
            most = rules.max_bet // rules.min_bet
            limit = format_money(rules.max_bet)
            warnings.warn(f"The maximum bet of {limit} cuts the spread to {most}.", stacklevel=2)
        if sit_out is None:
            sit_out = self.rounds_bet < self.rounds
        least = 0 if sit_out else 1
        bets = best_bets(self._samples_by_count(), least, most)
        if not bets:
            or_sit_out = "" if sit_out else "sit_out=True, "
            raise ValueError(
                f"No ramp with a spread of {most} wins in this run. Try a wider spread, "
                f"{or_sit_out}better rules or a deeper penetration."
            )
        return as_ramp(bets, possible_counts(self.system, rules.decks).start)

    def to_dataframe(self, kind: str = "summary") -> "pd.DataFrame":
        """Return estimates and intervals: "summary", "convergence", "outcomes" or "counts".

        "counts" has the edge at each count, and also its `frequency` and `variance`.
        """
        with needs_lab("to_dataframe"):
            import pandas as pd  # loaded late, as it is slow to import
        tables: dict[str, tuple[str, Callable[[], dict[Any, Estimate]]]] = {
            "summary": ("figure", self._summary),
            "convergence": ("rounds", self._convergence),
            "outcomes": ("gain in bets", self._outcomes),
            "counts": (self._count_label, self._edge_by_count),
        }
        if kind not in tables:
            raise ValueError(f"Choose a table from {', '.join(tables)}, not {quoted(kind)}.")
        label, make_rows = tables[kind]
        rows = make_rows()
        frame = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name=label))
        if kind == "counts":
            samples = self._samples_by_count()
            frame["frequency"] = [samples[count].size / self.rounds for count in rows]
            frame["variance"] = [samples[count].variance for count in rows]
        return frame

    def plot(
        self, kind: str = "convergence", *, bankroll: int | None = None, rounds: int | None = None
    ) -> "Figure":
        """Draw "convergence", "outcomes", "counts", or "bankroll" over sessions of `rounds`."""
        from bjwidgets.lab import plots  # loaded late, as Matplotlib is slow to import

        if kind == "convergence":
            return plots.convergence(self.name, self._convergence(), self.exact)
        if kind == "outcomes":
            return plots.outcomes(self.name, self._outcomes())
        if kind == "counts":
            edges = self._edge_by_count()
            return plots.counts(self.name, edges, self._count_label, self.system.rounding)
        if kind == "bankroll":
            dollars = self.rules.bankroll if bankroll is None else checked_bankroll(bankroll)
            if rounds is None:
                rounds = min(_USUAL_SESSION_ROUNDS, self.rounds)
            risk = self.risk_of_ruin(dollars, rounds)
            return plots.bankroll(self.name, self._sessions(rounds), dollars, risk)
        raise ValueError(
            f"Choose a plot from convergence, outcomes, counts, bankroll, not {quoted(kind)}."
        )

    @property
    def _gain(self) -> Estimate:
        return Estimate.around(self.ev, self.stderr)

    @cached_property
    def _variance_stderr(self) -> float:
        """The standard error of `variance`."""
        bets = {bet for _, bet, _ in self._tally.kinds}
        if len(bets) == 1:
            return self._sample.variance_stderr
        # Big bets come in runs, so their swings are worth fewer independent rounds.
        swings = np.square(self._tally.trace, dtype=float)
        return self._sample.variance_stderr * clustering(swings)

    def _summary(self) -> dict[str, Estimate]:
        """Return the gain, its variance, the average bet, and how often rounds ended each way."""
        endings = Counter(won=0, even=0, lost=0)
        bets = Counter[float]()
        for (_, bet, tenths), rounds in self._tally.kinds.items():
            endings[_ending(bet, tenths)] += rounds
            bets[bet / self.rules.min_bet] += rounds
        staked = Sample(bets)
        summary = {
            "ev": self._gain,
            "variance": Estimate.around(self.variance, self._variance_stderr),
            "bet": Estimate.around(staked.mean, staked.stderr),
        }
        for ending, rounds in endings.items():
            summary[ending] = Estimate.share(rounds, self.rounds)
        return summary

    def _convergence(self) -> dict[int, Estimate]:
        """Return the average gain after more and more rounds."""
        # The first rounds were kept one by one. After them there are only the tally's milestones.
        min_bet = self.rules.min_bet
        won_so_far = np.cumsum(self._tally.trace, dtype=float) / (min_bet * CENTS)
        kept = len(won_so_far)
        first = min(_FIRST_POINT, math.ceil(kept / 10))
        average_after = {}
        for rounds in np.geomspace(first, kept, _EARLY_POINTS).astype(int).tolist():
            average_after[rounds] = float(won_so_far[rounds - 1] / rounds)
        milestones = self._tally.averages(min_bet)
        average_after |= {rounds: average for rounds, average in milestones if rounds >= kept}
        return {
            rounds: Estimate.around(average, math.sqrt(self.variance / rounds))
            for rounds, average in sorted(average_after.items())
        }

    def _outcomes(self) -> dict[float, Estimate]:
        """Return the share of rounds that ended in each gain, in bets."""
        times = Counter[float]()
        for (_, bet, tenths), rounds in self._tally.kinds.items():
            gain = tenths / TENTHS if bet else 0
            times[gain] += rounds
        return {gain: Estimate.share(times[gain], self.rounds) for gain in sorted(times)}

    @property
    def _count_label(self) -> str:
        return "true count" if self.system.is_balanced else "running count"

    def _samples_by_count(self) -> dict[int, Sample]:
        """Return the gains for each dollar bet at each count, in rounds played or watched."""
        times = defaultdict[int, Counter[float]](Counter)
        for (count, _, tenths), rounds in self._tally.kinds.items():
            times[count][tenths / TENTHS] += rounds
        return {count: Sample(times[count]) for count in sorted(times)}

    def _edge_by_count(self) -> dict[int, Estimate]:
        """Return the edge at each count that came up more than once."""
        return {
            count: Estimate.around(sample.mean, sample.stderr)
            for count, sample in self._samples_by_count().items()
            if sample.size > 1
        }

    def _sessions(self, rounds: int) -> NDArray[np.float64]:
        return cut_into_sessions(self._tally.trace, whole_count(rounds, "rounds"))

    def _facts(self) -> list[tuple[str, str]]:
        """Return what a result shows of itself, as a label and some text for each line."""
        facts = [("Rounds", rounds_text(self))]
        if self.others:
            facts.append(("Other players", str(self.others)))
            facts.append(("Rounds a shoe", f"{self.rounds_per_shoe:.1f}"))
        if not self.rounds_bet:
            return [*facts, ("Gain a round", "none, as it never bet")]
        gain = f"{gain_text(self)} of the minimum bet"
        if self.rounds < FEWEST_VALUES:
            facts.append(("Gain a round", f"{gain} (too few rounds for an interval)"))
        else:
            facts.append(("Gain a round", f"{gain} (95% interval)"))
            facts.append(("Variance", self._variance_text()))
        if self.exact is not None:
            facts.append(("Exact gain", f"{self.exact:+.3%}"))
        return facts

    def _variance_text(self) -> str:
        """Write the variance, with decimals enough to show the reach of its interval."""
        reach = Z_95 * self._variance_stderr
        decimals = _FEWEST_DECIMALS
        if reach:
            decimals = max(decimals, -math.floor(math.log10(reach)))
        return f"{self.variance:.{decimals}f} ± {reach:.{decimals}f}"

    def __repr__(self) -> str:
        lines = [f"{label}: {text}" for label, text in self._facts()]
        return text_with_note("\n".join([self.name, *lines]))

    def _repr_html_(self) -> str:
        headings = (self.name, "")
        return html_with_note(table_as_html([headings, *self._facts()]))


def rounds_text(result: Result) -> str:
    """Write how many rounds were dealt, and say so if the bot sat some out or was stopped."""
    remarks = []
    if result.interrupted:
        remarks.append("interrupted")
    if 0 < result.rounds_bet < result.rounds:
        remarks.append(f"bet on {result.rounds_bet:,}")
    if not remarks:
        return f"{result.rounds:,}"
    return f"{result.rounds:,} ({', '.join(remarks)})"


def gain_text(result: Result) -> str:
    """Write a result's gain, with its interval if there were rounds enough for one."""
    if not result.rounds_bet:
        return "never bet"
    if result.rounds < FEWEST_VALUES:
        return percent(result.ev, stderr=math.inf)
    return percent(result.ev, result.stderr)


def _ending(bet: int, tenths: int) -> str:
    if bet == 0:
        return "sat out"
    if tenths > 0:
        return "won"
    if tenths < 0:
        return "lost"
    return "even"
