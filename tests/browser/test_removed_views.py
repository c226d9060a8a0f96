"""A box that leaves the page while its children are still being drawn."""

from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player, page_server

# In one draw, the inner box gets a child, and is itself drawn afresh because it has moved.
CELL = """\
import bjwidgets as bj

table = bj.play()
make = table._controller._make
late = make.button("Late", lambda: None)
inner = make.row("inner")


def move():
    outer.children = [make.html(), *outer.children]
    inner.children = [late]


outer = make.row("outer", [inner, make.button("Move", move)])
table.children += (outer,)
table"""


def test_a_box_can_move_and_change_at_once(browser, open_page, tmp_path):
    with page_server(tmp_path, CELL) as server:
        page = open_page("about:blank")
        errors = []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(server.url, timeout=harness.TIMEOUT * 1000)
        player = Player(page)
        player.button("Move").dispatch_event("click")
        expect(page.locator(".inner button")).to_have_text(["Late"])
        player.click("Deal")
        expect(player.root.locator(".bj-card").first).to_be_visible()
        assert errors == []
