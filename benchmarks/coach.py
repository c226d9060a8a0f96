"""Advice, the house edge, indices, and the coached page, beside a bare one-button page."""

import subprocess
import sys
import time
from statistics import median, quantiles

import bjwidgets as bj
from benchmarks.common import BARE, GAP_MS, TABLE, Report, Visit, bare_server, visit
from bjwidgets.odds import advice
from tests import harness

DEALS = 3000
CLICKS = 30
LOADS = 5


def advice_ms(view: bj.View) -> float:
    """Time complete advice, with no answer in the cache."""
    advice._advice.cache_clear()
    start = time.perf_counter()
    bj.advise(view)
    return 1000 * (time.perf_counter() - start)


def random_deals_ms() -> list[float]:
    """Time the first decision of each deal, which is its hardest, through many six-deck shoes."""
    table = bj.Table(bj.Rules(bankroll=10**6), ["Ada"], seed=1)
    times = []
    while len(times) < DEALS:
        table.bet("Ada", 5)
        table.deal()
        if table.turn:
            times.append(advice_ms(table.view()))
        while table.turn:
            table.act("stand")
    return times


def worst_split_ms() -> float:
    """Time every pair against every up card, under rules that allow four hands of any."""
    times = []
    for pair in "A23456789T":
        for up in "A23456789T":
            table = bj.Table(bj.Rules(dealer_hits_soft_17=True), ["Ada"], stack=[pair, 7, pair, up])
            table.bet("Ada", 5)
            table.deal()
            times.append(median(advice_ms(table.view()) for _ in range(3)))
    return max(times)


def edge_ms() -> float:
    """Time `house_edge` in a fresh process, from its start to its end."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import bjwidgets as bj; bj.house_edge()"], check=True)
    return 1000 * (time.perf_counter() - start)


def clicks_during_edge(table: Visit) -> list[float]:
    """Click once while each of several house edges is being worked out."""
    page = table.page
    times = []
    table.open("House rules")
    for decks in "1234578":
        page.get_by_label("Decks").select_option(label=decks)
        page.get_by_text("working it out").wait_for()
        times.append(table.press().first_change)
        page.get_by_text("with best play").wait_for()
    return times


def clicks_during_indices(table: Visit) -> list[float]:
    """Keep clicking while each system's indices are being worked out."""
    page = table.page
    times = []
    pending = page.locator(".bj-coach .bj-pending")
    table.choose("Index plays", "The best 18")
    pending.wait_for(state="hidden")
    table.open("Settings")
    for system in "KO", "Hi-Opt I", "Hi-Opt II", "Omega II", "Zen", "Halves":
        page.get_by_label("Count system").select_option(label=system)
        pending.wait_for()
        page.wait_for_timeout(GAP_MS)
        while pending.is_visible():
            click = table.press()
            if pending.is_visible():  # or else the work may have ended before the click
                times.append(click.first_change)
    page.get_by_label("Index plays").select_option(label="Off")  # later visits remember it
    page.wait_for_timeout(GAP_MS)
    return times


def compare_clicks(report: Report, table: Visit, bare: Visit) -> float:
    """Report on a coached table's clicks and memory, and return a bare click's time."""
    table.choose("Pace", "Instant")
    table.choose("Coach", "Before the move")
    table_ms = []
    bare_ms = []
    for _ in range(CLICKS):
        table_ms.append(table.press().first_change)
        bare_ms.append(bare.press().first_change)
    coached = median(table_ms)
    report.compare("coach on: click to first change (ms)", coached, median(bare_ms), at_most=3)
    busy = median(clicks_during_edge(table))
    report.compare("the same during house_edge / without (ms)", busy, coached, at_most=3)
    report.compare(
        "coach on: kernel memory, after both (MB)", table.memory_mb(), bare.memory_mb(), at_most=1.5
    )
    busy = median(clicks_during_indices(table))
    report.compare("a click during indices / without (ms)", busy, coached, at_most=3)
    return median(bare_ms)


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    report = Report("measured", "bare page")
    table_loads = []
    bare_loads = []
    with harness.chromium() as browser, harness.voila_server() as ours, bare_server() as theirs:
        with visit(browser, ours, TABLE, "coached") as table, visit(browser, theirs, BARE) as bare:
            click = compare_clicks(report, table, bare)
        for _ in range(LOADS):
            with visit(browser, ours, TABLE, "coached") as table:
                table_loads.append(table.load_ms)
            with visit(browser, theirs, BARE) as bare:
                bare_loads.append(bare.load_ms)
    load = median(bare_loads)
    report.compare("coach on: page ready (ms)", median(table_loads), load, at_most=1.5)
    times = random_deals_ms()
    report.compare("advice, median (ms)", median(times), click)
    report.compare("advice, 95th percentile (ms)", quantiles(times, n=20)[-1], click, at_most=1)
    report.compare("advice, worst split (ms)", worst_split_ms(), click, at_most=15)
    edge = median(edge_ms() for _ in range(LOADS))
    report.compare("house_edge in a fresh process (ms)", edge, load, at_most=1)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
