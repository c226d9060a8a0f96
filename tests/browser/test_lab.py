from playwright.sync_api import expect

from tests.browser.driver import Player
from tests.harness import evaluate, run_in_lab, serious_faults, widget_count

CELLS = [
    "import bjwidgets as bj\ntable = bj.Table(players=['Ada'], stack='6 10 5 8 9')\nbj.play(table)",
    "bj.play(bj.Table(players=['Bo'], stack='A 9 K 8'))",
]
RERUN_FIRST = """() => {
    jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
    return jupyterapp.commands.execute("notebook:run-cell");
}"""


def test_two_tables_code_keys_and_rerunning(lab, open_page):
    page = run_in_lab(lambda url: open_page(url, height=1900), lab, CELLS)
    ada, bo = Player(page, 0), Player(page, 1)
    kernel = lab.kernels()[-1]
    widgets = widget_count(kernel)

    evaluate(kernel, "table.bet('Ada', 50) or table.deal()")
    ada.says("Ada: 11")
    bo.click("Deal")
    bo.has("$1,007.50")
    assert serious_faults(page, ".bj-table") == []

    ada.status.click()
    page.keyboard.type("dd")
    ada.has("$1,100")
    assert evaluate(kernel, "int(table.balance('Ada'))") == 1100
    page.keyboard.type("ddxm")
    expect(page.locator(".jp-CodeCell .bj-table")).to_have_count(2)

    page.evaluate(RERUN_FIRST)
    ada.has("$1,000")
    bo.has("$1,007.50")
    assert widget_count(kernel) == widgets
