"""A bot's score: what its play costs in a round, and which hands cost it most."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Final, NamedTuple

import numpy as np

from bjwidgets.charts.rows import pair_row, row_name, total_row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import DECK
from bjwidgets.core.hand import Hand
from bjwidgets.homework.bots.prices import Prices
from bjwidgets.homework.bots.rounds import Decisions, Situation
from bjwidgets.odds.bot_costs import BotCosts, HandCost

HANDS_SHOWN: Final = 3
#: Later digits are rounding errors, which must not part two bots that play alike.
_DIGITS: Final = 11
#: A 95% interval reaches this many standard errors each way: about 1.96.
_Z_95: Final = NormalDist().inv_cdf(0.975)


class Cost(NamedTuple):
    """A share of a bet, and the interval that holds the truth 95 times in 100.

    The three are equal if the cost is exact.
    """

    value: float
    low: float
    high: float


class Score(NamedTuple):
    """What a bot's play costs, and its costliest hands, worst first."""

    cost: Cost
    is_exact: bool
    costliest: tuple[HandCost, ...]


def exact_score(costs: BotCosts) -> Score:
    """Return the score of a bot that was asked about every hand."""
    total = _without_noise(costs.total)
    return Score(Cost(total, total, total), is_exact=True, costliest=_costliest(costs.hands))


def sampled_score(rounds: Sequence[Decisions], prices: Prices) -> Score:
    """Return the score of a bot that made these decisions in these rounds."""
    round_costs = []
    mistakes: dict[tuple[Situation, Action], float] = defaultdict(float)
    for decisions in rounds:
        round_cost = 0.0
        for situation, action in decisions:
            cost = prices.costs(situation)[action]
            round_cost += cost
            if cost:
                mistakes[situation, action] += cost / len(rounds)
        round_costs.append(round_cost)

    by_hand: dict[tuple[str, str, str, str], float] = defaultdict(float)
    for (situation, action), cost in mistakes.items():
        by_hand[_named(situation, action, prices)] += cost
    hands = [HandCost(*names, cost) for names, cost in by_hand.items()]
    return Score(_average(round_costs), is_exact=False, costliest=_costliest(hands))


def _average(round_costs: list[float]) -> Cost:
    """Return the average cost of a round, with its interval."""
    costs = np.array(round_costs)
    mean = _without_noise(costs.mean())
    # A rare mistake may not have come up at all, and then leaves no trace in the spread. So the
    # spread is taken as if one more round had cost a whole bet.
    squares = float(((costs - mean) ** 2).sum()) + 1
    reach = _Z_95 * math.sqrt(squares) / len(costs)
    return Cost(mean, max(mean - reach, 0.0), mean + reach)


def _named(situation: Situation, action: Action, prices: Prices) -> tuple[str, str, str, str]:
    """Return a mistake's hand, up card, play and best play, as an exact score names them."""
    up = value_name(situation.up)
    if situation.split_from:
        return f"the hands split from {row_name(('pair', situation.split_from))}", up, "", ""
    costs = prices.costs(situation)
    best = min(costs, key=costs.__getitem__)
    hand = Hand.of(DECK[value - 1] for value in situation.cards)
    if situation.insuring:
        name = "insurance"
    elif Action.SPLIT in costs:
        name = row_name(pair_row(hand))
    else:
        name = row_name(total_row(hand))
    return name, up, action.value, best.value


def _costliest(hands: Iterable[HandCost]) -> tuple[HandCost, ...]:
    costly = [hand for hand in hands if _without_noise(hand.cost) > 0]
    costly.sort(key=lambda hand: hand.cost, reverse=True)
    return tuple(costly[:HANDS_SHOWN])


def _without_noise(cost: float) -> float:
    return round(float(cost), _DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0
