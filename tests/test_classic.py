"""The fourteen functions, and `bjwidgets classic` as a real process."""

import doctest
import os
import random
import re
import signal
import subprocess
import sys
from collections import Counter
from itertools import combinations_with_replacement, product
from unittest.mock import Mock

import psutil
import pytest

import bjwidgets as bj
from bjwidgets import classic
from bjwidgets.core.cards import DECK
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.hand import Hand, Outcome, PlayerHand, dealer_hits
from bjwidgets.core.seat import Seat, checked_bet

THIRTEEN = (
    "getBet",
    "initialDeal",
    "playerTurn",
    "dealerTurn",
    "deal",
    "showHand",
    "totalHand",
    "getCardName",
    "getCardSuit",
    "getCardValue",
    "checkHands",
    "initializeDeck",
    "shuffleDeck",
)
FOURTEEN = ("playGame", *THIRTEEN)
COMMAND = [sys.executable, "-m", "bjwidgets", "classic", "--seed", "7"]
# Card numbers. All but the last are spades.
ACE = 0
FIVE = 4
SIX = 5
NINE = 8
TEN = 9
KING = 12
ACE_OF_HEARTS = 13


def type_in(monkeypatch, *answers):
    left = iter(answers)
    monkeypatch.setattr("builtins.input", lambda _question: next(left))


def run(typed, **env):
    """Run the game with these bytes as its keyboard, and return what it printed."""
    done = subprocess.run(
        COMMAND, input=typed, capture_output=True, check=True, env=os.environ | env
    )
    assert done.stderr == b""
    return done.stdout.decode()


@pytest.mark.parametrize("name", FOURTEEN)
def test_each_function_has_an_example(name):
    assert doctest.DocTestParser().get_examples(getattr(classic, name).__doc__)


def test_play_game_is_built_from_the_other_thirteen(monkeypatch):
    spies = {name: Mock(wraps=getattr(classic, name)) for name in THIRTEEN}
    for name, spy in spies.items():
        monkeypatch.setattr(classic, name, spy)
    type_in(monkeypatch, "5", "s")
    classic.playGame(500, seed=7)
    assert [name for name, spy in spies.items() if not spy.called] == []


@pytest.mark.parametrize(
    ("name", "stand_in", "last_line", "pot"),
    [
        ("totalHand", lambda hand: 99, "You bust. You lose $20.", 480),
        ("totalHand", lambda hand: 18, "dealer has 18. A push: your bet is returned.", 500),
        ("getCardValue", lambda card: 10, "dealer has 20. A push: your bet is returned.", 500),
        ("checkHands", lambda player, dealer: 1, "dealer has 21. You win $20.", 520),
        ("initialDeal", lambda deck, player, dealer: 1, "Blackjack! You win $20.", 520),
        ("playerTurn", lambda deck, hand: False, "You bust. You lose $20.", 480),
        ("dealerTurn", lambda deck, hand: False, "The dealer busts. You win $20.", 520),
    ],
)
def test_the_whole_game_follows_a_replaced_function(
    monkeypatch, capsys, name, stand_in, last_line, pot
):
    monkeypatch.setattr(classic, name, stand_in)
    type_in(monkeypatch, "20", "s")
    assert classic.playGame(500, seed=7) == pot
    assert capsys.readouterr().out.endswith(last_line + "\n")


def hands_of_up_to(size):
    """Yield every hand of the ten values, whatever its order."""
    for length in range(size + 1):
        yield from map(list, combinations_with_replacement(range(10), length))


def at_the_table(hand, kind=Hand):
    return kind.of(DECK[card] for card in hand)


def test_each_card_is_the_tables_card():
    for number, card in enumerate(DECK):
        assert classic.getCardName(number) == card.rank_name
        assert classic.getCardSuit(number) == card.suit.title()
        assert classic.getCardValue(number) == card.value


def test_totals_and_the_dealers_rule_are_the_tables():
    for hand in hands_of_up_to(5):
        theirs = at_the_table(hand)
        assert classic.totalHand(hand) == theirs.total
        deck = [KING, KING]
        classic.dealerTurn(deck, hand)
        assert (len(deck) < 2) == dealer_hits(theirs.total, theirs.is_soft, bj.CLASSIC)


def test_the_winner_is_the_tables_winner():
    winners = {Outcome.BLACKJACK: 1, Outcome.WIN: 1, Outcome.PUSH: 2}
    kinds = {(at_the_table(hand).total, len(hand)): hand for hand in hands_of_up_to(3)}
    for player, dealer in product(kinds.values(), repeat=2):
        outcome = at_the_table(player, PlayerHand).against(at_the_table(dealer))
        assert classic.checkHands(player, dealer) == winners.get(outcome, 0)


@pytest.mark.parametrize(
    "typed", ["", "abc", "-5", "0", "1", "2.5", "2,50", "$1,000", "1001", "5.000", "9" * 20]
)
def test_a_bet_is_taken_or_refused_as_at_the_table(monkeypatch, capsys, typed):
    try:
        expected = (checked_bet(typed, Seat(1, "You", 100_000), bj.CLASSIC), "")
    except IllegalMove as reason:
        expected = (7, f"{reason}\n")
    type_in(monkeypatch, typed, "7")
    assert (classic.getBet(1000), capsys.readouterr().out) == expected


def test_every_order_is_equally_likely_without_a_seed(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
    orders = Counter()
    for _ in range(12_000):
        deck = [0, 1, 2, 3]
        classic.shuffleDeck(deck)
        orders[tuple(deck)] += 1
    assert len(orders) == 24
    chi_squared = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert chi_squared < 49.7  # a fair shuffle is under this 999 times in 1,000


def test_the_card_numbers_are_one_deck():
    deck = classic.initializeDeck()
    assert len({(classic.getCardName(card), classic.getCardSuit(card)) for card in deck}) == 52
    assert Counter(map(classic.getCardValue, deck)) == {**dict.fromkeys(range(1, 10), 4), 10: 16}


@pytest.mark.parametrize("card", [-1, 52, 1.5, "3", None])
def test_other_card_numbers_are_refused(card):
    with pytest.raises(ValueError, match="from 0 to 51"):
        classic.getCardValue(card)


@pytest.mark.parametrize(
    ("deck", "winner"),
    [
        ([NINE, ACE, TEN, KING], 0),
        ([ACE, NINE, KING, TEN], 1),
        ([ACE, ACE_OF_HEARTS, KING, TEN], 2),
        ([NINE, ACE, TEN, SIX], 3),
    ],
)
def test_the_first_deal_finds_a_winner_or_hides_a_card(capsys, deck, winner):
    assert classic.initialDeal(deck, [], []) == winner
    shown = capsys.readouterr().out
    goes_on = winner == 3
    assert ("[hidden]" in shown) == goes_on
    assert ("Ace" not in shown) == goes_on


def test_a_bust_player_loses_and_a_soft_17_stands(monkeypatch):
    type_in(monkeypatch, "H")
    assert classic.playerTurn([KING], [TEN, FIVE]) is False
    assert classic.checkHands([TEN, FIVE, KING], [TEN, SIX, KING]) == 0
    assert classic.dealerTurn([], [ACE, SIX]) is True


def test_thousands_of_decks_pay_the_same_as_the_table(monkeypatch):
    rng = random.Random(0)
    pot = 10**6
    table = bj.Table(bj.CLASSIC.replace(bankroll=pot), ["Ada"], seed=3)
    for game in range(1, 3001):
        bet = str(rng.randint(1, 99))
        answers = [bet]
        table.bet("Ada", bet)
        table.deal()
        while table.turn:
            stand_on = rng.randint(12, 21)
            action = "hit" if table.view().hand.total < stand_on else "stand"
            answers.append(action)
            table.act(action)
        type_in(monkeypatch, *answers)
        pot = classic.playGame(pot, seed=3, game=game)
        assert pot == table.balance("Ada")


def test_answers_are_read_as_people_type_them():
    clean = run(b"20\ns\n5\nh\nq\n")
    assert "Game 2" in clean
    assert run("\ufeff $20 \r\n STAND \r\n5.00\r\nHit\r\nQ\r\n".encode()) == clean
    assert run(b"20\ns\n5\nh\n") == clean


def test_wrong_answers_are_asked_again_with_the_reason():
    shown = run(b"\nabc\n0\n501\n2.5\n\xff\xfe\n20\nx\ns\n", PYTHONIOENCODING="ascii")
    for reason in "cannot be empty", "not 'abc'", "minimum bet is $1", "balance of $500", "whole":
        assert reason in shown
    assert "'x' is not a choice" in shown
    assert re.search(r"You (win|lose) \$20", shown)


def test_the_game_ends_when_the_money_does(monkeypatch, capsys):
    def all_in_and_bust(question):
        if "bet" not in question:
            return "h"
        return re.search(r"to (\$[\d,]+)", question)[1]  # the most that may be bet

    monkeypatch.setattr("builtins.input", all_in_and_bust)
    classic.main(seed=1)
    assert capsys.readouterr().out.endswith(
        "out of money.\nYou leave with $0. Thanks for playing.\n"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_with_the_balance():
    with subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Tests that run in the background ignore Ctrl-C, and the game would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as game:
        shown = b""
        while b"Your bet" not in shown:
            shown += game.stdout.read1()
        while psutil.Process(game.pid).status() != psutil.STATUS_SLEEPING:
            pass  # Python misses a signal that comes just before it starts to read
        game.send_signal(signal.SIGINT)
        assert b"You leave with $500." in game.stdout.read()
        assert game.wait() == 0


def test_jupyter_is_not_loaded():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:]]
    imports = subprocess.run(command, input="q", capture_output=True, text=True, check=True).stderr
    assert "bjwidgets.classic" in imports
    assert not re.search("jupyter|ipy|traitlets|voila|numpy", imports, re.IGNORECASE)
