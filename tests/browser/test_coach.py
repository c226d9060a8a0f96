"""The coach, the chart and practice, on a laptop and on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.driver import Player
from tests.harness import serious_faults

# The lettering of a playing card is part of its picture.
SMALLEST_TEXT = """(root) => Math.min(...[...root.querySelectorAll(":not(.bj-drill svg *)")]
    .filter((node) => node.getClientRects().length)
    .filter((node) => [...node.childNodes].some((each) => each.data?.trim()))
    .map((node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1)))"""


def test_a_phones_closed_card_shows_whole_sentences_and_the_last_mistake(voila, open_page):
    page = open_page(voila.at(stack="10s,9h,3d,6c,2s"), 320, 568, reduced_motion="reduce")
    player = Player(page)
    coach = player.root.locator(".bj-coach")
    player.click("Coach", "Deal", "Hit")
    whole = r"^✗ Hit cost \S+; the chart said stand\.\s+Stand on 15 against a 6\.\s+Details$"
    expect(coach).to_have_text(re.compile(whole), use_inner_text=True)
    assert coach.evaluate("card => card.scrollHeight <= card.clientHeight")


def test_coach_chart_practice_and_a_bot(voila, open_page):
    page = open_page(voila.at(rules="vegas", seed=42), reduced_motion="reduce")
    player = Player(page)
    coach = player.root.locator(".bj-coach")
    tip = player.root.locator(".bj-tip")
    expect(tip).to_contain_text("Press Coach")
    page.reload()
    player.wait_until_ready()
    expect(tip).to_have_count(0)
    player.hurry()
    player.click("Coach", "Deal")
    expect(coach).to_contain_text("Stand on 19 against a 2")
    player.click("Chart")
    expect(player.root.locator("[aria-current]")).to_have_text("S")
    assert serious_faults(page, "html") == []

    player.choose("Settings", "Count", "Shown")  # only a counter's Practice has menus
    player.click("Practice")
    expect(player.root.locator(".bj-drill svg")).to_have_count(3)
    menu = player.root.get_by_label("Count", exact=True)
    menu.press("h")
    expect(player.root.locator(".bj-score")).to_contain_text("of 1")
    expect(menu).to_have_value("Shown")
    menu.select_option(label="Hidden")
    expect(menu).to_have_count(0)
    player.says("19. Your move")
    player.click("Close")

    page.set_viewport_size({"width": 375, "height": 667})
    hand = player.root.locator(".bj-active").bounding_box()
    assert hand["y"] + hand["height"] < player.status.bounding_box()["y"]
    assert coach.bounding_box()["height"] <= 48
    expect(coach.get_by_text("Average gain")).to_be_hidden()
    player.click("Details")
    expect(coach.get_by_text("Average gain")).to_be_visible()
    assert coach.evaluate(SMALLEST_TEXT) >= 12
    player.click("Less", "Hit")
    expect(coach).to_contain_text("✗ Hit on 19 against a 2 cost")
    for tab, last_part in ("Chart", "td"), ("Practice", "svg"), ("History", ".bj-causes"):
        player.click(tab)
        panel = player.root.locator(".bj-panel")
        expect(panel.locator(last_part).first).to_be_visible()
        assert panel.evaluate(SMALLEST_TEXT) >= 12
        player.click("Close")
    player.click("House rules")
    expect(player.root.locator(".bj-edge")).to_contain_text("0.53%")

    player.click("Close", "Add player")
    player.root.get_by_label("Who").select_option(label="Bot: copies the dealer")
    expect(player.root.get_by_label("Name")).to_have_value("Copycat")
    player.click("Sit down")
    player.says("Copycat is in seat 1")
    player.click("Deal")
    player.says("Player 1: ")
    assert len(player.cards(".bj-place-1")) >= 2
