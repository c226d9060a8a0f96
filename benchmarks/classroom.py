"""Thirty students at one challenge, and `class_results` on 300 codes."""

import argparse
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median
from threading import Barrier

from playwright.sync_api import Browser, Error

from benchmarks.common import BARE, TABLE, Report, bare_server, visit
from benchmarks.student import Student
from bjwidgets.challenge.result_code import write_code
from tests import harness
from tests.challenge.students import by_chart, played

CODES = 300
WATCH = """() => {
    window.ranked = {};
    new MutationObserver(() => {
        for (const row of document.querySelectorAll(".bj-ranks tbody tr")) {
            if (row.cells[0].textContent) ranked[row.cells[1].textContent] ??= Date.now();
        }
    }).observe(document.querySelector(".bj-board"), { subtree: true, childList: true });
}"""
RANK = """
import sys, time
text, start = sys.stdin.read(), time.perf_counter()
import bjwidgets as bj
print(len(bj.class_results(text).standings), 1000 * (time.perf_counter() - start))
"""


def delays_ms(browser: Browser, server: harness.Server, count: int) -> list[float]:
    """Return the time from each student's last click until their result is on the board."""
    everyone_has_started = Barrier(count, timeout=2 * harness.TIMEOUT)

    def attend(number: int) -> float:
        student = Student(server, f"{link}&name=Student{number}")
        everyone_has_started.wait()
        return student.play(random.Random(number))

    with visit(browser, server, TABLE, url=server.at(rules="vegas")) as teacher:
        page = teacher.page
        page.get_by_role("button", name="Invite").click()
        page.get_by_role("button", name="Set a challenge").click()
        link = page.locator(".bj-board .bj-copied").inner_text()
        page.evaluate(WATCH)
        with ThreadPoolExecutor(count) as devices:
            clicks = {f"Student{n}": at for n, at in enumerate(devices.map(attend, range(count)))}
        with suppress(Error):  # the report says how many are missing
            page.wait_for_function("count => Object.keys(ranked).length == count", arg=count)
        return [shown - 1000 * clicks[name] for name, shown in page.evaluate("ranked").items()]


def ranking_ms() -> float:
    """Time `class_results`, imports included, in a fresh process. One choice in four is random."""
    rng = random.Random(0)

    def choose(view):
        return rng.choice(sorted(view.legal_actions)) if rng.random() < 0.25 else by_chart(view)

    text = "\n".join(write_code(played(choose, name=f"Student {n}")[0]) for n in range(CODES))
    runs = [
        subprocess.check_output([sys.executable, "-c", RANK], input=text, text=True) for _ in "123"
    ]
    assert {int(run.split()[0]) for run in runs} == {CODES}
    return median(float(run.split()[1]) for run in runs)


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    count = parser.parse_args().students
    report = Report("measured", "baseline")
    with harness.chromium() as browser:
        with bare_server() as bare:
            loads = []
            for _ in range(4):
                with visit(browser, bare, BARE) as opened:
                    loads.append(opened.load_ms)
        report.compare(
            f"{CODES} codes / bare load (ms)", ranking_ms(), median(loads[1:]), at_most=1
        )
        with harness.voila_server() as server:
            delays = delays_ms(browser, server, count)
    report.compare("results on the board / students", len(delays), count, exactly=1)
    report.compare("last click to the board, median / 2 s (ms)", median(delays), 2000)
    report.compare("last click to the board, slowest / 2 s (ms)", max(delays), 2000, at_most=1)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
