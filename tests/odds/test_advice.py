"""What each choice is worth for one hand, and the questions that are refused."""

import pytest

import bjwidgets as bj
from tests.strategies import dealt


def split_value(*actions, stack="8 10 8 6 8", **rules):
    table = dealt(stack, *actions, **rules)
    return bj.advise(table.view()).ev["split"]


def test_advice_does_not_depend_on_the_hole_card():
    with_a_two = bj.advise(dealt("8 2 8 10").view())
    with_a_nine = bj.advise(dealt("8 9 8 10").view())
    assert with_a_two == with_a_nine == bj.evaluate("8, 8", "k♠")


def test_cards_can_be_given_by_value():
    assert bj.evaluate([1, 7], 1) == bj.evaluate("A 7", "A")


def test_a_split_allows_for_the_money_left():
    no_doubles = {"double_after_split": False}
    assert split_value(bankroll=20) == split_value(max_hands=2, **no_doubles)
    assert split_value(bankroll=40) == max(split_value(max_hands=2), split_value(**no_doubles))
    assert split_value(bankroll=80) == split_value() > split_value(bankroll=70)
    assert "split" not in bj.advise(dealt("8 10 8 6", bankroll=19).view()).ev


def test_a_split_allows_for_the_hands_already_made():
    view = dealt("8 10 8 6 8", "split").view()
    three = bj.evaluate("8 8", 6, bj.Rules(max_hands=3), view.unseen)
    assert bj.advise(view).ev["split"] == three.ev["split"]


def test_a_last_few_cards_give_certainties():
    advice = bj.evaluate("10 6", "6", unseen=[0] * 9 + [3])
    assert advice.ev == pytest.approx({"stand": 1, "hit": -1, "surrender": -0.5, "double": -2})
    assert (advice.bust, advice.dealer["bust"]) == (1, 1)
    assert bj.evaluate("10 9", "6", unseen=[0] * 9 + [1]).best == "stand"


def test_a_natural_and_a_21_only_stand():
    assert bj.evaluate("A K", "10").ev == pytest.approx({"stand": 1.5})
    assert list(bj.evaluate("7 7 7", "10").ev) == ["stand"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("10", "5"), "at least two"),
        (("10 10 5", "5"), "has bust"),
        (("10 X", "5"), "not a card"),
        (("10 5", "5 5"), "one card"),
        (("A A A A", "A", bj.CLASSIC), "5 aces, but the shoe has 4"),
        (("10 5", "5", bj.CLASSIC, [4] * 10), "6 5s, but the shoe has 4"),
        (("10 5", "5", bj.CASINO, [4] * 9), "ten whole counts"),
        (("10 5", "5", bj.CASINO, [-1] * 10), "none negative"),
        (("10 5", "5", bj.CASINO, [0.5] * 10), "ten whole counts"),
        (("10 5", "5", bj.CASINO, [0] * 10), "no cards"),
        (("10 5", "A", bj.CASINO, [0] * 9 + [9]), "peek rules out"),
        (("10 5", "5", "vegas"), "must be a Rules"),
    ],
)
def test_an_impossible_question_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        bj.evaluate(*arguments)


def test_advice_needs_a_view_with_a_turn():
    with pytest.raises(ValueError, match="nothing to advise"):
        bj.advise(bj.Table().view())
    with pytest.raises(ValueError, match="takes a view"):
        bj.advise(bj.Table())
