"""A student's functions are found, whatever else their file does."""

import builtins
import json
import sys
import time
from pathlib import Path

import pytest

import bjwidgets as bj
from bjwidgets.homework.student_file import Unreadable, describe, read_work

BEFORE = "def before():\n    return 'é'\n"
AFTER = "def after():\n    return before() * 2\n"
GAME = """while True:
    try:
        bet = int(input("Your bet? "))
        break
    except:
        print("Try again")"""

#: What may stand between the two functions, and the problem that it makes.
MIDDLES = {
    "print('hello')": "",
    "name = input('Name? ')\nassert name == ''": "",
    "exit()": "",
    "import os, sys; sys.exit(1); os._exit(1)": "",
    "from time import sleep\nsleep(600)": "",
    "if __name__ == '__main__':\n    1 / 0": "",
    "import bjwidgets as bj\nbj.check(__file__)\nbj.mark('.')\nbj.play()": "",
    "%matplotlib inline\n!pip install x\nfiles = !ls\nbefore?": "",
    "%time x = (27\n% 13)\nassert x == 1": "",
    "from dataclasses import dataclass\n@dataclass\nclass Card:\n    rank: 'int'": "",
    "from __future__ import annotations\ndef f(x: Unknown): pass": "",
    "pot = int(input('Pot? '))": "Line 3 asked for input, got only Enter, and then raised "
    "ValueError: invalid literal for int() with base 10: ''.",
    GAME: "Line 3 keeps asking for input, so it was skipped.",
    "while True:\n    print('x')": "Line 3 did not finish in time, so it was stopped.",
    "import no_such": "Line 3 raised ModuleNotFoundError: No module named 'no_such'.",
    "def wrong()\n    pass": "Line 3 has a syntax error: expected ':'.",
    "def wrong():\n    x = (1,\n    return x": "Line 4 has a syntax error: '(' was never closed.",
    "def wrong():": "Line 3 has a syntax error: expected an indented block after function "
    "definition on line 3.",
    "def wrong():\n    break": "Line 4 has a syntax error: 'break' outside loop.",
    'x = """\ndef not_code(:\n"""\ny = [\n1,\n]\n@staticmethod\ndef f(): pass\n1 +': "Line 11 "
    "has a syntax error: invalid syntax.",
}


def read(folder, content, name="ann.py"):
    if isinstance(content, str):
        content = content.encode()
    (folder / name).write_bytes(content)
    return read_work(folder / name, seconds=0.05)


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Homework"}, *code]})


@pytest.mark.parametrize(("middle", "problem"), MIDDLES.items())
def test_the_functions_on_both_sides_are_found_and_nothing_is_left_changed(
    tmp_path, capsys, middle, problem
):
    def surroundings():
        return builtins.input, time.sleep, sys.stdin, list(sys.path), Path.cwd(), bj.simulate

    earlier = surroundings()
    work = read(tmp_path, f"{BEFORE}{middle}\n{AFTER}")
    assert work.names["after"]() == "éé"
    assert " ".join(work.problems) == problem
    assert work.broken == ({"wrong": problem} if "def wrong" in middle else {})
    assert capsys.readouterr() == ("", "")
    assert surroundings() == earlier


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    text = BEFORE + AFTER.replace("    ", "\N{NO-BREAK SPACE}" * 4)
    work = read(tmp_path, text.replace("\n", line_end).encode(encoding))
    assert work.names["after"]() == "éé"
    assert work.problems == []


@pytest.mark.parametrize("name", ["ann.ipynb", "ann.IPYNB", "renamed.py"])
def test_a_notebook_is_read_cell_by_cell(tmp_path, name):
    cells = [f"%%time\n{BEFORE}", "%%bash\necho $HOME", "def after(:", AFTER, "  x = 1\n  y = 2"]
    work = read(tmp_path, "\ufeff" + notebook(*cells, "\ndef fails():\n    1 / 0"), name)
    assert work.names["after"]() == "éé"
    assert work.names["y"] == 2
    assert work.problems == ["Cell 4, line 1 has a syntax error: invalid syntax."]
    assert work.broken == {}
    with pytest.raises(ZeroDivisionError) as raised:
        work.names["fails"]()
    assert describe(raised.value) == "ZeroDivisionError: division by zero (cell 7, line 3)"


def test_each_student_imports_and_opens_their_own_files(tmp_path):
    for number in 1, 2:
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / "my_helpers.py").write_text(f"NUMBER = {number}")
        work = read(folder, "from my_helpers import NUMBER\ntext = open('my_helpers.py').read()")
        assert work.names["NUMBER"] == number
        assert work.names["text"] == f"NUMBER = {number}"
        assert not (folder / "__pycache__").exists()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.ipynb", notebook(BEFORE)[:-9], "not a whole notebook"),
        ("a.ipynb", "[]", "not a whole notebook"),
        ("a.py", b"PK\3\4\0\0", "not plain text"),
        ("a.py", r"{\rtf1 def f(): pass}", "not plain text"),
        ("a.docx", "", "not a .py or .ipynb file"),
        ("a.py", "\n" * 20_001, "more than 20,000 lines"),
    ],
    ids=range(6),
)
def test_a_file_with_no_program_is_refused(tmp_path, name, content, reason):
    with pytest.raises(Unreadable, match=reason):
        read(tmp_path, content, name)
