"""The homework's commands, from the starter files to a spreadsheet of marks."""

import csv
import io
import subprocess
import sys

import pytest

from bjwidgets.cli import main
from tests.homework.solutions import PLAIN


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def status(*argv):
    try:
        main(argv)
    except SystemExit as stopped:
        return stopped.code
    return 0


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_the_starter_fails_and_an_answer_passes(tmp_path, capsys):
    assert status("homework", "week 1") == 0
    (tmp_path / "=ann.py").write_text(PLAIN)
    assert status("check", "=ann.py") == 0
    assert status("check", "week 1/blackjack.ipynb", "=ann.py", "--csv", "marks.csv") == 1
    assert "1 of 2 files passed" in capsys.readouterr().out
    marks = [(row["name"], row["passed"]) for row in rows(tmp_path / "marks.csv")]
    assert marks == [("blackjack", "0"), ("'=ann", "14")]


def test_mark_writes_a_row_for_each_entry(tmp_path, capsys):
    (tmp_path / "ann.py").write_text("def play(view):\n    return 'stand'")
    (tmp_path / "bob.py").write_text("def play(view)\n    return 'stand'")
    assert status("mark", ".", "--rules", "Classic", "--csv", "marks.csv") == 0
    assert "exact" in capsys.readouterr().out
    ann, bob = rows(tmp_path / "marks.csv")
    assert (ann["name"], ann["rank"]) == ("ann", "1")
    assert "Line 1 has a syntax error" in bob["disqualified"]


def test_classic_plays_with_a_students_function(tmp_path, capsys, monkeypatch):
    (tmp_path / "ann.py").write_text("def getCardSuit(card):\n    return 'Stars'")
    monkeypatch.setattr(sys, "stdin", io.StringIO("5\nq\n"))
    assert status("classic", "--with", "ann.py", "--seed", "7") == 0
    assert "10 of Stars" in capsys.readouterr().out


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "ann.py").write_text("def initializeDeck():\n    return list(range(52))")
    (tmp_path / "run.py").write_text("import bjwidgets as bj\nprint(bj.check('ann.py').score)")
    result = subprocess.run([sys.executable, "run.py"], capture_output=True, text=True, check=True)
    assert result.stdout == "1\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check missing.py", "There is no file or folder called 'missing.py'."),
        ("check .", "has no .py or .ipynb file"),
        ("check --csv ann.py bob.py", "'ann.py' does not end in .csv"),
        ("mark . --csv missing/marks.csv", "there is no folder called 'missing'"),
        ("mark . --rules reno", "invalid choice: 'reno'"),
        ("mark missing", "There is no file or folder called 'missing'."),
        ("classic --with missing.py", "missing.py cannot be opened"),
    ],
)
def test_a_bad_command_is_refused_in_words(capsys, command, message):
    assert status(*command.split())
    assert message in capsys.readouterr().err
