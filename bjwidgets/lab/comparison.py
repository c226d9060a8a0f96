"""What a simulation found for several bots on the same shoes, and how sure the differences are.

Bots on the same shoes share much of their luck, so the gap between them is surer than either one's
gain. Say that three batches of rounds bring one bot +30, −50 and +5 bets, and another +28, −53 and
+4. Each swings by tens, but the gaps are 2, 3 and 1. So the error of a difference is found from
how much those gaps vary, and not from the two bots' own errors.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from bjwidgets.art.text_table import TextTable, table_as_html, table_as_text
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.money import CENTS
from bjwidgets.core.numbers import whole_number
from bjwidgets.lab.estimates import FEWEST_VALUES, Z_95, Estimate
from bjwidgets.lab.faults import Fault
from bjwidgets.lab.result import Result, gain_text, rounds_text
from bjwidgets.lab.result_text import html_with_note, percent, text_with_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

#: With fewer gaps than this, their spread is too rough a guide.
_FEWEST_GAPS: Final = 40
_NOBODY_LEFT: Final = "Every bot was disqualified."
_COLUMNS: Final = (
    "bot",
    "ev",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
    "within_noise",
    "rounds",
    "path",
)


class Ranking(list[Result]):
    """Results by their gain a round, best first. A bot that never bet comes last, with no place."""

    def __repr__(self) -> str:
        return table_as_text(_table_with_places(self))

    def _repr_html_(self) -> str:
        return table_as_html(_table_with_places(self))


class Comparison(Sequence[Result]):
    """Each bot's `Result`, and how it differs from the first bot's.

    `disqualified` has the fault of each bot that was left out, by name. A contest is drawn as its
    ranking.
    """

    def __init__(
        self, results: Sequence[Result], disqualified: Mapping[str, Fault], *, is_contest: bool
    ) -> None:
        self._results = tuple(results)
        self._is_contest = is_contest
        self.disqualified = dict(disqualified)

    @property
    def ranking(self) -> Ranking:
        """The results, best first. Sitting out every round loses nothing, but does not win."""
        players = [result for result in self._results if result.rounds_bet]
        watchers = [result for result in self._results if not result.rounds_bet]
        players.sort(key=lambda result: result.ev, reverse=True)
        return Ranking(players + watchers)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __getitem__(self, index: Any) -> Any:
        place = whole_number(index)  # None for a slice
        try:
            return self._results[index if place is None else place]
        except (IndexError, TypeError) as error:
            if self._results:
                last = len(self) - 1
                message = f"Choose a bot by its place, from 0 to {last}, not {quoted(index)}."
            else:
                message = _NOBODY_LEFT
            raise type(error)(message) from None

    def difference(self, index: int = 1) -> Estimate:
        """Estimate how much more a bot gains in a round than the first does."""
        return _gap(self[index], self[0])

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each bot."""
        with needs_lab("to_dataframe"):
            import pandas as pd  # loaded late, as it is slow to import
        rows = []
        for place, result in enumerate(self._results):
            gain = Estimate.around(result.ev, result.stderr)
            gap = Estimate(0, 0, 0) if place == 0 else self.difference(place)
            rows.append((result.name, *gain, *gap, _is_noise(gap), result.rounds, result.path))
        return pd.DataFrame(rows, columns=list(_COLUMNS)).set_index("bot")

    def plot(self) -> "Figure":
        """Draw each bot's gain with its interval."""
        from bjwidgets.lab import plots  # loaded late, as Matplotlib is slow to import

        if not self._results:
            raise ValueError(f"There is nothing to plot. {_NOBODY_LEFT}")
        gains = [(result.name, Estimate.around(result.ev, result.stderr)) for result in self]
        return plots.bots(gains)

    def _tables(self) -> list[TextTable]:
        if self._is_contest:
            tables = [_table_with_places(self.ranking)]
        else:
            tables = [_table_against_first(self._results)]
        if self.disqualified:
            faults = [[name, repr(fault)] for name, fault in self.disqualified.items()]
            tables.append([["Disqualified", "Why"], *faults])
        return tables

    def __repr__(self) -> str:
        return text_with_note("\n\n".join(map(table_as_text, self._tables())))

    def _repr_html_(self) -> str:
        return html_with_note("".join(map(table_as_html, self._tables())))


def _gap(result: Result, first: Result) -> Estimate:
    return Estimate.around(result.ev - first.ev, _stderr_of_gap(result, first))


def _stderr_of_gap(result: Result, first: Result) -> float:
    """Return the standard error of the difference between two bots' gains a round."""
    if min(result.rounds, first.rounds) < FEWEST_VALUES:
        return math.inf
    sizes = first.tally.sizes
    number_of_gaps = int((sizes > 0).sum())
    if result.rounds != first.rounds or number_of_gaps < _FEWEST_GAPS:
        return math.hypot(result.stderr, first.stderr)  # as if they had played different shoes
    gaps = (result.tally.sums - first.tally.sums) / (first.rules.min_bet * CENTS)
    expected_gaps = sizes * gaps.sum() / first.rounds
    surprises = gaps - expected_gaps
    variance_of_total = float(surprises @ surprises) * number_of_gaps / (number_of_gaps - 1)
    return math.sqrt(variance_of_total) / first.rounds


def _is_noise(gap: Estimate) -> bool:
    return gap.low <= 0 <= gap.high


def _verdict(gap: Estimate) -> str:
    """Write a difference, and whether it shows a bot to be better or worse."""
    if _is_noise(gap):
        verdict = "within the noise"
    elif gap.value > 0:
        verdict = "better"
    else:
        verdict = "worse"
    stderr = (gap.high - gap.value) / Z_95
    return f"{percent(gap.value, stderr)}: {verdict}"


def _table_against_first(results: Sequence[Result]) -> TextTable:
    first = results[0]
    table = [["Bot", "Gain a round (95%)", f"Against {first.name}", "Rounds"]]
    for result in results:
        against = ""
        if result is not first and result.rounds_bet:
            against = _verdict(_gap(result, first))
        table.append([result.name, gain_text(result), against, rounds_text(result)])
    return table


def _table_with_places(ranking: Ranking) -> TextTable:
    """Return the table with a place before each bot that bet. Equal gains share a place."""
    if not ranking:
        return [[_NOBODY_LEFT]]
    gains = [result.ev for result in ranking]
    headings, *rows = _table_against_first(ranking)
    table = [["Place", *headings]]
    for result, row in zip(ranking, rows, strict=True):
        place = "–"
        if result.rounds_bet:
            place = str(gains.index(result.ev) + 1)
        table.append([place, *row])
    return table
