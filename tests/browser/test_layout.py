from playwright.sync_api import expect

from tests.browser.driver import Player, page_server
from tests.harness import serious_faults

FULL_TABLE = """
import bjwidgets as bj
from bjwidgets.ui.launch import TableWidget
names = ["Ada", "Bo", "Cyrano Savinien de Bergerac", "Dee", "Eli"]
table = bj.Table(bj.VEGAS, names, stack="A 10 8 5 Q 9 K 6 8 6 7 6 K 8 8 3 10 J 2 4")
for name in names:
    table.bet(name, 100)
table.deal()
for action in "hit split split split double stand hit".split():
    table.act(action)
TableWidget(table, is_page=True)
"""
OVERFLOW = "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
SMALL_TARGETS = """nodes => nodes.filter(node => {
    const { width, height } = node.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 44;
}).map(node => node.outerHTML)"""


def test_five_seats_fit_a_laptop_a_projector_and_a_phone(browser, open_page, tmp_path):
    with page_server(tmp_path, FULL_TABLE) as server:
        page = open_page(server.url, reduced_motion="reduce", has_touch=True, is_mobile=True)
        player = Player(page)
        for width, height in (1366, 768), (1920, 1080), (1024, 768):
            page.set_viewport_size({"width": width, "height": height})
            assert player.root.evaluate(OVERFLOW) == [0, 0]
            for plate in player.root.locator(".bj-plate").all():
                expect(plate).to_be_in_viewport(ratio=0.99)
        assert serious_faults(page, "html") == []

        for width, height in (844, 390), (667, 375), (768, 1024):
            page.set_viewport_size({"width": width, "height": height})
            assert player.root.evaluate(OVERFLOW) == [0, 0]
            assert player.root.locator(".bj-amount").bounding_box()["width"] > 50

        page.set_viewport_size({"width": 375, "height": 667})
        assert player.root.evaluate(OVERFLOW)[0] == page.locator("html").evaluate(OVERFLOW)[0] == 0
        hand = player.root.locator(".bj-active").bounding_box()
        assert 0 < hand["y"] < player.status.bounding_box()["y"] - hand["height"]
        expect(player.button("Surrender")).to_be_in_viewport(ratio=0.99)
        assert player.root.locator("button, input").evaluate_all(SMALL_TARGETS) == []
        assert serious_faults(page, "html") == []
