"""Hands and moves as people write them, and comparing charts."""

import math
import re
from itertools import combinations_with_replacement

import pytest

import bjwidgets as bj
from bjwidgets.charts.rows import read_row

UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *[("A7", "A 7"), ("88", "8 8"), ("22", "2 2"), ("tt", "10 10"), ("1010", "10 10")],
        *[("10-6", "10 6"), ("10 – 6", "10 6"), ("10+6", "10 6"), ("A/7", "A 7")],
        *[("AsKd", "A K"), ("q♠6♥", "Q 6"), ("A34", "A 3 4")],
    ],
)
def test_hands(typed, cards):
    assert bj.evaluate(typed, 9).ev == bj.evaluate(cards, 9).ev
    assert read_row(typed) == read_row(cards)


def test_suits_that_are_run_together_are_kept():
    table = bj.Table(players=["Ada"], stack="As9hKd-7c")
    table.bet("Ada", 10)
    table.deal()
    assert repr(table.view().seats[0].hands[0].cards) == "(A♠, K♦)"


@pytest.mark.parametrize(
    ("total", "row"),
    [("16", "hard 16"), (16, "hard 16"), ("21", "hard 21"), ("hard 9", "hard 9"), ("s18", "s18")],
)
def test_a_total_is_told_which_cards_to_write(total, row):
    with pytest.raises(ValueError, match="is a total") as caught:
        bj.evaluate(total, 10)
    assert read_row(re.search("as in '(.+)'", str(caught.value))[1]) == read_row(row)


@pytest.mark.parametrize("cards", [[22, 5], [10, -5], "10-", "A1"])
def test_what_only_looks_like_cards(cards):
    with pytest.raises(ValueError, match="not a card"):
        bj.evaluate(cards, 10)


def test_rows():
    for row, spellings in {
        ("hard", 16): ["H16", " Hard  16 ", "hard16", "10-6", "hard 9 7"],
        ("soft", 18): ["s18", "A7", "soft A7"],
        ("pair", 8): ["p8", "8s", "8-8", "pairs 8", "pair of 8s", "pair 88"],
        ("pair", 10): ["pair 10", "pair K", "KQ", "tens"],
        ("pair", 1): ["pair a", "AA", "aces"],
    }.items():
        assert [read_row(typed) for typed in spellings] == [row] * len(spellings)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("16", "write 'hard 16' or 'soft 16'"),
        ("9", "write 'hard 9'"),
        ("sixteen", "'sixteen' is not a row"),
        ("17+", "several rows"),
        ("5-8", "several rows or two cards"),
        ("pair 16", "as in 'pair 8'"),
        ("soft 10 6", "cards of hard 16"),
    ],
)
def test_a_doubtful_row(row, message):
    with pytest.raises(ValueError, match=message):
        bj.basic_strategy().code(row, 10)


@pytest.mark.parametrize(
    ("row", "up", "move", "code", "later", "play"),
    [
        ("soft 18", "4", "double", "Ds", "A 3 4", "stand"),
        ("soft 18", "9", "double", "Dh", "A 3 4", "hit"),
        ("soft 18", "4", "Dh", "Dh", "A 3 4", "hit"),
        ("hard 17", "A", "surrender", "Rs", "10 4 3", "stand"),
        ("hard 14", "10", bj.Action.SURRENDER, "Rh", "7 4 3", "hit"),
        ("pair 8", "A", "surrender", "Rp", "8 4 4", "hit"),
        ("pair 9", "6", "double", "Ds", "9 5 4", "stand"),
    ],
)
def test_a_plain_double_or_surrender_keeps_the_fallback(row, up, move, code, later, play):
    chart = bj.basic_strategy().replace(row, up, move)
    assert (chart.code(row, up), chart.action(later, up)) == (code, play)


def chance(first, second, up, decks):
    """Return the chance of two cards, in either order, and an up card."""
    shoe, product = [*range(1, 10), 10, 10, 10, 10] * 4 * decks, 1.0
    for value in first, second, up:
        product *= shoe.count(value) / len(shoe)
        shoe.remove(value)
    return product * (1 if first == second else 2)


def test_a_cells_cost_is_its_hands_chances_times_what_they_lose():
    # These cells are met only on the first two cards, so `evaluate` alone can price them.
    no_split = bj.Rules(decks=8, max_hands=1)
    basic = bj.basic_strategy(no_split)
    mine = basic.replace("hard 17", 7, "surrender").replace("pair 10", 6, "double")
    mine = mine.replace("hard 19", 9, "Ds")

    def loss(hands, up, action):
        values = {hand: bj.evaluate(hand, up, no_split).ev for hand in hands}
        return sum(chance(*h, up, 8) * (ev["stand"] - ev[action]) for h, ev in values.items())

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
    timid, idle = basic.replace("hard 7", 7, "S"), basic.replace("hard 11", 6, "Dh")
    assert (len(basic.diff(basic)), repr(basic.diff(basic))) == (0, "The charts are the same.")
    assert re.search(r"1 cell\. .* does worse by 0\.\d+% of a bet", repr(timid.diff(basic)))
    assert "does better by" in repr(basic.diff(timid))
    assert idle.diff(basic)[0].cost == 0  # these rules have no double
    assert "just as well" in repr(idle.diff(basic))
    page = timid.diff(basic)._repr_html_()
    assert re.findall(r">([\d–]+)</th>(?:<td[^>]*>H</td>){5}<td[^>]*box-shadow", page) == ["7"]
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
    hands = [h for h in combinations_with_replacement(range(2, 11), 2) if sum(h) == 16]
    weights = [chance(*hand, 7, rules.decks) for hand in hands]
    hits = [bj.evaluate(hand, 7, rules).ev["hit"] for hand in hands]
    mean = sum(w * hit for w, hit in zip(weights, hits, strict=True)) / sum(weights)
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
