"""No press is lost in silence, and none agrees to a question unread."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Player

# The browser's own clock is too slow on a busy machine, so each tap is given its time.
TAP = """(button, milliseconds) => {
    const { x, y } = button.getBoundingClientRect();
    const where = { bubbles: true, cancelable: true, clientX: x + 9, clientY: y + 9, detail: 1 };
    for (const type of ["pointerdown", "mousedown", "click"]) {
        const event = new PointerEvent(type, where);
        Object.defineProperty(event, "timeStamp", { value: 1e9 + milliseconds });
        button.dispatchEvent(event);
    }
}"""
UNDER_POINTER = "([x, y]) => document.elementFromPoint(x, y).textContent"


def test_an_ignored_tap_shows_a_sign_and_adds_no_wait(voila, open_page):
    player = Player(open_page(voila.at(stack="2 10 3 7 4 3 2 5"), 375, 667, has_touch=True))
    hint = player.root.locator(".bj-hint")
    player.click("Deal")
    player.says("5. Your move")
    hit = player.button("Hit")

    # The second of these comes before the first one's card is on screen.
    hit.evaluate(f"button => [0, 150].forEach(time => ({TAP})(button, time))")
    expect(hint).to_contain_text("only the first one counted")
    player.says("9. Your move")
    hit.evaluate(TAP, 200)  # a hard 9 cannot bust
    player.says("12. Your move")
    expect(hint).to_be_empty()

    for time in 350, 500, 700:  # a 12 can
        hint.evaluate("hint => hint.textContent = ''")
        hit.evaluate(TAP, time)
        expect(hint).to_contain_text("only the first one counted")
    hit.evaluate(TAP, 730)
    player.says("14. Your move")
    assert len(player.cards(".bj-seats")) == 5


@pytest.mark.parametrize("size", [(1366, 768), (375, 667)])
def test_yes_never_comes_up_under_the_pointer(voila, open_page, size):
    player = Player(open_page(voila.url, *size))

    def ask_from_each_end_of(name, no):
        for share in 0.1, 0.9:
            player.button(name).hover()
            box = player.button(name).bounding_box()
            point = box["x"] + share * box["width"], box["y"] + box["height"] / 2
            player.page.wait_for_timeout(550)
            player.page.mouse.click(*point)
            expect(player.button("Yes")).to_be_visible()
            player.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")
            assert not player.page.evaluate(UNDER_POINTER, point).strip().startswith("Yes")
            player.click(no)

    player.click("Edit Player 1")
    ask_from_each_end_of("Leave the table", "Keep the seat")
    player.click("Cancel", "House rules")
    ask_from_each_end_of("New game", "Keep playing")
    player.click("Invite", "Share")
    ask_from_each_end_of("Stop sharing", "Keep sharing")


def test_the_menu_folds_and_a_key_that_cannot_play_says_why(voila, open_page):
    player = Player(open_page(voila.at(seed=42)))
    player.click("More")
    expect(player.button("Settings")).to_be_visible()
    player.root.locator(".bj-felt").click(position={"x": 300, "y": 200})
    expect(player.button("Settings")).to_be_hidden()

    player.press("Enter", "Your move")
    player.page.keyboard.press("i")
    expect(player.root.locator(".bj-hint")).to_contain_text("nsurance")

    player.page.keyboard.type("s\n")  # Enter comes while the dealer is still playing
    expect(player.root.locator(".bj-hint")).not_to_be_empty()
    player.says("Deal again")
    assert player.root.locator(".bj-hint").text_content() == ""


def test_two_players_without_money_fit_a_phone_on_its_side(voila, open_page):
    address = voila.at(bankroll=5, stack="10 10 10 6 6 10")
    player = Player(open_page(address, 667, 375, has_touch=True, reduced_motion="reduce"))
    player.click("Add player", "Sit down", "Deal")
    for prompt in "Your move", "Your move":
        player.says(prompt)
        player.click("Stand")
    player.says("fresh bankroll")
    buttons = player.root.get_by_role("button", name="Fresh bankroll")
    expect(buttons).to_have_count(2)
    for each in [*buttons.all(), *player.root.locator(".bj-out .bj-plate").all()]:
        expect(each).to_be_in_viewport(ratio=0.99)
