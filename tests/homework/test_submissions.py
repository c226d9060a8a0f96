"""Finding each student's work in a folder as it was downloaded."""

import pytest

from bjwidgets.core.rules import CASINO
from bjwidgets.homework.marks import Marks
from bjwidgets.homework.starter import write_starter
from bjwidgets.homework.submissions import find_submissions


def found(folder, *files):
    """Make the files, and return the name and path of each submission among them."""
    for file in files:
        path = folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("def play(view): pass" if "bot" in file else "")
    submissions = find_submissions([folder], telltale="def play")
    return [(each.name, each.path.relative_to(folder).as_posix()) for each in submissions]


def test_plain_files_are_named_after_themselves_and_junk_is_skipped(tmp_path):
    junk = ["__MACOSX/._ann.py", "._ann.py", ".ipynb_checkpoints/ann-checkpoint.ipynb", "notes.pdf"]
    junk += ["env/pyvenv.cfg", "env/bin/tool.py"]
    assert found(tmp_path, "Bob.PY", "ann.py", "ann.ipynb", *junk) == [
        ("ann", "ann.ipynb"),
        ("ann (2)", "ann.py"),
        ("Bob", "Bob.PY"),
    ]


def test_moodle_has_a_folder_for_each_student(tmp_path):
    expected = [
        ("Ann Lee", "Week 2/Ann Lee_101_assignsubmission_file_/project/bot.py"),
        ("Ann Lee (2)", "Week 2/Ann Lee_102_assignsubmission_file/bot.py"),
        ("Cy: bot.py", "Week 2/Cy_103_assignsubmission_file_/bot.py"),
        ("Cy: bot2.py", "Week 2/Cy_103_assignsubmission_file_/bot2.py"),
    ]
    others = [
        "Week 2/Ann Lee_101_assignsubmission_file_/project/helpers.py",
        "Week 2/Ann Lee_101_assignsubmission_onlinetext_/onlinetext.html",
        "Week 2/Jose\N{COMBINING ACUTE ACCENT}_104_assignsubmission_file_/essay.docx",
    ]
    *usable, (name, _) = found(tmp_path, *others, *(path for _, path in expected))
    assert usable == expected
    assert name == "José"


def test_canvas_and_blackboard_put_the_student_in_the_files_name(tmp_path):
    expected = [
        ("kimbo", "kimbo_LATE_4412_99813_bot-1.py"),
        ("leeann", "leeann_4411_99812_bot.ipynb"),
        ("ngcy", "ngcy_4413_99814_work.zip"),
        ("dfox", "Week 2_dfox_attempt_2026-01-05-10-00-00_bot.py"),
    ]
    others = ["leeann_4411_99815_helpers.py", "Week 2_dfox_attempt_2026-01-05-10-00-00.txt"]
    assert found(tmp_path, *others, *(path for _, path in expected)) == expected


def test_a_class_of_one_keeps_its_students_name(tmp_path):
    path = "Ann_1_assignsubmission_file_/bot.py"
    assert found(tmp_path, path) == [("Ann", path)]


def test_a_missing_path_and_an_empty_folder_are_refused(tmp_path):
    for path in tmp_path / "missing", "":
        with pytest.raises(FileNotFoundError, match="There is no file or folder"):
            find_submissions([path])
    with pytest.raises(ValueError, match=r"has no \.py or \.ipynb file"):
        found(tmp_path, "notes.pdf")


def test_last_weeks_marks_are_not_an_entry(tmp_path):
    (tmp_path / "marks.csv").write_bytes(Marks({}, {"Ann": "It failed."}, CASINO).to_csv())
    (tmp_path / "ann.csv").write_text("hand,2,3")
    assert [each.name for each in find_submissions([tmp_path], [".csv"])] == ["ann"]


def test_a_loose_file_of_the_wrong_kind_still_stands_for_its_student(tmp_path):
    files = ["ann.py", "ann.zip", "bo.zip", "cy.XLSX", "di/bot.py", "di.zip"]
    assert dict(found(tmp_path, *files)) == {
        "ann": "ann.py",
        "bo": "bo.zip",
        "cy": "cy.XLSX",
        "di": "di/bot.py",
    }


def test_an_untouched_starter_beside_the_work_is_no_second_entry(tmp_path):
    program, _ = write_starter(tmp_path / "ann")
    _, notebook = write_starter(tmp_path / "bo")
    write_starter(tmp_path / "cy")
    for path in program, notebook:
        path.write_text(path.read_text().replace("    raise NotImplementedError", "    return 1"))
    entries = [(each.name, each.path.suffix) for each in find_submissions([tmp_path])]
    assert entries == [("ann", ".py"), ("bo", ".ipynb"), ("cy", ".ipynb")]
