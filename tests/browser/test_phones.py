"""A phone held either way, and the line that stands in for a notebook's table."""

from playwright.sync_api import expect

from bjwidgets.ui.browser.bridge import Bridge
from tests.browser.driver import Player, page_server
from tests.browser.test_layout import (
    COVERED,
    FULL_TABLE,
    OVERFLOW,
    SMALL_TARGETS,
    SMALL_TEXT,
    resize,
)
from tests.harness import serious_faults

UPRIGHT = (375, 667)
SIDEWAYS = (667, 375)
LONG_SIDEWAYS = (844, 390)
PHONE = {"reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
#: No two of these may lie over each other.
PARTS = [
    ".bj-tab",
    ".bj-title p",
    ".bj-coach",
    ".bj-tip p",
    ".bj-dealer .bj-card, .bj-dealer .bj-badge",
    ".bj-holder",
    ".bj-focused .bj-card, .bj-focused .bj-badge",
    # Another seat's three or four hands are listed as totals, with their cards out of sight.
    ".bj-seat:not(.bj-focused) :is(.bj-card:not(.bj-split-3 *), .bj-badge)",
    ".bj-plate",
    ".bj-standings",
    ".bj-status",
    ".bj-countdown p",
    ".bj-controls button",
]
# What nbclassic makes of a cell's two outputs.
NBCLASSIC_CELL = """<div class="output">
    <div class="output_area"><div class="output_subarea">{widget}</div></div>
    <div class="output_area"><div class="output_subarea"><p class="bj-stand-in">Run</p></div></div>
</div>"""


def assert_fits_sideways(player):
    for size in LONG_SIDEWAYS, SIDEWAYS:
        resize(player.page, *size)
        assert player.root.evaluate(OVERFLOW) == [0, 0]
        assert player.root.evaluate(SMALL_TEXT) == []
        targets = player.root.locator("button, select, input[type=text]")
        assert targets.evaluate_all(SMALL_TARGETS) == []
        for place, part in enumerate(PARTS):
            for other in PARTS[:place]:
                assert not player.page.evaluate(COVERED, [part, other]), (size, part, other)


def test_five_seats_sideways_and_no_play_behind_a_panel(browser, open_page, tmp_path):
    with page_server(tmp_path, FULL_TABLE) as server:
        page = open_page(server.url, *SIDEWAYS, **PHONE)
        player = Player(page)
        assert_fits_sideways(player)
        assert serious_faults(page, "html") == []

        for size in UPRIGHT, SIDEWAYS:
            resize(page, *size)
            player.click("History")
            expect(player.root.locator(".bj-hit")).to_be_hidden()
            page.keyboard.press("s")
            player.click("Close")
            expect(player.root.locator(".bj-hit")).to_be_visible()
            player.says("hand 3: 14.")

        # A laptop has room for both, so the same key plays there.
        resize(page, 1366, 768)
        player.click("History")
        expect(player.root.locator(".bj-drawer")).to_be_visible()
        player.press("s", "hand 4: 18.")
        player.click("Close", "Coach")
        expect(player.root.locator(".bj-advice")).to_contain_text("Stand")
        for prompt in "שרה כהן: 11.", "Eli: 17.", "Deal again":
            assert_fits_sideways(player)
            player.press("s", prompt)
        assert_fits_sideways(player)


def test_a_first_visit_that_becomes_a_shared_table(voila, open_page):
    page = open_page(voila.at(seed=42), *UPRIGHT, **PHONE)
    host = Player(page)
    bettor = host.root.locator(".bj-bettor p")
    expect(bettor).to_have_text("Player 1")
    assert bettor.bounding_box()["width"] > 0
    assert bettor.evaluate(OVERFLOW) == [0, 0]
    expect(host.root.get_by_role("textbox", name="Bet for Player 1")).to_be_visible()

    assert_fits_sideways(host)
    expect(host.root.get_by_text("New here?")).to_be_in_viewport(ratio=0.99)
    host.click("Deal")
    host.says("Your move")
    assert_fits_sideways(host)
    assert host.root.locator(".bj-active .bj-card").first.bounding_box()["height"] >= 130

    host.click("Stand")
    for tab in "Chart", "Practice", "House rules", "Settings", "Invite":
        host.click(tab)
        expect(host.root.locator(".bj-drawer h2")).to_have_text(tab)
        assert_fits_sideways(host)
    host.click("Share")
    link = host.root.get_by_role("link").get_attribute("href")
    host.root.get_by_label("Countdown").select_option(label="120 seconds")
    host.click("Close")

    guest = Player(open_page(link, *SIDEWAYS, **PHONE))
    assert_fits_sideways(guest)
    guest.click("Sit")
    guest.root.get_by_label("Name").fill("Bo")
    guest.click("Sit down", "Ready")
    expect(host.root.get_by_role("timer")).to_be_in_viewport(ratio=0.99)
    assert_fits_sideways(host)


def test_a_challenge_sideways(voila, open_page):
    student = Player(open_page(voila.at(seed=42, rounds=1), *SIDEWAYS, **PHONE))
    student.root.get_by_role("textbox", name="Name").fill("Ada")
    student.click("Start", "Deal")
    student.says("Your move")
    assert_fits_sideways(student)
    student.click("Stand")
    expect(student.button("Copy code")).to_be_in_viewport(ratio=0.99)
    assert student.root.evaluate(SMALL_TEXT) == []


def test_nbclassic_shows_the_stand_in_line_only_where_there_is_no_table(open_page):
    page = open_page("about:blank")
    working = NBCLASSIC_CELL.format(widget='<div class="bj-table"></div>')
    saved = NBCLASSIC_CELL.format(widget="")
    page.set_content(f"<style>{Bridge._css}</style>{working}{saved}")
    expect(page.locator(".bj-stand-in").first).to_be_hidden()
    expect(page.locator(".bj-stand-in").last).to_be_visible()
