"""The whole first round: the best chart, and what the house keeps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple, TypeVar

import numpy as np

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, total_row
from bjwidgets.core.actions import Action, may_surrender
from bjwidgets.core.cards import ACE, DECK, full_shoe
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import BEST_TOTAL, Hand
from bjwidgets.core.money import CENTS
from bjwidgets.core.rules import CASINO, PAYOUTS, Rules, checked_rules
from bjwidgets.core.view import View
from bjwidgets.odds import dealer
from bjwidgets.odds.advice import SURRENDER_VALUE, insurance_value
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import CHILD, COUNTS, ONE_OF, SINGLES, Ints
from bjwidgets.odds.hands import Hands, may_double, topped_up
from bjwidgets.odds.inputs import read_unseen
from bjwidgets.odds.splits import Split, kept_from_splits

_PAIRINGS: Final = list(combinations_with_replacement(range(10), 2))
_DEALS: Final = [Hand.of((DECK[first], DECK[second])) for first, second in _PAIRINGS]
_ROWS: Final = np.array([CHILD[SINGLES[first], second] for first, second in _PAIRINGS])
_ORDERS: Final = np.array([1 if first == second else 2 for first, second in _PAIRINGS])
_FEWEST_CARDS: Final = 4
_ChartT = TypeVar("_ChartT", bound=PlainChart)


class Deal(NamedTuple):
    """Two first cards, their chance, and each action's value, joint with getting past the peek."""

    hand: Hand
    chance: float
    values: dict[Action, float]


class _Outlook(NamedTuple):
    """What the player gains against one up card, and the best chart for it."""

    gain: float
    column: Column


def house_edge(
    rules: Rules = CASINO, *, chart: PlainChart | None = None, unseen: Iterable[int] | None = None
) -> float:
    """Return the share of the first bet that the house keeps, on average, in the next round.

    The player makes the best play for the exact cards, or follows `chart`. The shoe is full,
    or has the ten counts of `unseen`.

    >>> f"{house_edge(Rules(hit_split_aces=False, resplit_aces=False)):.2%}"
    '0.33%'
    """
    shoe = tuple(read_unseen(unseen, checked_rules(rules), []))
    if sum(shoe) < _FEWEST_CARDS:
        raise ValueError(f"A round needs {_FEWEST_CARDS} cards or more; unseen has {sum(shoe)}.")
    chart = checked_chart(chart)
    return -sum(
        count / sum(shoe) * _outlook(_essence(rules), shoe, up, chart and chart.column(up)).gain
        for up, count in enumerate(shoe, 1)
        if count
    )


def chart_action(view: View) -> Action:
    """Return basic strategy's play for the hand in turn, working out only the column needed."""
    if view.hand is None or view.up_card is None:
        raise ValueError("No hand is in play.")
    return best_column(view.rules, view.up_card.value).choose(view.hand, view.legal_actions)


def best_column(rules: Rules, up: int) -> Column:
    """Return one column of `basic_strategy`."""
    return _outlook(_essence(rules), full_shoe(rules.decks), up, None).column


def checked_chart(chart: _ChartT | None) -> _ChartT | None:
    """Return `chart`, or say clearly that something else was passed in its place."""
    if chart is not None and not isinstance(chart, PlainChart):
        raise ValueError(f"chart must come from bj.basic_strategy(), and not be {quoted(chart)}.")
    return chart


@lru_cache(maxsize=32)
def _essence(rules: Rules) -> Rules:
    """Reset the fields that no first round depends on, so that such rules share their answers."""
    return rules.replace(
        seats=1, bankroll=1, min_bet=1, max_bet=None, penetration=0, face_down_card=False
    )


@lru_cache(maxsize=320)
def _outlook(rules: Rules, unseen: tuple[int, ...], up: int, column: Column | None) -> _Outlook:
    shoe = topped_up(np.array(unseen) - ONE_OF[up - 1], up, BEST_TOTAL)
    left = np.maximum(shoe - COUNTS[_ROWS], 0)
    deals = first_deals(rules, shoe, up, Hands((), up, shoe, rules, column), column)
    gain = 0.0
    for deal, natural, in_play, insurance in zip(
        deals,
        dealer.natural(up, left),
        dealer.in_play(up, left, rules),
        insurance_value(left),
        strict=True,
    ):
        if deal.hand.is_natural:
            value = PAYOUTS[rules.blackjack_pays] / CENTS * (1 - natural)
        else:
            play = column.choose(deal.hand, deal.values) if column else _best(deal.values)
            value = deal.values[play] - (1 - in_play)
        if rules.insurance and up == ACE and not column:
            value += max(insurance, 0)
        gain += deal.chance * float(value)
    return _Outlook(gain, column or _chart_column(deals))


def first_deals(
    rules: Rules, shoe: Ints, up: int, hands: Hands, column: Column | None = None
) -> list[Deal]:
    """Value every two first cards. `hands` are all those that this shoe can make from none."""
    chances = Chances(_ROWS)(shoe[None])[0] * _ORDERS
    stand, hit, double = hands.stand(_ROWS), hands.hit(_ROWS), hands.double(_ROWS)
    can_double = may_double(hands.total[_ROWS], rules)
    in_play = hands.in_play[_ROWS]
    # With no peek a surrender stays final, and so saves the bet that a natural takes from the rest.
    surrender = SURRENDER_VALUE * in_play if rules.dealer_peeks else SURRENDER_VALUE + (1 - in_play)
    pairs = tuple(range(1, 11))
    kept = kept_from_splits(pairs, up, shoe, rules, rules.max_hands) if rules.max_hands > 1 else []
    deals = []
    for place, hand in enumerate(_DEALS):
        values = {Action.STAND: stand[place], Action.HIT: hit[place]}
        if may_surrender(rules, up):
            values[Action.SURRENDER] = surrender[place]
        if can_double[place]:
            values[Action.DOUBLE] = double[place]
        value = hand.cards[0].value
        is_wanted = not column or Action.SPLIT in CODES[column["pair", value]]
        if hand.is_pair and kept and chances[place] and is_wanted:
            rest = shoe - COUNTS[_ROWS[place]]
            split = Split(value, up, rest, rules, rules.max_hands, column, kept[value - 1])
            values[Action.SPLIT] = split.up_to(split.most_hands) if column else split.best()
        deals.append(Deal(hand, float(chances[place]), values))
    return deals


def _best(values: Mapping[Action, float]) -> Action:
    return max(values, key=values.__getitem__)


def _chart_column(deals: list[Deal]) -> Column:
    sums: dict[Row, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for hand, chance, values in deals:
        if hand.is_pair:
            sums["pair", hand.cards[0].value] = values
        for action, value in values.items():
            if action is not Action.SPLIT:
                sums[total_row(hand)][action] += chance * value
    return Column(tuple("S" if row[1] == BEST_TOTAL else _code(sums[row]) for row in ROWS))


def _code(values: Mapping[Action, float]) -> str:
    """Return the code of the best action, with the best of those that can stand in for it."""
    codes = (code for code, wishes in CODES.items() if all(wish in values for wish in wishes))
    return max(codes, key=lambda code: [values[wish] for wish in CODES[code]])
