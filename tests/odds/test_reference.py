"""The figures of an independent analyzer, within the tolerances that their files state."""

import pytest

import bjwidgets as bj
from tests.strategies import reference

UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


def tolerance(action, unseen):
    """Sound policies for a split differ a little, and by more when few cards are left."""
    if action != "split":
        return 1e-9
    if sum(unseen) > 52:
        return 1e-3
    return 2.5e-2


@pytest.mark.parametrize("row", reference("dealer")["rows"])
def test_the_dealers_chances_match(row):
    rules = bj.Rules(decks=row["decks"], dealer_hits_soft_17=row["dealer_hits_soft_17"])
    assert bj.dealer_odds(row["up"], rules) == pytest.approx(row["ends"], rel=0, abs=1e-9)


@pytest.mark.parametrize("case", reference("decisions")["cases"])
def test_each_actions_value_matches(case):
    ev = bj.evaluate(case["hand"], case["up"], bj.Rules(**case["rules"]), case["unseen"]).ev
    assert set(ev) - {"surrender"} == set(case["ev"])
    for action, value in case["ev"].items():
        close_to_value = pytest.approx(value, rel=0, abs=tolerance(action, case["unseen"]))
        assert ev[action] == close_to_value, action


@pytest.mark.parametrize("row", reference("edges")["rows"])
def test_the_house_edge_matches(row):
    rules = bj.Rules(**row["rules"])
    assert bj.house_edge(rules) == pytest.approx(row["house_edge"], rel=0, abs=5e-5)
    by_chart = bj.house_edge(rules, chart=bj.basic_strategy(rules))
    assert by_chart == pytest.approx(row["house_edge_by_chart"], rel=0, abs=5e-5)


@pytest.mark.parametrize("expected", reference("charts")["charts"])
def test_every_cell_of_basic_strategy_matches(expected):
    chart = bj.basic_strategy(bj.Rules(**expected["rules"]))
    for kind in "hard", "soft", "pairs":
        found = {
            row: " ".join(chart.code(f"{kind} {row}", up) for up in UP_CARDS)
            for row in expected[kind]
        }
        assert found == expected[kind]
