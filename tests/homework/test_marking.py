"""`mark`, as a teacher uses it."""

import csv
import io
import random
import re

import numpy as np
import pytest

import bjwidgets as bj
from bjwidgets.homework.bots import examining, rounds
from bjwidgets.homework.bots.finding import Disqualified, bot_in
from bjwidgets.homework.student_file import read_work

#: With no splits there are few hands to ask about, so these tests are quick.
RULES = bj.VEGAS.replace(max_hands=1)
TIMID = "def play(view):\n    return 'hit' if view.hand.total < 12 else 'stand'\n"


def timid(view):
    return "hit" if view.hand.total < 12 else "stand"


def coin(view):
    return "hit" if random.random() + np.random.random() < 1 else "stand"


@pytest.fixture
def few_rounds(monkeypatch):
    monkeypatch.setattr(examining, "play_rounds", lambda *given: rounds.play_rounds(*given, 300))


@pytest.fixture(scope="module")
def marks():
    entries = [
        lambda view: "stand",
        timid,
        bj.Bot("<b>Twin</b>", timid, bet=lambda view: 1 / 0),
        bj.Bot("=Insurer", timid, insure=lambda view: True),
        bj.basic_strategy(RULES),
        bj.Bot("<i>Greedy", lambda view: "split"),
    ]
    return bj.mark(entries, RULES)


def test_equal_costs_share_a_rank_and_betting_plays_no_part(marks):
    places = [(mark.rank, mark.name) for mark in marks.standings]
    assert places == [
        (1, "Chart 5"),
        (2, "timid"),
        (2, "<b>Twin</b>"),
        (4, "=Insurer"),
        (5, "Entry 1"),
    ]


def test_a_faultless_chart_is_not_told_to_change(marks):
    [charts_lines] = re.findall(r"^1 +Chart 5.*?(?=^2 )", str(marks), re.MULTILINE | re.DOTALL)
    assert "hard 16 against 10: the chart's hit is right, but a few such hands" in charts_lines
    assert "hard 15 against 10: the chart's surrender is right" in charts_lines
    assert ", not " not in charts_lines


def test_a_charts_cost_is_what_it_adds_to_the_house_edge(marks):
    best = marks.standings[0]
    cost = bj.house_edge(RULES, chart=bj.basic_strategy(RULES)) - bj.house_edge(RULES)
    assert best.is_exact
    assert best.cost == pytest.approx((cost, cost, cost), abs=1e-10)


def test_each_entry_gets_its_three_costliest_hands(marks):
    hands = marks.standings[-1].costliest
    assert [(hand.up, hand.played) for hand in hands] == [("10", "stand")] * 3
    assert hands[0].cost >= hands[1].cost >= hands[2].cost > 0
    assert f"{hands[0].hand} against 10: should {hands[0].best}, not stand" in str(marks)


def test_names_stay_text_in_a_page_and_a_spreadsheet(marks):
    html = marks._repr_html_()
    assert "&lt;b&gt;Twin" in html
    assert "&lt;i&gt;Greedy" in html
    rows = list(csv.DictReader(io.StringIO(marks.to_csv().decode("utf-8-sig"))))
    assert rows[3]["name"] == "'=Insurer"
    assert float(rows[3]["cost"]) == marks.standings[3].cost.value
    assert rows[-1]["disqualified"] == marks.disqualified["<i>Greedy"]


def test_the_dataframe_has_a_row_for_each_entry(marks):
    frame = marks.to_dataframe()
    assert list(frame["rank"].dropna()) == [1, 2, 2, 4, 5]
    assert list(frame["name"][frame["disqualified"].notna()]) == ["<i>Greedy"]


def test_a_random_bot_is_marked_repeatably_and_the_generators_are_put_back(few_rounds):
    random.seed(1)
    np.random.seed(1)
    expected = (random.random(), np.random.random())
    random.seed(1)
    np.random.seed(1)
    first, second = bj.mark([coin, coin], RULES).standings
    assert (random.random(), np.random.random()) == expected
    assert (first.name, second.name, second.rank) == ("coin", "coin (2)", 1)
    assert not first.is_exact
    assert first.cost.low < first.cost.value < first.cost.high
    assert len(first.costliest) == 3
    assert bj.mark(coin, RULES).standings[0] == first


def test_a_bot_that_remembers_is_sampled_and_left_as_it_was(few_rounds):
    class Alternating(bj.Bot):
        asked = 0

        def play(self, view):
            self.asked += 1
            return "hit" if self.asked % 3 == 0 else "stand"

    bot = Alternating("Ada", timid)
    assert not bj.mark([bot], RULES).standings[0].is_exact
    assert bot.asked == 0


def test_a_bot_may_note_things_while_it_bets_and_then_fail_to(few_rounds, monkeypatch):
    class Noting(bj.Bot):
        def bet(self, view):
            self.is_bold = view.round % 2 == 1
            raise RuntimeError

        def play(self, view):
            return "hit" if self.is_bold else "stand"

    monkeypatch.setattr(examining, "SECONDS_A_STEP", 0.3)
    marks = bj.mark([Noting("Ada", timid), bj.Bot("Bob", coin, bet=endless)], RULES)
    assert marks.disqualified == {}
    assert [mark.is_exact for mark in marks.standings] == [False, False]


def endless(view):
    while True:
        pass


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (lambda view: 1 / 0, "It raised ZeroDivisionError"),
        (lambda view: "stay", "'stay' is not an action"),
        (lambda view: None, "It returned nothing. Is a `return` missing?"),
        (lambda view: "double" if len(view.hand) > 2 else "hit", "Only a hand of two cards"),
        (lambda view: random.choice(["stand"] * 50 + ["split"]), "It chose split"),
        (lambda view: input(), "It called input()"),
        (lambda view: exit(), "It called exit()"),
        (endless, "Is a loop endless?"),
        (42, "42 is not a file, a bot"),
        (bj.BasicBot, "It is a class"),
    ],
)
def test_a_faulty_entry_is_disqualified_with_its_reason(entry, reason, monkeypatch):
    if entry is endless:
        monkeypatch.setattr(examining, "SECONDS_A_STEP", 0.05)
    marks = bj.mark([entry], RULES)
    [given] = marks.disqualified.values()
    assert reason in given
    assert given in str(marks)
    assert marks.standings == []


@pytest.mark.parametrize("entries", [[], None, 3, {"Ada": timid}])
def test_what_is_no_list_of_entries_is_refused(entries):
    with pytest.raises(ValueError, match="takes a folder, or a list"):
        bj.mark(entries, RULES)


def test_a_folder_of_programs_and_charts(tmp_path, marks):
    (tmp_path / "ada.py").write_text(f"name = input()\n{TIMID}\ndef insure(view):\n    return True")
    (tmp_path / "bob.py").write_text("def play(view)\n    return 'stand'")
    (tmp_path / "cy.csv").write_text("Hand,2,3\nhard 12,H,H\n")
    (tmp_path / "di").mkdir()
    bj.basic_strategy(RULES).to_csv(tmp_path / "di" / "hard.csv")
    heading, *rows = (tmp_path / "di" / "hard.csv").read_text().splitlines()
    (tmp_path / "di" / "hard.csv").write_text("\n".join([heading, *rows[:18]]))
    (tmp_path / "di" / "rest.csv").write_text("\n".join([heading, *rows[18:]]))
    from_files = bj.mark(tmp_path, RULES)
    costs = [(mark.name, mark.cost) for mark in from_files.standings]
    assert costs == [("di", marks.standings[0].cost), ("ada", marks.standings[3].cost)]
    assert list(from_files.disqualified) == ["bob", "cy"]
    assert "syntax error" in from_files.disqualified["bob"]


def test_a_files_own_generators_are_seeded(tmp_path, few_rounds):
    path = tmp_path / "ada.py"
    path.write_text(
        "import random, numpy\nrandom.seed()\n"
        "ours = random.Random()\ntheirs = numpy.random.default_rng()\n"
        "def play(view):\n"
        "    luck = random.random() + ours.random() + theirs.random()\n"
        "    return 'hit' if luck < 1.5 else 'stand'"
    )
    submission = examining.Submission("ada", path)
    played = examining.examine_file(submission, RULES)
    assert len(played) == 300
    assert played == examining.examine_file(submission, RULES)


def bot_from(tmp_path, program):
    path = tmp_path / "bot.py"
    path.write_text(f"from bjwidgets import Bot, BasicBot, DealerBot\n{program}")
    return bot_in(read_work(path, seconds=5))


@pytest.mark.parametrize(
    "program",
    [
        "def play(view):\n    return 'hit'\nother = Bot('Other', lambda view: 'stand')",
        "mine = Bot('Mine', lambda view: 'hit')\nsame = mine\nrival = BasicBot()",
        "def play():\n    pass\nmine = Bot('Mine', lambda view: 'hit')",
        "class Mine(BasicBot):\n    def play(self, view): return 'hit'\nrival = BasicBot()",
        "bot = DealerBot()",
        "from bjwidgets import play\nbot = DealerBot()",
    ],
)
def test_a_files_bot_is_its_play_or_else_its_one_bot(tmp_path, program):
    table = bj.Table(players=["Ada"], stack="10 9 6 6")
    table.bet("Ada", 5)
    table.deal()
    assert bot_from(tmp_path, program).play(table.view()) == "hit"


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("def strategy(view):\n    return 'hit'", "no function play"),
        ("a = Bot('A', print)\nb = Bot('B', print)", "several bots: a, b"),
        ("bot = Bot('A', missing)", "NameError"),
    ],
)
def test_a_file_with_no_clear_bot_says_so(tmp_path, program, reason):
    with pytest.raises(Disqualified, match=reason):
        bot_from(tmp_path, program)


def test_a_spreadsheet_is_to_be_saved_as_csv(tmp_path):
    (tmp_path / "kim.xlsx").write_bytes(b"PK")
    assert "Save the chart as a .csv" in bj.mark(tmp_path / "kim.xlsx", RULES).disqualified["kim"]
