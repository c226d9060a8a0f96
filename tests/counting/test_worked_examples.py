"""The figures in the docstrings of `leads`, `turning_points` and `correlations` are true."""

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.counting.leads import leads
from bjwidgets.counting.systems import HI_LO


@pytest.mark.parametrize(
    ("small", "aces", "tens", "true_count", "bets", "chance"),
    [
        (17, 13, 52, -5.0, -0.093, 0.009),
        (15, 15, 60, 0.4, -0.019, 0.007),
        (13, 17, 68, 5.8, 0.059, 0.006),
    ],
)
def test_standing_on_12_against_a_3(small, aces, tens, true_count, bets, chance):
    shoe = np.array([aces, *[small] * 5, 15, 15, 15, tens])
    lead = leads(bj.Rules(), shoe, np.array(HI_LO.tags, float))["hard 12", "3", bj.Action.STAND]
    assert round(-52 * lead.unseen_tag, 1) == true_count
    assert round(lead.bets, 3) == bets
    assert round(lead.chance, 3) == chance


def test_hi_los_insurance_correlation():
    assert round(HI_LO.correlations(bj.Rules(max_hands=1)).insurance, 2) == 0.76
