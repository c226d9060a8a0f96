"""The whole first round: what the house keeps, and the best chart for each up card.

A round starts with one of ten up cards and one of 55 *deals*, which are the player's first two
cards. `hands` and `splits` value every action on every deal. The player's gain is the value of the
action taken, averaged over the deals and up cards by their chances. The house edge is its negative.

Take a shoe of one ace and nineteen tens, with no splits or insurance. The ace is among the player's
two cards one time in ten, and wins 1.5 bets. It is among the dealer's two as often, and loses 1.
Every other round is a push at 20. So the player gains 0.15 − 0.1 = 0.05 of a bet.

>>> shoe = [1, 0, 0, 0, 0, 0, 0, 0, 0, 19]
>>> round(house_edge(Rules(max_hands=1, insurance=False), unseen=shoe), 3)
-0.05

A chart cannot tell 10-6 from 9-7. So for each of its rows, the values of the deals in that row are
added up by their chances, and the action with the best sum goes in the cell.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple, TypeVar

import numpy as np

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, pair_row, total_row
from bjwidgets.core.actions import Action, may_surrender
from bjwidgets.core.cards import ACE, DECK, TEN, full_shoe
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import BEST_TOTAL, Hand
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.rules import CASINO, PAYOUTS, Rules, checked_rules
from bjwidgets.core.view import View
from bjwidgets.odds import dealer
from bjwidgets.odds.advice import SURRENDER_VALUE, insurance_value
from bjwidgets.odds.answers import Answers, Moves
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import COUNTS, ONE_OF, Floats, Ints, row_of
from bjwidgets.odds.hands import Hands, may_double, topped_up
from bjwidgets.odds.splits import Split, kept_from_splits
from bjwidgets.odds.unseen import read_unseen

_CARD_VALUES: Final = tuple(range(ACE, TEN + 1))
#: The 55 deals: their values, their hands, their rows among the draws, and their orders.
_DEALS: Final = list(combinations_with_replacement(_CARD_VALUES, 2))
_DEAL_HANDS: Final = [Hand.of((DECK[first - 1], DECK[second - 1])) for first, second in _DEALS]
_DEAL_ROWS: Final = np.array([row_of(first, second) for first, second in _DEALS])
_DEAL_ORDERS: Final = np.array([1 if first == second else 2 for first, second in _DEALS])
_FEWEST_CARDS: Final = 4

_SomeChart = TypeVar("_SomeChart", bound=PlainChart)


class Deal(NamedTuple):
    """Two first cards, their chance, and each action's value, joint with getting past the peek."""

    hand: Hand
    chance: float
    values: dict[Action, float]

    @property
    def row(self) -> int:
        """The row of these two cards among the draws."""
        return row_of(*(card.value for card in self.hand))


class _Outlook(NamedTuple):
    """What the player gains against one up card, and the chart's column for it."""

    gain: float
    column: Column


def house_edge(
    rules: Rules = CASINO,
    *,
    chart: PlainChart | None = None,
    bot: Player | Callable[[View], Action | str] | None = None,
    unseen: Iterable[int] | None = None,
) -> float:
    """Return the share of the first bet that the house keeps, on average, in the next round.

    The player makes the best play for the exact cards, or follows `chart`, or plays as `bot`
    does. The shoe is full, or has the ten counts of `unseen`.

    A bot, or its `play` function, is asked about every hand that it can reach. One that goes by
    anything but its hand and the up card raises `ValueError`, which says what it went by.

    >>> f"{house_edge(Rules(hit_split_aces=False, resplit_aces=False)):.2%}"
    '0.33%'
    >>> f"{house_edge(bot=lambda view: 'hit' if view.hand.total < 17 else 'stand'):.2%}"
    '5.68%'
    """
    shoe = tuple(read_unseen(unseen, checked_rules(rules), shown=[]))
    cards = sum(shoe)
    if cards < _FEWEST_CARDS:
        raise ValueError(f"A round needs {_FEWEST_CARDS} cards or more; unseen has {cards}.")
    chart = checked_chart(chart)
    answers = None
    if bot is not None:
        if chart is not None:
            raise ValueError("Give house_edge a chart or a bot, but not both.")
        from bjwidgets.odds.quiz import Quiz  # loaded late, as most calls have no bot

        answers = Quiz(bot, rules).answers

    gains = []
    for up, copies in enumerate(shoe, 1):
        if copies == 0:
            continue
        if answers:
            gain = _bots_gain(rules, shoe, up, answers[up])
        else:
            column = chart.column(up) if chart else None
            gain = _outlook(_first_round_rules(rules), shoe, up, column).gain
        gains.append(copies / cards * gain)
    return -sum(gains)


def chart_action(view: View) -> Action:
    """Return basic strategy's play for the hand in turn, working out only the column needed."""
    if view.hand is None or view.up_card is None:
        raise ValueError("No hand is in play.")
    return best_column(view.rules, view.up_card.value).choose(view.hand, view.legal_actions)


def best_column(rules: Rules, up: int) -> Column:
    """Return basic strategy against one up card."""
    return _outlook(_first_round_rules(rules), full_shoe(rules.decks), up, None).column


def checked_chart(chart: _SomeChart | None) -> _SomeChart | None:
    """Return `chart`, or say clearly that something else was passed in its place."""
    if chart is not None and not isinstance(chart, PlainChart):
        raise ValueError(f"chart must come from bj.basic_strategy(), and not be {quoted(chart)}.")
    return chart


def first_deals(
    rules: Rules, shoe: Ints, up: int, hands: Hands, policy: Column | Answers | None = None
) -> list[Deal]:
    """Value every two first cards. `hands` are all those that this shoe can make from none."""
    chances = Chances(_DEAL_ROWS)(shoe[None])[0] * _DEAL_ORDERS
    stand = hands.stand(_DEAL_ROWS)
    hit = hands.hit(_DEAL_ROWS)
    double = hands.double(_DEAL_ROWS)
    can_double = may_double(hands.total[_DEAL_ROWS], rules)
    surrender = _surrender_values(rules, hands.in_play[_DEAL_ROWS])
    splits = split_values(rules, shoe, up, policy)

    deals = []
    for place, hand in enumerate(_DEAL_HANDS):
        # Of equal values the first is taken, so the actions that stake least come first.
        values = {Action.STAND: stand[place], Action.HIT: hit[place]}
        if may_surrender(rules, up):
            values[Action.SURRENDER] = surrender[place]
        if can_double[place]:
            values[Action.DOUBLE] = double[place]
        if hand.is_pair and pair_row(hand) in splits:
            values[Action.SPLIT] = splits[pair_row(hand)]
        deals.append(Deal(hand, float(chances[place]), values))
    return deals


def _surrender_values(rules: Rules, in_play: Floats) -> Floats:
    """Return the value of surrender, joint with getting past the peek like every other."""
    if rules.dealer_peeks:
        return SURRENDER_VALUE * in_play
    # With no peek a surrender stays final, and so saves the bet that a natural takes from the rest.
    return SURRENDER_VALUE + (1 - in_play)


def split_values(
    rules: Rules, shoe: Ints, up: int, policy: Column | Answers | None
) -> dict[Row, float]:
    """Return the value of splitting each pair that can be dealt, and that might be split."""
    pairs = [
        value for value in _CARD_VALUES if shoe[value - 1] >= 2 and _might_split(policy, value)
    ]
    if rules.max_hands == 1 or not pairs:
        return {}
    kept = kept_from_splits(_CARD_VALUES, up, shoe, rules, rules.max_hands)
    values: dict[Row, float] = {}
    for value in pairs:
        rest = shoe - 2 * ONE_OF[value - 1]
        play = policy.after_split[value] if isinstance(policy, Answers) else policy
        split = Split(value, up, rest, rules, rules.max_hands, play, kept[value - 1])
        if play is None:
            worth = split.best()
        elif isinstance(play, Moves) and not play.splits_again:
            worth = split.up_to(2)
        else:  # a chart that splits a pair also splits it again whenever it can
            worth = split.up_to(split.most_hands)
        values["pair", value] = worth
    return values


def _might_split(policy: Column | Answers | None, value: int) -> bool:
    if isinstance(policy, Answers):
        return value in policy.after_split
    return policy is None or Action.SPLIT in CODES[policy["pair", value]]


@lru_cache(maxsize=32)
def _first_round_rules(rules: Rules) -> Rules:
    """Reset the fields that no first round depends on, so that such rules share their answers."""
    return rules.replace(
        seats=1, bankroll=1, min_bet=1, max_bet=None, penetration=0, face_down_card=False
    )


@lru_cache(maxsize=320)
def _outlook(rules: Rules, unseen: tuple[int, ...], up: int, column: Column | None) -> _Outlook:
    """Average every deal against one up card, played by `column` or else as well as it can be."""
    shoe = _behind(up, unseen)
    deals = first_deals(rules, shoe, up, Hands((), up, shoe, rules, column), column)
    return _Outlook(_gain(rules, shoe, up, deals, column), column or _column_for(deals))


def _bots_gain(rules: Rules, unseen: tuple[int, ...], up: int, answers: Answers) -> float:
    """Average every deal against one up card, played as a bot said that it would."""
    shoe = _behind(up, unseen)
    deals = first_deals(rules, shoe, up, Hands((), up, shoe, rules, answers.unsplit), answers)
    return _gain(rules, shoe, up, deals, answers)


def _behind(up: int, unseen: tuple[int, ...]) -> Ints:
    """Return the shoe that is left behind an up card."""
    return topped_up(np.array(unseen) - ONE_OF[up - 1], up, BEST_TOTAL)


def _gain(
    rules: Rules, shoe: Ints, up: int, deals: list[Deal], policy: Column | Answers | None
) -> float:
    """Add up the deals by their chances, with naturals, the peek and insurance."""
    left = np.maximum(shoe - COUNTS[_DEAL_ROWS], 0)
    dealer_natural = dealer.natural(up, left)
    in_play = dealer.in_play(up, left, rules)
    insurance = insurance_value(left)
    may_insure = rules.insurance and up == ACE

    gain = 0.0
    for place, deal in enumerate(deals):
        if deal.chance == 0:
            continue
        if deal.hand.is_natural:
            value = PAYOUTS[rules.blackjack_pays] / CENTS * (1 - dealer_natural[place])
        else:
            lost_at_the_peek = 1 - in_play[place]
            value = _value_as_played(deal, policy) - lost_at_the_peek
        if may_insure and _insures(deal, insurance[place], policy):
            value += insurance[place]
        gain += deal.chance * float(value)
    return gain


def _value_as_played(deal: Deal, policy: Column | Answers | None) -> float:
    """Return the value of the action that `policy` takes on a deal, or else of the best one."""
    if policy is None:
        return max(deal.values.values())
    if isinstance(policy, Answers):
        return deal.values[policy.unsplit.by_row[deal.row]]
    return deal.values[policy.choose(deal.hand, legal=deal.values)]


def _insures(deal: Deal, insurance: float, policy: Column | Answers | None) -> bool:
    """Say whether a deal takes insurance of this value. A chart never does."""
    if isinstance(policy, Answers):
        return deal.row in policy.insured
    return policy is None and insurance > 0


def _column_for(deals: list[Deal]) -> Column:
    """Return the column whose every cell is best for the deals in its row."""
    sums: dict[Row, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for hand, chance, values in deals:
        if hand.is_pair:
            sums[pair_row(hand)] = values
        for action, value in values.items():
            if action is not Action.SPLIT:
                sums[total_row(hand)][action] += chance * value
    codes = []
    for row in ROWS:
        _, number = row
        if number == BEST_TOTAL:
            codes.append("S")
        else:
            codes.append(_best_code(sums[row]))
    return Column(tuple(codes))


def _best_code(values: Mapping[Action, float]) -> str:
    """Return the code of the best action, with the best of those that can stand in for it."""
    worth = {}
    for code, actions in CODES.items():
        if all(action in values for action in actions):
            worth[code] = [values[action] for action in actions]
    # Lists compare by their first items, and then by their second.
    return max(worth, key=lambda code: worth[code])
