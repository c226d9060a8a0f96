"""Thirty visitors at six shared tables, beside a bare one-button page."""

import sys
import time
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import BARE, GAP_MS, TABLE, Report, Visit, bare_server, visit
from bjwidgets.storage.journal import Journal
from tests import harness

TABLES = 6
SEATS = 5
TIMED_MOVES = 60
RUSH_SECONDS = 40
IDLE_SECONDS = 20
MOVES = ["Ready", "Stand"]
#: Counts the entries that are a Ready, which places a bet, or a Stand.
COUNT_MOVES = "SELECT count(*) FROM entries WHERE events GLOB 'bet *' OR events GLOB 'act *'"
CAN_MOVE = "names => names.some(probe.enabled)"
#: Makes `changed` the time at which the table next changes on this page.
WATCH = """() => {
    window.changed = new Promise(resolve => {
        const observer = new MutationObserver(() => {
            resolve(Date.now());
            observer.disconnect();
        });
        for (const node of document.querySelectorAll(".bj-felt, .bj-status")) {
            observer.observe(node, { subtree: true, childList: true, characterData: true });
        }
    });
}"""
#: Clicks the first of some buttons that is enabled, and returns its name and the time.
CLICK = """names => {
    const name = names.find(probe.enabled);
    const time = Date.now();
    probe.enabled(name).click();
    return [name, time];
}"""
#: Clicks whichever move is due for some seconds, and makes `rush` the list of those clicked.
RUSH = """([names, seconds]) => {
    window.rush = (async () => {
        const made = [];
        const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
        const end = Date.now() + 1000 * seconds;
        while (Date.now() < end) {
            await pause(400);
            const name = names.find(probe.enabled);
            if (!name) continue;
            made.push(name);
            probe.enabled(name).click();
            while (probe.enabled(name) && Date.now() < end) await pause(100);
        }
        return made;
    })();
}"""


def seat_visitors(stack: ExitStack, browser: Browser, server: harness.Server) -> list[Visit]:
    """Open a host and four guests, each a browser with a kernel of its own."""
    host = stack.enter_context(visit(browser, server, TABLE))
    host.page.get_by_role("button", name="Invite").click()
    host.page.get_by_role("button", name="Share", exact=True).click()
    link = host.page.get_by_role("link").get_attribute("href")
    host.page.get_by_label("Countdown").select_option(label="120 seconds")
    visitors = [host]
    for _ in range(SEATS - 1):
        guest = stack.enter_context(visit(browser, server, TABLE, url=link))
        visitors.append(guest)
        guest.page.get_by_role("button", name="Sit", exact=True).first.click()
        guest.page.get_by_role("button", name="Sit down").click()
        guest.page.get_by_role("button", name="Ready").wait_for()
    for visitor in visitors:
        visitor.choose("Pace", "Instant")
    return visitors


def timed_move(table: list[Visit]) -> list[float]:
    """Make whichever move is due, and return the ms until each other device began to show it."""
    mover = next(each for each in table if each.page.evaluate(CAN_MOVE, MOVES))
    others = [each for each in table if each is not mover]
    for other in others:
        other.page.evaluate(WATCH)
    _name, start = mover.page.evaluate(CLICK, MOVES)
    time.sleep(GAP_MS / 1000)
    return [other.page.evaluate("changed") - start for other in others]


def cpu_seconds(visitor: Visit) -> float:
    """Return how much of the processor's time a visitor's kernel has used."""
    times = visitor.kernel.cpu_times()
    return times.user + times.system


def idle_percent(visitors: list[Visit]) -> float:
    """Return the share of a core that the busiest kernel uses while nobody moves."""
    before = [cpu_seconds(visitor) for visitor in visitors]
    time.sleep(IDLE_SECONDS)
    after = [cpu_seconds(visitor) for visitor in visitors]
    most_used = max(end - start for start, end in zip(before, after, strict=True))
    return 100 * most_used / IDLE_SECONDS


def rush(visitors: list[Visit]) -> int:
    """Let every table play at once, and return how many moves were clicked."""
    for visitor in visitors:
        visitor.page.evaluate(RUSH, [MOVES, RUSH_SECONDS])
    clicked = sum(len(visitor.page.evaluate("rush")) for visitor in visitors)
    time.sleep(3)  # so that the last moves reach every device
    return clicked


def devices_agreeing(table: list[Visit]) -> int:
    """Return how many of a table's devices show the same balances as its host's."""
    balances = [visitor.page.locator(".bj-balance").all_inner_texts() for visitor in table]
    return balances.count(balances[0])


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    report = Report("measured", "baseline")
    with ExitStack() as stack:
        browser = stack.enter_context(harness.chromium())
        server = stack.enter_context(harness.voila_server())
        tables = [seat_visitors(stack, browser, server) for _ in range(TABLES)]
        visitors = [visitor for table in tables for visitor in table]
        bare = stack.enter_context(visit(browser, stack.enter_context(bare_server()), BARE))
        click = median(bare.press().first_change for _ in range(20))
        report.compare("idle kernel / one core (%)", idle_percent(visitors), 100, at_most=0.01)

        delays = []
        for number in range(TIMED_MOVES):
            delays += timed_move(tables[number % TABLES])
        delay = median(delays)
        report.compare("move on another device / bare click (ms)", delay, click, at_most=15)

        clicked = TIMED_MOVES + rush(visitors)
        journal = Journal(server.data_dir / "games.sqlite3")
        [(stored,)] = journal._sql(COUNT_MOVES)
        report.compare("moves in the journal / moves clicked", stored, clicked, exactly=1)
        agreeing = sum(devices_agreeing(table) for table in tables)
        report.compare("devices that show their table's money", agreeing, len(visitors), at_least=1)
        memory = max(visitor.memory_mb() for visitor in visitors)
        report.compare("largest kernel / bare kernel (MB)", memory, bare.memory_mb(), at_most=1.5)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
