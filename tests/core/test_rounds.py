"""Whole rounds from stacked shoes: the deal, the choices and the payments."""

from decimal import Decimal

import pytest

import bjwidgets as bj
from tests.strategies import dealt, reference


def net(table, name="Ada"):
    """Return what a player has won since sitting down. The round must be over."""
    assert table.turn is None
    return table.balance(name) - table.rules.bankroll


@pytest.mark.parametrize("case", reference("rounds")["cases"], ids=lambda case: case["name"])
def test_reference_round(case):
    table = dealt(case["stack"], bets=case["bets"], **case["rules"])
    for step in case["steps"]:
        assert (table.turn, table.legal_actions) == (step["player"], set(step["legal"]))
        table.act(step["action"])
    for name, amount in case["net"].items():
        assert net(table, name) == Decimal(amount)
    view = table.view()
    held = sum(len(hand) for seat in view.seats for hand in seat.hands)
    assert held + len(view.dealer) == len(case["stack"].split())


def test_the_casino_brief_sets_the_defaults():
    table = bj.Table(players=list("ABCDE"))
    assert (table.balance("E"), table.rules.min_bet, table.rules.max_bet) == (1000, 5, 100)


def test_two_passes_from_first_base_with_the_hole_card_first():
    table = dealt("2s 3s 4s 5s 6s 7s", bets={"Ada": 5, "Bo": 5})
    assert repr(table.view()).splitlines() == [
        "Dealer: ?? 7♠ (7)",
        "Ada ($995): 2♠ 5♠ (7), bet $5 <- to play",
        "Bo ($995): 3♠ 6♠ (9), bet $5",
    ]


@pytest.mark.parametrize(
    ("cards", "total", "label"),
    [("A 6", 17, "7 / 17"), ("A 6 9", 16, "16"), ("A A 9", 21, "21"), ("5 7 9", 21, "21")],
)
def test_a_hand_counts_its_best_total(cards, total, label):
    first, second, *more = cards.split()
    stack = " ".join([first, "9", second, "8", *more])
    hits = ["hit"] * len(more)
    table = dealt(stack, *hits)
    hand = table.view().seats[0].hands[0]
    assert (hand.total, hand.label) == (total, label)


def test_card_values():
    values = [dealt(f"2 2 2 {rank}").view().up_card.value for rank in "A23456789TJQK"]
    assert values == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


@pytest.mark.parametrize(("pays", "won"), [("3:2", "10.5"), ("6:5", "8.4"), ("2:1", "14")])
def test_payouts_are_exact(pays, won):
    assert net(dealt("A 9 K 8", bets={"Ada": 7}, blackjack_pays=pays)) == Decimal(won)


def test_insurance_goes_round_the_seats_that_can_afford_it():
    bets = {"Ada": 5, "Bo": 20, "Cy": 13}
    table = dealt("A 10 10 7 K 9 9 A", bets=bets, insurance=True, bankroll=20)
    assert table.turn == "Ada"
    table.act("insure")
    assert table.turn == "Cy"
    for action in ("decline", "stand", "stand"):
        table.act(action)
    assert [net(table, name) for name in bets] == [5, 20, 13]


def test_without_a_peek_surrender_is_final_and_insurance_waits():
    table = dealt("10 K 6 A", "insure", insurance=True, dealer_peeks=False)
    assert table.view().hole_is_down
    table.act("surrender")
    assert net(table) == 5


def test_a_split_ace_that_may_be_split_again_can_only_split_or_stand():
    table = dealt("A 10 A 7 A 9 9 9", "split", hit_split_aces=False)
    assert table.legal_actions == {"split", "stand"}
    table.act("split")
    assert net(table) == 30


def test_a_split_ace_stands_by_itself_if_another_split_cannot_be_paid_for():
    table = dealt("A 10 A 7 A 9", "split", hit_split_aces=False, bankroll=20)
    assert table.turn is None


def test_aces_are_split_only_once_if_the_rules_say_so():
    table = dealt("A 10 A 7 A", "split", resplit_aces=False)
    assert table.legal_actions == {"hit", "stand", "double"}


@pytest.mark.parametrize(
    ("stack", "rule", "allowed"),
    [("5 9 4 8", "9-11", True), ("5 9 4 8", "10-11", False), ("A 9 9 8", "10-11", False)],
)
def test_limited_doubles_mean_hard_totals(stack, rule, allowed):
    assert ("double" in dealt(stack, double=rule).legal_actions) == allowed


def test_players_change_between_rounds():
    table = dealt("10 10 8 9", "stand", bankroll=12)
    table.rebuy("Ada")
    table.rename(" ada ", "Bo")
    table.join("Cy", seat=4)
    table.join("Dee")
    assert (table.players, table.balance("Bo")) == (("Bo", "Dee", "Cy"), 12)
    table.bet("Dee", 5)
    table.bet("Bo", 5)
    table.bet("Cy", 5)
    table.sit_out("Bo")
    table.leave("Cy")
    table.deal()
    assert [bool(seat.hands) for seat in table.view().seats] == [False, True]


def test_a_view_is_frozen_and_draws_itself():
    table = dealt("As 9 6h 8d", bets={"<b>": 10})
    view = table.view()
    table.act("stand")
    assert (view.turn, view.hand.total, view.balance) == ("<b>", 17, 990)
    with pytest.raises(AttributeError):
        view.hand.total = 21
    assert "Face-down card" in view._repr_svg_()
    assert "<b>" not in view._repr_svg_()


ORIGINAL_BETS = bj.Rules(dealer_peeks=False, original_bets_only=True, insurance=True)


@pytest.mark.parametrize(
    ("stack", "actions", "original_only", "all_bets"),
    [
        ("10 A 9 K", "stand", -10, -10),
        ("6 A 5 K 10", "double", -10, -20),
        ("10 A 2 K 10", "double", -10, -20),
        ("8 A 8 K 10 10", "split stand stand", -10, -20),
        ("8 A 8 K 3 10 8 10 10 6 10", "split double split hit double", -10, -50),
        ("A A A K 10 10", "split", -10, -20),
        ("10 A 6 K", "surrender", -5, -5),
        ("A A K K", "", 0, 0),
        ("6 K 5 A 10", "insure double", 0, -10),
        ("6 5 5 K 2 6", "double", -20, -20),  # a 21 of three cards takes everything
        ("8 7 8 K 6 10 6 10", "split hit hit", -20, -20),
    ],
)
def test_what_a_dealer_natural_takes_without_a_peek(stack, actions, original_only, all_bets):
    for is_on, expected in [(True, original_only), (False, all_bets)]:
        table = dealt(stack, *actions.split(), base=ORIGINAL_BETS, original_bets_only=is_on)
        assert net(table) == table.view().seats[0].net == expected


def test_each_seat_loses_its_own_opening_bet():
    bets = {"Ada": 7, "Bo": 25}
    table = dealt("6 9 A 5 9 K 2 9 10", "double", "split", bets=bets, base=ORIGINAL_BETS)
    for _ in range(2):
        table.act("stand")
    assert (net(table), net(table, "Bo")) == (-7, -25)


@pytest.mark.parametrize("peeks", [True, False])
def test_no_surrender_against_an_ace(peeks):
    rules = bj.Rules(dealer_peeks=peeks, surrender_against_ace=False)
    table = dealt("10 9 6 A", base=rules)
    assert table.legal_actions == {"hit", "stand", "double"}
    with pytest.raises(bj.IllegalMove, match="does not allow surrender against an ace"):
        table.act("surrender")
    assert net(dealt("10 9 6 K", "surrender", base=rules)) == -5


@pytest.mark.parametrize(
    ("stack", "actions", "legal"),
    [
        ("10 A 6 K", "", "hit stand"),
        ("A 9 7 6", "", "hit stand"),
        ("5 9 4 6", "", "hit stand double"),
        ("8 9 8 6 8", "split", "hit stand"),
        ("8 9 8 6 3", "split", "hit stand double"),
        ("A 9 A 8 A 5", "split", ""),
        ("10 9 6 A", "", "insure decline"),
    ],
)
def test_the_european_game(stack, actions, legal):
    assert dealt(stack, *actions.split(), base=bj.EUROPEAN).legal_actions == set(legal.split())
