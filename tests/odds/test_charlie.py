"""The Charlie rule in the odds, and in all that is worked out from them.

Small shoes are played under the rule in `test_brute_force`, and the coach in `test_reasons`.
"""

from datetime import date

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.charts.chart_html import CHARLIE_NOTE
from bjwidgets.charts.chart_svg import chart_svg
from bjwidgets.core.cards import full_shoe
from bjwidgets.core.history import Decision
from bjwidgets.counting.leads import leads
from bjwidgets.odds.bot_costs import bot_costs
from bjwidgets.training.judge import Basis
from bjwidgets.training.played_hand import PlayedHand
from bjwidgets.ui.text import coach_text
from tests.strategies import dealt, reference

FIVE_CARDS = bj.VEGAS.replace(charlie=5)


def four_card_soft_20():
    return dealt("A 7 2 6 3 4", "hit", "hit", base=FIVE_CARDS).view()


@pytest.mark.parametrize("row", reference("charlie-edges")["rows"])
def test_the_edge_agrees_with_a_separate_recursion(row):
    edge = bj.house_edge(bj.Rules(**row["rules"]))
    assert edge == pytest.approx(row["house_edge"], rel=0, abs=1e-9)


@pytest.mark.parametrize(("cards", "points"), [(5, "1.50"), (6, "0.14"), (7, "0.01")])
def test_the_rule_is_worth_what_the_manual_says(cards, points):
    gain = bj.house_edge(bj.VEGAS) - bj.house_edge(bj.VEGAS.replace(charlie=cards))
    assert f"{100 * gain:.2f}" == points


def test_a_charlie_only_stands_and_loses_only_to_a_natural():
    assert bj.evaluate("2 2 2 3 3", "10", FIVE_CARDS).ev == {"stand": 1}
    assert bj.basic_strategy(FIVE_CARDS).action("2 2 2 3 3", "10") == "stand"
    no_peek = FIVE_CARDS.replace(dealer_peeks=False)
    natural = 24 / (6 * 52 - 6)
    ev = bj.evaluate("2 2 2 3 3", "10", no_peek).ev
    assert ev == pytest.approx({"stand": 1 - 2 * natural})


def test_the_perfect_bot_hits_for_a_charlie():
    assert bj.PerfectBot().play(four_card_soft_20()) == "hit"


def test_a_bots_costs_add_up_and_it_is_never_asked_about_a_charlie():
    def play(view):
        assert len(view.hand) < 5
        if "split" in view.legal_actions and view.hand.total < 8:
            return "split"
        return "hit" if view.hand.total < 17 else "stand"

    costs = bot_costs(play, FIVE_CARDS)
    gap = bj.house_edge(FIVE_CARDS, bot=play) - bj.house_edge(FIVE_CARDS)
    assert costs.total == pytest.approx(gap, abs=1e-12)
    assert ("soft 20", "6", "stand", "hit") in [hand[:4] for hand in costs.hands]


def test_an_index_leaves_out_hands_that_have_already_won():
    shoe = np.array(full_shoe(1))
    rules = bj.CLASSIC.replace(charlie=5)  # nothing is doubled, split or surrendered
    chart = bj.basic_strategy(rules)

    def chance_of_being_asked(hand, left):
        """Follow the chart against a 7, and return the chance of a choice on hard 16."""
        pips = sum(hand)
        is_soft = 1 in hand and pips <= 11
        total = pips + 10 * is_soft
        if len(hand) == 5 or total >= 21:
            return 0
        if pips == 16:
            return 1
        if len(hand) >= 2 and chart.code(f"{'soft' if is_soft else 'hard'} {total}", 7) == "S":
            return 0
        chance = 0
        for place in np.flatnonzero(left):
            rest = left - np.eye(10, dtype=int)[place]
            chance += left[place] / left.sum() * chance_of_being_asked([*hand, place + 1], rest)
        return chance

    expected = 4 / 52 * chance_of_being_asked([], shoe - np.eye(10, dtype=int)[6])
    lead = leads(rules, shoe, np.zeros(10))["hard 16", "7", bj.Action.STAND]
    assert lead.chance == pytest.approx(expected, abs=1e-12)


def test_hitting_for_a_charlie_is_not_held_against_a_learner():
    view = four_card_soft_20()
    played = PlayedHand.of(view, bj.Action.HIT, date(2025, 1, 1), 0)
    assert played.judged(FIVE_CARDS) is None
    assert not played.judged(bj.VEGAS).is_right


def test_a_phones_closed_card_says_why_to_hit_a_soft_20():
    remark = coach_text.remark_before(four_card_soft_20(), Basis(), tells_count=False)
    assert "One more card cannot bust you, and wins as a Charlie." in remark.in_short


def test_the_coach_says_when_a_charlie_overturns_an_index():
    view = dealt("2 7 3 5 4 3", "hit", "hit", base=FIVE_CARDS).view()
    basis = Basis(plays=bj.indices(FIVE_CARDS), is_by_indices=True)
    decision = Decision(view, bj.Action.HIT)
    assert basis.recommended(view) == "stand"
    assert basis.mistake(decision) is None
    assert "But an index goes by totals" in coach_text.verdict(decision, basis)


@pytest.mark.parametrize("rules", [bj.VEGAS, FIVE_CARDS], ids=["plain", "Charlie"])
def test_a_chart_warns_of_a_charlie_only_under_the_rule(rules, tmp_path):
    chart = bj.basic_strategy(rules)
    for drawn in repr(chart), chart._repr_html_(), chart_svg(chart, rules):
        assert (str(CHARLIE_NOTE)[:25] in drawn) == (rules is FIVE_CARDS)
    (tmp_path / "chart.txt").write_text(repr(chart), encoding="utf-8")
    assert bj.read_chart(tmp_path / "chart.txt", rules) == chart
