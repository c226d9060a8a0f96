"""A class arrives in the same second: time until the last table is ready, beside bare pages."""

import argparse
import math
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import mean, median
from typing import NamedTuple

from playwright.sync_api import Browser, Error, Page

from benchmarks.common import BARE, TABLE, Report, Subject, bare_server
from tests import harness

LIMIT_SECONDS = 420
#: The last table may take this many times as long as the last bare page.
TARGET = 1.75

# Each page times itself, because asking thirty of them would add to the load.
STOPWATCH = """(ready => {
    const times = (window.times = {});
    const look = () => {
        if (document.querySelector("#bj-coming, #loading")) times.greeted ??= Date.now() / 1000;
        if (document.querySelector(ready)?.checkVisibility()) times.ready ??= Date.now() / 1000;
        times.warned ||= Boolean(document.querySelector(".bj-banner"));
    };
    setInterval(look, 250);
    // Thirty spinners drawn without a graphics card would take the bare pages' processor time.
    const still = new CSSStyleSheet();
    still.replaceSync(".spinner { animation: none !important }");
    document.adoptedStyleSheets = [still];
})"""


class Arrival(NamedTuple):
    """Seconds until a page showed something and until it worked, and whether it had a banner."""

    greeted: float
    ready: float
    warned: bool


Crowd = list[Arrival]


def times_of(page: Page) -> dict[str, float]:
    """Read a page's stopwatch. A page that is between two documents has none, and gives {}."""
    try:
        return dict(page.evaluate("window.times ?? {}"))
    except Error:
        return {}


def arrive(browser: Browser, server: harness.Server, subject: Subject, count: int) -> Crowd:
    """Open `count` pages at one moment, each with an empty cache."""
    with ExitStack() as contexts:
        pages = []
        for _ in range(count):
            context = browser.new_context(viewport={"width": 375, "height": 667})
            contexts.callback(context.close)
            context.add_init_script(f"{STOPWATCH}({subject.ready!r})")
            pages.append(context.new_page())
        start = time.time() + 2 + count / 10  # late enough to tell every page first
        for page in pages:
            page.evaluate(
                "([url, start]) => void setTimeout(() => (location = url), start - Date.now())",
                [server.url, 1000 * start],
            )
        for page in pages:
            while "ready" not in times_of(page) and time.time() < start + LIMIT_SECONDS:
                time.sleep(1)
        return [arrival_of(page, start) for page in pages]


def arrival_of(page: Page, start: float) -> Arrival:
    """Return a page's times since `start`. What never happened took infinitely long."""
    times = times_of(page)
    return Arrival(
        greeted=times.get("greeted", math.inf) - start,
        ready=times.get("ready", math.inf) - start,
        warned=bool(times.get("warned")),
    )


def last_greeted(crowd: Crowd) -> float:
    """Return the seconds until every page showed something."""
    return max(each.greeted for each in crowd)


def first_ready(crowd: Crowd) -> float:
    """Return the seconds until one page worked."""
    return min(each.ready for each in crowd)


def median_ready(crowd: Crowd) -> float:
    """Return the seconds until half of the pages worked."""
    return median(each.ready for each in crowd)


def last_ready(crowd: Crowd) -> float:
    """Return the seconds until every page worked."""
    return max(each.ready for each in crowd)


def never_ready(crowds: list[Crowd]) -> int:
    """Count the pages that stayed blank."""
    return sum(math.isinf(each.ready) for crowd in crowds for each in crowd)


def main() -> int:
    """Print the figures, and return 1 if a page stays blank or the target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    count = parser.parse_args().visitors

    tables: list[Crowd] = []
    bare: list[Crowd] = []
    turns = [(harness.voila_server, TABLE, tables), (bare_server, BARE, bare)]
    with harness.chromium() as browser:
        # Tables, bare, bare, tables: so a drift in the machine's speed favours neither.
        for serve, subject, crowds in turns + turns[::-1]:
            with serve() as server:
                crowds.append(arrive(browser, server, subject, count))
                last = last_ready(crowds[-1])
                print(f"{subject.ready}: the last after {last:.0f} s", file=sys.stderr)

    print(f"Means of two crowds of {count} visitors, who come in the same second")
    report = Report("table", "bare page")

    def compare(label: str, figure: Callable[[Crowd], float], at_most: float | None = None) -> None:
        report.compare(label, mean(map(figure, tables)), mean(map(figure, bare)), at_most=at_most)

    compare("last waiting screen (s)", last_greeted)
    compare("first page ready (s)", first_ready)
    compare("median page ready (s)", median_ready)
    compare("last page ready (s)", last_ready, at_most=TARGET)
    blank_tables = never_ready(tables)
    blank_bare = never_ready(bare)
    print(f"Never ready: {blank_tables} tables and {blank_bare} bare pages (target: none)")
    warned = sum(each.warned for crowd in tables for each in crowd)
    print(f"Tables that showed a connection banner: {warned}")
    if report.missed or blank_tables or blank_bare:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
