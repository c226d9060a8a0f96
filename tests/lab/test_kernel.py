"""The kernel is a second implementation of the rules, so it is pinned to the first."""

import dataclasses
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.charts.column import CODES, Column
from bjwidgets.charts.rows import ROWS
from bjwidgets.core.dealer import Dealer
from bjwidgets.counting.systems import SYSTEMS
from bjwidgets.lab import bare_table, compiled_rounds, kernel, planning, table_rounds
from bjwidgets.lab.shuffling import SimulationShoe
from bjwidgets.odds.chart import Chart
from tests.counters import any_counter
from tests.strategies import any_rules, reference, seeded

pytestmark = pytest.mark.filterwarnings("ignore:.*maximum bet cuts it")

BASE = bj.VEGAS.replace(decks=4, resplit_aces=True, seats=1, dealer_peeks=False)
#: For each field, another value that must change the rounds.
CHANGES = {
    "min_bet": 7,
    "max_bet": 12,
    "decks": 2,
    "penetration": 1,
    "blackjack_pays": "6:5",
    "dealer_hits_soft_17": False,
    "dealer_peeks": True,
    "original_bets_only": True,
    "double": "10-11",
    "double_after_split": False,
    "max_hands": 2,
    "resplit_aces": False,
    "hit_split_aces": True,
    "surrender": False,
    "surrender_against_ace": False,
    "insurance": False,
    "charlie": 5,
}
#: And for these, one that must not: the bot plays alone, with an unlimited bankroll.
WITHOUT_EFFECT = {"seats": 3, "bankroll": 5, "face_down_card": True}


def random_chart(seed):
    """Return a chart that can make any move on any hand. It hits often, and splits most pairs."""
    rng = random.Random(seed)
    for_totals = [code for code in CODES if "split" not in CODES[code]] + ["H"] * 4
    for_pairs = for_totals + ["Rp"] + ["P"] * 20
    columns = []
    for _ in range(10):
        codes = [rng.choice(for_pairs if kind == "pair" else for_totals) for kind, _ in ROWS]
        columns.append(Column(tuple(codes)))
    return Chart(bj.CASINO, tuple(columns))


class Uncompiled(bj.CountingBot):
    """A subclass plays at a real table."""


def at_a_table(bot):
    """Return a bot that plays the same, but that the kernel will not take."""
    if isinstance(bot, bj.CountingBot):
        return Uncompiled("Real", bot.chart, bot.ramp, system=bot.system, indices=bot.indices)
    return bj.Bot("Real", bot.play, bot.bet, bot.insure)


def both_ways(rules, bot, rounds, seed=0, others=0):
    """Return each round's cents, once the kernel and the table are seen to agree on them."""
    fast = bj.simulate(rules, bot, rounds, seed=seed, others=others)
    real = bj.simulate(rules, at_a_table(bot), rounds, seed=seed, others=others)
    assert (fast.path, real.path) == ("kernel", "table")
    assert fast._tally.trace.tolist() == real._tally.trace.tolist()
    assert fast._tally.kinds == real._tally.kinds
    assert fast.rounds_per_shoe == real.rounds_per_shoe
    return fast._tally.trace.tolist()


@seeded(50)
@given(any_rules(), st.integers(0, 10**6))
def test_random_rules_and_charts_pay_the_same_to_the_cent(rules, seed):
    both_ways(rules, bj.CountingBot(chart=random_chart(seed)), 600, seed)


@seeded(20)
@given(any_rules(), st.integers(0, 10**6))
def test_random_systems_indices_and_ramps_pay_the_same_to_the_cent(rules, seed):
    both_ways(rules, any_counter(rules, seed, random_chart(seed)), 600, seed)


@seeded(15)
@given(any_rules(), st.integers(1, 4), st.integers(0, 10**6))
def test_a_counter_after_other_players_is_paid_the_same_to_the_cent(rules, others, seed):
    rules = rules.replace(seats=5, face_down_card=False)
    both_ways(rules, any_counter(rules, seed, random_chart(seed)), 150, seed, others)


@pytest.mark.parametrize(("seed", "void_round"), [(17961, 0), (518, 4)])
def test_a_round_that_uses_up_every_card_is_void(seed, void_round, monkeypatch):
    # Even if five players split and hit all that they can, this is one round in 50,000.
    rules = bj.CASINO.replace(decks=1, penetration=1)
    column = Column(tuple("P" if kind == "pair" else "H" for kind, _ in ROWS))
    greedy = Chart(rules, (column,) * 10)
    monkeypatch.setattr(planning, "basic_strategy", lambda rules: greedy)
    monkeypatch.setattr(bare_table, "BasicBot", lambda name: bj.BasicBot(name, greedy))
    voids = []
    settle = Dealer._settle

    def settle_and_note(dealer, *, void):
        voids.append(void)
        settle(dealer, void=void)

    monkeypatch.setattr(Dealer, "_settle", settle_and_note)
    both_ways(rules, bj.BasicBot(chart=greedy), 30, seed, others=4)
    assert voids.index(True) == void_round


@pytest.mark.parametrize("system", ["Hi-Lo", "KO"])
def test_computed_indices_give_the_same_results_by_count(system):
    rules = bj.VEGAS.replace(decks=2)
    bot = bj.CountingBot(indices=bj.indices(rules, system), ramp={-1: 1, 2: 4, 3: 8})
    fast = bj.simulate(rules, bot, 4000, seed=1)
    real = bj.simulate(rules, at_a_table(bot), 4000, seed=1)
    assert 0 < fast.rounds_bet == real.rounds_bet < 4000
    assert fast.to_dataframe("counts").equals(real.to_dataframe("counts"))
    without_indices = bj.CountingBot(system=system, ramp=bot.ramp)
    assert fast.ev != bj.simulate(rules, without_indices, 4000, seed=1).ev


@pytest.mark.parametrize("system", [*SYSTEMS, [10] * 9 + [-10], [-10] * 9 + [9.5]], ids=str)
def test_each_system_agrees_down_to_the_last_card(system):
    bot = bj.CountingBot(system=system, ramp={-40: 2, -2: 0, 0: 1, 1: 3, 60: 5})
    both_ways(bj.VEGAS.replace(decks=1, penetration=1), bot, 500)


@pytest.mark.parametrize("rounding", ["floor", "truncate", "nearest"])
@pytest.mark.parametrize("decks_to", [None, 1 / 3, 0.5, 8])
def test_the_kernels_count_is_the_systems_for_every_running_count(rounding, decks_to):
    system = bj.count_system("halves", decks_to=decks_to, rounding=rounding)
    rules = bj.VEGAS.replace(decks=8)
    bot = bj.CountingBot(system=system, ramp=[1])
    plan = planning.plan_for(rules, bot, random_chart(0), others=0)
    for unseen in [*range(1, 417, 13), 26, 52, 104, 416]:
        for half_points in [*range(-60, 61), -10_320, 10_319]:
            count = system.rounding.whole(system.unrounded(half_points / 2, unseen))
            assert kernel._count.py_func(half_points, unseen, plan) == count


def test_every_rule_is_covered():
    assert {*CHANGES, *WITHOUT_EFFECT} == {field.name for field in dataclasses.fields(bj.Rules)}


@pytest.mark.parametrize("field", CHANGES | WITHOUT_EFFECT)
def test_each_rule_reaches_the_kernel(field):
    bot = bj.CountingBot(chart=random_chart(0))
    before = bj.simulate(BASE, bot, 6000, seed=0)._tally.trace.tolist()
    new_value = (CHANGES | WITHOUT_EFFECT)[field]
    after = both_ways(BASE.replace(**{field: new_value}), bot, 6000)
    assert (after != before) == (field in CHANGES)


@pytest.mark.parametrize("bot", [bj.BasicBot(), bj.DealerBot()], ids=repr)
def test_the_built_in_bots_agree_across_blocks(bot, monkeypatch):
    monkeypatch.setattr(compiled_rounds, "BLOCK", 1024)
    monkeypatch.setattr(table_rounds, "BLOCK", 1024)
    assert len(both_ways(bj.VEGAS, bot, 3000)) == 3000


@pytest.mark.parametrize("row", reference("edges")["rows"])
def test_a_fresh_shoe_gives_the_reference_edge(row):
    result = bj.simulate(bj.Rules(**row["rules"], penetration=0), bj.BasicBot(), 3e7, seed=1)
    assert result.stderr < 2.2e-4
    assert result.ev == pytest.approx(-row["house_edge_by_chart"], abs=3.5 * result.stderr)


@pytest.mark.parametrize("row", reference("counting")["edges"])
def test_early_surrender_against_a_ten_gives_the_reference_edge(row):
    result = bj.simulate(bj.Rules(**row["rules"], penetration=0), bj.BasicBot(), 3e7, seed=1)
    assert result.ev == pytest.approx(-row["house_edge"], abs=3.5 * result.stderr)


def test_every_card_is_as_likely_in_every_place():
    shuffles = 20_000
    shoe = SimulationShoe(decks=1)
    shoe.start_block(1)

    def order(number):
        shoe.shuffle(number)
        return [shoe.draw().value for _ in range(52)]

    orders = np.array([order(number) for number in range(shuffles)])
    assert Counter(orders[-1].tolist()) == {**dict.fromkeys(range(1, 10), 4), 10: 16}
    seen = np.stack([(orders == value).sum(axis=0) for value in range(1, 11)])
    expected = shuffles * np.array([[1 / 13]] * 9 + [[4 / 13]])
    chi_squared = ((seen - expected) ** 2 / expected).sum()
    assert 370 < chi_squared < 570  # a fair shuffle gives 468 ± 31
