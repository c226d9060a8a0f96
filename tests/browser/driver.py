"""Works a table in a real browser."""

import os
import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import harness

expect.set_options(timeout=20_000)

UNDER_MORE = ("How to play", "House rules", "Games", "Settings")
# Waits until a click here would no longer be the second half of a double click.
REST = """async () => {
    if (!window.lastPress) {
        window.lastPress = { timeStamp: -Infinity };
        addEventListener("pointerdown", (event) => (lastPress = event), true);
    }
    const box = [...document.querySelectorAll(":hover")].at(-1)?.getBoundingClientRect();
    const [x, y] = [box?.x + box?.width / 2, box?.y + box?.height / 2];
    if (Math.hypot(x - lastPress.x, y - lastPress.y) > 30) return;
    await new Promise((go) => setTimeout(go, lastPress.timeStamp + 540 - performance.now()));
}"""


class Player:
    """Someone in front of the `index`-th table of a page."""

    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".bj-table").nth(index)
        self.status = self.root.get_by_role("status")
        self.notice = self.root.locator(".bj-notice")
        self.wait_until_ready()

    def wait_until_ready(self):
        expect(self.root).to_have_attribute("data-ready", "", timeout=harness.TIMEOUT * 1000)

    def button(self, name):
        starts = re.compile(rf"^\W*{re.escape(name)}(\W|$)")
        return self.root.get_by_role("button", name=starts).first

    def click(self, *names):
        for name in names:
            if name in UNDER_MORE:
                self.click("More")
            button = self.button(name)
            button.hover()
            self.page.evaluate(REST)
            button.click()

    def says(self, text):
        """Wait until the status line has some text, and the dealer has finished."""
        expect(self.status).to_contain_text(text)
        self.waits()

    def waits(self):
        expect(self.root).not_to_have_class(re.compile("bj-busy"))

    def press(self, key, then):
        self.page.keyboard.press(key)
        self.says(then)

    def choose(self, tab, label, option):
        self.click(tab)
        self.root.get_by_label(label, exact=True).select_option(label=option)
        self.click("Close")

    def hurry(self):
        """Set the pace to Instant."""
        self.choose("Settings", "Pace", "Instant")
        expect(self.root).to_have_class(re.compile("bj-pace-instant"))

    def cards(self, part=".bj-hand"):
        images = self.root.locator(part).get_by_role("img")
        return images.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def has(self, *balances):
        """Wait until the seats show these balances."""
        expect(self.root.locator(".bj-seat:not(.bj-empty) .bj-balance")).to_have_text(balances)


def skip_unless_in_ci(reason):
    """Skip a test whose tools are missing. In CI they must be there, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def as_page(table):
    """Return a notebook cell that shows the table made by this expression as a whole page."""
    return (
        "import bjwidgets as bj\nfrom bjwidgets.ui.launch import TableWidget\n"
        f"TableWidget({table}, is_page=True)"
    )


@contextmanager
def page_server(folder, cell):
    with harness.voila_server(harness.write_notebook(folder / "page.ipynb", [cell])) as server:
        yield server


def eventually(condition):
    """Wait until a condition holds, or fail."""
    deadline = time.monotonic() + harness.TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
