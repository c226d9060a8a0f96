"""Runs a job on each student's file in a process of its own, so one bad file costs no other.

This guards against accidents and is no sandbox: the file can do whatever the user can.

Each process is a new Python. `multiprocessing` would run the caller's script again on Windows and
macOS, and a fork of a notebook's kernel can hang.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, TypeVar

from bjwidgets.core.platform import HAS_PROCESSES
from bjwidgets.homework.progress import Progress
from bjwidgets.homework.quiet import quietly
from bjwidgets.homework.student_file import Unreadable, describe
from bjwidgets.homework.submissions import Submission
from bjwidgets.homework.time_limit import TimeUp, call_within

T = TypeVar("T")

_POLL_SECONDS: Final = 0.01
_MOST_AT_ONCE: Final = 8
#: A process ends itself this long after its limit, in case its parent has been killed.
_ORPHAN_SECONDS: Final = 5
_PROGRAM: Final = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as it; it.serve()"
_ENVIRONMENT: Final = {
    "PYTHONHASHSEED": "0",  # a set has the same order in every run
    "MPLBACKEND": "Agg",  # a plot opens no window
    "OPENBLAS_NUM_THREADS": "1",  # the other cores have other files to run
    "OMP_NUM_THREADS": "1",
}


@dataclass(frozen=True)
class Failure:
    """A job that gave no result, and a sentence that says why."""

    reason: str


def run_each(
    job: Callable[[Submission], T],
    submissions: Sequence[Submission],
    seconds: float,
    doing: str = "Checking",
) -> list[T | Failure]:
    """Return `job(submission)` for each, or a `Failure` if it fails or takes over `seconds`.

    The job and its result are pickled. In a browser, which has no processes, the jobs run here.
    """
    with Progress(doing, len(submissions)) as progress:
        if HAS_PROCESSES:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                return _run_apart(job, submissions, seconds, progress, Path(folder))
        results: list[T | Failure] = []
        for submission in submissions:
            progress.show(len(results))
            try:
                results.append(call_within(seconds, _attempt, job, submission))
            except TimeUp:
                results.append(_too_slow(seconds))
        return results


def _run_apart(
    job: Callable[[Submission], T],
    submissions: Sequence[Submission],
    seconds: float,
    progress: Progress,
    folder: Path,
) -> list[T | Failure]:
    waiting = list(enumerate(submissions))
    running: dict[int, _Child] = {}
    results: dict[int, T | Failure] = {}
    at_once = min(_cores(), _MOST_AT_ONCE)
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                number, submission = waiting.pop(0)
                running[number] = _Child(job, submission, seconds, folder / str(number))
            time.sleep(_POLL_SECONDS)
            for number, child in list(running.items()):
                if child.is_over():
                    results[number] = child.result()
                    del running[number]
            progress.show(len(results))
    finally:  # on Ctrl+C or Stop too
        for child in running.values():
            child.end()
    return [results[number] for number in range(len(submissions))]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Child:
    """A process that is doing one job. The job and its result pass through files in `folder`."""

    def __init__(
        self,
        job: Callable[[Submission], object],
        submission: Submission,
        seconds: float,
        folder: Path,
    ) -> None:
        folder.mkdir()
        (folder / "job").write_bytes(pickle.dumps((job, submission, seconds)))
        self._result_file = folder / "result"
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        import_path = [str(Path(place).absolute()) for place in sys.path]
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, str(folder), *_students_last(import_path, submission)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # so that whatever it starts can be ended with it
        )

    def is_over(self) -> bool:
        return self._process.poll() is not None or time.monotonic() > self._deadline

    def end(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # all have ended already
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def result(self) -> Any:
        """End the process, and return the job's result or a `Failure`."""
        self.end()
        with suppress(Exception):  # the file is missing, or was cut short
            return pickle.loads(self._result_file.read_bytes())
        if time.monotonic() > self._deadline:
            return _too_slow(self._seconds)
        return Failure(f"It made Python stop, with status {self._process.returncode}.")


def _students_last(import_path: list[str], submission: Submission) -> list[str]:
    """Put the students' folder last, so a file called random.py is not taken for Python's."""
    return sorted(import_path, key=lambda place: Path(place) == submission.path.parent)


def serve() -> None:
    """Do the job in the folder that the command line names. This is all that a child does."""
    folder = Path(sys.argv[1])
    del sys.argv[1:]  # the student's code may read its arguments
    job, submission, seconds = pickle.loads((folder / "job").read_bytes())
    faulthandler.dump_traceback_later(seconds + _ORPHAN_SECONDS, exit=True)
    with suppress(OSError):
        os.chdir(submission.path.parent)
    result = _attempt(job, submission)
    (folder / "result").write_bytes(pickle.dumps(result))
    os._exit(0)  # without waiting for any thread that the student has started


def _attempt(job: Callable[[Submission], T], submission: Submission) -> T | Failure:
    try:
        with quietly():
            return job(submission)
    except Unreadable as error:
        return Failure(str(error))
    except SystemExit:
        return Failure("It called exit().")
    except Exception as error:
        return Failure(f"It raised {describe(error)}.")


def _too_slow(seconds: float) -> Failure:
    return Failure(f"It did not finish in {seconds:g} seconds.")
