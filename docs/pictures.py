"""Remakes the pictures in docs/images from the real page: `python -m docs.pictures`."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from tests import harness

IMAGES = Path(__file__).parent / "images"
FIVE_PLAYERS = """
import bjwidgets as bj
from bjwidgets.ui.launch import TableWidget

bets = {"Ada": 25, "Bo": 10, "Cy": 50, "Dee": 100, "Eli": 15}
stack = "As 10h 8s Ah Qc 9d Kh 4c 8d 7c Jd 6s 6d Qh 3h"
table = bj.Table(bj.VEGAS, players=bets, stack=stack)
for name, bet in bets.items():
    table.bet(name, bet)
table.deal()
for action in ("hit", "stand", "split", "stand"):
    table.act(action)
TableWidget(table, is_page=True)
"""


@contextmanager
def visit(browser: Browser, url: str, width: int = 1366, **options: Any) -> Iterator[Page]:
    """Open the table in a browser of its own, without animation."""
    viewport = {"width": width, "height": 768 if width > 400 else 667}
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
    page.screenshot(path=IMAGES / f"{name}.png")


def main() -> None:
    """Take every picture."""
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        notebook = harness.write_notebook(Path(folder) / "five.ipynb", [FIVE_PLAYERS])
        with (
            harness.voila_server(notebook) as five,
            visit(browser, five.url, color_scheme="dark") as page,
        ):
            shoot(page, "table")


if __name__ == "__main__":
    main()
