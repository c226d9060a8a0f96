"""A game outlives its page, its kernel and its server, and can be saved to a file."""

from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player


def test_the_hand_waits_through_a_reload_a_killed_kernel_and_a_restart(browser, open_page):
    with harness.voila_server() as server:
        page = open_page(server.at(seed=42))
        player = Player(page)
        player.hurry()
        player.click("Add $25", "Deal")
        player.says("19. Your move")
        cards = player.cards()

        def kill_kernel():
            server.kernels()[-1].kill()

        for mishap in (lambda: None, kill_kernel, server.restart):
            mishap()
            page.reload()
            player.wait_until_ready()
            assert player.cards() == cards
            player.has("$970")
        assert "bj-pace-instant" in player.root.get_attribute("class")
        kept_in_browser = page.evaluate("Object.keys(localStorage).sort()")
        assert kept_in_browser == ["bjwidgets-id", "bjwidgets-voice"]  # and nothing of the game
        player.click("Stand")
        player.says("Deal again")
        assert player.cards(".bj-dealer")[0] == "6 of clubs"
        assert Player(open_page(server.at(seed=42))).cards() == []


def test_download_open_and_replay(voila, open_page, tmp_path):
    page = open_page(voila.at(seed=42))
    player = Player(page)

    def download(button):
        with page.expect_download() as started:
            player.click(button)
        return started.value.path().read_bytes()

    def open_file(data):
        (tmp_path / "game.json").write_bytes(data)
        with page.expect_file_chooser() as chooser:
            player.click("Open a file")
        chooser.value.set_files(tmp_path / "game.json")

    player.hurry()
    player.click("Deal", "Surrender")
    player.has("$997.50")
    player.click("Games")
    saved = download("Download")
    assert "10♥ 9♥" in download("Download CSV").decode()
    player.click("Deal", "Surrender")
    player.has("$995")
    for data, cause in (b" " * 9_000_000, "too large"), (b"", "empty"), (saved[:99], "cut short"):
        open_file(data)
        expect(player.notice).to_contain_text(cause)
    open_file(saved + b" " * 7_900_000)
    player.has("$997.50")

    player.click("History", "Replay 1")
    player.says("step 1 of 3")
    assert player.cards(".bj-dealer") == ["Face-down card", "2 of spades"]
    assert harness.serious_faults(page, "html") == []
    player.press("ArrowRight", "surrenders")
    player.press("Escape", "Deal again")
