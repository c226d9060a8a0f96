"""One bad file costs no other, and leaves no process behind."""

import io
import sys

import psutil
import pytest

from bjwidgets.homework import processes, progress
from bjwidgets.homework.processes import Failure, run_each
from bjwidgets.homework.progress import Progress
from bjwidgets.homework.submissions import find_submissions
from tests.homework.jobs import call_answer

ENDLESS = "def answer():\n    while True:\n        x = 1"


def submissions(folder, *programs):
    for number, program in enumerate(programs):
        (folder / f"{number}.py").write_text(program)
    return find_submissions([folder])


@pytest.fixture(autouse=True)
def _no_process_is_left():
    earlier = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= earlier


@pytest.fixture(params=[True, False], ids=["apart", "in a browser"])
def _each_way(request, monkeypatch):
    monkeypatch.setattr(processes, "HAS_PROCESSES", request.param)


@pytest.mark.usefixtures("_each_way")
def test_each_file_gets_its_result_or_its_reason(tmp_path, capfd):
    files = submissions(
        tmp_path,
        "def answer():\n    exit()",
        "def answer():\n    return 1 / 0",
        "\0",
        "import time\ndef answer():\n    print('hello')\n    time.sleep(600)\n    return 21",
    )
    assert run_each(call_answer, files, seconds=60) == [
        Failure("It called exit()."),
        Failure("It raised ZeroDivisionError: division by zero (line 2)."),
        Failure("2.py is not plain text. Save it from a code editor."),
        21,
    ]
    assert capfd.readouterr() == ("", "")


@pytest.mark.usefixtures("_each_way")
def test_an_endless_job_is_ended(tmp_path):
    results = run_each(call_answer, submissions(tmp_path, ENDLESS), seconds=0.3)
    assert results == [Failure("It did not finish in 0.3 seconds.")]


def test_a_crash_a_thread_and_a_file_named_like_a_library_cost_nobody(tmp_path, monkeypatch):
    crash = "import os, signal\nos.kill(os.getpid(), signal.SIGTERM)"
    thread = "import threading\nthreading.Timer(600, print).start()\nanswer = lambda: 21"
    files = submissions(tmp_path, crash, thread)
    (tmp_path / "random.py").write_text("1 / 0")
    monkeypatch.syspath_prepend(tmp_path)  # as in a notebook in that folder
    crashed, result = run_each(call_answer, files, seconds=60)
    assert crashed.reason.startswith("It made Python stop")
    assert result == 21


def test_stop_ends_every_process(tmp_path, monkeypatch):
    def press_stop(*_):
        assert psutil.Process().children()
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "show", press_stop)
    with pytest.raises(KeyboardInterrupt):
        run_each(call_answer, submissions(tmp_path, ENDLESS, ENDLESS, ENDLESS), seconds=60)


@pytest.mark.parametrize(
    ("is_terminal", "quiet_seconds", "shown"),
    [(True, 0, f"\rMarking: 1 of 2\r{' ' * 15}\r"), (True, 60, ""), (False, 0, "")],
)
def test_progress_is_shown_for_a_long_run_in_a_terminal(
    monkeypatch, is_terminal, quiet_seconds, shown
):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", quiet_seconds)
    with Progress("Marking", 2) as line:
        line.show(1)
        line.show(1)
    assert screen.getvalue() == shown
