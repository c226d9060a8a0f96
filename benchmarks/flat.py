"""Widget count and DOM size over many five-seat rounds, played in the browser."""

import argparse
import random
import re
import sys
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Error

from benchmarks.common import GAP_MS, TABLE, Report, Visit, visit
from tests import harness

FAST_MS = 30  # long enough for the rest of an answer to arrive
SAMPLES = 5  # rounds measured at each end of the run
# Pools of cards grow to the longest hand seen. A leak of one item in ten rounds is well over this.
SLACK = 1.05
STALE_CLICK_REFUSALS = ("so it was not played",)


class Size(NamedTuple):
    """What the table holds just after a deal, when there are always twelve cards on it."""

    widgets: float
    elements: float  # counting a drawing as one, because a king has more parts than an ace
    nodes: float
    memory_mb: float


def measure(table: Visit) -> Size:
    """Count in the kernel and in the whole document."""
    elements, nodes = table.page.evaluate(
        """() => {
            const walker = document.createTreeWalker(document);
            let nodes = 0;
            while (walker.nextNode()) nodes++;
            return [document.querySelectorAll(":not(svg *)").length, nodes];
        }"""
    )
    return Size(harness.widget_count(table.kernel), elements, nodes, table.memory_mb())


def median_size(sizes: list[Size]) -> Size:
    """Take the median of each figure."""
    columns = zip(*sizes, strict=True)
    return Size(*(median(column) for column in columns))


def fill_seats(table: Visit) -> None:
    """Seat four players beside the first."""
    page = table.page
    for name in "Bea", "Cyd", "Dov", "Eli":
        page.get_by_role("button", name=re.compile("^Add player")).first.click()
        page.get_by_role("textbox", name="Name").fill(name)
        page.get_by_role("button", name="Sit down").click()
        page.locator(TABLE.watch).get_by_text(name).first.wait_for()
        page.wait_for_timeout(GAP_MS)


def press(table: Visit, *names: str) -> str | None:
    """Press a button and give its name, or None if the click beat the screen and was refused."""
    try:
        return table.press(*names, gap_ms=FAST_MS).name
    except Error:
        notice = table.page.locator(".bj-notice").inner_text()
        if not any(refusal in notice for refusal in STALE_CLICK_REFUSALS):
            raise
        print(f"Refused: {notice}", file=sys.stderr)
        return None


def play_round(table: Visit, choices: random.Random, *, sample: bool) -> Size | None:
    """Deal, measure if asked, and hit or stand at random until the round ends."""
    while press(table) != "Deal":
        pass  # a broke player needed a fresh bankroll first
    size = None
    if sample:
        table.page.wait_for_timeout(GAP_MS)
        size = measure(table)
    while table.page.evaluate("!!probe.enabled('Stand')"):
        press(table, "Hit" if choices.random() < 0.25 else "Stand", *TABLE.buttons)
    return size


def main() -> int:
    """Compare the last rounds with early ones, and return 1 if the table grew."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    rounds = parser.parse_args().rounds
    if rounds < 4 * SAMPLES:
        parser.error(f"--rounds must be {4 * SAMPLES} or more")

    warm_up = rounds // 10
    sampled = {*range(warm_up, warm_up + SAMPLES), *range(rounds - SAMPLES, rounds)}
    choices = random.Random(0)
    sizes = []
    with (
        harness.chromium() as browser,
        harness.voila_server() as server,
        visit(browser, server, TABLE) as table,
    ):
        table.choose("Pace", "Instant")
        fill_seats(table)
        for number in range(rounds):
            size = play_round(table, choices, sample=number in sampled)
            if size:
                sizes.append(size)
            if (number + 1) % 100 == 0:
                print(f"{number + 1} rounds", file=sys.stderr)

    early = median_size(sizes[:SAMPLES])
    late = median_size(sizes[SAMPLES:])
    print(f"Medians of {SAMPLES} five-seat rounds, each just after the deal")
    report = Report(f"round {rounds}", f"round {warm_up + SAMPLES}")
    report.compare("widgets in the kernel", late.widgets, early.widgets, at_most=SLACK)
    report.compare("DOM elements, a drawing as one", late.elements, early.elements, at_most=SLACK)
    report.compare("all DOM nodes (varies with the cards)", late.nodes, early.nodes)
    report.compare("kernel memory (MB)", late.memory_mb, early.memory_mb)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
