"""Times `house_edge`, with and without a bot, and a system's indices, all at six decks."""

import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.common import Report
from benchmarks.released import SECOND_COMMIT, TODAY, output_of, released_code

RUNS = 9
#: NumPy loads before the clock starts. The odds' own modules and tables load after it.
PROGRAM = """
import time, numpy, psutil, bjwidgets as bj
start = time.process_time()
bj.{call}
end = time.process_time()
print(1000 * (end - start), 1000 * end, psutil.Process().memory_info().rss / 1e6)
"""
#: No bot reaches more hands than one that splits and hits whenever it can.
RECKLESS = "lambda view: 'split' if not view.why_not('split') else 'hit'"


class Cost(NamedTuple):
    """Processor time of the first call and of the whole process, and the memory held after it."""

    call_ms: float
    process_ms: float
    memory_mb: float


def cost(call: str, folder: Path) -> Cost:
    """Make one call in a fresh process."""
    output = output_of(PROGRAM.format(call=call), folder)
    return Cost(*map(float, output.split()))


def median_costs(calls: list[tuple[str, Path]]) -> list[Cost]:
    """Return each call's median cost. The calls take turns, so a busy spell slows all alike."""
    for call, folder in calls:
        cost(call, folder)  # the first run compiles the code, and so does not count
    runs: list[list[Cost]] = [[] for _ in calls]
    for _ in range(RUNS):
        for costs, (call, folder) in zip(runs, calls, strict=True):
            costs.append(cost(call, folder))
    return [median_cost(costs) for costs in runs]


def median_cost(costs: list[Cost]) -> Cost:
    """Return the median of each figure."""
    return Cost(
        call_ms=median(each.call_ms for each in costs),
        process_ms=median(each.process_ms for each in costs),
        memory_mb=median(each.memory_mb for each in costs),
    )


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    with released_code() as released, released_code(SECOND_COMMIT) as second_release:
        old, second, edge, charlie, hi_lo, halves, basic, reckless = median_costs(
            [
                ("house_edge()", released),
                ("house_edge()", second_release),
                ("house_edge()", TODAY),
                ("house_edge(bj.Rules(charlie=5))", TODAY),
                ("indices(bj.CASINO, 'hi-lo')", TODAY),
                ("indices(bj.CASINO, 'halves')", TODAY),
                ("house_edge(bot=bj.BasicBot())", TODAY),
                (f"house_edge(bot={RECKLESS})", TODAY),
            ]
        )
    report = Report("measured", "released")
    report.compare("house_edge, first call (ms)", edge.call_ms, old.call_ms, at_most=0.7)
    report.compare("the same with Python's and NumPy's start (ms)", edge.process_ms, old.process_ms)
    report.compare("memory after house_edge (MB)", edge.memory_mb, old.memory_mb)
    report.compare("Hi-Lo's indices / house_edge (ms)", hi_lo.call_ms, old.call_ms, at_most=8)
    report.compare("Halves' indices / house_edge (ms)", halves.call_ms, old.call_ms, at_most=8)
    since = Report("measured", SECOND_COMMIT)
    since.compare("house_edge, first call (ms)", edge.call_ms, second.call_ms, at_most=1.05)
    since.compare("the same with a five-card Charlie (ms)", charlie.call_ms, second.call_ms)
    bots = Report("with a bot", "without")
    bots.compare("house_edge of BasicBot (ms)", basic.call_ms, edge.call_ms, at_most=15)
    bots.compare("house_edge of a reckless bot (ms)", reckless.call_ms, edge.call_ms, at_most=15)
    return int(report.missed or since.missed or bots.missed)


if __name__ == "__main__":
    sys.exit(main())
