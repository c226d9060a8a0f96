"""Chart files as entries. A student may hand in one chart as several files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from bjwidgets.core.rules import Rules
from bjwidgets.homework.submissions import Submission
from bjwidgets.odds import Chart

#: How the names of chart files end.
CHARTS: Final = (".csv", ".tsv")


@dataclass(frozen=True)
class _ChartInParts(Submission):
    """One chart in several files, such as hard.csv, soft.csv and pairs.csv."""

    parts: tuple[Path, ...]


def is_chart(submission: Submission) -> bool:
    """Say whether a file is a chart, and not a program."""
    return submission.path.suffix.lower() in CHARTS


def chart_in(submission: Submission, rules: Rules) -> Chart:
    """Return the chart that was handed in, or raise `ValueError` or `OSError`."""
    from bjwidgets.odds.chart_file import read_chart  # loaded late, as most entries are programs

    if isinstance(submission, _ChartInParts):
        return read_chart(submission.parts, rules)
    return read_chart(submission.path, rules)


def with_parts_joined(submissions: Sequence[Submission], rules: Rules) -> list[Submission]:
    """Return the submissions, with a student's files made into one if they form one chart."""
    by_student = defaultdict(list)
    for submission in filter(is_chart, submissions):
        student = submission.name.removesuffix(f": {submission.path.name}")
        by_student[student].append(submission)

    joined = list(submissions)
    for student, files in by_student.items():
        whole = _ChartInParts(student, files[0].path, tuple(file.path for file in files))
        if len(files) > 1 and _opens(whole, rules):
            joined[joined.index(files[0])] = whole
            joined = [submission for submission in joined if submission not in files]
    return joined


def _opens(submission: Submission, rules: Rules) -> bool:
    try:
        chart_in(submission, rules)
    except (ValueError, OSError):
        return False
    return True
