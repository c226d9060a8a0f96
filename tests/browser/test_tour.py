"""In a made-up language, 40% longer, no screen has English left or anything cut or overlapping."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player
from tests.browser.test_layout import resize
from tests.tour import made_up, route
from tests.tour.visitor import Visitor
from tools.catalogues import PACKAGE, write

SIZES = [(1366, 768), (375, 667)]
INSPECT = (Path(route.__file__).parent / "inspect.js").read_text(encoding="utf-8")
# The page as it is served, but with no waits. The kernel answers in order, so once the extra
# button has counted a click, all that came before it has been answered too.
CELL = """
import ipywidgets as w
from bjwidgets.ui import page
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.panels.drills.count_drill import CountDrill

BackgroundWork.worker = None
CountDrill._wait_for_next_card = lambda drill: drill._runner.later(
    0.02, lambda: drill._turn_card(drill._run)
)
echo = w.Button(description="0").add_class("echo")
echo.on_click(lambda _: setattr(echo, "description", str(int(echo.description) + 1)))
display(page(), echo)
"""
CATCH_UP = """async () => {
    const echo = document.querySelector(".echo");
    const before = echo.textContent;
    let changedAt = performance.now();
    const changes = new MutationObserver(() => (changedAt = performance.now()));
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
    echo.click();
    const isDone = () => echo.textContent !== before && performance.now() - changedAt > 20
        && !document.querySelector(".bj-busy");
    while (!isDone()) await new Promise((go) => setTimeout(go, 4));
    changes.disconnect();
}"""
CONTROLS = """(within) => [...document.querySelectorAll("button, input, select, textarea")]
    .map((node, place) => [node, place])
    .filter(([node]) => node.closest(within) && !node.closest(".bj-hidden") && !node.disabled)
    .map(([node, place]) => [(node.closest("label") ?? node.labels[0] ?? node).textContent, place])
"""
CONTROL = 'document.querySelectorAll("button, input, select, textarea")[place]'
WORK = f"""([place, value]) => {{
    const node = {CONTROL};
    if (node.matches("button, [type=checkbox]")) return node.click();
    if (node.matches("select")) node.selectedIndex = value;
    else node.value = value;
    for (const type of ["input", "change", "focusout"]) {{
        node.dispatchEvent(new Event(type, {{ bubbles: true }}));
    }}
}}"""
TEXTS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((node) => !node.closest(".bj-hidden")).map((node) => node.innerText.trim())"""

SPOILING = """
.bj-status::after { content: "Styled" }
.bj-clear { width: 2em !important }
.bj-more { font-size: 11px !important }
.bj-stand { translate: -100% 0 }
"""


class PageVisitor(Visitor):
    """Works controls by script, since the table ignores a pointer that is as quick as the tour."""

    def __init__(self, page, catalogue, look):
        super().__init__(catalogue, look)
        self.page = page
        Player(page)
        page.wait_for_selector(".echo", state="attached")
        self.catch_up()

    def controls(self, within):
        return self.page.evaluate(CONTROLS, f".{within}")

    def work(self, handle, value=None):
        self.page.evaluate(WORK, [handle, value])
        self.catch_up()

    def options(self, handle):
        labels = self.page.evaluate(f"place => [...{CONTROL}.options].map(o => o.text)", handle)
        return [label.replace("\N{NO-BREAK SPACE}", " ") for label in labels]

    def texts(self, css_class):
        return self.page.evaluate(TEXTS, f".{css_class}")

    def catch_up(self):
        self.page.evaluate(CATCH_UP)


def faults_on(page):
    """Look at a page in each size, starting with the one that it has."""
    now = tuple(page.viewport_size.values())
    found = []
    for size in sorted(SIZES, key=lambda size: size != now):
        resize(page, *size)
        seen = page.evaluate(INSPECT)
        found += [f"English: {text}" for text in seen["words"] if made_up.has_english(text)]
        found += [f"at {size[0]} px, {fault}" for fault in seen["faults"]]
    return found


@pytest.fixture(scope="module")
def catalogue():
    return made_up.catalogue()


@pytest.fixture(scope="module")
def server(browser, catalogue, tmp_path_factory):
    """Serve a copy of the package, to which the made-up language is added as any would be."""
    root = tmp_path_factory.mktemp("tour")
    shutil.copytree(PACKAGE, root / "bjwidgets")
    write(root / "bjwidgets" / "locale" / f"{made_up.CODE}.po", catalogue)
    shutil.copy(harness.REPO / "voila.json", root)
    harness.write_notebook(root / "tour.ipynb", [CELL], waiting_screen=True)
    command = [sys.executable, "-m", "voila", "tour.ipynb", "--Voila.port_retries=0"]
    with harness.serve(command, root, env={"PYTHONPATH": str(root)}) as started:
        yield started


@pytest.mark.parametrize("leg", route.LEGS)
def test_every_screen(server, catalogue, open_page, leg):
    found = {}

    def look(visitor, screen):
        for fault in faults_on(visitor.page):
            found.setdefault(fault, screen)

    def visit(_name, query):
        address = f"{server.url}?{query}&lang={made_up.CODE}&currency=points"
        return PageVisitor(open_page(address, reduced_motion="reduce"), catalogue, look)

    leg(visit)
    assert not found, route.listed(found)


def test_a_scorecard_has_room_for_long_amounts(server, catalogue, open_page):
    challenge = "rules=vegas&rounds=5&seed=7&min_bet=999&max_bet=999"
    page = open_page(f"{server.url}?{challenge}&lang={made_up.CODE}&currency=points")
    ada = PageVisitor(page, catalogue, look=None)
    ada.fill("Name", "Ada")
    ada.press("Start")
    route.hurry(ada)
    route.hit_until_the_scorecard(ada)
    assert faults_on(page) == []


def test_the_waiting_screen(server, open_page):
    page = open_page("about:blank")
    page.route_web_socket("**/channels*", lambda _socket: None)  # so the table never comes
    page.goto(f"{server.url}?lang={made_up.CODE}")
    line = page.locator("#bj-coming p")
    expect(line).to_contain_text(made_up.translate("Laying out the cards."))
    assert faults_on(page) == []
    page.context.set_offline(True)
    expect(line).to_have_text(made_up.translate("No connection to the server. Trying again…"))
    assert faults_on(page) == []


def test_a_hint_and_a_banner_pass_and_a_spoilt_page_does_not(server, open_page):
    page = open_page(f"{server.url}?lang={made_up.CODE}")
    root = Player(page).root
    root.locator(".bj-hit").click(force=True)
    expect(root.locator(".bj-hint")).not_to_be_empty()
    assert faults_on(page) == []
    page.context.set_offline(True)
    expect(root.locator(".bj-banner")).to_be_visible()
    assert faults_on(page) == []

    page.add_style_tag(content=SPOILING)
    root.locator(".bj-deal").evaluate("button => button.title = 'A tooltip'")
    found = "\n".join(faults_on(page))
    assert "English: A tooltip" in found
    assert 'English: "Styled"' in found
    assert "at 1366 px, cut in bj-clear" in found
    assert "at 375 px, under 12 px in bj-tab" in found
    assert "at 1366 px, over the text of bj-move in bj-move" in found
