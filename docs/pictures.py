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
#: These stand on either side of what is typed in the terminal, until the text has been escaped.
TYPING_STARTS = "\0"
TYPING_ENDS = "\1"
#: This is long enough for the table to answer the last press.
ANSWER_MS = 700
#: A press that came sooner than this after another could be taken for half of a double click.
BETWEEN_PRESSES_MS = 600
#: The cell of a notebook that stops part way through a round, while Cy plays a split.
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
    """Save a picture of the page once the dealer is still."""
    page.wait_for_timeout(ANSWER_MS)
    page.wait_for_selector(".bj-table:not(.bj-busy)")
    page.mouse.move(0, 0)  # so that no button is lit by the pointer
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(IMAGES / f"{name}.webp", quality=88)  # a tenth of the size of a PNG


def press(page: Page, *names: str) -> None:
    """Click buttons in turn, each as soon as it is enabled."""
    for name in names:
        page.get_by_role("button", name=name).first.click()
        page.wait_for_timeout(BETWEEN_PRESSES_MS)


def shoot_terminal(browser: Browser) -> None:
    """Play the terminal game with scripted answers, and photograph what it printed."""
    answers = iter(["$20", "stand", "1000", "50", "h", "s", "q"])

    def answer(question: str) -> str:
        typed = next(answers)
        print(f"{question}{TYPING_STARTS}{typed}{TYPING_ENDS}")
        return typed

    with redirect_stdout(io.StringIO()) as screen, patch("builtins.input", answer):
        classic.main(seed=7)
    text = escape(screen.getvalue())
    text = text.replace(TYPING_STARTS, "<b>").replace(TYPING_ENDS, "</b>")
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


def shoot_five_players(browser: Browser, url: str) -> None:
    """Photograph a full table on a laptop: during a round, with the coach, and at the end."""
    with visit(browser, url, color_scheme="dark") as page:
        shoot(page, "table")
        press(page, "Coach", "Chart")
        page.wait_for_selector("[aria-current]")
        shoot(page, "coach")
        press(page, "Close")
        press(page, "Coach", "Coach")  # the second press turns it off
        press(page, "Double", "Stand", "Stand")
        shoot(page, "results")


def shoot_phone(browser: Browser, url: str) -> None:
    """Photograph a table on a phone, held upright and then sideways."""
    with visit(browser, url, width=375, height=667, has_touch=True, is_mobile=True) as page:
        shoot(page, "phone")
        page.set_viewport_size({"width": 667, "height": 375})
        shoot(page, "sideways")


def shoot_first_visit(browser: Browser, url: str) -> None:
    """Photograph the page as it opens, and then its house rules."""
    with visit(browser, url) as page:
        shoot(page, "start")
        press(page, "More", "House rules")
        page.get_by_text("with best play").wait_for()
        shoot(page, "rules")


def main() -> None:
    """Take every picture."""
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        shoot_terminal(browser)
        notebook = harness.write_notebook(Path(folder) / "five.ipynb", [FIVE_PLAYERS])
        with harness.voila_server(notebook) as server:
            shoot_five_players(browser, server.url)
            shoot_phone(browser, server.url)
        with harness.voila_server() as server:
            shoot_first_visit(browser, server.url)
            shoot_room(browser, server.at(seed=3))


if __name__ == "__main__":
    main()
