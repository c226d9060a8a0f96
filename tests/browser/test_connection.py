"""A page whose network is slow, drops or returns."""

import time

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player, eventually
from tests.browser.test_lab import RUN_IN_FIRST, RUN_UNSEEN

TABLE = "table = bj.Table(players=['Ada'], stack='6 10 5 8 9')"
COUNT_BANNERS = """() => {
    window.banners = 0;
    const count = () => (banners += document.querySelectorAll(".bj-banner").length);
    new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
}"""
# VS Code's widgets get a kernel with these dummy settings, in a webview that refuses any request.
AS_IN_VS_CODE = """() => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const baseUrl = `${location.origin}/webview/`;
    kernel.serverSettings = { ...kernel.serverSettings, baseUrl, wsUrl: "BOGUS_PVSC", token: "" };
}"""


def banner(player):
    return player.root.locator(".bj-banner")


@pytest.mark.parametrize("route", ["voila", "binder"])
def test_a_page_catches_up_after_a_drop_and_outlives_its_kernel(request, open_page, relay, route):
    server = request.getfixturevalue(route)
    network = relay(server)
    player = Player(open_page(network.at(rules="vegas", seed=42)))
    kernel = server.kernels()[-1]

    # The click reaches the kernel, and the cards that it deals are lost on the way back.
    network.round_trip = 1
    player.click("Deal")
    time.sleep(0.8)
    network.cut("hold")
    network.round_trip = 0
    expect(banner(player)).to_contain_text("No connection")
    assert player.cards() == []
    network.cut("reset")
    time.sleep(1)  # Jupyter's first try to reconnect fails, and its next is 10 to 30 s away
    network.mend()
    player.says("19. Your move")
    expect(banner(player)).to_have_count(0)
    assert server.kernels()[-1] == kernel
    cards = player.cards()

    # As for a phone that slept until the server had ended its kernel.
    network.cut("reset")
    expect(banner(player)).to_contain_text("No connection")
    harness.end_kernel(server, player.page)
    with player.page.expect_navigation():
        network.mend()
    player.wait_until_ready()
    assert player.cards() == cards
    player.click("Hit")
    player.says("Deal again")
    assert "websocket_ping_timeout" not in server.log  # Tornado's warning


def test_a_notebook_tells_a_slow_link_a_busy_kernel_and_a_drop_apart(lab, open_page, relay):
    network = relay(lab)
    cells = [f"import bjwidgets as bj, time\n{TABLE}\nbj.play(table)"]
    page = harness.run_in_lab(lambda url: open_page(network.via(url)), lab, cells)
    player = Player(page)
    kernel = lab.kernels()[-1]
    # JupyterLab tells of a drop too, if one of its own requests meets it.
    page.add_locator_handler(page.locator(".jp-Dialog-button").first, lambda close: close.click())

    page.evaluate(COUNT_BANNERS)
    network.round_trip = 0.3
    page.wait_for_timeout(2500)
    assert page.evaluate("banners") == 0
    network.round_trip = 0

    page.evaluate(RUN_UNSEEN, "import time; time.sleep(60)")
    expect(banner(player)).to_contain_text("The kernel is busy")
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(banner(player)).to_have_count(0)

    # An edit that is lost must not leave its field mute.
    network.cut("hold")
    bet = player.root.get_by_label("Bet for")
    bet.fill("15")
    bet.blur()
    harness.evaluate(kernel, "table.bet('Ada', 50)")
    expect(banner(player)).to_contain_text("No connection to Jupyter")
    network.cut("reset")
    network.mend()
    expect(banner(player)).to_have_count(0)
    expect(bet).to_have_value("$50")
    bet.fill("20")
    player.click("Deal")
    player.says("Ada: 11")
    player.has("$980")


def test_vs_code_has_no_server_to_ask_and_gets_no_banner(lab, open_page):
    page = harness.run_in_lab(open_page, lab, ["import bjwidgets as bj"])
    page.evaluate(AS_IN_VS_CODE)
    asked = []

    def refuse(route):
        asked.append(route.request.url)
        route.abort()

    page.route("**/webview/**", refuse)
    page.evaluate(COUNT_BANNERS)
    page.evaluate(RUN_IN_FIRST, f"{TABLE}\nbj.play(table)")
    player = Player(page)
    player.click("Deal", "Double")
    player.has("$1,010")
    page.wait_for_timeout(2500)  # long enough for several polls
    assert asked == []
    assert page.evaluate("banners") == 0

    page.evaluate(RUN_UNSEEN, "import time; time.sleep(7)")
    expect(banner(player)).to_contain_text("The kernel is busy")
    expect(banner(player)).to_have_count(0)


def test_the_countdown_follows_the_servers_clock(voila, open_page):
    page = open_page("about:blank")
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600e3 }")
    page.goto(voila.url)
    countdown = Player(page).root.locator(".bj-countdown")
    show = "(node, html) => (node.innerHTML = html)"

    countdown.evaluate(show, f'<p><b data-deadline="{time.time() + 100}">15</b></p>')
    expect(countdown.locator("[data-running]")).to_have_text("15")
    deadline = time.time() + 100
    countdown.evaluate(show, f'<p><b data-deadline="{deadline}">500</b></p>')
    eventually(lambda: abs(int(countdown.text_content()) - (deadline - time.time())) < 2)
