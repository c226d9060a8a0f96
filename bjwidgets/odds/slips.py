"""What it costs to have one cell of basic strategy wrong.

A *slip* is a wrong play that is made whenever a cell comes up. Its price is how much it adds to the
house edge: for each hand in the cell, the chance of holding that hand times what the wrong play
loses on it. Hands of three cards or more count too, since 10-3-3 is a hard 16 as well.

A hand never comes back to a row that it has left, so one pass prices every cell of a column. The
prices are exact, except that those of totals leave out the hands that follow a split.

>>> from bjwidgets.core.rules import CASINO
>>> prices = slip_prices(CASINO, up=7)
>>> f"{prices['hard', 16][Action.STAND]:.3%}"
'0.055%'
"""

from collections import defaultdict
from functools import lru_cache
from typing import Final

import numpy as np

from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS, Row, pair_row, rows_of, total_row
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import full_shoe
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.rules import Rules
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import ONE_OF, SIZES, Floats, Ints, orderings, row_of
from bjwidgets.odds.edge import Deal, best_column, first_deals
from bjwidgets.odds.hands import Hands

#: The move that a chart has for each play. A slip to "D" or "R" keeps the cell's second choice.
MOVES: Final = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}


@lru_cache(maxsize=80)
def slip_prices(rules: Rules, up: int) -> dict[Row, dict[Action, float]]:
    """Return the price of each wrong play in each row against an up card, in bets a round."""
    column = best_column(rules, up)
    whole_shoe = np.array(full_shoe(rules.decks))
    up_chance = whole_shoe[up - 1] / whole_shoe.sum()
    shoe = whole_shoe - ONE_OF[up - 1]
    hands = Hands((), up, shoe, rules, column)
    deals = first_deals(rules, shoe, up, hands, _splitting_every_pair(column))
    deals = [deal for deal in deals if not deal.hand.is_natural]
    gains_by_hitting = _gains_by_hitting_again(shoe, hands, deals, column)

    deals_by_row = defaultdict(list)
    for deal in deals:
        row = pair_row(deal.hand) if deal.hand.is_pair else total_row(deal.hand)
        deals_by_row[row].append(deal)

    prices: dict[Row, dict[Action, float]] = {}
    for row, its_deals in deals_by_row.items():
        prices[row] = {}
        right_plays = CODES[column[row]]
        for slip in its_deals[0].values:
            if slip is right_plays[0]:
                continue
            changed = column.changed(row, MOVES[slip])
            loss = _gain(its_deals, column) - _gain(its_deals, changed)
            # A code's last play is the one for three cards or more, which can only hit or stand.
            right_when_long = right_plays[-1]
            slip_when_long = CODES[changed[row]][-1]
            if slip_when_long is not right_when_long:
                sign = 1 if right_when_long is Action.HIT else -1
                loss += sign * gains_by_hitting.get(row, 0.0)
            prices[row][slip] = float(up_chance * loss)
    return prices


def _splitting_every_pair(column: Column) -> Column:
    """Return a column for which `first_deals` values every split, and not only the right ones."""
    for row in rows_of("pair"):
        column = column.changed(row, "P")
    return column


def _gain(deals: list[Deal], column: Column) -> float:
    """Add up what a column's plays on some deals are worth, by their chances."""
    gain = 0.0
    for hand, chance, values in deals:
        gain += chance * values[column.choose(hand, legal=values)]
    return gain


def _gains_by_hitting_again(
    shoe: Ints, hands: Hands, deals: list[Deal], column: Column
) -> dict[Row, float]:
    """Return what hitting gains over standing on each total's hands of three cards or more."""
    draws = np.arange(len(hands.total))
    chances = _chances_of_holding(shoe, hands, deals, column)
    gains = chances * (hands.hit(draws) - hands.stand(draws))
    is_long = (SIZES[draws] > 2) & hands.has_choice
    by_row = {}
    for kind, total in ROWS:
        if kind != "pair" and total < BEST_TOTAL:
            is_in_row = (hands.total == total) & (hands.is_soft == (kind == "soft"))
            by_row[kind, total] = float(gains[is_in_row & is_long].sum())
    return by_row


def _chances_of_holding(shoe: Ints, hands: Hands, deals: list[Deal], column: Column) -> Floats:
    """Return the chance that a player who follows the column holds each draw at some point."""
    draws = np.arange(len(hands.total))
    first_orders = np.zeros((len(draws), 1))
    goes_on = hands.hits.copy()
    for hand, _, values in deals:
        draw = row_of(*(card.value for card in hand))
        first_orders[draw] = 1 if hand.is_pair else 2  # a 9 and a 7 can come in either order
        goes_on[draw] = column.choose(hand, legal=values) is Action.HIT
    orders = orderings((), first_orders, goes_on)[: len(draws), 0]
    chances: Floats = orders * Chances(draws)(shoe[None])[0]
    return chances
