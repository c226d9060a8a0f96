import pytest

import bjwidgets as bj
from bjwidgets.core.hand_name import hand_name


def view_of(first, second):
    table = bj.Table(bj.Rules(insurance=False), stack=[first, "7", second, "A"])
    table.bet(table.players[0], 10)
    table.deal()
    return table.view()


@pytest.mark.parametrize(
    ("cards", "name", "as_a_pair"),
    [("88", "16", "pair of 8s"), ("AA", "soft 12", "pair of aces"), ("KT", "20", "pair of tens")],
)
def test_a_pair_is_named_by_its_cards_only_if_it_can_be_split(cards, name, as_a_pair):
    hand = view_of(*cards).hand
    assert hand_name(hand) == name
    assert hand_name(hand, can_split=True) == as_a_pair


def test_a_soft_hand_is_named_as_in_the_chart_and_keeps_its_label():
    view = view_of("A", "7")
    assert hand_name(view.hand) == "soft 18"
    assert view.hand.label == "8 / 18"
    assert hand_name(view.dealer) == "ace"
