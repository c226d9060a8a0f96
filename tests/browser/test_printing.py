"""Printing the chart and its worksheet, and saving it as a picture."""

import re
import struct

from playwright.sync_api import expect

from tests.browser.driver import Player
from tests.harness import run_in_lab

COUNT_PRINTS = "() => { window.prints = 0; window.print = () => { prints += 1; }; }"
# A phone whose share sheet is cancelled once, and then cannot be opened.
SHARE_SHEET = """() => {
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
        shared.push(files[0].type);
        throw new DOMException("", shared.length === 1 ? "AbortError" : "NotAllowedError");
    };
}"""


def printed(player, size="A4"):
    """Return the title of our page if that is all that the browser prints, or else None."""
    page = player.page
    pdf = page.pdf(format=size)
    paper = page.locator(".bj-paper")
    expect(paper).to_be_hidden()  # on screen
    if paper.count() == 0:
        return None
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1
    page.emulate_media(media="print")
    expect(paper.locator("svg")).to_be_visible()
    expect(player.root).to_be_hidden()
    page.emulate_media(media="null")
    return paper.locator("title").text_content()


def open_chart(player):
    player.page.evaluate(COUNT_PRINTS)
    player.click("Chart")
    expect(player.button("Print")).to_be_visible()


def test_a_page_prints_the_chart_only_while_it_is_open(voila, open_page):
    player = Player(open_page(voila.url))
    assert printed(player) is None
    open_chart(player)
    assert printed(player) == "Blackjack strategy chart"
    player.click("Blank worksheet")
    assert printed(player, "Letter") == "Blackjack worksheet"
    player.click("Print")
    assert printed(player, "Letter") == "Blackjack strategy chart"
    assert player.page.evaluate("prints") == 2
    player.click("Close")
    expect(player.button("Print")).to_be_hidden()
    assert printed(player) is None


def test_a_phone_shares_the_picture_or_else_downloads_it(voila, open_page):
    page = open_page(voila.url, 375, 667, has_touch=True, is_mobile=True)
    player = Player(page)
    downloads = {}
    page.on("download", lambda download: downloads.update({download.url: download}))
    open_chart(player)
    page.evaluate(SHARE_SHEET)
    player.click("Save picture")
    page.wait_for_function("shared.length === 1")
    with page.expect_download():
        player.click("Save picture")
    assert page.evaluate("shared") == ["image/png", "image/png"]
    [download] = downloads.values()
    assert download.suggested_filename == "blackjack-chart.png"
    png = download.path().read_bytes()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (1803, 2400)
    assert len(png) > 100_000  # an empty picture of this size packs into far less


def test_a_notebook_prints_the_chart_only_from_inside_the_table(lab, open_page):
    page = run_in_lab(open_page, lab, ["import bjwidgets as bj\nbj.play()"])
    player = Player(page)
    open_chart(player)
    page.keyboard.press("Control+p")
    assert page.evaluate("prints") == 1
    assert printed(player) == "Blackjack strategy chart"
    page.locator(".jp-CodeCell .cm-content").first.click()
    assert printed(player) is None
