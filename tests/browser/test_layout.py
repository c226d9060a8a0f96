"""The table fits laptops, projectors and phones, and its cards travel to the right places."""

from playwright.sync_api import expect

from tests.browser.driver import Player, as_page, page_server
from tests.harness import run_in_lab, serious_faults

FULL_TABLE = """
import bjwidgets as bj
from bjwidgets.ui.launch import TableWidget
names = ["Ada", "Bo", "Cyrano Savinien de Bergerac", "שרה כהן", "Eli"]
table = bj.Table(bj.VEGAS, names, stack="A 10 8 5 Q 9 K 6 8 6 7 6 K 8 8 3 10 J 2 4 10 5")
for name in names:
    table.bet(name, 100)
table.deal()
for action in "hit split split split double stand hit".split():
    table.act(action)
TableWidget(table, is_page=True)
"""
# How far a node can be scrolled, across and down.
OVERFLOW = "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
SMALL_TARGETS = """nodes => nodes.filter(node => {
    const { width, height } = node.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 44;
}).map(node => node.outerHTML)"""
SMALL_TEXT = """root => [...root.querySelectorAll(":not(svg, svg *)")].filter(node => {
    const size = parseFloat(getComputedStyle(node).fontSize);
    const hasText = [...node.childNodes].some(child => child.data?.trim());
    return hasText && node.getClientRects().length && size > 0 && size < 12;
}).map(node => node.outerHTML)"""
FONT_SIZE = "node => parseFloat(getComputedStyle(node).fontSize)"
# Whether anything that one selector matches lies over anything that the other does.
COVERED = """([over, under]) => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map(node => node.getBoundingClientRect());
    return boxes(over).some(a => boxes(under).some(b =>
        a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1));
}"""
# Notes what makes each scripted journey, and the piece of furniture at either end of it.
NOTE_JOURNEYS = """() => {
    window.journeys = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const journey = animate.apply(this, how);
        const ends = [0, journey.effect.getTiming().duration - 0.01].map(time => {
            journey.currentTime = time;
            const { x, y, width, height } = this.getBoundingClientRect();
            return ["shoe", "tray", "dealer", "seat:not(.bj-empty)"].find(name => {
                const box = document.querySelector(`.bj-${name}`).getBoundingClientRect();
                const [across, down] = [x + width / 2 - box.x, y + height / 2 - box.y];
                return across > 0 && across < box.width && down > 0 && down < box.height;
            })?.split(":")[0];
        });
        journey.currentTime = 0;
        journeys.push(ends.join(" to "));
        return journey;
    };
}"""
LONG_STATUS = (
    "Bo ran out of time, and sits out. Dealer shows the Ace of spades. Waiting for Player 1."
)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def journeys(player):
    """Return the journeys made since the last call, once all are over."""
    player.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")
    expect(player.root.locator(".bj-ghost")).to_have_count(0)
    return sorted(player.page.evaluate("journeys.splice(0)"))


def test_five_seats_fit_a_laptop_a_projector_and_a_phone(browser, open_page, tmp_path):
    with page_server(tmp_path, FULL_TABLE) as server:
        page = open_page(server.url, reduced_motion="reduce", has_touch=True, is_mobile=True)
        player = Player(page)
        for width, height in (1366, 768), (1920, 1080), (1024, 768):
            resize(page, width, height)
            assert player.root.evaluate(OVERFLOW) == [0, 0]
            for plate in player.root.locator(".bj-plate").all():
                expect(plate).to_be_in_viewport(ratio=0.99)
        assert serious_faults(page, "html") == []

        for width, height in (844, 390), (667, 375), (768, 1024):
            resize(page, width, height)
            assert player.root.evaluate(OVERFLOW) == [0, 0]
            assert player.root.locator(".bj-amount").bounding_box()["width"] > 50

        resize(page, 375, 667)
        assert player.root.evaluate(OVERFLOW)[0] == page.locator("html").evaluate(OVERFLOW)[0] == 0
        hand = player.root.locator(".bj-active").bounding_box()
        assert 0 < hand["y"] < player.status.bounding_box()["y"] - hand["height"]
        expect(player.button("Surrender")).to_be_in_viewport(ratio=0.99)
        assert player.root.locator("button, input").evaluate_all(SMALL_TARGETS) == []
        assert serious_faults(page, "html") == []
        assert player.root.evaluate(SMALL_TEXT) == []

        for prompt in "hand 4: 18.", "שרה כהן: 11.", "Eli: 17.", "Deal again":
            player.press("s", prompt)
            if "11" in prompt:  # the name must not pull the total to its other side
                expect(player.status.locator("b bdi")).to_have_text("שרה כהן")
        assert player.root.evaluate(OVERFLOW) == [0, 0]
        expect(player.root.locator(".bj-seat .bj-result:visible")).to_have_count(8)
        assert not page.evaluate(COVERED, [".bj-footer", ".bj-felt"])
        assert player.root.evaluate(SMALL_TEXT) == []

        player.click("Coach")
        expect(player.root.locator(".bj-advice")).to_contain_text("Stand")
        assert player.root.evaluate(OVERFLOW) == [0, 0]
        expect(player.root.locator(".bj-shoe")).to_be_visible()
        player.click("Details", "House rules")  # the open coach makes the felt too tall
        expect(player.button("New game")).to_be_in_viewport(ratio=0.99)
        assert not page.evaluate(COVERED, [".bj-footer", ".bj-drawer"])


def test_one_player_has_large_cards_that_travel_and_text_that_zooms(browser, open_page, tmp_path):
    table = "bj.Table(players=['Ada'], stack='A 9 K 8  10 10 7 9  A 9 K 8  A 9 K 8')"
    with page_server(tmp_path, as_page(table)) as server:
        page = open_page(server.url)
        player = Player(page)
        page.evaluate(NOTE_JOURNEYS)
        dealt = ["shoe to dealer"] * 2 + ["shoe to seat"] * 2
        player.press("Enter", "Blackjack!")
        assert journeys(player) == ["dealer to seat", *dealt]
        expect(player.root.locator(".bj-natural")).to_have_count(1)
        player.press("Enter", "Your move")
        assert journeys(player) == ["dealer to tray"] * 2 + ["seat to tray"] * 2 + dealt
        expect(player.root.locator(".bj-round-number")).to_have_text("Round 2")
        for card in player.root.locator(".bj-card").all():
            assert card.evaluate("card => card.offsetHeight") >= 170
        assert player.root.evaluate(OVERFLOW) == [0, 0]
        player.press("s", "loses")
        assert journeys(player) == ["seat to dealer"]

        page.emulate_media(reduced_motion="reduce")
        player.press("Enter", "Blackjack!")
        page.emulate_media(reduced_motion="no-preference")
        player.hurry()
        player.click("Deal")
        expect(player.root.locator(".bj-round-number")).to_have_text("Round 4")
        assert journeys(player) == []

        # Zooming by a factor divides the window's size by it, and multiplies every pixel.
        plain = player.status.evaluate(FONT_SIZE)
        for zoom, at_least in (1.25, 1.05), (1.5, 1.25), (2, 1.5):
            resize(page, round(1366 / zoom), round(768 / zoom))
            assert zoom * player.status.evaluate(FONT_SIZE) >= at_least * plain
            assert player.root.evaluate(OVERFLOW)[0] == 0

        resize(page, 375, 667)
        assert player.root.evaluate(OVERFLOW) == [0, 0]
        expect(player.root.get_by_role("button", name="Add player")).to_have_count(1)
        player.click("How to play")
        expect(player.root.locator(".bj-panel kbd").first).to_be_visible()
        assert player.root.evaluate(SMALL_TEXT) == []


def test_a_room_on_a_projector_and_a_phone(voila, open_page):
    host = Player(open_page(voila.at(seed=42)))
    host.click("Invite", "Share")
    link = host.root.get_by_role("link").get_attribute("href")
    host.root.get_by_label("Countdown").select_option(label="120 seconds")
    guest = Player(open_page(link, reduced_motion="reduce", has_touch=True))
    page = guest.page
    host.click("Close", "Deal")
    guest.click("Coach")
    expect(guest.root.locator(".bj-coach")).to_contain_text("$")
    for size in (1920, 1080), (1024, 768), (1366, 768):
        resize(page, *size)
        for board in ".bj-standings", ".bj-join":
            expect(guest.root.locator(board)).to_be_in_viewport(ratio=0.99)
            assert not page.evaluate(COVERED, [board, ".bj-felt, .bj-coach, .bj-footer"])

    host.click("Stand")
    guest.click("Coach", "Coach", "Sit")
    guest.root.get_by_label("Name").fill("Bo")
    guest.click("Sit down", "Ready")
    host.click("Ready")
    guest.says("Your move")
    resize(page, 375, 667)
    expect(guest.root.get_by_role("timer")).to_be_in_viewport(ratio=0.99)
    guest.status.locator("b").evaluate("(node, text) => node.textContent = text", LONG_STATUS)
    assert guest.root.evaluate(OVERFLOW) == [0, 0]
    assert not page.evaluate(COVERED, [".bj-status b", ".bj-felt, .bj-countdown, .bj-controls"])
    assert guest.root.evaluate(SMALL_TEXT) == []


def test_the_table_fits_a_small_jupyterlab_window(lab, open_page):
    cell = FULL_TABLE.replace(", is_page=True", "")
    page = run_in_lab(lambda url: open_page(url, 1100, 650, reduced_motion="reduce"), lab, [cell])
    player = Player(page)
    for sidebar in "collapseLeft", "expandLeft":
        page.evaluate(f"jupyterapp.shell.{sidebar}()")
        player.root.evaluate("root => root.scrollIntoView({ block: 'center' })")
        expect(player.root).to_be_in_viewport(ratio=0.99)
        assert not page.evaluate(COVERED, [".bj-seat .bj-card", ".bj-dealer"])
        assert player.root.evaluate(OVERFLOW) == [0, 0]

    # Beside the sidebar a panel leaves no room for the hand, and without it there is room for both.
    player.click("History")
    expect(player.root.locator(".bj-hit")).to_be_hidden()
    page.evaluate("jupyterapp.shell.collapseLeft()")
    expect(player.root.locator(".bj-hit")).to_be_visible()
    assert not page.evaluate(COVERED, [".bj-drawer", ".bj-card"])
