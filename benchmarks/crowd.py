"""A class arrives in the same second: time until the last table is ready, beside bare pages."""

import argparse
import math
import sys
import time
from contextlib import ExitStack
from itertools import chain
from statistics import mean, median
from typing import NamedTuple

from playwright.sync_api import Browser, Error, Page

from benchmarks.common import BARE, TABLE, Report, Subject, bare_server
from tests import harness

LIMIT_SECONDS = 420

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


def times_of(page: Page) -> dict[str, float]:
    """Read a page's stopwatch, which a page between two documents does not have."""
    try:
        return dict(page.evaluate("window.times ?? {}"))
    except Error:
        return {}


def arrive(browser: Browser, server: harness.Server, subject: Subject, count: int) -> list[Arrival]:
    """Open `count` pages at one moment, each with an empty cache."""
    with ExitStack() as contexts:
        pages = []
        for _ in range(count):
            context = browser.new_context(viewport={"width": 375, "height": 667})
            contexts.callback(context.close)
            context.add_init_script(f"{STOPWATCH}({subject.ready!r})")
            pages.append(context.new_page())
        start = time.time() + 2 + count / 10
        for page in pages:
            page.evaluate(
                "([url, start]) => void setTimeout(() => (location = url), start - Date.now())",
                [server.url, 1000 * start],
            )
        for page in pages:
            while "ready" not in times_of(page) and time.time() < start + LIMIT_SECONDS:
                time.sleep(1)
        return [
            Arrival(
                times.get("greeted", math.inf) - start,
                times.get("ready", math.inf) - start,
                bool(times.get("warned")),
            )
            for times in map(times_of, pages)
        ]


def main() -> int:
    """Print the figures, and return 1 if a page stays blank or the target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    count = parser.parse_args().visitors

    tables: list[list[Arrival]] = []
    bare: list[list[Arrival]] = []
    turns = [(harness.voila_server, TABLE, tables), (bare_server, BARE, bare)]
    with harness.chromium() as browser:
        for serve, subject, crowds in turns + turns[::-1]:  # the machine's speed drifts
            with serve() as server:
                crowds.append(arrive(browser, server, subject, count))
                last = max(each.ready for each in crowds[-1])
                print(f"{subject.ready}: the last after {last:.0f} s", file=sys.stderr)

    print(f"Means of two crowds of {count} visitors, who come in the same second")
    report = Report("table", "bare page")
    for label, pick, field, limit in (
        ("last waiting screen (s)", max, "greeted", None),
        ("first page ready (s)", min, "ready", None),
        ("median page ready (s)", median, "ready", None),
        ("last page ready (s)", max, "ready", 1.75),
    ):
        ours, theirs = (
            mean(pick([getattr(each, field) for each in crowd]) for crowd in crowds)
            for crowds in (tables, bare)
        )
        report.compare(label, ours, theirs, at_most=limit)
    blank = [sum(math.isinf(each.ready) for each in chain(*crowds)) for crowds in (tables, bare)]
    print(f"Never ready: {blank[0]} tables and {blank[1]} bare pages (target: none)")
    warned = sum(each.warned for each in chain(*tables))
    print(f"Tables that showed a connection banner: {warned}")
    return int(report.missed or any(blank))


if __name__ == "__main__":
    sys.exit(main())
