"""The chart drill."""

import random
from collections import Counter

import bjwidgets as bj
from bjwidgets.training import drill


def test_a_missed_hand_comes_back_until_it_is_learnt():
    rng = random.Random(0)
    progress = {}
    drill.remember(progress, "soft 18 9", is_right=False)
    soft = [cell for cell in drill.CELLS if cell.startswith("soft")]
    picks = Counter(drill.choose(progress, soft, rng) for _ in range(1000))
    assert 350 < picks["soft 18 9"] < 470
    assert len(picks) == 80  # soft 13 to 20, against ten up cards
    for _ in range(2):
        drill.remember(progress, "soft 18 9", is_right=True)
    assert progress == {"asked soft": 3, "right soft": 2}


def test_every_cell_deals_a_decision():
    rng = random.Random(0)
    assert all(drill.deal(cell, bj.CLASSIC, rng).turn for cell in drill.CELLS)
