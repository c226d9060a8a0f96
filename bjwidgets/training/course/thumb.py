"""Rules of thumb: short statements that are true of every cell of the chart that they cover."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from typing import Final, NamedTuple

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.column import CODES
from bjwidgets.charts.rows import LOWEST_HARD, LOWEST_SOFT, UP_CARDS, Row
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL


class Saying(Enum):
    """Which sentence a clause is. The page has the words for each."""

    LOW_TOTAL = auto()
    HIGH_TOTAL = auto()
    WEAK_DEALER = auto()
    STRONG_DEALER = auto()
    TWELVE = auto()
    LOW_SOFT = auto()
    HIGH_SOFT = auto()
    SOFT_18 = auto()
    DOUBLE = auto()
    SPLIT_ACES = auto()
    SPLIT_EIGHTS = auto()
    KEEP_PAIR = auto()
    SURRENDER_16 = auto()
    SURRENDER_15 = auto()
    NO_INSURANCE = auto()


class Clause(NamedTuple):
    """One sentence of a rule of thumb: always, or never, make this play in these cells."""

    saying: Saying
    action: Action
    rows: tuple[Row, ...]
    #: The dealer's up cards, which are neighbours in the chart.
    ups: tuple[int, ...] = UP_CARDS
    is_never: bool = False


def _rows(kind: str, lowest: int, highest: int) -> tuple[Row, ...]:
    return tuple((kind, total) for total in range(lowest, highest + 1))


# These hold under all rules, so the course can begin before the chart has been worked out.
LOW_TOTAL: Final = Clause(
    Saying.LOW_TOTAL, Action.STAND, _rows("hard", LOWEST_HARD, 11), is_never=True
)
HIGH_TOTAL: Final = Clause(
    Saying.HIGH_TOTAL, Action.HIT, _rows("hard", 17, BEST_TOTAL), is_never=True
)
LOW_SOFT: Final = Clause(
    Saying.LOW_SOFT, Action.STAND, _rows("soft", LOWEST_SOFT, 17), is_never=True
)
HIGH_SOFT: Final = Clause(
    Saying.HIGH_SOFT, Action.HIT, _rows("soft", 19, BEST_TOTAL), is_never=True
)
KEEP_PAIR: Final = Clause(
    Saying.KEEP_PAIR, Action.SPLIT, (("pair", 5), ("pair", TEN)), is_never=True
)
NO_INSURANCE: Final = Clause(Saying.NO_INSURANCE, Action.INSURE, (), (ACE,), is_never=True)


def first_choice(chart: PlainChart, row: Row, up: int) -> Action:
    """Return what the chart does with the first two cards of a hand."""
    return CODES[chart.column(up)[row]][0]


def weak_dealer(chart: PlainChart) -> Clause:
    """Return when to stand on a hard 13 or more."""
    return _fitted(chart, Saying.WEAK_DEALER, Action.STAND, _rows("hard", 13, BEST_TOTAL))


def strong_dealer(chart: PlainChart) -> Clause:
    """Return when never to stand on a hard 16 or less."""
    rows = _rows("hard", LOWEST_HARD, 16)
    return _fitted(chart, Saying.STRONG_DEALER, Action.STAND, rows, is_never=True)


def twelve(chart: PlainChart) -> Clause:
    """Return when to stand on a hard 12."""
    return _fitted(chart, Saying.TWELVE, Action.STAND, [("hard", 12)])


def soft_18(chart: PlainChart) -> Clause:
    """Return when to hit a soft 18."""
    return _fitted(chart, Saying.SOFT_18, Action.HIT, [("soft", 18)])


def doubling(chart: PlainChart, total: int) -> Clause:
    """Return when to double a hard total."""
    return _fitted(chart, Saying.DOUBLE, Action.DOUBLE, [("hard", total)])


def splitting_aces(chart: PlainChart) -> Clause:
    """Return when to split aces."""
    return _fitted(chart, Saying.SPLIT_ACES, Action.SPLIT, [("pair", ACE)])


def splitting_eights(chart: PlainChart) -> Clause:
    """Return when to split 8s."""
    return _fitted(chart, Saying.SPLIT_EIGHTS, Action.SPLIT, [("pair", 8)])


def surrendering(chart: PlainChart, total: int) -> Clause:
    """Return when to surrender a hard 15 or 16."""
    saying = Saying.SURRENDER_16 if total == 16 else Saying.SURRENDER_15
    return _fitted(chart, saying, Action.SURRENDER, [("hard", total)])


def _fitted(
    chart: PlainChart,
    saying: Saying,
    action: Action,
    rows: Iterable[Row],
    *,
    is_never: bool = False,
) -> Clause:
    """Return a clause with the longest run of up cards for which the chart bears it out.

    A run is easier to remember than a list. It is empty if the chart never agrees.
    """
    covered = tuple(rows)

    def holds_against(up: int) -> bool:
        is_chosen = [first_choice(chart, row, up) is action for row in covered]
        if is_never:
            return not any(is_chosen)
        return all(is_chosen)

    runs = [tuple(run) for holds, run in groupby(UP_CARDS, holds_against) if holds]
    longest = max(runs, key=len, default=())
    return Clause(saying, action, covered, longest, is_never)
