"""Editing, copying and storing a chart."""

import copy
import pickle
import subprocess
import sys

import pytest

import bjwidgets as bj


def test_an_edited_chart_is_a_copy():
    chart = bj.basic_strategy()
    timid = chart.replace("10 6", "K", " Stand ")
    assert (chart.action("9 7", 10), timid.action("9 7", 10)) == ("surrender", "stand")
    assert chart.action("A 3 4", 4) == "stand"
    assert bj.house_edge(chart=timid) > bj.house_edge(chart=chart) > bj.house_edge()
    assert timid._repr_html_() != chart._repr_html_()


@pytest.mark.parametrize(
    ("row", "move", "cause"),
    [
        ("hard 16", "P", "Only a pair"),
        ("soft 5", "H", "soft 12 to 21"),
        ("16", "H", "hard or a soft"),
        ("hard 13-14", "S", "several rows"),
        ("hard 9", "fold", "not a move"),
    ],
)
def test_an_impossible_edit_is_refused_with_its_cause(row, move, cause):
    with pytest.raises(ValueError, match=cause):
        bj.basic_strategy().replace(row, 5, move)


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


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda chart: pickle.loads(pickle.dumps(chart))]
)
def test_a_copy_of_an_edited_chart_is_equal_and_still_knows_the_odds(copied):
    basic = bj.basic_strategy()
    timid = basic.replace("hard 16", 7, "stand")
    twin = copied(timid)
    assert twin == timid != basic
    assert hash(twin) == hash(timid)
    assert [(cell.row, cell.up) for cell in twin.diff(basic)] == [("hard 16", "7")]


def test_a_chart_that_was_pickled_when_columns_were_in_odds_still_opens():
    chart = bj.basic_strategy()
    pickled = pickle.dumps(chart, protocol=2)  # which writes each module's name as plain text
    older = pickled.replace(b"bjwidgets.charts.column", b"bjwidgets.odds.chart")
    assert older != pickled
    assert pickle.loads(older) == chart


def test_charts_are_drawn_and_read_without_numpy():
    program = (
        "import sys, bjwidgets.charts.chart, bjwidgets.charts.file_reader\n"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
