"""A class's marks: who came where, and who was disqualified and why."""

from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Final, NamedTuple

from bjwidgets.art.text_table import TextTable, table_as_html, table_as_text
from bjwidgets.charts.column import CODES
from bjwidgets.core.errors import needs_lab
from bjwidgets.core.rules import Rules
from bjwidgets.homework.bots.rounds import ROUNDS
from bjwidgets.homework.bots.scores import HANDS_SHOWN, Cost, Score
from bjwidgets.odds import basic_strategy
from bjwidgets.odds.bot_costs import HandCost
from bjwidgets.storage.csv_text import CsvText, as_text

if TYPE_CHECKING:
    import pandas as pd

_HAND_COLUMNS: Final = tuple(f"costliest_{place}" for place in range(1, HANDS_SHOWN + 1))
_COLUMNS: Final = (
    "name",
    "rank",
    "cost",
    "low",
    "high",
    "is_exact",
    *_HAND_COLUMNS,
    "disqualified",
)
_COST_NOTE: Final = "Cost is the share of a bet lost in a round, against the best play."
_INTERVAL_NOTE: Final = (
    f"A cost with a 95% interval is from {ROUNDS:,} rounds, "
    "as that bot goes by more than its hand and the up card."
)


class Mark(NamedTuple):
    """One entry's place, what its play costs, and its three costliest hands, worst first."""

    rank: int
    name: str
    cost: Cost
    is_exact: bool
    costliest: tuple[HandCost, ...]


class Marks:
    """The `standings`, best first, and the reason for each of the `disqualified`, by name."""

    def __init__(
        self, scores: Mapping[str, Score], disqualified: Mapping[str, str], rules: Rules
    ) -> None:
        self._rules = rules
        self.disqualified = dict(disqualified)
        self.standings: list[Mark] = []
        costs = sorted(score.cost.value for score in scores.values())
        for name, score in scores.items():
            rank = costs.index(score.cost.value) + 1  # so equal costs share a rank
            self.standings.append(Mark(rank, name, *score))
        self.standings.sort(key=lambda mark: mark.rank)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each entry. The disqualified come last, with a reason and no rank."""
        with needs_lab("to_dataframe"):
            import pandas as pd  # loaded late, as it is slow to import
        frame = pd.DataFrame(self._records(), columns=list(_COLUMNS))
        return frame.astype({"rank": "Int64", "is_exact": "boolean"})

    def to_csv(self) -> bytes:
        """Return the same rows as a CSV file, in which no student's text can be a formula."""
        file = CsvText(_COLUMNS)
        for record in self._records():
            file.add([[_csv_cell(record.get(column)) for column in _COLUMNS]])
        return file.to_bytes()

    def _records(self) -> list[dict[str, object]]:
        records: list[dict[str, object]] = []
        for mark in self.standings:
            hands = zip(_HAND_COLUMNS, self._hand_texts(mark), strict=False)
            records.append(
                {
                    "name": mark.name,
                    "rank": mark.rank,
                    "cost": mark.cost.value,
                    "low": mark.cost.low,
                    "high": mark.cost.high,
                    "is_exact": mark.is_exact,
                    **dict(hands),
                }
            )
        for name, reason in self.disqualified.items():
            records.append({"name": name, "disqualified": reason})
        return records

    def _tables(self) -> list[TextTable]:
        tables: list[TextTable] = []
        if self.standings:
            rows = [["Rank", "Name", "Cost", "Costliest hands"]]
            for mark in self.standings:
                rows += _rows_of(mark, self._hand_texts(mark))
            tables.append(rows)
        if self.disqualified:
            tables.append([("Disqualified", "Why"), *self.disqualified.items()])
        return tables

    def _hand_texts(self, mark: Mark) -> list[str]:
        return [_hand_text(hand, self._rules) for hand in mark.costliest]

    def _note(self) -> str:
        if not self.standings:
            return "Every entry was disqualified."
        if all(mark.is_exact for mark in self.standings):
            return _COST_NOTE
        return f"{_COST_NOTE}\n{_INTERVAL_NOTE}"

    def __repr__(self) -> str:
        return "\n\n".join([*map(table_as_text, self._tables()), self._note()])

    def _repr_html_(self) -> str:
        tables = "".join(map(table_as_html, self._tables()))
        return f"{tables}<p><small>{escape(self._note())}</small></p>"


def _csv_cell(value: object) -> object:
    if isinstance(value, str) and value:
        return as_text(value)
    return value


def _rows_of(mark: Mark, hands: list[str]) -> list[list[str]]:
    """Return a row for each of an entry's costliest hands. The first has its rank and cost too."""
    worst, *others = hands or ["none"]
    rows = [[str(mark.rank), mark.name, _cost_text(mark), worst]]
    for hand in others:
        rows.append(["", "", "", hand])
    return rows


def _cost_text(mark: Mark) -> str:
    value, low, high = mark.cost
    if mark.is_exact:
        return f"{value:.3%} exact"
    return f"{value:.3%} ({low:.3%} to {high:.3%})"


def _hand_text(hand: HandCost, rules: Rules) -> str:
    """Write a costly hand, as in "hard 12 against 10: should hit, not stand (0.512%)"."""
    text = f"{hand.hand} against {hand.up}"
    if _is_exception_to_the_chart(hand, rules):
        text += f": the chart's {hand.played} is right, but a few such hands should {hand.best}"
    elif hand.played:
        text += f": should {hand.best}, not {hand.played}"
    cost = f"{hand.cost:.3%}"
    if cost == f"{0:.3%}":
        cost = "under 0.001%"
    return f"{text} ({cost})"


def _is_exception_to_the_chart(hand: HandCost, rules: Rules) -> bool:
    """Say whether basic strategy makes this mistake too, as it goes by totals and not by cards."""
    if not hand.played or hand.hand == "insurance":
        return False
    charted = CODES[basic_strategy(rules).code(hand.hand, hand.up)]
    if hand.played == charted[0]:
        return True
    # The second action of a code such as "Rh" is right only where the first is not allowed.
    return hand.played in charted and hand.best not in charted
