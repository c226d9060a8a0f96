"""Bad input is refused with its reason and changes nothing, while untidy input is understood."""

import re
from decimal import Decimal

import pytest

import bjwidgets as bj
from tests.strategies import dealt


def assert_refused(table, reason, command, *args):
    """Call the table's method named `command`, which must refuse and change nothing."""
    before = table.view()
    with pytest.raises(bj.IllegalMove, match=reason):
        getattr(table, command)(*args)
    assert table.view() == before


@pytest.mark.parametrize(
    "bet", [25, 25.0, Decimal("25.00"), " $25 ", "25.00", "\ufeff25\r\n", "25$"]
)
def test_bets_are_read_as_people_type_them(bet):
    table = bj.Table(players=["Ada"])
    table.bet("Ada", bet)
    assert table.view().seats[0].bet == 25


@pytest.mark.parametrize(
    ("bet", "reason"),
    [
        ("", "empty"),
        *((bad, "number of dollars") for bad in ("abc", float("nan"), True, None, "2,50", "1e1")),
        *((low, "minimum") for low in (0, -5, 4, "-$5")),
        (101, "maximum"),
        (12.5, "whole"),
        (60, "balance of"),
        (Decimal("1e999999"), "between"),
    ],
)
def test_bad_bets(bet, reason):
    assert_refused(bj.Table(bj.Rules(bankroll=50), ["Ada"]), reason, "bet", "Ada", bet)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((same, "already") for same in ("Zoë", " ZOË ", "Zoe\u0308")),
        *((blank, "empty") for blank in ("", " \t", "\u200b")),
        ("x" * 33, "at most 32"),
        ("a\u202eb", "control"),
        (7, "text"),
    ],
)
def test_a_bad_name_is_refused(name, reason):
    assert_refused(bj.Table(players=["Zoë"]), reason, "join", name)


def test_a_sixth_player():
    assert_refused(bj.Table(players=list("ABCDE")), "full", "join", "F")


def test_commands_out_of_turn():
    table = bj.Table(players=["Ada"])
    assert_refused(table, "Nobody has placed", "deal")
    assert_refused(table, "deal first", "act", "hit")
    assert_refused(table, "Nobody called", "bet", "Bo", 5)
    assert_refused(table, "still has", "rebuy", "Ada")
    table = dealt("10 9 6 8")
    assert_refused(table, "not an action", "act", "twist")
    for command in (["deal"], ["bet", "Ada", 5], ["join", "Bo"], ["leave", "Ada"]):
        assert_refused(table, "Finish this round", *command)


@pytest.mark.parametrize(
    "fields",
    [
        *({"seats": bad} for bad in (0, 6, True)),
        *({"decks": bad} for bad in (0, 9, 1.5, "six")),
        *({"penetration": bad} for bad in (-0.1, 75, float("nan"), 10**400, "half")),
        {"min_bet": 0},
        {"max_bet": 4},
        {"bankroll": 4},
        {"blackjack_pays": "7:5"},
        {"double": True},
        {"max_hands": 5},
        {"surrender": "no"},
        {"face_down_card": True},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_impossible_rules_are_refused_by_name(fields):
    [name] = fields
    with pytest.raises(ValueError, match=name):
        bj.Rules(**fields)


@pytest.mark.parametrize(
    ("stack", "reason"),
    [
        ("As as", "copies of A♠"),
        ("7 7 7 7 7", "copies of 7"),
        ("1h", "not a card"),
        ("A " * 9999, "at most"),
    ],
    ids=["card", "rank", "typo", "long"],
)
def test_a_bad_stack_is_refused(stack, reason):
    with pytest.raises(ValueError, match=reason):
        bj.Table(bj.CLASSIC, stack=stack)


def test_cards_are_read_as_people_type_them():
    assert dealt("\ufeffq♠\ufe0f,TD\r\n 10h , 7C").view() == dealt("Qs 10d 10h 7c").view()


@pytest.mark.parametrize("name", ["count", "index", "totl"])
def test_a_wrong_name_on_a_view_is_an_attribute_error(name):
    view = dealt("10 9 8 7").view()
    for record in view, view.seat, view.hand, view.dealer:
        with pytest.raises(AttributeError, match=name):
            getattr(record, name)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("5.000", "$5 or $5,000"),
        (" $25.000 ", "$25 or $25,000"),
        ("1.500", "$1.50 or $1,500"),
        ("2,50", "$2.50 or $250"),
        ("25,00$", "$25 or $2,500"),
    ],
)
def test_an_amount_that_could_be_read_two_ways_is_never_guessed(typed, readings):
    message = f"could be read two ways: .* may mean {re.escape(readings)}"
    with pytest.raises(ValueError, match=message):
        bj.Rules(max_bet=typed)
    with pytest.raises(ValueError, match=message):
        bj.Table(bj.Rules(max_bet=None), ["Ada"]).bet("Ada", typed)


@pytest.mark.parametrize("typed", ["5,000", "5000", "5000.00", "5,000.000", "5000.000"])
def test_an_amount_with_one_reading_is_taken(typed):
    assert bj.Rules(max_bet=typed).max_bet == 5000
