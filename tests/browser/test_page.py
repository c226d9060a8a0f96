"""play.ipynb, in standalone Voilà and by Binder's route."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Player, eventually
from tests.harness import serious_faults

COUNT_SOUNDS = """window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };"""
FIRST_DEAL = ["Face-down card", "2 of spades", "10 of hearts", "9 of hearts"]
SECOND_DEAL = ["Face-down card", "6 of spades", "Ace of hearts", "2 of spades"]


@pytest.mark.parametrize(
    ("route", "move", "balance"), [("voila", "Hit", "$975"), ("binder", "Surrender", "$987.50")]
)
def test_a_class_gets_the_same_deals_however_it_plays(request, open_page, route, move, balance):
    server = request.getfixturevalue(route)
    page = open_page("about:blank")
    fetched = []
    frames = []
    page.on("response", lambda response: fetched.append(response.url))
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(str(data))))
    page.goto(server.at(rules="vegas", seed=42))
    player = Player(page)
    expect(player.root).to_contain_text("Seed 42: shuffled every round")
    player.root.get_by_label("Bet for").fill(" $25 ")
    player.click("Deal")
    player.says("19. Your move")
    assert player.cards() == FIRST_DEAL
    assert "2 of spades" in "".join(frames)
    assert "6 of clubs" not in "".join(frames) + page.content()
    player.click(move)
    player.says("Deal again")
    player.has(balance)
    assert player.cards(".bj-dealer")[0] == "6 of clubs"
    player.click("Deal")
    player.says("soft 13. Your move")
    assert player.cards() == SECOND_DEAL
    assert all(f"127.0.0.1:{server.port}/" in url for url in fetched if not url.startswith("data:"))

    kernel = server.kernels()[-1]
    page.goto("about:blank")
    eventually(lambda: kernel not in server.kernels())


def test_bad_input_and_a_dead_kernel(voila, open_page):
    player = Player(open_page(voila.at(rules="<b>reno", seed="x")))
    expect(player.notice).to_contain_text("Unknown rules '<b>reno'")
    player.root.get_by_label("Bet for").fill("12.5")
    player.click("Deal")
    expect(player.notice).to_contain_text("whole number")
    assert player.cards() == []

    player.button("Hit").click(force=True)
    expect(player.root.locator(".bj-hint")).to_contain_text("deal first")

    player.click("Add player")
    player.root.get_by_label("Name").fill("<img src=x onerror=alert(1)>")
    player.click("Sit down")
    player.says("<img src=x onerror=alert(1)> is in seat 1")
    expect(player.root.locator("img")).to_have_count(0)

    with player.page.expect_navigation():
        voila.kernels()[-1].kill()
    player.wait_until_ready()
    expect(player.root).to_contain_text("<img src=x onerror=alert(1)>")


def test_every_panel_is_accessible_in_both_themes(voila, open_page):
    page = open_page(voila.at(seed=42), reduced_motion="reduce")
    player = Player(page)
    player.click("Deal")
    player.says("Your move")
    card = player.root.locator(".bj-card").first
    expect(card).to_have_css("animation-name", "none")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(player.root).to_have_css("color-scheme", scheme)
        assert serious_faults(page, "html") == []
        for title in player.root.locator(".bj-opener").all_text_contents():
            player.click(title.strip())
            tab = player.root.locator(".bj-opener", has_text=title.strip())
            expect(tab).to_have_attribute("aria-expanded", "true")
            assert serious_faults(page, ".bj-drawer") == []
        player.click("Close")


def test_sound_keys_over_help_and_the_visitors_time(voila, open_page):
    page = open_page("about:blank", timezone_id="Pacific/Kiritimati", locale="en-GB")
    page.add_init_script(COUNT_SOUNDS)
    page.goto(voila.at(seed=42))
    player = Player(page)
    player.click("Add $5")
    player.says("bets $10")
    assert page.evaluate("sounds") == 0
    player.click("Sound")
    page.reload()
    player.wait_until_ready()
    expect(player.button("Sound")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("?")
    expect(player.root.locator(".bj-panel")).to_be_focused()
    player.press("Enter", "19. Your move")
    assert page.evaluate("sounds") >= 3
    player.press("s", "Deal again")

    player.click("House rules", "New game", "Yes", "Games")
    expect(player.root.locator(".bj-item")).to_contain_text("Casino rules · seed 42")
    time = player.root.locator("time[data-local]")
    there = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=14)
    expect(time).to_contain_text(f"{there:%H:%M}")
