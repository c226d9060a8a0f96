"""Small shoes, played in every order through the real `Table`.

A *world* is one way that the cards dealt so far could have come, with its exact chance. Whenever
the table wants another card, the round is played again with each card that the shoe still has.
"""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bjwidgets as bj
from bjwidgets.core.cards import DECK
from tests.strategies import (
    FLAGS,
    any_rules,
    dealt,
    flipped,
    place_random_bets,
    random_action,
    seeded,
)

#: These rules never run short of money or reshuffle.
RICH = bj.Rules(seats=1, decks=8, min_bet=1, penetration=1)
ORIGINAL_BETS = {"dealer_peeks": False, "original_bets_only": True}


class World(NamedTuple):
    """The values dealt so far, in order, the cards still in the shoe, and the chance of that."""

    cards: list[int]
    shoe: Counter
    chance: Fraction


class MoreCardsError(Exception):
    """The round wants a card that its script does not have."""


class Script(list):
    """A shoe that deals given values, and stops the round when it has no more."""

    def __bool__(self):
        return True

    def copy(self):
        return Script(self)

    def draw(self):
        if not len(self):
            raise MoreCardsError
        return DECK[self.pop(0) - 1]

    def is_due(self, _penetration):
        return False


def values(text):
    """Return the values of cards such as "A 7 10"."""
    return [1 if word == "A" else int(word) for word in text.split()]


def counts(cards):
    """Return the ten counts of a list of values."""
    return [cards.count(value) for value in range(1, 11)]


def with_each_next_card(world):
    """Yield the worlds that one more card leads to."""
    assert world.shoe.total(), "the shoe is too small for this test"
    for value, copies in world.shoe.items():
        share = Fraction(copies, world.shoe.total())
        yield World([*world.cards, value], world.shoe - Counter([value]), world.chance * share)


def with_each_hole_card(first, rest, shoe):
    """Return a world for each hole card, which is dealt after the player's `first` card."""
    worlds = []
    for hole, copies in shoe.items():
        chance = Fraction(copies, shoe.total())
        worlds.append(World([first, hole, *rest], shoe - Counter([hole]), chance))
    return worlds


def endings(rules, world, actions):
    """Yield the table and the world for each way that the actions could turn out."""
    table = bj.Table(rules, ["Ada"], seed=0)
    table._game.position.dealer.shoe = Script(world.cards)
    try:
        table.bet("Ada", 1)
        table.deal()
        for action in actions:
            table.act(action)
    except MoreCardsError:
        for longer in with_each_next_card(world):
            yield from endings(rules, longer, actions)
    else:
        yield table, world


def worth(rules, worlds, actions, policy=None):
    """Sum chance times gain, for these actions followed by `policy`, or else by the best play.

    The player cannot see the hole card, so a choice is made once for all worlds that look alike.
    """
    total = Fraction(0)
    worlds_by_view = defaultdict(list)
    for world in worlds:
        for table, after in endings(rules, world, actions):
            if table.turn:
                worlds_by_view[table.view()].append(after)
            else:
                total += after.chance * Fraction(table.view().seats[0].net)
    for view, alike in worlds_by_view.items():
        choices = [policy(view)] if policy else view.legal_actions
        total += max(worth(rules, alike, [*actions, choice], policy) for choice in choices)
    return total


def worth_of_a_round(rules, shoe, policy=None):
    """Return the average gain of a whole round from a shoe of these values."""
    nothing_dealt = World([], Counter(shoe), Fraction(1))
    return worth(rules, [nothing_dealt], [], policy)


def brute_force(rules, hand, up, shoe, action, policy=None):
    """Return the average gain of an action on two first cards."""
    first, second = values(hand)
    [up_value] = values(up)
    worlds = with_each_hole_card(first, [second, up_value], Counter(values(shoe)))
    if rules.dealer_peeks and not rules.insurance:  # insurance is decided before the peek
        worlds = [world for world in worlds if not dealer_has_a_natural(world)]
    chance = sum(world.chance for world in worlds)
    return float(worth(rules, worlds, [action], policy) / chance)


def dealer_has_a_natural(world):
    _, hole, _, up = world.cards
    return {hole, up} == {1, 10}


SHOE = "A A 3 5 5 6 9 10 10 10 10"


@pytest.mark.parametrize(
    ("changes", "hand", "up"),
    [
        *(
            (changes, *deal)
            for changes in ({}, {"dealer_peeks": False, "dealer_hits_soft_17": True})
            for deal in [("10 3", "10"), ("5 6", "A"), ("A 7", "10"), ("9 3", "6")]
        ),
        (ORIGINAL_BETS, "10 3", "10"),
        (ORIGINAL_BETS, "9 3", "A"),
    ],
    ids=str,
)
def test_each_action_but_a_split_is_exact(changes, hand, up):
    rules = RICH.replace(**changes)
    ev = bj.evaluate(hand, up, rules, counts(values(SHOE))).ev
    assert set(ev) == {"stand", "hit", "double", "surrender"}
    for action, value in ev.items():
        assert value == pytest.approx(brute_force(rules, hand, up, SHOE, action), abs=1e-12)


@pytest.mark.parametrize(
    ("pair", "up", "shoe", "changes"),
    [
        ("A", "10", "A A 6 6 6 10 10 10 10 10 10 10 10 10", {"max_hands": 3}),
        ("A", "7", "A 5 5 5 10 10 10 10 10 10 10 10", {"resplit_aces": False}),
        (
            "A",
            "10",
            "A A A 9 9 10 10 10 10 10 10",
            {"hit_split_aces": False, "dealer_peeks": False},
        ),
        (
            "8",
            "10",
            "A 3 8 8 10 10 10 10 10 10 10 10 10 10",
            {"max_hands": 3, "dealer_peeks": False},
        ),
        ("8", "10", "A 3 8 10 10 10 10 10 10 10 10 10 10", {"max_hands": 3, **ORIGINAL_BETS}),
        ("9", "7", "2 9 9 9 9 10 10 10 10 10 10 10 10", {}),
        ("2", "10", "2 3 3 3" + " 10" * 9, {"charlie": 5, "max_hands": 3}),
        ("2", "10", "A 3 3" + " 10" * 9, {"charlie": 5, "dealer_peeks": False}),
        ("2", "10", "A 3 3" + " 10" * 9, {"charlie": 5, **ORIGINAL_BETS}),
        ("A", "9", "2 2 3" + " 10" * 9, {"charlie": 5}),
    ],
)
def test_a_split_is_exact_for_the_stated_policy(pair, up, shoe, changes):
    rules = RICH.replace(**changes)
    unsplit = rules.replace(max_hands=1, surrender=False)

    def policy(view):
        if "split" in view.legal_actions:
            return "split"
        held = [card.value for card in view.hand]
        left = Counter(values(shoe)) - Counter(held[1:])
        ev = bj.evaluate(view.hand.cards, up, unsplit, counts(list(left.elements()))).ev
        # Of equals, `max` takes the first, so standing beats hitting, and hitting beats doubling.
        legal = [action for action in ("stand", "hit", "double") if action in view.legal_actions]
        return max(legal, key=lambda action: round(ev[action], 12))

    played = max(
        brute_force(rules.replace(max_hands=limit), f"{pair} {pair}", up, shoe, "split", policy)
        for limit in range(2, rules.max_hands + 1)
    )
    ev = bj.evaluate(f"{pair} {pair}", up, rules, counts(values(shoe))).ev
    assert ev["split"] == pytest.approx(played, abs=1e-12)
    if rules.charlie:  # the shoe must be one in which the rule matters
        plain = bj.evaluate(f"{pair} {pair}", up, rules.replace(charlie=None), counts(values(shoe)))
        assert ev["split"] > plain.ev["split"] + 1e-4


@pytest.mark.parametrize("action", ["stand", "hit", "double"])
def test_a_second_hand_risks_nothing_to_a_natural_with_original_bets_only(action):
    rules = RICH.replace(**ORIGINAL_BETS)
    shoe = values("A A 3 5 9 10 10 10 10")
    before = ["split", "hit"]  # the first hand busts, and so always loses 1
    worlds = with_each_hole_card(8, [8, 10, 10, 10, 4], Counter(shoe))
    view = dealt("8 9 8 10 10 10 4", *before, base=rules).view()
    advice = bj.advise(view._replace(unseen=tuple(counts(shoe))))
    played = worth(rules, worlds, [*before, action]) + 1
    assert advice.ev[action] == pytest.approx(played, abs=1e-12)


@pytest.mark.parametrize("shoe", ["7 9 9 10 10 10 10", "7 7 9 9 9 9 10"])
def test_insurance_is_exact(shoe):
    rules = RICH.replace(insurance=True)
    view = dealt("10 9 9 A", base=rules).view()._replace(unseen=tuple(counts(values(shoe))))
    insure = brute_force(rules, "10 9", "A", shoe, "insure")
    decline = brute_force(rules, "10 9", "A", shoe, "decline")
    advice = bj.advise(view)
    assert advice.ev == pytest.approx({"insure": insure - decline, "decline": 0}, abs=1e-12)
    assert advice.best == ("insure" if insure > decline else "decline")


@pytest.mark.parametrize(
    "changes",
    [{}, {"dealer_peeks": False}, ORIGINAL_BETS, {"surrender_against_ace": False}],
    ids=str,
)
def test_the_edge_of_a_small_shoe(changes):
    rules = RICH.replace(**changes, insurance=True, max_hands=1, blackjack_pays="6:5")
    shoe = values("A A 6 6 10 10 10 10 10")
    played = worth_of_a_round(rules, shoe)
    assert bj.house_edge(rules, unseen=counts(shoe)) == pytest.approx(-played, abs=1e-12)


def test_the_edge_of_an_edited_chart():
    chart = bj.basic_strategy().replace("pair 10", 7, "split").replace("hard 17", 10, "double")
    rules = RICH.replace(max_hands=3)
    shoe = values("7 7 7 7" + " 10" * 10)
    played = worth_of_a_round(rules, shoe, chart.play)
    edge = bj.house_edge(rules, chart=chart, unseen=counts(shoe))
    assert edge == pytest.approx(-played, abs=1e-12)


@pytest.mark.parametrize(
    ("changes", "splits_again"), [({}, True), ({"dealer_peeks": False}, False)], ids=str
)
def test_the_edge_of_a_bot_that_counts_its_cards_and_splits(changes, splits_again):
    def play(view):
        hand = view.hand
        if hand.total > 16:
            return "stand"
        if "split" in view.legal_actions and (splits_again or not hand.is_split):
            return "split"
        if hand.is_split and hand.is_soft and "double" in view.legal_actions:
            return "double"
        return "hit" if len(hand) < 3 else "stand"

    def insure(view):
        return view.hand.total > 13

    def policy(view):
        if view.insuring:
            return "insure" if insure(view) else "decline"
        return play(view)

    rules = RICH.replace(max_hands=3, insurance=True, **changes)
    shoe = values("A 4 4 4" + " 10" * 10)
    played = worth_of_a_round(rules, shoe, policy)
    edge = bj.house_edge(rules, bot=bj.Bot("Mine", play, insure=insure), unseen=counts(shoe))
    assert edge == pytest.approx(-played, abs=1e-12)


@pytest.mark.parametrize("flag", FLAGS)
def test_the_odds_know_each_rule_that_the_table_does(flag):
    rules = flipped(RICH.replace(dealer_peeks=False, max_hands=2), flag)
    chart = bj.basic_strategy().replace("pair 6", 10, "split")
    shoe = values("A A 6 6" + " 10" * 9)
    played = worth_of_a_round(rules, shoe, chart.play)
    edge = bj.house_edge(rules, chart=chart, unseen=counts(shoe))
    assert edge == pytest.approx(-played, abs=1e-12)


@pytest.mark.parametrize(
    ("changes", "player"),
    [({}, "best"), ({"dealer_peeks": False}, "chart"), (ORIGINAL_BETS, "bot")],
    ids=str,
)
def test_the_edge_with_a_charlie(changes, player):
    def hits_to_the_end(view):
        assert len(view.hand) < 5
        if "split" in view.legal_actions and view.hand.total == 4:
            return "split"
        return "hit" if view.hand.total < 19 else "stand"

    rules = RICH.replace(charlie=5, max_hands=1 if player == "best" else 2, **changes)
    chart = bj.basic_strategy(rules).replace("pair 2", 10, "split")
    policy, arguments = {
        "best": (None, {}),
        "chart": (chart.play, {"chart": chart}),
        "bot": (hits_to_the_end, {"bot": hits_to_the_end}),
    }[player]
    shoe = values("A 2 2 2 2" + " 10" * 8)
    played = worth_of_a_round(rules, shoe, policy)
    edge = bj.house_edge(rules, unseen=counts(shoe), **arguments)
    assert edge == pytest.approx(-played, abs=1e-12)


@seeded(30)
@given(any_rules(), st.integers(0, 10**6))
def test_advice_is_legal_down_to_the_last_card(rules, seed):
    rules = rules.replace(decks=1, penetration=1)
    rng = random.Random(seed)
    table = bj.Table(rules, list("ABCDE")[: rules.seats], seed=seed)
    for _ in range(8):
        place_random_bets(table, rng)
        table.deal()
        while table.turn:
            advice = bj.advise(table.view())
            assert set(advice.ev) == table.legal_actions
            assert all(-8 <= value <= 8 for value in advice.ev.values())
            assert sum(advice.dealer.values()) == pytest.approx(1)
            assert min(advice.dealer.values()) >= 0
            assert 0 <= advice.bust <= 1
            table.act(random_action(table, rng))
