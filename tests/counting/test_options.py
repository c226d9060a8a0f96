"""A count as people keep it: estimated decks, a rounding and a start."""

import math
import pickle
import random
from collections import Counter
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.counting.plays import Indices

RED_7_TAGS = (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)
DECIMAL_ROUNDINGS = {"floor": ROUND_FLOOR, "truncate": ROUND_DOWN, "nearest": ROUND_HALF_UP}


def count_by_hand(running, cards, decks_to, rounding):
    """Return a whole true count by decimal arithmetic, which shares nothing with the package."""
    decks = Fraction(cards, 52)
    if decks_to:
        multiples = Decimal(cards * decks_to.denominator) / (52 * decks_to.numerator)
        decks = max(int(multiples.to_integral(ROUND_HALF_UP)), 1) * decks_to
    true = Decimal(running) * decks.denominator / decks.numerator
    return int(true.to_integral(DECIMAL_ROUNDINGS[rounding]))


@pytest.mark.parametrize("rounding", DECIMAL_ROUNDINGS)
@pytest.mark.parametrize("decks_to", [None, *map(Fraction, ["1/10", "1/3", "1/2", "1"])], ids=str)
def test_the_count_is_exact_at_every_depth(decks_to, rounding):
    fresh = bj.Table(bj.Rules(decks=8)).view()
    for start in -10.5, -3, 1.5, 7, 33:
        system = bj.count_system("hi-lo", decks_to=decks_to, rounding=rounding, start=start)
        for cards in range(1, 417):
            only_eights = fresh._replace(unseen=(0,) * 7 + (cards, 0, 0))
            count = system.count(only_eights)
            assert math.floor(count) == count_by_hand(start, cards, decks_to, rounding)
            assert rounding == "floor" or count == math.floor(count)


def test_the_decks_are_never_0():
    assert bj.count_system("hi-lo").decks_unseen(0) == Fraction(1, 52)
    assert bj.count_system("hi-lo", decks_to=1).decks_unseen(3) == 1


def test_an_unbalanced_count_is_rounded_and_not_divided():
    table = bj.Table(bj.Rules(decks=6), ["Ada"], stack="7 9 8 8")
    table.bet("Ada", 5)
    table.deal()
    systems = [bj.count_system("red 7", decks_to=1, rounding=way) for way in DECIMAL_ROUNDINGS]
    assert [system.count(table.view()) for system in systems] == [-11.5, -11, -12]


def test_red_7_starts_at_minus_two_a_deck_but_its_tags_alone_do_not():
    red = bj.count_system("Red Seven")
    assert (red.tags, red.start(6), red.start(1)) == (RED_7_TAGS, -12, -2)
    assert bj.count_system(RED_7_TAGS).start(6) == -10
    assert bj.count_system(RED_7_TAGS) != red


def test_options_that_are_left_out_are_kept():
    first = bj.count_system("red 7", rounding="nearest")
    second = bj.count_system(first, decks_to=0.5)
    assert (second.start(6), second.rounding, second.decks_to) == (-12, "nearest", 0.5)
    assert bj.count_system(first, rounding="floor") == bj.count_system("red 7")
    assert bj.count_system(first, start=0).start(6) == 0


def test_options_tell_systems_apart_and_come_back_from_their_repr():
    options = [{}, {"decks_to": 1 / 3}, {"rounding": "truncate"}, {"start": -2.5}]
    bases = ["hi-lo", "red 7", (0, 0, 0, 0, 4, 0, 0, 0, 0, -1)]
    systems = {bj.count_system(base, **each) for base in bases for each in options}
    assert len(systems) == 12
    for system in systems:
        assert eval(f"bj.{system!r}") == system == pickle.loads(pickle.dumps(system))
    assert bj.count_system("hi-lo", start=0) == bj.count_system("hi-lo")


@pytest.mark.parametrize("half", [" 0.5 ", "0,5", "1/2", "½", Decimal("0.5"), np.float32(0.5)])
def test_options_are_read_as_people_type_them(half):
    typed = bj.count_system("zen", decks_to=half, rounding=" Truncate ", start=" −12 ")
    assert typed == bj.count_system("zen", decks_to=0.5, rounding="truncate", start=-12)


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("decks_to", [0, -1, 0.001, 26, True, math.nan, Decimal("NaN"), "1/0", "half", [1]]),
        ("rounding", ["up", "", 0, round, ["floor"]]),
        ("start", [0.25, 1000.5, False, math.inf, 10**400, "1,000", "9" * 5000]),
    ],
)
def test_a_bad_option_is_named(option, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{option} must be"):
            bj.count_system("hi-lo", **{option: value})


def test_a_start_moves_an_unbalanced_systems_indices_and_nothing_else():
    rules = bj.Rules(max_hands=1)
    usual = bj.indices(rules, "ko")
    moved = bj.indices(rules, bj.count_system("ko", start=1000))
    assert set(moved) == {replace(play, at=play.at + 1020) for play in usual}
    assert Indices.from_text(moved.as_text(), rules, moved.system) == moved
    assert moved.replace("insurance", "A", "insure", 1023).insurance.at == 1023


def test_truncating_raises_the_indices_below_0_by_one():
    rules = bj.Rules(max_hands=1)
    truncated = bj.indices(rules, bj.count_system("hi-lo", rounding="truncate"))
    upward = [play for play in bj.indices(rules).top(40) if play.is_upward and play.at != 0]
    assert {play.at > 0 for play in upward} == {True, False}
    for play in upward:
        expected = play.at + 1 if play.at < 0 else play.at
        assert truncated.index(play.row, play.up, play.action).at == expected


@pytest.mark.parametrize(
    ("decks", "decks_to", "rounding", "start"),
    [(1, Fraction(1), "floor", 0), (6, Fraction(1, 2), "nearest", 10), (2, None, "truncate", -12)],
)
def test_the_insurance_index_earns_the_most_on_shuffled_shoes(decks, decks_to, rounding, start):
    rules = bj.Rules(decks=decks, max_hands=1, insurance=True, penetration=0.75)
    system = bj.count_system("hi-lo", decks_to=decks_to, rounding=rounding, start=start)
    rng = random.Random(1)
    shoe = [min(rank, 10) for rank in range(1, 14)] * 4 * decks
    shoe.remove(1)  # the dealer's ace
    gains = Counter()
    for _ in range(20_000):
        unseen = rng.sample(shoe, rng.randint(13 * decks, len(shoe)))
        running = start - sum(system.tags[value - 1] for value in unseen)
        count = count_by_hand(running, len(unseen), decks_to, rounding)
        gains[count] += 3 * unseen.count(10) / len(unseen) - 1

    def earned(index):
        return sum(gain for count, gain in gains.items() if count >= index)

    best = max(map(earned, gains))
    assert earned(bj.indices(rules, system).insurance.at) > 0.97 * best
    assert earned(bj.indices(rules, "hi-lo").insurance.at) < best
