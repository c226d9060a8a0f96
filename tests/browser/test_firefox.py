"""One round in a second engine, at a plain-http address as in a classroom."""

from tests import harness
from tests.browser.driver import skip_unless_in_ci
from tests.firefox import PLAIN_HOST, PROGRAM, firefox


def test_a_round_in_firefox():
    if PROGRAM is None:
        skip_unless_in_ci("no Firefox on PATH")
    with harness.voila_server() as server, firefox() as tab:
        tab.open(server.at(rules="vegas", seed=42).replace(harness.HOST, PLAIN_HOST))
        tab.find(".bj-table[data-ready]")
        tab.type("b25")
        tab.click(".bj-deal")
        tab.find(".bj-status", "19. Your move")
        tab.click(".bj-surrender:enabled")
        tab.find(".bj-balance", "$987.50")
        assert tab.find(".bj-seat .bj-card")["height"] >= 170
