"""Load time, click time and kernel memory of the table, beside a bare one-button page."""

import argparse
import sys
from collections import defaultdict
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import BARE, GAP_MS, TABLE, Click, Report, Subject, Visit, bare_server, visit
from bjwidgets.locale.catalogues import languages
from tests import harness

MOVES = ("Deal", "Hit", "Stand")


def compare_clicks(report: Report, table: Visit, bare: Visit, case: str, clicks: int) -> None:
    """Click the two pages in turn, so that both meet the same load on the machine."""
    made = defaultdict[str, list[Click]](list)
    floors = []
    while min(len(made[name]) for name in MOVES) < clicks:
        wish = "Hit" if len(made["Hit"]) <= len(made["Stand"]) else "Stand"
        click = table.press(wish, *TABLE.buttons)
        made[click.name].append(click)
        floors.append(bare.press().first_change)
    floor = median(floors)
    for name in MOVES:
        first_change = median(click.first_change for click in made[name])
        report.compare(f"{case}: {name} (ms)", first_change, floor, at_most=3)
    card = median(click.first_card for click in made["Hit"])
    report.compare(f"{case}: Hit, until its card (ms)", card, floor)


def compare_loads(
    report: Report,
    browser: Browser,
    ours: harness.Server,
    theirs: harness.Server,
    subject: Subject,
    loads: int,
) -> None:
    """Open the two pages in turn."""
    table_ms = []
    bare_ms = []
    for _ in range(1 + loads):
        with visit(browser, ours, subject) as table:
            table_ms.append(table.load_ms)
        with visit(browser, theirs, BARE) as bare:
            bare_ms.append(bare.load_ms)
    # The first load of each is left out, since it also compiles the server's templates.
    report.compare("page ready (ms)", median(table_ms[1:]), median(bare_ms[1:]), at_most=1.5)


def main() -> int:
    """Print the medians, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5, help="loads of each page")
    parser.add_argument("--clicks", type=int, default=21, help="clicks on each button in a case")
    parser.add_argument("--paces", nargs="+", default=["Instant", "Normal"])
    parser.add_argument("--lang", choices=languages(), default="en", help="the browser's language")
    args = parser.parse_args()
    subject = TABLE._replace(language=args.lang)

    print(f"Medians of {args.loads} loads and {args.clicks} clicks, {GAP_MS} ms or more apart")
    report = Report("table", "bare page")
    with harness.chromium() as browser, harness.voila_server() as ours, bare_server() as theirs:
        if args.loads:
            compare_loads(report, browser, ours, theirs, subject, args.loads)

        with visit(browser, ours, subject) as table, visit(browser, theirs, BARE) as bare:
            table.page.wait_for_timeout(1000)
            for coach, setting in ("coach off", "Off"), ("coach on", "Before the move"):
                table.choose("Coach", setting)
                for pace in args.paces:
                    table.choose("Pace", pace)
                    compare_clicks(report, table, bare, f"{pace}, {coach}", args.clicks)
                memory = table.memory_mb(), bare.memory_mb()
                report.compare(f"kernel memory after play, {coach} (MB)", *memory, at_most=1.5)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
