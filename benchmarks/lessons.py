"""Each lesson's time and peak memory, beside a minute and Binder's 450 MB. Linux only."""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import bjwidgets as bj
from benchmarks.common import Report
from tests.harness import REPO

MINUTE = 60
BINDER_MB = 450
#: A last cell that prints the most memory that its kernel has held, in kB.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def run(path: Path) -> tuple[float, float]:
    """Return the seconds that a fresh kernel takes for a lesson, and its peak MB."""
    lesson = nbformat.read(path, as_version=4)
    lesson.cells.append(nbformat.v4.new_code_cell(PEAK))
    start = time.perf_counter()
    NotebookClient(lesson).execute()
    seconds = time.perf_counter() - start
    peak_kb = int(lesson.cells[-1].outputs[0].text)
    return seconds, peak_kb * 1024 / 1e6


def main() -> int:
    """Print the figures, and return 1 if a limit is passed."""
    bj.simulate(bj.VEGAS, bj.DealerBot(), 1)  # fills numba's cache, as binder/postBuild does
    os.chdir(REPO / "notebooks")
    report = Report("measured", "limit")
    for path in sorted(Path().glob("[0-9]-*.ipynb")):
        seconds, peak = run(path)
        report.compare(f"{path.stem}: time (s)", seconds, MINUTE, at_most=1)
        report.compare(f"{path.stem}: kernel's peak (MB)", peak, BINDER_MB, at_most=1)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
