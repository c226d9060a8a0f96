"""Adding up a game."""

import random

import bjwidgets as bj
from bjwidgets.training.ledger import Ledger
from tests.strategies import play_random_rounds


def test_a_long_game_is_thinned_and_still_adds_up():
    table = bj.Table(players=["Ada"], seed=1)
    play_random_rounds(table, random.Random(1), 1500)
    ledger = Ledger(table.history, lambda _decision: 0)
    for _ in range(1500):
        ledger.advance()
    [ada] = ledger.accounts
    assert 200 <= len(ada.curve) <= 400
    assert ada.curve[0] == (0, 100_000)
    assert ada.curve[-1] == (1500, 100 * table.balance("Ada"))
    assert ada.net_cents == round(100 * bj.to_dataframe(table).net.sum())
