"""Writing and reading counts, and the counting drill."""

import math
import random

import pytest

from bjwidgets.core.cards import DECK
from bjwidgets.core.errors import Refusal
from bjwidgets.counting.systems import HI_LO, SYSTEMS, count_system
from bjwidgets.locale import speaking
from bjwidgets.locale.catalogues import voice_of
from bjwidgets.training import counts
from bjwidgets.training.count_drill import CARDS, Run
from tests.training.translated import said_alike


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Hi-Lo", "2 to 6 count +1; tens and aces −1."),
        ("KO", "2 to 7 count +1; tens and aces −1. A fresh shoe starts at −20."),
        ("Zen", "2s, 3s and 7s count +1; 4 to 6 +2; tens −2; aces −1."),
        ("Halves", "2s and 7s count +0.5; 3s, 4s and 6s +1; 5s +1.5; 9s −0.5; tens and aces −1."),
    ],
)
def test_tags_are_spelt_out(name, text):
    assert counts.tags_text(SYSTEMS[name], 6) == f"{name}: {text}"


@pytest.mark.parametrize(
    ("typed", "count"),
    [("−2½", -2.5), ("+ 3", 3), ("-1 1/2", -1.5), ("2,5", 2.5), ("-½", -0.5), (".5", 0.5)],
)
def test_a_count_is_read_as_people_type_it(typed, count):
    assert counts.read_running_count(typed, SYSTEMS["Halves"]) == count


@pytest.mark.parametrize("typed", ["2.5", "nan", "1e3", "11/2", "-", "9" * 5000])
def test_a_bad_running_count_is_refused(typed):
    with pytest.raises(Refusal, match="whole number"):
        counts.read_running_count(typed, HI_LO)


def test_a_true_count_is_never_shown_above_what_it_is():
    assert list(map(counts.to_a_tenth, (2.96, 3, 0.3, -0.04))) == ["+2.9", "+3", "+0.3", "−0.1"]


@pytest.mark.parametrize("system", SYSTEMS.values())
@pytest.mark.parametrize("decks", [1, 2, 8])
def test_a_run_counts_the_opposite_of_what_is_left(system, decks):
    rng = random.Random(decks)
    for _ in range(20):
        run = Run.deal(system, decks, rng)
        left = list(DECK) * decks
        for card in run.gone + run.cards:
            left.remove(card)
        assert len(run.cards) == CARDS
        at_the_end = 0 if system.name == "Red 7" else system.deck_sum
        assert run.running_count == at_the_end - sum(map(run.tag, left))
        assert run.decks_left == len(left) / 52 >= decks / 4
        assert run.accepts(math.floor(run.true_count))


def test_a_true_count_may_be_out_by_half_a_deck_of_the_tray():
    five = DECK[4]
    eight = DECK[7]
    run = Run(HI_LO, 6, gone=(eight,) * 198, cards=(five,) * 10)  # +10 with two decks left
    assert [answer for answer in range(-9, 12) if run.accepts(answer)] == [4, 5, 6]
    assert run.true_verdict(5) == "With 2.00 decks left, the true count is +5."
    assert run.true_verdict(6).endswith("Your +6 is near enough, by eye.")
    assert run.true_verdict(7).endswith("You said +7.")


@pytest.mark.parametrize(
    ("rounding", "accepted", "working"),
    [
        ("floor", [-6, -5, -4], "−4.4, or −5 rounded down."),
        ("truncate", [-5, -4, -3], "−4.4, or −4 rounded towards 0."),
        ("nearest", [-6, -5, -4], "−4.4, which rounds to −4."),
    ],
)
def test_a_true_count_is_marked_as_the_player_keeps_it(rounding, accepted, working):
    system = count_system("hi-lo", decks_to=0.5, rounding=rounding)
    run = Run(system, 6, gone=(DECK[7],) * 177, cards=(DECK[9],) * 11)  # −11 with 124 cards left
    assert [answer for answer in range(-9, 9) if run.accepts(answer)] == accepted
    assert run.true_verdict(-4.4) == (
        f"2.38 decks are estimated as 2.50. With 2.50 decks left, the true count is {working}"
    )
    said_alike(run.true_verdict, -4)


@pytest.mark.parametrize("rounding", ["floor", "truncate", "nearest"])
@pytest.mark.parametrize("decks_to", [None, 0.25, 0.5, 1])
def test_the_drill_accepts_the_answers_that_it_gives(decks_to, rounding):
    system = count_system("halves", decks_to=decks_to, rounding=rounding)
    rng = random.Random(0)
    for decks in [1, 2, 6] * 30:
        run = Run.deal(system, decks, rng)
        tenths = counts.read_true_count(counts.to_a_tenth(run.true_count, system.rounding))
        assert run.accepts(system.rounding.whole(run.true_count))
        assert run.accepts(tenths)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_tags_and_verdicts_have_the_same_figures_in_each_language(system):
    said_alike(counts.tags_text, system, 6)
    run = Run.deal(system, 6, random.Random(1))
    for answer in run.running_count, round(run.true_count), 99.5:
        said_alike(run.running_verdict, answer)
        said_alike(run.true_verdict, answer)


@pytest.mark.parametrize("language", ["es", "de"])
def test_a_count_is_written_and_read_with_a_decimal_comma(language):
    with speaking(voice_of(language)):
        assert counts.signed(-2.5) == "−2,5"
        assert counts.to_a_tenth(2.96) == "+2,9"
        for typed in "−2,5", "-2.5", "-2½":
            assert counts.read_running_count(typed, SYSTEMS["Halves"]) == -2.5
        with pytest.raises(Refusal, match="-2,5"):
            counts.read_running_count("2,2", SYSTEMS["Halves"])
