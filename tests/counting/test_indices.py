"""Index plays: their numbers, playing by them, and changing them."""

import math
import pickle
import random
from statistics import fmean, stdev

import pytest

import bjwidgets as bj
from bjwidgets.counting.plays import Indices
from tests.strategies import dealt, reference

PUBLISHED = reference("counting")
RULES = bj.Rules(**PUBLISHED["indices"][0]["rules"])


@pytest.fixture
def plays():
    return bj.indices(RULES, "hi-lo")


def play_for(case, plays):
    return plays.index(case["row"], case["up"], case["action"])


def test_every_published_index_is_met_within_one(plays):
    assert plays.insurance.at == PUBLISHED["insurance_at"]
    for case in PUBLISHED["indices"]:
        play = play_for(case, plays)
        assert abs(play.at - case["at"]) <= 1, case
        assert play.is_upward is True, case


def test_the_best_plays_are_the_famous_ones(plays):
    famous = [play_for(case, plays) for case in PUBLISHED["indices"]]
    assert list(plays.top(2)) == [plays.insurance, famous[0]]
    assert len([play for play in plays.top(18) if play in famous]) >= 16
    assert list(plays.to_dataframe().worth) == sorted((play.worth for play in plays), reverse=True)


def test_a_play_that_the_count_never_decides_has_no_index(plays):
    play = plays.index("hard 20", "6", "stand")
    assert not play
    assert play.at is None


@pytest.mark.parametrize(("system", "decks"), [("ko", 6), ("halves", 1)])
def test_indices_beat_the_chart_on_real_shoes(system, decks):
    rules = bj.Rules(decks=decks, max_hands=1, bankroll=10**6, insurance=True)
    plays = bj.indices(rules, system)
    chart = bj.basic_strategy(rules)
    table = bj.Table(rules, ["Ada"], seed=1)
    gains = []
    while len(gains) < 400:
        table.bet("Ada", 5)
        table.deal()
        while table.turn:
            view = table.view()
            action, _ = plays.play(view)
            by_chart = chart.play(view)
            if action != by_chart:
                ev = bj.advise(view).ev
                gains.append(ev[action] - ev[by_chart])
            table.act(action)
    standard_error = stdev(gains) / math.sqrt(len(gains))
    assert fmean(gains) > 4 * standard_error


def test_no_plays_give_the_charts_action_and_all_plays_a_legal_one(plays):
    table = bj.Table(RULES.replace(bankroll=10**6), ["Ada"], seed=2)
    rng = random.Random(0)
    chart = bj.basic_strategy(RULES)
    for _ in range(1500):
        table.bet("Ada", 5)
        table.deal()
        while table.turn:
            view = table.view()
            assert plays.top(0).play(view) == (chart.play(view), None)
            action, _ = plays.play(view)
            assert action in view.legal_actions
            if "split" in view.legal_actions:
                table.act("split")  # split hands are rare, and have the most rules
            else:
                table.act(rng.choice(sorted(view.legal_actions)))


@pytest.mark.parametrize(
    ("cards", "count", "action", "settled_by"),
    [
        ("10 9 5 10", 0, "surrender", "surrender"),
        ("10 9 5 10", -0.1, "hit", "surrender"),
        ("10 9 K 6", 4, "split", "split"),
        ("10 9 K 6", 3.9, "stand", "split"),
        ("10 9 2 4", -1, "hit", "stand"),
        ("5 9 5 10", 4, "double", "double"),
    ],
)
def test_the_questions_are_asked_in_order(plays, cards, count, action, settled_by):
    view = dealt(cards, base=RULES).view()
    up = view.up_card.value
    column = bj.basic_strategy(RULES).column(up)
    chosen, play = plays.top(22).decide(column, up, view.hand, view.legal_actions, count)
    assert (chosen, play.action) == (action, settled_by)


def test_a_play_that_is_put_back_keeps_its_direction():
    plays = bj.indices(bj.VEGAS)
    cell = ("hard 17", "A", "surrender")
    for without in (plays.top(3), plays.replace(*cell, None)):
        mine = without.replace(*cell, 2).index(*cell)
        assert repr(mine) == "surrender hard 17 against A at +2 or less"


def test_a_player_may_change_add_and_remove_plays_in_a_copy(plays):
    mine = plays.top(2)
    mine = mine.replace("hard 16", "K", "stand", 1)
    mine = mine.replace("10 2", 3, "stand", 2.0)
    mine = mine.replace("insurance", "A", "insure", None)
    assert mine.as_text() == "h16S10>1,h12S3>2"
    assert math.isnan(mine[0].worth)
    assert plays.index("hard 16", "10", "stand").at == 0


def test_plays_come_back_from_text_and_from_a_pickle(plays):
    assert Indices.from_text(plays.as_text(), RULES, plays.system) == plays
    assert pickle.loads(pickle.dumps(plays)) == plays


def test_a_bad_change_is_refused_with_its_cause(plays):
    with pytest.raises(ValueError, match="against hitting"):
        plays.replace("hard 16", 10, "hit", 0)
    with pytest.raises(ValueError, match="whole"):
        plays.replace("hard 9", 2, "double", 0.5)


def test_indices_as_text_name_the_options_that_they_were_made_for():
    plays = Indices(bj.VEGAS, bj.count_system("KO", start=0), ())
    assert repr(plays) == "KO indices, start=0"
