"""The course's card in a real browser."""

from playwright.sync_api import expect

from tests.browser.driver import Player

SCREENS = [(1366, 768), (667, 375), (375, 667)]
COVERS_A_CARD = """() => {
    const course = document.querySelector(".bj-course").getBoundingClientRect();
    return [...document.querySelectorAll(".bj-card")]
        .map((card) => card.getBoundingClientRect())
        .some((card) => card.left < course.right && card.right > course.left
            && card.top < course.bottom && card.bottom > course.top);
}"""


def places_of_stand(player):
    """Return where Stand is on each screen, and check that all the cards can be seen there."""
    places = []
    for width, height in SCREENS:
        player.page.set_viewport_size({"width": width, "height": height})
        places.append(player.button("Stand").bounding_box())
        assert not player.page.evaluate(COVERS_A_CARD)
        assert player.root.evaluate("table => table.scrollHeight <= table.clientHeight")
    return places


def test_the_card_covers_no_card_and_moves_no_button_and_survives_a_reload(voila, open_page):
    page = open_page(voila.at(rules="casino"), reduced_motion="reduce")
    player = Player(page)
    player.click("Learn to play", "Las Vegas")
    words = player.root.locator(".bj-course-words")
    expect(words).to_contain_text("bust")
    before_the_deal = places_of_stand(player)

    player.click("Deal")
    player.says("19. Your move")
    page.keyboard.press("h")
    expect(words).to_contain_text("Try again")
    assert places_of_stand(player) == before_the_deal

    page.reload()
    player.wait_until_ready()
    player.says("19. Your move")
    player.click("Leave")
    player.says("Set your bet")
