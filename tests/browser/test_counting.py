"""A card counter's visit, on a laptop and then on a phone."""

import re

from playwright.sync_api import expect

from bjwidgets.core.cards import DECK
from bjwidgets.counting.systems import HI_LO
from tests.browser.driver import Player
from tests.browser.test_coach import SMALLEST_TEXT
from tests.harness import serious_faults

TAGS = {card.name: HI_LO.tags[card.value - 1] for card in DECK}
# Notes each card of the counting drill in `window.shown`, as it goes by.
WATCH_RUN = """(run) => {
    window.shown = {};
    new MutationObserver(() => {
        const place = run.textContent.match(/(\\d+) of 20/) && run.querySelector("figcaption");
        if (place) shown[place.textContent] = run.querySelector("[role=img]").ariaLabel;
    }).observe(run, { subtree: true, childList: true });
}"""
SMALL_TARGETS = """(panel) => [...panel.querySelectorAll("button, select, input")]
    .filter((each) => each.offsetHeight && Math.min(each.offsetHeight, each.offsetWidth) < 44)
    .map((each) => each.outerHTML)"""


def assert_fits_a_phone(panel):
    assert panel.evaluate(SMALLEST_TEXT) >= 12
    assert panel.evaluate(SMALL_TARGETS) == []
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_a_counter_sees_the_count_and_the_indices_and_does_both_drills(voila, open_page):
    page = open_page(voila.at(stack="10s,9h,2d,3c"), reduced_motion="reduce")
    player = Player(page)
    root = player.root
    panel = root.locator(".bj-panel")
    player.click("Settings")
    root.get_by_label("Count", exact=True).select_option(label="Shown")
    root.get_by_label("Index plays").select_option(label="The best 18")
    player.click("Close", "Coach", "Deal")
    expect(root.locator(".bj-count")).to_have_text("Running count +1 · true count +0.1")
    index = "Hi-Lo index: stand at +2 or more. The true count rounds down to 0, so it says hit."
    expect(root.locator(".bj-advice")).to_contain_text(index)
    player.click("Chart")
    expect(panel.locator("[aria-current]")).to_have_text("+2")
    assert serious_faults(page, ".bj-drawer") == []
    page.set_viewport_size({"width": 375, "height": 667})
    assert_fits_a_phone(panel)

    player.click("Practice", "Index plays")
    expect(panel.locator(".bj-given")).to_contain_text("Hi-Lo true count")
    assert_fits_a_phone(panel)
    page.wait_for_timeout(540)  # so that this is no part of the last click
    panel.locator(".bj-answers button:enabled").first.dblclick(delay=150)
    expect(panel.locator(".bj-feedback")).to_contain_text("Hi-Lo index:")
    player.click("Counting")
    expect(panel.locator(".bj-told b")).to_be_visible()
    player.click("Index plays")
    expect(panel.locator(".bj-score")).to_contain_text(re.compile(r"Index plays [01] of 1\b"))

    player.click("Counting")
    root.get_by_label("Time for each card").select_option(label="⅓ second")
    opening = int(panel.locator(".bj-told b").inner_text().replace("−", "-"))
    panel.locator(".bj-run").evaluate(WATCH_RUN)
    player.click("Start")
    expect(panel.get_by_label("Running count?")).to_be_focused()
    cards = page.evaluate("Object.values(shown)")
    assert len(cards) == 20
    count = opening + sum(TAGS[card] for card in cards)
    page.keyboard.type(f"{count:g}\n")
    expect(panel.get_by_label("True count")).to_be_focused()
    assert_fits_a_phone(panel)
    share_dealt = panel.locator(".bj-discards").first.evaluate(
        "tray => tray.firstChild.getBoundingClientRect().height / tray.clientHeight"
    )
    decks_left = 6 * (1 - share_dealt)
    page.keyboard.type(f"{count // decks_left:g}\n")
    expect(panel.locator(".bj-score")).to_contain_text("Running counts 1 of 1 · True counts 1 of 1")
    assert_fits_a_phone(panel)
