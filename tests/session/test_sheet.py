"""A game as a DataFrame and as CSV."""

import codecs
import csv
import io
import subprocess
import sys

import pytest

import bjwidgets as bj
from bjwidgets.session.sheet import CsvFile
from tests.strategies import DATA, dealt

RELEASED_COLUMNS = (
    "round seat player hand cards total decisions dealer_cards dealer_total bet outcome net "
    "insurance_net balance"
)


def to_csv(table):
    return CsvFile(table.history).to_bytes()


def read(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_row_for_each_hand():
    frame = bj.to_dataframe(bj.load(DATA / "save-1.json"))
    assert frame.net.sum() + frame.insurance_net.sum() == 62.5
    split = frame[frame["round"] == 2]
    assert list(split.cards) == ["8♠ 3♥ 10♦", "8♥ 10♣"]
    assert list(split.decisions) == ["insure split double", "stand"]
    assert list(bj.to_dataframe(bj.Table()).columns) == list(frame.columns)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"needs pandas.*\[lab\]"):
        bj.to_dataframe(bj.Table())


LIKE_VALUES = ["=1+1", "+1", "-1", "@x", "＝1", "007", "true"]


@pytest.mark.parametrize(
    ("name", "cell"), [*((name, f"'{name}") for name in LIKE_VALUES), ('Zoë, "Z"', 'Zoë, "Z"')]
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    data = to_csv(dealt("10 10 6 7", "surrender", bets={name: 5}))
    assert data.startswith(codecs.BOM_UTF8)
    [row] = read(data)
    assert row["player"] == cell
    assert b",-2.50," in data


def test_each_hand_has_its_own_mistakes_and_their_cost():
    table = dealt("8 10 7 8 10 A 3 10 10", bets={"Ada": 100, "Bo": 10}, base=bj.VEGAS)
    costs = []
    for action in "insure", "decline", "split", "stand", "stand", "stand":
        view = table.view()
        ev = bj.advise(view).ev
        costs.append(view.hand.bet * (max(ev.values()) - ev[bj.Action(action)]))
        table.act(action)
    frame = bj.to_dataframe(table)
    assert list(frame.columns) == [*RELEASED_COLUMNS.split(), "mistakes", "mistake_cost"]
    assert list(frame.decisions) == ["insure split stand", "stand", "decline stand"]
    assert list(frame.mistakes) == [3, 0, 0]  # the chart surrenders 8s against an ace
    first_hand = costs[0] + costs[2] + costs[3]
    assert list(frame.mistake_cost) == pytest.approx([first_hand, 0, 0], abs=0.02)
    rows = read(to_csv(table))
    assert [int(row["mistakes"]) for row in rows] == list(frame.mistakes)
    assert [float(row["mistake_cost"]) for row in rows] == list(frame.mistake_cost)


def test_the_chart_is_the_judge_whatever_the_count():
    table = bj.Table(bj.VEGAS.replace(decks=1, bankroll=10**5), [bj.BasicBot()], seed=1)
    for _ in range(100):
        table.deal()
    assert not bj.to_dataframe(table).mistakes.any()


def test_a_file_holds_the_rounds_that_had_finished_when_it_was_asked_for():
    table = bj.Table(players=[bj.BasicBot()], seed=1)
    assert read(to_csv(table)) == []
    for _ in range(3):
        table.deal()
    whole = to_csv(table)
    file = CsvFile(table.history)
    assert not file.advance()
    table.deal()
    assert file.to_bytes() == whole


PLAY_THEN_DOWNLOAD = """
import sys
import bjwidgets as bj
from tests.ui.screen import Screen

screen = Screen(bj.play(bj.Table(players=["Ada"], stack="10 10 6 7")))
screen.click("Deal", "Stand", "More", "Games")
print("numpy" in sys.modules)
screen.click("Download CSV")
print("numpy" in sys.modules)
"""


def test_numpy_waits_for_the_download():
    printed = subprocess.check_output([sys.executable, "-c", PLAY_THEN_DOWNLOAD], text=True)
    assert printed == "False\nTrue\n"
