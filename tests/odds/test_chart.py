"""What a chart's cells are worth: comparing two charts, and each action's value."""

import math
import re
from statistics import fmean

import pytest

import bjwidgets as bj

UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


def chance(first, second, up, decks):
    """Return the chance of two cards, in either order, and an up card."""
    shoe = [*range(1, 10), 10, 10, 10, 10] * 4 * decks
    product = 1.0
    for value in first, second, up:
        product *= shoe.count(value) / len(shoe)
        shoe.remove(value)
    orders = 1 if first == second else 2
    return product * orders


def test_a_cells_cost_is_its_hands_chances_times_what_they_lose():
    # These cells are met only on the first two cards, so `evaluate` alone can price them.
    no_split = bj.Rules(decks=8, max_hands=1)
    basic = bj.basic_strategy(no_split)
    mine = basic.replace("hard 17", 7, "surrender").replace("pair 10", 6, "double")
    mine = mine.replace("hard 19", 9, "Ds")

    def loss(hands, up, action):
        total = 0
        for first, second in hands:
            ev = bj.evaluate((first, second), up, no_split).ev
            total += chance(first, second, up, no_split.decks) * (ev["stand"] - ev[action])
        return total

    expected = [
        ("hard 19", "9", "Ds", "S", loss([(10, 9)], 9, "double")),
        ("pair 10", "6", "Ds", "S", loss([(10, 10)], 6, "double")),
        ("hard 17", "7", "Rs", "S", loss([(10, 7), (9, 8)], 7, "surrender")),
    ]
    expected.sort(key=lambda cell: -cell[-1])
    diff = mine.diff(basic)
    assert [(c.row, c.up, c.code, c.other) for c in diff] == [cell[:4] for cell in expected]
    costs = [cell[-1] for cell in expected]
    assert [cell.cost for cell in diff] == pytest.approx(costs, abs=1e-11)
    assert diff.cost == pytest.approx(sum(costs), abs=1e-11)
    assert [-cell.cost for cell in basic.diff(mine)] == pytest.approx(costs[::-1], abs=1e-11)


def test_what_a_diff_says():
    basic = bj.basic_strategy(bj.CLASSIC)
    timid = basic.replace("hard 7", 7, "S")
    idle = basic.replace("hard 11", 6, "Dh")
    assert len(basic.diff(basic)) == 0
    assert repr(basic.diff(basic)) == "The charts are the same."
    assert re.search(r"1 cell\. .* does worse by 0\.\d+% of a bet", repr(timid.diff(basic)))
    assert "does better by" in repr(basic.diff(timid))
    assert idle.diff(basic)[0].cost == 0  # these rules have no double
    assert "just as well" in repr(idle.diff(basic))
    page = timid.diff(basic)._repr_html_()
    # The boxed cell is the sixth in its line, and that line is for hard 7 alone.
    labels = re.findall(r">([\d–]+)</th>(?:<td[^>]*>H</td>){5}<td[^>]*box-shadow", page)
    assert labels == ["7"]
    assert page.count("box-shadow") == 1
    with pytest.raises(ValueError, match="takes another chart"):
        basic.diff("mine.csv")


def test_the_frame_averages_what_evaluate_says():
    rules = bj.VEGAS
    cells = bj.basic_strategy(rules).to_dataframe().set_index(["row", "up"])
    assert len(cells) == 380
    for row, hand in ("pair 8", "8 8"), ("soft 18", "A 7"), ("hard 19", "10 9"):
        for up in "6", "10", "A":
            values = cells.loc[row, up].drop("code").dropna().to_dict()
            assert values == pytest.approx(bj.evaluate(hand, up, rules).ev, abs=1e-12)

    hands = [(6, 10), (7, 9), (8, 8)]  # every hard 16
    weights = [chance(*hand, 7, rules.decks) for hand in hands]
    hits = [bj.evaluate(hand, 7, rules).ev["hit"] for hand in hands]
    mean = fmean(hits, weights)
    assert cells.loc["hard 16", "7"]["hit"] == pytest.approx(mean, abs=1e-12)
    assert cells.loc["hard 16", "7"]["code"] == "H"
    assert math.isnan(cells.loc["hard 16", "7"]["split"])


def test_classic_with_eight_decks_gives_sutton_and_bartos_policy():
    # The lowest total that sticks, against 2 to 10 and ace: Reinforcement Learning, figure 5.2.
    sticks = {
        "hard": [13, 13, 12, 12, 12, 17, 17, 17, 17, 17],
        "soft": [18, 18, 18, 18, 18, 18, 18, 19, 19, 19],
    }
    textbook = bj.basic_strategy(bj.CLASSIC.replace(decks=8))
    for kind, lowest in sticks.items():
        for up, stick in zip(UPS, lowest, strict=True):
            codes = "".join(textbook.code(f"{kind} {total}", up) for total in range(12, 22))
            assert codes == "H" * (stick - 12) + "S" * (22 - stick)
    for value in range(6, 11):
        for up in UPS:
            assert textbook.code(f"pair {value}", up) == textbook.code(f"hard {2 * value}", up)
    assert 0 < len(bj.basic_strategy(bj.CLASSIC).diff(textbook)) < 10  # lesson 4's "a few"
