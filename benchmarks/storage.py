"""A long stored game: its clicks beside a short game's, and resuming it beside the bare page."""

import os
import re
import subprocess
import sys
from statistics import median

from playwright.sync_api import Browser

import bjwidgets as bj
from benchmarks.common import BARE, TABLE, Report, bare_server, visit
from bjwidgets.core.table import game_of, table_for
from bjwidgets.session.address import read_query
from bjwidgets.storage.journal import Journal
from bjwidgets.storage.visitor import VisitorStore, owner_of
from tests import harness

CLICKS = 40
RULES = bj.Rules(bankroll=10**6)
#: Ten times the rounds may cost this many times as much, and still count as linear.
LINEAR = 12
RESUME = """
import sys, time, psutil
from bjwidgets.storage import open_table
memory, start = psutil.Process().memory_info().rss, time.perf_counter()
table = open_table(sys.argv[1])
print(1000 * (time.perf_counter() - start), (psutil.Process().memory_info().rss - memory) / 1e6)
"""


def play(table: bj.Table, rounds: int) -> None:
    """Play one-seat rounds, each command an entry of its own as on the page."""
    table._game.journal._sql("PRAGMA synchronous = OFF")  # only the set-up is hurried
    for _ in range(rounds):
        table.bet("Ada", 5)
        table.deal()
        while table.turn:
            table.act("hit" if table.view().hand.total < 17 else "stand")


def resume(name: str) -> tuple[float, float]:
    """Measure the ms and MB that a fresh process needs to resume a game."""
    command = [sys.executable, "-c", RESUME, name]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(3)]
    time_ms, memory_mb = map(median, zip(*runs, strict=True))
    return time_ms, memory_mb


def compare_clicks(report: Report, browser: Browser, server: harness.Server) -> None:
    """Click in turn on a game at round 10 and one at round 10,000."""
    for rounds in 10, 10_000:
        store = VisitorStore(Journal(), owner_of(str(rounds)), read_query("").address)
        play(table_for(store.add(game_of(bj.Table(RULES, ["Ada"], seed=1)))), rounds)
    with (
        visit(browser, server, TABLE, "10") as short,
        visit(browser, server, TABLE, "10000") as long,
    ):
        for table in short, long:
            table.choose("Pace", "Instant")

        def compare(label: str, clicks: int, at_most: float | None = None) -> None:
            pairs = [(long.press().first_change, short.press().first_change) for _ in range(clicks)]
            times = map(median, zip(*pairs, strict=True))
            report.compare(f"10,000 / 10 rounds: {label} (ms)", *times, at_most=at_most)

        compare("click to first change", CLICKS, at_most=1.2)
        for table in short, long:
            table.page.get_by_role("button", name="History").click()
        short.page.get_by_role("columnheader", name="Luck").wait_for()
        working = long.page.get_by_text(re.compile(r"Still working.* [1-9]\d?% done"))
        working.wait_for()
        compare("while History adds up", CLICKS, at_most=1.5)
        if not working.is_visible():
            raise RuntimeError("History had finished before the clicks were timed.")
        long.page.get_by_role("columnheader", name="Luck").wait_for(timeout=240_000)
        compare("with History open", CLICKS, at_most=1.2)


def main() -> int:
    """Print the medians, and return 1 if a target is missed."""
    report = Report("measured", "baseline")
    with harness.chromium() as browser, harness.voila_server() as server:
        os.environ["BJWIDGETS_DATA_DIR"] = str(server.data_dir)
        compare_clicks(report, browser, server)
        with bare_server() as bare:
            loads = []
            for _ in range(4):
                with visit(browser, bare, BARE) as opened:
                    loads.append(opened.load_ms)
        for rounds in 10_000, 100_000:
            play(bj.open_table(str(rounds), RULES, ["Ada"], seed=1), rounds)
        small, large = resume("10000"), resume("100000")
        report.compare("resume 10,000 / bare load (ms)", small[0], median(loads[1:]), at_most=1)
        report.compare("resume 100,000 / 10,000 (ms)", large[0], small[0], at_most=LINEAR)
        report.compare("resume 100,000 / 10,000 (MB)", large[1], small[1], at_most=LINEAR)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
