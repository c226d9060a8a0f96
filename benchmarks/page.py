"""Load time, click time and kernel memory of the table, beside a bare one-button page."""

import argparse
import sys
from statistics import median

from benchmarks.common import BARE, GAP_MS, TABLE, Report, Visit, bare_server, visit
from tests import harness


def compare_clicks(report: Report, table: Visit, bare: Visit, pace: str, clicks: int) -> None:
    """Click the two pages in turn, so that both meet the same load on the machine."""
    pairs = [(table.press(), bare.press()) for _ in range(clicks)]
    floor = median(theirs.first_change for _, theirs in pairs)
    first_change = median(ours.first_change for ours, _ in pairs)
    report.compare(f"click to first change, {pace} pace (ms)", first_change, floor, at_most=3)
    if pace == "Instant":
        ready = median(ours.ready for ours, _ in pairs)
        report.compare("click to buttons ready, Instant pace (ms)", ready, floor)


def main() -> int:
    """Print the medians, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5, help="loads of each page")
    parser.add_argument("--clicks", type=int, default=20, help="clicks on each page at each pace")
    args = parser.parse_args()

    print(f"Medians of {args.loads} loads and {args.clicks} clicks, {GAP_MS} ms or more apart")
    report = Report("table", "bare page")
    with harness.chromium() as browser, harness.voila_server() as ours, bare_server() as theirs:
        table_ms: list[float] = []
        bare_ms: list[float] = []
        for _ in range(1 + args.loads):
            for server, subject, times in (ours, TABLE, table_ms), (theirs, BARE, bare_ms):
                with visit(browser, server, subject) as opened:
                    times.append(opened.load_ms)
        # The first load of each also compiles the server's templates.
        report.compare("page ready (ms)", median(table_ms[1:]), median(bare_ms[1:]), at_most=1.5)

        with visit(browser, ours, TABLE) as table, visit(browser, theirs, BARE) as bare:
            table.page.wait_for_timeout(1000)
            compare_clicks(report, table, bare, "default", args.clicks)
            table.choose("Pace", "Instant")
            compare_clicks(report, table, bare, "Instant", args.clicks)
            report.compare(
                "kernel memory after play (MB)", table.memory_mb(), bare.memory_mb(), at_most=1.5
            )
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
