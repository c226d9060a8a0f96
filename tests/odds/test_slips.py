"""The price of a slip, against the house edge of a chart that makes it."""

import random

import pytest

import bjwidgets as bj
from bjwidgets.charts.rows import row_name
from bjwidgets.odds.slips import MOVES, slip_prices

NO_SPLITS = [
    bj.CASINO.replace(max_hands=1),
    bj.EUROPEAN.replace(max_hands=1),
    bj.VEGAS.replace(max_hands=1, decks=1),
    bj.VEGAS.replace(max_hands=1, charlie=5),
]


def rise_in_edge(rules, row, up, slip):
    best = bj.basic_strategy(rules)
    changed = best.replace(row_name(row), up, MOVES[slip])
    return bj.house_edge(rules, chart=changed) - bj.house_edge(rules, chart=best)


def some_slips(rules, kinds, count):
    slips = [
        (row, up, slip, price)
        for up in range(1, 11)
        for row, prices in slip_prices(rules, up).items()
        for slip, price in prices.items()
        if row[0] in kinds
    ]
    return random.Random(0).sample(slips, count)


@pytest.mark.parametrize("rules", NO_SPLITS)
def test_with_no_splits_every_price_is_exact(rules):
    for row, up, slip, price in some_slips(rules, ("hard", "soft", "pair"), 30):
        assert price == pytest.approx(rise_in_edge(rules, row, up, slip), abs=1e-12)


def test_a_pairs_price_is_exact():
    for row, up, slip, price in some_slips(bj.CASINO, ("pair",), 15):
        assert price == pytest.approx(rise_in_edge(bj.CASINO, row, up, slip), abs=1e-12)


def test_a_totals_price_lacks_only_the_hands_after_a_split():
    for row, up, slip, price in some_slips(bj.CASINO, ("hard", "soft"), 20):
        rise = rise_in_edge(bj.CASINO, row, up, slip)
        assert 0.7 * rise <= price <= rise + 1e-12
