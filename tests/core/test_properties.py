"""What holds in every game: no money or card is lost, and the hole card stays secret."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.core.cards import DECK
from bjwidgets.core.state import State
from tests.strategies import any_rules, dealt, place_random_bets, random_action, seeded


def check_cards(table):
    """The unseen counts are the shoe and the hole card, and no card exists twice over."""
    dealer = table._game.position.dealer
    hidden = list(dealer.shoe._order[: len(dealer.shoe)])
    if dealer.hole:
        hidden.append(dealer.hole)
    values = Counter(card.value for card in hidden)
    assert table.view().unseen == tuple(values[value] for value in range(1, 11))
    if table.view().in_round:
        in_play = Counter(hidden + dealer.state.cards_on_felt())
        assert in_play <= Counter(DECK * table.rules.decks)


def check_refusals(table):
    """Each illegal action is refused for the reason that the view gives, and changes nothing."""
    view = table.view()
    for action in set(bj.Action) - view.legal_actions:
        with pytest.raises(bj.IllegalMove) as refusal:
            table.act(action)
        assert str(refusal.value) == view.why_not(action)
        assert table.view() == view


def bets_won(hand, dealer, rules):
    """Work out from the cards how many times its bet a hand wins."""
    if hand.is_surrendered:
        return Decimal("-0.5")
    if hand.is_natural:
        wins, against = map(Decimal, rules.blackjack_pays.split(":"))
        return 0 if dealer.is_natural else wins / against
    if hand.total > 21 or dealer.is_natural:
        return -1
    if len(hand) == rules.charlie or dealer.total > 21 or hand.total > dealer.total:
        return 1
    return 0 if hand.total == dealer.total else -1


def money_due(seat, view):
    """Work out a seat's result afresh from its cards."""
    dealer = view.dealer
    due = sum(hand.bet * bets_won(hand, dealer, view.rules) for hand in seat.hands)
    if dealer.is_natural and view.rules.original_bets_only:
        due = max(due, -seat.last_bet)
    insurance = Decimal(seat.insurance_cents) / 100
    if dealer.is_natural:
        return due + 2 * insurance
    return due - insurance


@seeded(80)
@given(any_rules(), st.integers(0, 10**6))
def test_random_play_conserves_money_and_cards(rules, seed):
    rng = random.Random(seed)
    table = bj.Table(rules, list("ABCDE")[: rules.seats], seed=seed)
    for _ in range(8):
        place_random_bets(table, rng)
        before = [seat.balance for seat in table.view().seats]
        table.deal()
        while table.turn:
            check_cards(table)
            check_refusals(table)
            for seat, had in zip(table.view().seats, before, strict=True):
                staked = 100 * sum(hand.bet for hand in seat.hands) + seat.insurance_cents
                assert 0 <= seat.cents == 100 * had - staked
            table.act(random_action(table, rng))
        check_cards(table)
        view = table.view()
        for seat, had in zip(view.seats, before, strict=True):
            assert seat.balance - had == seat.net == money_due(seat, view)

    # The events alone lead to the same table.
    follower = State(rules)
    for event in table._game.log.events:
        event.apply(follower)
    assert follower.view() == table.view()


@pytest.mark.parametrize(
    ("up", "holes", "peeks"), [("6", "A K", True), ("A", "2 9", True), ("10", "A 5", False)]
)
def test_swapping_the_hole_card_changes_nothing_seen(up, holes, peeks):
    def watch(hole):
        table = dealt(f"8s {hole}c 8h {up}d 3s 2s", base=bj.VEGAS, dealer_peeks=peeks)
        actions = ["insure", "split", "hit"] if up == "A" else ["split", "hit"]
        seen = []
        for action in actions:
            table.act(action)
            seen += [table.view(), repr(table), table._repr_svg_()]
        return seen, table._game.log.events

    first, second = holes.split()
    assert watch(first) == watch(second)
