"""`check`: which of the fourteen functions are right, and what is wrong with the others."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from bjwidgets.homework.functions.report import Report, Status, Verdict
from bjwidgets.homework.functions.verdicts import CHECKS, verdicts_on
from bjwidgets.homework.processes import Failure, run_each
from bjwidgets.homework.student_file import Unreadable, read_work
from bjwidgets.homework.submissions import Submission, find_submissions
from bjwidgets.storage.csv_text import CsvText, as_text

#: The last resort for one file. Each call of a function has a much shorter limit of its own.
_SECONDS_FOR_A_FILE: Final = 60
#: Among one student's several files, the homework is any that defines one of the functions.
_TELLTALE: Final = rf"def\s+({'|'.join(CHECKS)})\b"


def check(
    work: str | PathLike[str] | ModuleType | Mapping[str, Any] | Callable[..., Any],
) -> Report:
    """Check the fourteen functions of the classic game, and return a report that draws itself.

    `work` is the path of a .py or .ipynb file, a module, a dict such as `globals()`, or one
    function. Ours stand in for the other thirteen while each is tried, so one bug costs one mark.
    The work is run, and this is no sandbox.

    >>> def totalHand(hand):
    ...     return sum(getCardValue(card) for card in hand)
    >>> check(totalHand)["totalHand"].reason
    'totalHand(ace) gave 1; it should be 11'
    """
    if isinstance(work, str | PathLike):
        return _check_path(Path(work).expanduser())
    if isinstance(work, ModuleType):
        return Report(work.__name__, verdicts_on(vars(work)))
    if isinstance(work, Mapping):
        return Report("", verdicts_on(work))
    if callable(work):
        return _check_function(work)
    raise TypeError(
        "check takes a file's path, a module, a dict such as globals(), or one function, "
        f"not {type(work).__name__}. To check a function, write its name with no brackets."
    )


def check_files(paths: Iterable[str | PathLike[str]]) -> list[Report]:
    """Check files, and folders of them, each in a process of its own."""
    return _check_each(find_submissions(paths, telltale=_TELLTALE))


def checks_csv(reports: Iterable[Report]) -> bytes:
    """Return a row for each report: 1 or 0 for each function, and then the reasons."""
    sheet = CsvText(["name", "passed", *CHECKS, "reasons"])
    for report in reports:
        marks = [int(verdict.passed) for verdict in report]
        reasons = [*report.problems, *(verdict.reason for verdict in report if verdict.reason)]
        text = "\n".join(dict.fromkeys(reasons))  # each reason once
        sheet.add([[as_text(report.name), report.score, *marks, text and as_text(text)]])
    return sheet.to_bytes()


def _check_function(function: Callable[..., Any]) -> Report:
    names = getattr(inspect.unwrap(function), "__globals__", {})
    own_name = getattr(function, "__name__", type(function).__name__)
    known_as = [name for name in CHECKS if name == own_name or names.get(name) is function]
    if not known_as:
        raise ValueError(f"{own_name} is not one of the fourteen functions: {', '.join(CHECKS)}.")
    name = known_as[0]
    return Report("", verdicts_on({**names, name: function}, [name]))


def _check_path(path: Path) -> Report:
    if path.is_dir():
        raise IsADirectoryError(
            f"{path} is a folder. Name one file, or run `bjwidgets check` on the folder."
        )
    if not path.exists() and str(path) in CHECKS:
        raise FileNotFoundError(f"Write the function's name with no quotes: check({path}).")
    if not path.exists():
        raise FileNotFoundError(f"There is no file {path}.")
    return _check_each([Submission(path.stem, path.absolute())])[0]


def _check_each(submissions: list[Submission]) -> list[Report]:
    results = run_each(_check_submission, submissions, _SECONDS_FOR_A_FILE, doing="Checking")
    reports = []
    for submission, result in zip(submissions, results, strict=True):
        if isinstance(result, Failure):
            reports.append(_not_checked(submission, result.reason))
        else:
            reports.append(result)
    return reports


def _check_submission(submission: Submission) -> Report:
    try:
        work = read_work(submission.path)
    except Unreadable as reason:
        return _not_checked(submission, str(reason))
    verdicts = []
    for verdict in verdicts_on(work.names):
        if verdict.name in work.broken:  # it is written, but with a syntax error
            verdicts.append(Verdict(verdict.name, Status.WRONG, work.broken[verdict.name]))
        else:
            verdicts.append(verdict)
    reasons = {verdict.reason for verdict in verdicts}
    problems = [problem for problem in work.problems if problem not in reasons]
    return Report(submission.name, tuple(verdicts), tuple(problems))


def _not_checked(submission: Submission, reason: str) -> Report:
    verdicts = tuple(Verdict(name, Status.NOT_CHECKED, reason) for name in CHECKS)
    return Report(submission.name, verdicts, (reason,))
