"""Shuffling: it is fair, a seed's cards never change, and it comes at the right time."""

import copy
import random
from collections import Counter

import bjwidgets as bj
from bjwidgets.core.cards import DECK
from bjwidgets.core.shoe import Shoe, shuffled
from tests.strategies import dealt, play_random_rounds


def test_every_order_is_equally_likely():
    orders = Counter(tuple(shuffled("abcd", 1, number)) for number in range(24_000))
    assert len(orders) == 24
    # Chi-square with 23 degrees of freedom passes 49.7 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 49.7


def test_unseeded_shoes_differ_and_ignore_the_random_module():
    def order():
        random.seed(1)
        return shuffled(DECK)

    assert order() != order()


def test_a_seeds_cards_are_pinned():
    shoe = Shoe(6, seed=42)
    assert str([shoe.draw() for _ in range(8)]) == "[10♥, 6♣, 9♥, 2♠, 8♥, 3♥, 4♣, J♣]"
    shoe.shuffle(2)
    assert str([shoe.draw() for _ in range(8)]) == "[A♥, 9♣, 2♠, 6♠, K♥, A♣, 2♠, 3♣]"


def test_at_no_penetration_each_round_starts_alike():
    def deals(players_rng):
        table = bj.Table(bj.VEGAS.replace(penetration=0), ["Ada"], seed=3)
        for _ in range(20):
            play_random_rounds(table, players_rng)
            yield table.view().dealer.cards[:2]

    assert list(deals(random.Random(1))) == list(deals(random.Random(2)))


def test_the_shuffle_waits_for_the_cut_and_the_stack():
    def unseen_after_a_round(stack, penetration):
        table = dealt(stack, "stand", decks=1, penetration=penetration)
        return sum(table.view().unseen)

    # The round takes 4 of the 52 cards, which is a share of 0.077.
    assert unseen_after_a_round("10 J Q K", penetration=0.08) == 48
    assert unseen_after_a_round("10 J Q K", penetration=0.07) == 52
    # The stacked 2 has not been dealt yet.
    assert unseen_after_a_round("10 J Q K 2", penetration=0) == 48


def test_named_suits_are_served_first():
    shoe = Shoe(1, stack="A A A As")
    assert len({shoe.draw() for _ in range(4)}) == 4


def test_an_empty_shoe_takes_the_discards_but_not_the_felt():
    table = bj.Table(bj.Rules(decks=1, penetration=1), list("ABCDE"), seed=1)
    for _ in range(60):
        play_random_rounds(table, random.Random(1))
        cards = table._game.position.state.cards_on_felt()
        assert len(set(cards)) == len(cards)
    assert table._game.position.state.shuffles > 10


def test_a_round_with_no_card_left_is_void():
    stack = "10 J 9 8 7 6 10 J 9 8 7 6 10 10 Q Q Q Q J J K K K K"
    table = dealt(stack, bets=dict.fromkeys("ABCDE", 10), decks=1)
    while table.turn:
        table.act("split" if "split" in table.legal_actions else "hit")
    hands = [hand for seat in table.view().seats for hand in seat.hands]
    assert {hand.outcome for hand in hands} == {"void"}
    assert [table.balance(name) for name in "ABCDE"] == [1000] * 5
    assert sum(table.view().unseen) == 52


def test_a_copied_card_is_the_same_card():
    assert copy.deepcopy(DECK) == DECK
