"""What the benchmarks share: the bare page to compare with, timing in the page, and verdicts."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, BrowserContext, Page

from benchmarks.labels import label_in
from tests import harness

GAP_MS = 400  # a quick player's pace, at which one answer has ended before the next click
PROBE = Path(__file__).with_name("probe.js")


class Subject(NamedTuple):
    """How to tell that a page works, what to press on it, and where the answer shows."""

    ready: str
    buttons: Sequence[str]
    watch: str
    #: The language that the browser asks for. The benchmarks name buttons in English even so.
    language: str = "en"


BARE = Subject(".jupyter-button:enabled", ["Count"], ".count")
TABLE = Subject(
    ".bj-table[data-ready]", ["Stand", "Fresh bankroll", "Deal"], ".bj-felt, .bj-status"
)


class Click(NamedTuple):
    """The button that was pressed, and how many milliseconds its answer took."""

    name: str
    #: Until any card or text had changed.
    first_change: float
    #: Until a card had changed, if one did.
    first_card: float | None
    #: Until a button could be pressed again.
    ready: float


@dataclass(frozen=True)
class Visit:
    """A page that is open and working, with its kernel if a server runs that."""

    subject: Subject
    page: Page
    load_ms: float
    kernel: psutil.Process | None = None

    def press(self, *names: str, gap_ms: int = GAP_MS) -> Click:
        """Press the first enabled button of `names`, or of the subject's, then rest `gap_ms`."""
        english = {self._label(name): name for name in names or self.subject.buttons}
        request = {
            "names": list(english),
            "watch": self.subject.watch,
            "gap": gap_ms,
        }
        click = Click(**self.page.evaluate("request => probe.press(request)", request))
        return click._replace(name=english[click.name])

    def _label(self, english: str) -> str:
        return label_in(self.subject.language, english)

    def memory_mb(self) -> float:
        """Give the kernel's resident memory."""
        return float(self.kernel.memory_info().rss / 1e6)

    def open(self, title: str) -> None:
        """Open a panel from under More."""
        self.page.get_by_role("button", name=self._label("More"), exact=True).press("Enter")
        self.page.get_by_role("button", name=self._label(title)).press("Enter")

    def choose(self, setting: str, value: str) -> None:
        """Change one of the table's settings."""
        self.open("Settings")
        menu = self.page.get_by_label(self._label(setting), exact=True)
        menu.select_option(label=self._label(value))
        menu.press("Escape")
        self.page.locator(".bj-drawer").wait_for(state="hidden")
        self.page.wait_for_timeout(GAP_MS)


@contextmanager
def bare_server() -> Iterator[harness.Server]:
    """Serve a page of one button, under the same Voilà settings as the table."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = harness.write_notebook(Path(folder, "bare.ipynb"), [harness.BARE_CELL])
        with harness.voila_server(notebook) as server:
            yield server


@contextmanager
def visit(
    browser: Browser, server: harness.Server, subject: Subject, browser_id: str = "", url: str = ""
) -> Iterator[Visit]:
    """Open the server's page with an empty cache, timed from navigation until it works."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        if browser_id:
            context.add_init_script(f"localStorage.setItem('bjwidgets-id', '{browser_id}')")
        opened = open_timed(context, url or server.url, subject)
        yield replace(opened, kernel=server.kernels()[-1])


def open_timed(context: BrowserContext, url: str, subject: Subject) -> Visit:
    """Open a tab, timed from navigation until its page works."""
    page = context.new_page()
    page.add_init_script(path=PROBE)
    languages = [subject.language]
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: {languages}}})")
    page.goto(url, wait_until="commit")
    load_ms = page.wait_for_function(
        "ready => document.querySelector(ready)?.checkVisibility() && performance.now()",
        arg=subject.ready,
        timeout=harness.TIMEOUT * 1000,
    ).json_value()
    return Visit(subject, page, load_ms)


class Report:
    """Prints each figure beside its baseline, and remembers whether a target was missed."""

    def __init__(self, measured: str, baseline: str) -> None:
        self.missed = False
        print(f"{'':54}{measured:>12}{baseline:>12}{'ratio':>8}  target")

    def compare(
        self,
        label: str,
        value: float,
        baseline: float,
        *,
        at_most: float | None = None,
        at_least: float | None = None,
        exactly: float | None = None,
    ) -> None:
        """Print a row. With no limit on the ratio, it is only for information."""
        ratio = value / baseline
        verdict = ""
        if at_most is not None:
            verdict = self._judge(f"at most {at_most:g}", met=ratio <= at_most)
        elif at_least is not None:
            verdict = self._judge(f"at least {at_least:g}", met=ratio >= at_least)
        elif exactly is not None:
            verdict = self._judge(f"exactly {exactly:g}", met=ratio == exactly)
        print(f"{label:54}{value:12,.1f}{baseline:12,.1f}{ratio:8.2f}  {verdict}".rstrip())

    def _judge(self, target: str, *, met: bool) -> str:
        if met:
            return f"{target}: met"
        self.missed = True
        return f"{target}: MISSED"
