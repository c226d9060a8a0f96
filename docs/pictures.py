"""Remakes the pictures in docs/images from the real page: `python -m docs.pictures`."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from html import escape
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Browser, Page

from bjwidgets import classic
from tests import harness

IMAGES = Path(__file__).parent / "images"
TERMINAL_STYLE = """<style>
pre { width: max-content; padding: 1.2em; background: #101513; color: #eee9dc; font-size: 14px }
b { color: #f0d07a }
</style>"""
FIVE_PLAYERS = """
import bjwidgets as bj
from bjwidgets.ui.launch import TableWidget

bets = {"Ada": 25, "Bo": 10, "Cy": 50, "Dee": 100, "Eli": 15}
stack = "As 10h 8s Ah Qc 9d Kh 4c 8d 7c Jd 6s 6d Qh 3h 9c 2d 8h"
table = bj.Table(bj.VEGAS, players=bets, stack=stack)
for name, bet in bets.items():
    table.bet(name, bet)
table.deal()
for action in ("hit", "stand", "split", "stand"):
    table.act(action)
TableWidget(table, is_page=True)
"""


@contextmanager
def visit(
    browser: Browser, url: str, width: int = 1366, height: int = 768, **options: Any
) -> Iterator[Page]:
    """Open the table in a browser of its own, without animation."""
    viewport = {"width": width, "height": height}
    with browser.new_context(viewport=viewport, reduced_motion="reduce", **options) as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(".bj-table[data-ready]")
        yield page


def shoot(page: Page, name: str) -> None:
    """Save the page once the dealer is still."""
    page.wait_for_timeout(700)
    page.wait_for_selector(".bj-table:not(.bj-busy)")
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(IMAGES / f"{name}.webp", quality=88)  # a tenth of the size of a PNG


def press(page: Page, *names: str) -> None:
    """Click buttons in turn, each as soon as it is enabled."""
    for name in names:
        page.get_by_role("button", name=name).first.click()
        page.wait_for_timeout(600)  # or the next could be half of a double click


def shoot_terminal(browser: Browser) -> None:
    """Play the terminal game with scripted answers, and photograph what it printed."""
    answers = iter(["$20", "stand", "1000", "50", "h", "s", "q"])

    def answer(question: str) -> str:
        typed = next(answers)
        print(f"{question}\0{typed}\1")
        return typed

    with redirect_stdout(io.StringIO()) as screen, patch("builtins.input", answer):
        classic.main(seed=7)
    text = escape(screen.getvalue()).replace("\0", "<b>").replace("\1", "</b>")
    with browser.new_page() as page:
        page.set_content(f"{TERMINAL_STYLE}<pre>$ <b>bjwidgets classic --seed 7</b>\n{text}</pre>")
        page.locator("pre").screenshot(path=IMAGES / "terminal.png")


def shoot_room(browser: Browser, url: str) -> None:
    """Seat a host and two guests, and photograph a watcher's page once the cards are dealt."""
    with ExitStack() as pages:
        host = pages.enter_context(visit(browser, url))
        press(host, "Edit Player 1")
        host.get_by_label("Name").fill("Ada")
        press(host, "Rename", "Invite", "Share")
        link = host.get_by_role("link").get_attribute("href")
        for name in "Bo", "Cy":
            guest = pages.enter_context(visit(browser, link))
            press(guest, "Sit")
            guest.get_by_label("Name").fill(name)
            press(guest, "Sit down", "Add $25", "Ready")
        press(host, "Ready")
        shoot(pages.enter_context(visit(browser, link, color_scheme="dark")), "room")


def main() -> None:
    """Take every picture."""
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        shoot_terminal(browser)
        notebook = harness.write_notebook(Path(folder) / "five.ipynb", [FIVE_PLAYERS])
        with harness.voila_server(notebook) as five:
            with visit(browser, five.url, color_scheme="dark") as page:
                shoot(page, "table")
                press(page, "Coach", "Chart")
                page.wait_for_selector("[aria-current]")
                shoot(page, "coach")
                press(page, "Close", "Coach", "Coach", "Double", "Stand", "Stand")
                shoot(page, "results")
            with visit(browser, five.url, 375, 667, has_touch=True, is_mobile=True) as page:
                shoot(page, "phone")
                page.set_viewport_size({"width": 667, "height": 375})
                shoot(page, "sideways")
        with harness.voila_server() as server, visit(browser, server.url) as page:
            shoot(page, "start")
            press(page, "More", "House rules")
            page.get_by_text("with best play").wait_for()
            shoot(page, "rules")
            shoot_room(browser, server.at(seed=3))


if __name__ == "__main__":
    main()
