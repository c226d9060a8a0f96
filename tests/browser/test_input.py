"""Keys and double clicks."""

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
        player.press("n", "Ada: 16")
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


def test_a_double_click_never_plays_the_next_hand(browser, open_page, tmp_path):
    table = "bj.Table(players=['Ada', 'Bo', 'Cy'], stack='10 10 2 9 9 9 3 8 4 5')"
    with page_server(tmp_path, as_page(table)) as server:
        player = Player(open_page(server.url))
        player.hurry()
        player.click("Deal")
        player.says("Ada: 19")
        player.button("Stand").dblclick()
        player.says("Bo: 19")

        mouse = player.page.mouse
        mouse.down(), mouse.up()
        player.says("Cy: 5")
        player.page.wait_for_timeout(300)  # a slow double click, after the turn has moved on
        mouse.down(click_count=2), mouse.up(click_count=2)

        player.button("Hit").dblclick()
        player.says("Cy: 9")
        player.click("Stand")
        player.has("$1,005", "$1,005", "$995")
        assert len(player.cards(".bj-seats")) == 7
