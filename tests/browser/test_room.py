"""Several browsers at one shared table."""

import re

from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player

IS_ON_TOP = """node => {
    node.style.pointerEvents = "auto";
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_three_devices_at_one_table(browser, open_page):
    with harness.voila_server() as server:
        host = Player(open_page(server.at(seed=42)))
        host.hurry()
        host.click("Invite", "Share")
        link = host.root.get_by_role("link").get_attribute("href")
        expect(host.root.get_by_role("img", name="QR code")).to_be_visible()
        host.root.get_by_label("Countdown").select_option(label="120 seconds")
        host.click("Close")
        bo = Player(open_page(link, 375, 667, has_touch=True))
        projector = Player(open_page(link))
        bo.click("Sit")
        bo.root.get_by_label("Name").fill("Bo")
        bo.click("Sit down", "Add $25", "Ready")
        host.says("Bo bets $30")
        host.click("Ready")
        bo.says("Your move")
        projector.says("Waiting for Bo")
        cards = bo.cards()
        assert host.cards() == projector.cards() == cards
        assert harness.serious_faults(projector.page, "html") == []

        # Send the click that the disabled button would have sent.
        hit = host.button("Hit")
        expect(hit).to_be_disabled()
        hit.evaluate(
            "button => { button.disabled = false; button.click(); button.disabled = true }"
        )
        expect(host.notice).to_have_text("Waiting for Bo.")

        for player in bo, host, projector:
            player.page.evaluate("window.isOldPage = true")
        server.restart()
        for player in bo, host, projector:
            player.page.wait_for_function("!window.isOldPage")  # it reloads by itself
            player.wait_until_ready()
            assert player.cards() == cards
        bo.click("Chart")  # a phone shows the countdown over any panel
        timer = bo.root.get_by_role("timer")
        expect(timer).to_be_in_viewport(ratio=0.99)
        assert timer.evaluate(IS_ON_TOP)
        bo.click("Close", "Stand")
        host.click("Stand")
        bo.says("press Ready")

        host.choose("Invite", "Countdown", "5 seconds")
        bo.click("Ready")
        host.click("Ready")
        bo.says("Your move")
        host.page.close()
        bo.click("Stand")
        expect(projector.root.get_by_role("timer")).to_contain_text("Stands in")
        bo.says("Player 1 ran out of time")
        expect(projector.root.locator(".bj-place-5")).to_contain_text("Sitting out")
        bo.click("Ready")
        expect(projector.root.locator(".bj-place-5 .bj-card")).to_have_count(0)
        # The server logs tracebacks of its own when old pages seek their kernels after a restart.
        assert not re.search(r'File ".*/bjwidgets/', server.log)


def test_binder_gives_no_link(binder, open_page):
    player = Player(open_page(binder.url))
    player.click("Invite")
    expect(player.root.locator(".bj-invite")).to_contain_text("lets its holder run code")
    expect(player.root.get_by_role("link")).to_have_count(0)
