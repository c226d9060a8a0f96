"""Hands and rows as people write them."""

import re

import pytest

import bjwidgets as bj
from bjwidgets.charts.rows import read_row


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("A7", "A 7"),
        ("88", "8 8"),
        ("22", "2 2"),
        ("tt", "10 10"),
        ("1010", "10 10"),
        ("10-6", "10 6"),
        ("10 – 6", "10 6"),
        ("10+6", "10 6"),
        ("A/7", "A 7"),
        ("AsKd", "A K"),
        ("q♠6♥", "Q 6"),
        ("A34", "A 3 4"),
    ],
)
def test_cards_may_be_run_together_or_joined(typed, cards):
    assert bj.evaluate(typed, 9).ev == bj.evaluate(cards, 9).ev
    assert read_row(typed) == read_row(cards)


def test_suits_that_are_run_together_are_kept():
    table = bj.Table(players=["Ada"], stack="As9hKd-7c")
    table.bet("Ada", 10)
    table.deal()
    assert repr(table.view().seats[0].hands[0].cards) == "(A♠, K♦)"


@pytest.mark.parametrize(
    ("total", "row"),
    [("16", "hard 16"), (16, "hard 16"), ("21", "hard 21"), ("hard 9", "hard 9"), ("s18", "s18")],
)
def test_a_total_is_told_which_cards_to_write(total, row):
    with pytest.raises(ValueError, match="is a total") as caught:
        bj.evaluate(total, 10)
    [suggested] = re.findall("as in '(.+)'", str(caught.value))
    assert read_row(suggested) == read_row(row)


@pytest.mark.parametrize("cards", [[22, 5], [10, -5], "10-", "A1"])
def test_what_only_looks_like_cards_is_refused(cards):
    with pytest.raises(ValueError, match="not a card"):
        bj.evaluate(cards, 10)


def test_a_row_has_many_spellings():
    spellings_of = {
        ("hard", 16): ["H16", " Hard  16 ", "hard16", "10-6", "hard 9 7"],
        ("soft", 18): ["s18", "A7", "soft A7"],
        ("pair", 8): ["p8", "8s", "8-8", "pairs 8", "pair of 8s", "pair 88"],
        ("pair", 10): ["pair 10", "pair K", "KQ", "tens"],
        ("pair", 1): ["pair a", "AA", "aces"],
    }
    for row, spellings in spellings_of.items():
        assert [read_row(typed) for typed in spellings] == [row] * len(spellings)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("16", "write 'hard 16' or 'soft 16'"),
        ("9", "write 'hard 9'"),
        ("sixteen", "'sixteen' is not a row"),
        ("17+", "several rows"),
        ("5-8", "several rows or two cards"),
        ("pair 16", "as in 'pair 8'"),
        ("soft 10 6", "cards of hard 16"),
    ],
)
def test_a_doubtful_row_is_refused_with_what_to_write(row, message):
    with pytest.raises(ValueError, match=message):
        bj.basic_strategy().code(row, 10)
