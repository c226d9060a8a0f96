"""Tables in JupyterLab, beside cells that are run, run again and interrupted."""

import re

from playwright.sync_api import expect

from tests.browser.driver import Player, eventually
from tests.harness import REPO, evaluate, run_in_lab, serious_faults, widget_count

CELLS = [
    "import bjwidgets as bj\n"
    "table = bj.Table(players=['Ada'], stack='6 10 5 8 9  2 10 3 8 4 5')\nbj.play(table)",
    "bj.play(bj.Table(players=['Bo'], stack='A 9 K 8'))",
]
RERUN_FIRST = """() => {
    jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
    return jupyterapp.commands.execute("notebook:run-cell");
}"""
RUN_UNSEEN = """(source) => {
    jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code: source });
}"""
RUN_IN_FIRST = """(source) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = 0;
    notebook.activeCell.model.sharedModel.setSource(source);
    jupyterapp.commands.execute("notebook:run-cell");
}"""


def test_two_tables_code_keys_and_rerunning(lab, open_page):
    page = run_in_lab(lambda url: open_page(url, height=1900), lab, CELLS)
    ada = Player(page, 0)
    bo = Player(page, 1)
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

    evaluate(kernel, "table.bet('Ada', 5) or table.deal()")
    ada.says("Ada: 5")
    page.evaluate(RUN_UNSEEN, "import time; time.sleep(3)")
    ada.click("Hit", "Hit")
    expect(ada.notice).to_contain_text("was not played")
    assert evaluate(kernel, "table.view().hand.total") == 9

    page.evaluate(RERUN_FIRST)
    ada.has("$1,000")
    bo.has("$1,007.50")
    assert widget_count(kernel) == widgets


def test_the_readmes_cells_as_printed(lab, open_page):
    cells = re.findall(r"```python\n(.*?)```", (REPO / "README.md").read_text("utf-8"), re.DOTALL)
    page = run_in_lab(open_page, lab, cells[:1])
    ada = Player(page)
    kernel = lab.kernels()[-1]
    expect(ada.button("Deal")).to_be_in_viewport(ratio=0.99)
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.evaluate("jupyterapp.commands.execute('notebook:insert-cell-below')")
    page.locator(".jp-Cell .cm-content").last.fill(cells[1])
    page.keyboard.press("Shift+Enter")
    ada.says("Ada, hand 1: 11")
    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[2]:")
    expect(ada.root).to_be_in_viewport(ratio=0.99)
    ada.click("Double")
    ada.says("Ada, hand 2: 17")
    ada.click("Stand")
    ada.has("$1,075")
    expect(page.get_by_text("run this cell")).to_be_hidden()

    ada.click("House rules", "New game", "Yes")
    expect(ada.notice).to_contain_text("run: table = Out[1].table")
    assert evaluate(kernel, "int(Out[1].table.balance('Ada'))") == 1000

    path = lab.root / page.evaluate("jupyterapp.shell.currentWidget.context.path")
    ada.status.click()
    page.keyboard.press("Control+s")

    def is_saved():
        page.wait_for_timeout(50)  # lets Playwright deal with the page's events
        return "image/svg+xml" in path.read_text("utf-8")

    eventually(is_saved)
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(page.get_by_text("run this cell").first).to_be_visible(timeout=60_000)


def test_a_class_watches_a_simulation_settle_and_interrupts_it(lab, open_page):
    cell = "bj.simulate(bj.VEGAS.replace(penetration=0), bj.BasicBot('<i>'), 10**12, seed=1)"
    page = run_in_lab(open_page, lab, ["import bjwidgets as bj"])
    page.evaluate(RUN_IN_FIRST, cell)
    output = page.locator(".jp-OutputArea").first
    expect(output.get_by_role("img", name="settles")).to_contain_text("-0.530%", timeout=60_000)
    expect(output).to_contain_text("<i>: -0.")
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(output).to_contain_text(" (interrupted)")
    expect(output.get_by_role("progressbar")).to_have_count(0)
