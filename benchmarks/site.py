"""The static site's table, beside a bare one-button widget in the same site's JupyterLite."""

import argparse
import gzip
import sys
import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import quote, urlsplit

from playwright.sync_api import Browser

from benchmarks.common import BARE, GAP_MS, TABLE, Report, Subject, open_timed
from benchmarks.page import compare_clicks
from bjwidgets.locale.catalogues import languages
from bjwidgets.site.build import build_site
from tests import harness
from tests.browser.driver import eventually
from tests.site_server import BASE, Request, ServedSite, served_site

#: JupyterLite's lightest app, which runs the code in its address.
BARE_PAGE = f"notebook/repl/index.html?kernel=python&code={quote(harness.BARE_CELL)}"
MOST_MB = 15
#: NumPy is the last file that the service worker keeps.
IS_KEPT = "caches.match(`${settings.folder}/numpy.zip`).then(Boolean)"
WINDOW = {"width": 1366, "height": 768}


def gzipped_mb(folder: Path, requests: list[Request]) -> float:
    """Give the size of what was sent, had the server compressed it."""
    total = 0
    for request in requests:
        path = folder / urlsplit(request.path).path.removeprefix(BASE)
        if path.is_dir():
            path /= "index.html"
        if request.size and path.exists():
            total += len(gzip.compress(path.read_bytes(), compresslevel=6))
    return total / 1e6


def compare_loads(
    report: Report, browser: Browser, site: ServedSite, table: Subject, loads: int
) -> None:
    """Open each page in turn with an empty cache, and then again with what that kept."""
    times: dict[tuple[str, str], list[float]] = {}
    for _ in range(loads):
        for path, subject in ("", table), (BARE_PAGE, BARE):
            with tempfile.TemporaryDirectory() as profile:
                for which in "first", "second":
                    with harness.lasting_profile(browser, Path(profile)) as context:
                        load_ms = open_timed(context, site.url + path, subject).load_ms
                    times.setdefault((which, path), []).append(load_ms)
    for which, at_most in ("first", 1.2), ("second", None):
        medians = median(times[which, ""]), median(times[which, BARE_PAGE])
        report.compare(f"ready to deal, {which} visit (ms)", *medians, at_most=at_most)


def visit(
    browser: Browser, site: ServedSite, subject: Subject, profile: Path
) -> tuple[list[Request], list[Request]]:
    """Deal a round, and give what was sent before the table was ready and what was sent after."""
    site.requests.clear()
    with harness.lasting_profile(browser, profile) as context:
        table = open_timed(context, site.url, subject)
        ready_at = (table.page.evaluate("performance.timeOrigin") + table.load_ms) / 1000
        table.press()
        eventually(lambda: table.page.evaluate(IS_KEPT))
    sent = [request for request in site.requests if request.size]
    before = [request for request in sent if request.answered_at <= ready_at]
    after = [request for request in sent if request.answered_at > ready_at]
    return before, after


def compare_downloads(
    report: Report, browser: Browser, site: ServedSite, subject: Subject, folder: Path
) -> None:
    """Weigh what arrives until the table can do without a network, in two runs of one browser."""
    with tempfile.TemporaryDirectory() as profile:
        before, after = visit(browser, site, subject, Path(profile))
        second_before, second_after = visit(browser, site, subject, Path(profile))
    report.compare(
        "until ready, gzipped, beside the limit (MB)",
        gzipped_mb(folder, before),
        MOST_MB,
        at_most=1,
    )
    report.compare("until ready, as stored (MB)", sum(each.size for each in before) / 1e6, MOST_MB)
    with_numpy = sum("numpy" in request.path for request in before)
    report.compare("files of NumPy, of those until ready", with_numpy, len(before), exactly=0)
    report.compare("afterwards, for offline use, gzipped (MB)", gzipped_mb(folder, after), MOST_MB)
    report.compare(
        "files fetched on a second visit, beside the first",
        len(second_before + second_after),
        len(before + after),
        exactly=0,
    )


def main() -> int:
    """Build and serve the site, print the medians, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=3, help="loads of each page")
    parser.add_argument("--clicks", type=int, default=7, help="clicks on each button in each case")
    parser.add_argument("--lang", choices=languages(), default="en", help="the browser's language")
    args = parser.parse_args()
    subject = TABLE._replace(language=args.lang)

    print(f"Medians of {args.loads} loads and {args.clicks} clicks, {GAP_MS} ms or more apart")
    report = Report("table", "bare widget")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_site(folder)
        with served_site(folder) as site, harness.chromium() as browser:
            compare_downloads(report, browser, site, subject, folder)
            if args.loads:
                compare_loads(report, browser, site, subject, args.loads)
            table = open_timed(browser.new_context(viewport=WINDOW), site.url, subject)
            bare = open_timed(browser.new_context(viewport=WINDOW), site.url + BARE_PAGE, BARE)
            for coach, setting in ("coach off", "Off"), ("coach on", "Before the move"):
                table.choose("Coach", setting)
                compare_clicks(report, table, bare, coach, args.clicks)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
