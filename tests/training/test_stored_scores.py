"""Practice scores are stored with a game, so the spelling of their keys may never change."""

import random

import bjwidgets as bj
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import HI_LO
from bjwidgets.training import drill, index_drill


def test_the_chart_drill_names_an_ace_1():
    rows = [f"hard {total}" for total in range(8, 18)]
    rows += [f"soft {total}" for total in range(13, 21)]
    rows += [f"pair {value}" for value in range(1, 11)]
    assert set(drill.CELLS) == {f"{row} {up}" for row in rows for up in range(1, 11)}


def test_a_cell_deals_the_hand_that_it_names():
    view = drill.deal("pair 1 10", bj.CASINO, random.Random(0))
    assert [card.rank for card in view.hand.cards] == ["A", "A"]
    assert view.up_card.value == 10


def test_the_index_drill_names_an_ace_a():
    plays = Indices.from_text("iIA>3,h16S10>0,s19D6>1,pAPA>-4", bj.CASINO, HI_LO)
    assert list(index_drill.cells(plays)) == [
        "index insurance A insure",
        "index hard 16 10 stand",
        "index soft 19 6 double",
        "index pair A A split",
    ]


def test_the_keys_of_answers_and_misses():
    progress = {}
    drill.remember(progress, "pair 1 10", is_right=False)
    drill.remember(progress, "index pair A A split", is_right=False)
    drill.remember(progress, "hard 16 1", is_right=True)
    drill.remember_count(progress, 7, is_right=True)
    assert list(progress.items()) == [
        ("asked pair", 1),
        ("right pair", 0),
        ("owed pair 1 10", 2),
        ("asked index", 1),
        ("right index", 0),
        ("owed index pair A A split", 2),
        ("asked hard", 1),
        ("right hard", 1),
        ("asked count", 1),
        ("right count", 1),
        ("counted in round", 7),
    ]
    assert {type(value) for value in progress.values()} == {int}
