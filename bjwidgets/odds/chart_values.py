"""What each action is worth in each cell of a chart."""

from collections import defaultdict
from typing import TYPE_CHECKING, Final

import numpy as np

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.rows import ROWS, UP_CARDS, Row, pair_row, row_name, total_row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import full_shoe
from bjwidgets.core.errors import needs_lab
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import Rules
from bjwidgets.odds import dealer
from bjwidgets.odds.advice import evaluate
from bjwidgets.odds.draws import ONE_OF
from bjwidgets.odds.edge import first_deals
from bjwidgets.odds.hands import Hands

if TYPE_CHECKING:
    import pandas as pd

_ACTIONS: Final = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
#: A 21 only stands, and is valued on these cards.
_TWENTY_ONES: Final = {"hard": "10 9 2", "soft": "A 10"}


def chart_frame(chart: PlainChart) -> "pd.DataFrame":
    """Return a row for each cell. An action that the rules do not allow there has no value."""
    with needs_lab("to_dataframe"):
        import pandas as pd  # it is heavy and optional, so it loads late
    values_against = {up: _column_values(chart.rules, up) for up in UP_CARDS}
    records = []
    for row in ROWS:
        for up in UP_CARDS:
            values = values_against[up][row]
            figures = [values.get(action, np.nan) for action in _ACTIONS]
            records.append([row_name(row), value_name(up), chart.column(up)[row], *figures])
    return pd.DataFrame(records, columns=["row", "up", "code", *map(str, _ACTIONS)])


def _column_values(rules: Rules, up: int) -> dict[Row, dict[Action, float]]:
    """Average what `evaluate` would say over each row's two-card hands, by their chances."""
    shoe = np.array(full_shoe(rules.decks)) - ONE_OF[up - 1]
    sums: dict[Row, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    #: The chance of being dealt a hand of each row, and getting past the peek with it.
    chances: dict[Row, float] = defaultdict(float)
    for deal in first_deals(rules, shoe, up, Hands((), up, shoe, rules)):
        first, second = deal.hand.cards
        left = shoe - ONE_OF[first.value - 1] - ONE_OF[second.value - 1]
        in_play = float(dealer.in_play(up, left[None], rules)[0])
        rows = [total_row(deal.hand)]
        if deal.hand.is_pair:
            rows.append(pair_row(deal.hand))
        for row in rows:
            chances[row] += deal.chance * in_play
            for action, value in deal.values.items():
                if action is not Action.SPLIT or row[0] == "pair":
                    sums[row][action] += deal.chance * value

    means = {}
    for row, by_action in sums.items():
        means[row] = {action: total / chances[row] for action, total in by_action.items()}
    for kind, cards in _TWENTY_ONES.items():
        means[kind, BEST_TOTAL] = evaluate(cards, up, rules).ev
    return means
