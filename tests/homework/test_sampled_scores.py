"""A score from rounds must agree with the exact one, and its interval must hold the truth."""

import random

import pytest

import bjwidgets as bj
from bjwidgets.homework.bots.prices import Prices
from bjwidgets.homework.bots.rounds import play_rounds
from bjwidgets.homework.bots.scores import sampled_score

NO_SPLITS = bj.VEGAS.replace(max_hands=1)


def chart_cost(rules, chart):
    return bj.house_edge(rules, chart=chart) - bj.house_edge(rules)


def splitting_everything(rules):
    chart = bj.basic_strategy(rules)
    for pair in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]:
        for up in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]:
            chart = chart.replace(f"pair {pair}", up, "split")
    return chart


@pytest.mark.parametrize(
    "rules",
    [
        bj.VEGAS.replace(decks=1),
        bj.Rules(dealer_peeks=False, original_bets_only=True),
        bj.VEGAS.replace(charlie=5),
    ],
    ids=["peek", "no peek", "Charlie"],
)
def test_a_decision_costs_what_the_coach_says(rules):
    chooser = random.Random(1)
    views = []

    def play(view):
        views.append(view)
        if "split" in view.legal_actions:
            return "split"
        return chooser.choice(sorted(view.legal_actions))

    def insure(view):
        views.append(view)
        return True

    rounds = play_rounds(bj.Bot("Any", play, insure=insure), rules, rounds=100)
    situations = [situation for decisions in rounds for situation, _ in decisions]
    prices = Prices(rules)
    assert any(situation.split_from for situation in situations)
    for view, situation in zip(views, situations, strict=True):
        costs = prices.costs(situation)
        assert set(costs) == view.legal_actions
        if not situation.split_from:  # the coach also sees the other hands of a split
            values = bj.advise(view).ev
            expected = {action: max(values.values()) - values[action] for action in values}
            assert costs == pytest.approx(expected, abs=1e-9)


def test_a_sampled_score_agrees_with_the_exact_one_through_splits():
    chart = splitting_everything(bj.VEGAS)
    rounds = play_rounds(bj.BasicBot(chart=chart), bj.VEGAS, rounds=4000)
    score = sampled_score(rounds, Prices(bj.VEGAS))
    assert score.cost.low < chart_cost(bj.VEGAS, chart) < score.cost.high
    assert score.cost.high - score.cost.low < score.cost.value / 2


def test_the_interval_holds_a_random_bots_true_cost_95_times_in_100():
    # A bot that follows one of two charts for a whole round, by a coin, costs their average.
    good = bj.basic_strategy(NO_SPLITS)
    bad = good
    for total in range(12, 17):
        for up in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]:
            bad = bad.replace(f"hard {total}", up, "stand")
    truth = (chart_cost(NO_SPLITS, good) + chart_cost(NO_SPLITS, bad)) / 2

    def play(view):
        return random.Random(view.round).choice([good, bad]).play(view)

    rounds = play_rounds(bj.Bot("Fickle", play), NO_SPLITS, rounds=12_000)
    prices = Prices(NO_SPLITS)
    costs = [sampled_score(rounds[start::40], prices).cost for start in range(40)]
    assert sum(cost.low <= truth <= cost.high for cost in costs) >= 35
    whole = sampled_score(rounds, prices).cost
    assert whole.low < truth < whole.high < 1.2 * truth


def test_a_bot_that_made_no_mistake_may_still_have_one():
    rounds = play_rounds(bj.PerfectBot(), NO_SPLITS, rounds=50)
    score = sampled_score(rounds, Prices(NO_SPLITS))
    assert score.cost.low == score.cost.value == 0 < score.cost.high
    assert score.costliest == ()


def test_every_bot_is_dealt_the_same_rounds_from_a_fresh_shoe():
    def first_decisions(action):
        seen = {}

        def play(view):
            random.random()
            seen.setdefault(view.round, (view.hand.cards, view.up_card, sum(view.unseen)))
            return action

        play_rounds(bj.Bot("Any", play), bj.CASINO, rounds=200)
        return seen

    standing = first_decisions("stand")
    assert standing == first_decisions("hit")
    assert {unseen for _, _, unseen in standing.values()} == {6 * 52 - 3}
