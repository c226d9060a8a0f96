"""Keys and double clicks."""

import re

from playwright.sync_api import expect

from tests.browser.driver import Player, as_page, page_server


def test_a_whole_game_by_keyboard(browser, open_page, tmp_path):
    stack = "8 10 7 8 6 A 3 10 2 9"
    with page_server(tmp_path, as_page(f"bj.Table(bj.VEGAS, ['Ada'], stack={stack!r})")) as server:
        player = Player(open_page(server.url))
        keyboard = player.page.keyboard
        keyboard.press("2")
        expect(player.root.get_by_label("Name")).to_be_focused()
        keyboard.type("ada")
        keyboard.press("Enter")
        expect(player.notice).to_contain_text("already at the table")
        keyboard.press("Control+A")
        keyboard.type("Bo")
        player.press("Enter", "Bo is in seat 2")
        expect(player.root.get_by_label("Bet for Bo")).to_be_visible()
        keyboard.press("b")
        keyboard.type("20")
        player.press("Enter", "Bo bets $20")
        keyboard.type("b50")
        keyboard.press("Escape")
        player.press("Enter", "Ada: insurance for $2.50?")
        player.press("i", "Bo: insurance for $10?")
        player.press("n", "Ada: pair of 8s")
        player.press("p", "Ada, hand 1: 11")
        player.press("d", "Ada, hand 2: 10")
        player.press("h", "Ada, hand 2: 19")
        player.press("s", "Bo: 16")
        player.press("r", "Deal again")
        player.has("$1,012.50", "$990")
        keyboard.press("?")
        expect(player.root.get_by_text("Get closer to 21")).to_be_visible()
        keyboard.press("Escape")
        expect(player.root.locator(".bj-panel")).to_be_hidden()


def double_click(player, name, gap_ms, *, is_counted=True):
    """Click twice in one place. A mouse's second click says that it is one; a finger's may not."""
    player.page.wait_for_timeout(600)
    player.button(name).click()
    player.page.wait_for_timeout(gap_ms)
    count = 2 if is_counted else 1
    player.page.mouse.down(click_count=count)
    player.page.mouse.up(click_count=count)
    player.page.wait_for_timeout(300)


def test_the_second_click_of_a_double_click_does_nothing(browser, open_page, tmp_path):
    table = "bj.Table(players=['Ada', 'Bo', 'Cy'], stack='10 10 2 9 9 9 10 8 2 A 5')"
    with page_server(tmp_path, as_page(table)) as server:
        player = Player(open_page(server.url))
        player.hurry()
        double_click(player, "Add $5", 280)  # chips are meant to be clicked quickly
        player.says("Ada bets $15")
        player.click("Deal")
        player.says("Ada: 19")
        double_click(player, "Stand", 0)
        player.says("Bo: 19")
        double_click(player, "Stand", 500)
        player.says("Cy: 12")
        double_click(player, "Hit", 280, is_counted=False)
        player.says("Cy: 14")
        player.click("Hit")
        player.says("Cy: 15")
        player.click("Stand")
        player.has("$1,015", "$1,005", "$995")

        player.click("Practice", "Pairs")  # the hard hands above are in the score too
        expect(player.root.locator(".bj-drill")).to_contain_text("Pair of")
        expect(player.root.locator(".bj-answers")).to_be_visible()  # or Stand is the table's own
        double_click(player, "Stand", 400)
        expect(player.root.locator(".bj-score")).to_contain_text(re.compile(r"Pairs . of 1$"))
        player.click("House rules")
        double_click(player, "New game", 400)
        player.click("Yes", "Games")
        double_click(player, "Delete", 400)
        expect(player.button("Yes, delete")).to_be_visible()
        expect(player.root.locator(".bj-item")).to_have_count(1)


def test_a_slow_link_and_a_drop_play_nothing_blind(browser, open_page, relay, tmp_path):
    table = "bj.Table(bj.Rules(bankroll=500), ['Ada', 'Bo'], stack='2 10 10 9 3 9 9 8 4 10 10')"
    with page_server(tmp_path, as_page(table)) as server:
        link = relay(server)
        player = Player(open_page(link.url))
        player.hurry()
        link.round_trip = 0.3
        keyboard = player.page.keyboard
        field = player.root.get_by_label("Bet for")

        keyboard.type("2b20\n", delay=90)
        player.says("Bo bets $20")
        keyboard.type("4Chad\n", delay=90)
        player.says("Chad is in seat 4")
        expect(player.root.locator(".bj-seats")).not_to_contain_text("Sitting out")
        keyboard.type("1c")
        expect(player.root.locator(".bj-hint")).to_contain_text("were not played")

        field.fill("3")
        player.click("Add $5")
        player.says("Ada bets $8")
        for seat in "Bo", "Chad":
            player.click(seat)
            expect(player.root.get_by_label(f"Bet for {seat}")).to_be_visible()
            player.click("Clear")
        player.click("Ada")
        expect(player.root.get_by_label("Bet for Ada")).to_have_value("$8")
        player.click("Clear")
        keyboard.type("b25", delay=200)  # Clear's answer comes between the two digits
        player.click("Deal")
        player.says("Ada: 12")
        player.has("$475", "$500", "$500")

        link.cut("hold")
        for _ in range(3):
            player.click("Hit")
            player.page.wait_for_timeout(1200)
        link.mend()
        player.says("Ada: 15")
        expect(player.notice).to_contain_text("was not played")
        assert len(player.cards(".bj-seats")) == 3
