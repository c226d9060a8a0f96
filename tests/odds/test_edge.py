"""The edge under the rules of real casinos, and the short cuts that work it out."""

import subprocess
import sys

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.core.cards import full_shoe
from bjwidgets.odds import dealer
from bjwidgets.odds.draws import COUNTS, KEYS
from bjwidgets.odds.removals import Removals


def test_the_european_game():
    assert f"{bj.house_edge(bj.EUROPEAN):.3%}" == "0.661%"
    chart = bj.basic_strategy(bj.EUROPEAN)
    assert chart.action("6 5", "10") == "hit"
    assert chart.action("8 8", "10") == "hit"
    assert chart.action("8 8", "A") == "hit"
    assert chart.action("A A", "A") == "hit"
    assert chart.action("A A", "10") == "split"


@pytest.mark.parametrize("rules", [bj.EUROPEAN, bj.Rules(decks=1, surrender=False)], ids=repr)
def test_without_surrender_original_bets_only_is_as_good_as_a_peek(rules):
    peek = rules.replace(dealer_peeks=True)
    original = rules.replace(dealer_peeks=False, original_bets_only=True)
    assert bj.house_edge(original) == pytest.approx(bj.house_edge(peek), rel=0, abs=1e-12)
    assert bj.house_edge(original) < bj.house_edge(rules.replace(dealer_peeks=False)) - 5e-4


def test_with_a_peek_original_bets_only_changes_nothing():
    rules = bj.Rules(original_bets_only=True)
    assert bj.house_edge(rules) == bj.house_edge()
    assert bj.evaluate("8 8", "A", rules).ev == bj.evaluate("8 8", "A").ev


def test_early_surrender_against_a_ten():
    rules = bj.Rules(dealer_peeks=False, surrender_against_ace=False)
    chart = bj.basic_strategy(rules)
    assert [chart.action("10 4", up) for up in ("10", "A")] == ["surrender", "hit"]
    assert "surrender" not in bj.evaluate("10 6", "A", rules).ev
    assert not [play for play in bj.indices(rules) if (play.action, play.up) == ("surrender", "A")]


@pytest.mark.parametrize("up", [1, 2, 6, 10])
@pytest.mark.parametrize("shoe", [full_shoe(8), (3, 0, 4, 1, 2, 0, 4, 3, 1, 9)])
def test_all_removals_at_once_are_as_each_alone(up, shoe):
    rules = bj.VEGAS
    shoe = np.array(shoe)
    rng = np.random.default_rng(up)
    can_be_spared = (shoe >= COUNTS).all(axis=1)
    rows = rng.choice(np.flatnonzero(can_be_spared), 200)
    totals = rng.integers(4, 22, len(rows))
    # On each of 17 to 21, the dealer keeps 2 stakes for a win, 1 for a push and 0 for a loss.
    stakes = np.sign(np.arange(17, 22) - totals[:, None]) + 1
    chances = dealer.stands(up, shoe - COUNTS[rows], rules)
    alone = (chances * stakes).sum(axis=1)
    at_once = dealer.kept(up, shoe, Removals(KEYS[rows]), totals, rules)
    assert at_once == pytest.approx(alone, rel=0, abs=1e-13)


#: In a browser NumPy's own choice of integer has 32 bits. This makes the same choice here.
NARROW = """
import numpy as np

def narrowed(make):
    def narrow(*args, **options):
        made = make(*args, **options)
        if made.dtype == np.int64 and "dtype" not in options:
            return made.astype(np.int32)
        return made
    return narrow

np.intp = np.int32
np.arange = narrowed(np.arange)
np.array = narrowed(np.array)
import bjwidgets as bj
print(bj.house_edge())
"""


def test_no_key_overflows_where_integers_have_32_bits():
    edge = subprocess.check_output([sys.executable, "-c", NARROW])
    assert float(edge) == pytest.approx(bj.house_edge(), rel=0, abs=1e-12)
