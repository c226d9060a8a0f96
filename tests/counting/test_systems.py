"""Count systems: their tags, their names and their counts."""

import numpy as np
import pytest

import bjwidgets as bj
from tests.strategies import dealt, reference

PUBLISHED = reference("counting")["systems"]


@pytest.mark.parametrize("known", PUBLISHED, ids=lambda known: known["name"])
def test_tags_and_correlations_are_the_published_ones(known):
    system = bj.count_system(known["name"])
    assert system == bj.count_system(np.array(known["tags"]))
    assert system.is_balanced == (known["name"] != "KO")
    betting, insurance = system.correlations(bj.Rules(max_hands=2))
    assert betting == pytest.approx(known["betting"], abs=0.025)
    assert insurance == pytest.approx(known["insurance"], abs=0.01)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" HILO ", "Hi-Lo"),
        ("high low", "Hi-Lo"),
        ("K.O.", "KO"),
        ("knock-out", "KO"),
        ("hi_opt_1", "Hi-Opt I"),
        ("HiOpt II", "Hi-Opt II"),
        ("omega2", "Omega II"),
        ("Zen Count", "Zen"),
        ("Wong halves", "Halves"),
        ("−1, +1 1 1 1 1 0 0 0 -1", "Hi-Lo"),
    ],
)
def test_a_name_is_read_in_any_spelling(typed, name):
    assert bj.count_system(typed).name == name


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        ("hi-opt", "one of"),
        ("", "one of"),
        (None, "one of"),
        ([1] * 13, "ten tags"),
        ([float("nan")] * 10, "ten tags"),
        ([0.3] + [0] * 9, "half"),
        ([11] + [0] * 9, "half"),
        ([1] * 10, "all the same"),
    ],
)
def test_a_bad_system_is_refused_with_its_cause(system, cause):
    with pytest.raises(ValueError, match=cause):
        bj.count_system(system)


def test_counts_leave_out_the_hole_card():
    view = dealt("5 K 7 4").view()  # the king is face down, so 309 of 312 cards are unseen
    assert bj.count_system("hi-lo").count(view) == view.true_count == 2 * 52 / 309
    assert bj.count_system("halves").count(view) == 3 * 52 / 309
    assert bj.count_system("ko").count(view) == -20 + 3


def test_tags_are_read_as_a_book_prints_them():
    assert bj.count_system("–1 ½ 1 1 1½ 1 1/2 0 −½ −1") == bj.count_system("halves")
