"""The static site, built once and served under a sub-path by a plain file server."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import bjwidgets as bj
from bjwidgets.challenge.result_code import write_code
from bjwidgets.session.address import read_query
from bjwidgets.site.build import build_site
from tests import harness
from tests.browser.driver import Player, eventually, skip_unless_in_ci
from tests.browser.test_class import take, worst
from tests.challenge.students import played, worked_out
from tests.site_server import BASE, served_site

pytestmark = pytest.mark.timeout(480)  # the first test waits for the downloads and the build too

GAME = "rules=vegas&seed=42&coach=before"
CHALLENGE = "rules=european&rounds=5&seed=7"
CURRENCY_SIGN = re.compile("[$€£¢]")
HOMEWORK = """
def totalHand(hand):
    values = [min(card % 13 + 1, 10) for card in hand]
    return sum(values) + 10 * (1 in values and sum(values) <= 12)

print(bj.check(totalHand)["totalHand"].reason)
[first] = bj.mark([timid], bj.CLASSIC).standings
print(first.name, "is exact:", first.is_exact)
"""
# Keeps each job back until a card moves, and then holds Python up in the middle of sending that
# card, for long enough that the job's result arrives.
ANSWER_DURING_A_SEND = """() => {
    const postToPage = self.postMessage;
    const postToWorker = Worker.prototype.postMessage;
    const jobs = [];
    const release = () => jobs.splice(0).forEach((post) => post());
    Worker.prototype.postMessage = function (job) {
        jobs.push(() => postToWorker.call(this, job));
        setTimeout(release, 1000);
    };
    self.postMessage = (message) => {
        postToPage(message);
        const isMovingCard = message.parent === null && message.text.includes('"batch"');
        if (!isMovingCard || jobs.length === 0) return;
        release();
        const until = performance.now() + 300;
        while (performance.now() < until);
    };
}"""
PLAY_THEN_CHOOSE = """(table, preset) => {
    const shown = [...table.querySelectorAll("button:enabled")].filter((b) => b.checkVisibility());
    const press = (name) => shown.find((button) => button.textContent.trim().match(name)).click();
    press(/^(Stand|Deal|Decline)/);
    press(preset);
}"""
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const requests = await (await caches.open(name)).keys();
        kept[name] = requests.map((request) => request.url.split("/").pop());
    }
    return kept;
}"""
INSTALL_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = (await registration.update()).installing;
    await new Promise((go) => (worker.onstatechange = go));
    return worker.state;
}"""
# If the browser is already looking for an update, a second request gets the first one's answer,
# which may be out of date. This waits for that answer. It ignores the error of a removed site.
FINISH_LOOKING_FOR_UPDATES = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration?.update().catch(() => {});
}"""
SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
WORKERS = """async () => {
    const registrations = await navigator.serviceWorker.getRegistrations();
    return registrations.filter((each) => each.active).map((each) => each.scope).sort();
}"""


@pytest.fixture(scope="module")
def site_folder(browser, tmp_path_factory):
    if shutil.which("npm") is None:
        skip_unless_in_ci("no Node.js and npm on PATH")
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def site(site_folder):
    with served_site(site_folder) as served:
        yield served


@pytest.fixture
def changing_site(site_folder, tmp_path):
    """Give a served copy of the table, and a function that publishes another build over it."""
    folder = tmp_path / "site"
    shutil.copytree(site_folder, folder, ignore=shutil.ignore_patterns("notebook"))

    def publish():
        [old] = folder.glob("table-*")
        new = old.rename(folder / f"{old.name}-next")
        for file in folder / "index.html", folder / "service-worker.js":
            file.write_text(file.read_text("utf-8").replace(old.name, new.name), "utf-8")
        return new.name

    with served_site(folder) as served:
        yield served, publish


def eventually_shows(part, text):
    expect(part).to_contain_text(text, timeout=harness.TIMEOUT * 1000)


def build_on_show(page):
    return page.locator("script[type=module]").get_attribute("src").partition("/")[0]


def hosts(urls):
    return {urlsplit(url).netloc for url in urls if url.startswith("http")}


def open_tab(context, url):
    page = context.new_page()
    page.goto(url)
    return Player(page)


def wait_until_kept(page, *files):
    """Wait until the service worker controls the page, and has these files too."""
    page.wait_for_function("navigator.serviceWorker.controller !== null")
    eventually(lambda: any({*files} <= {*kept} for kept in page.evaluate(KEPT).values()))


def forget_downloads(page):
    """Empty the browser's ordinary cache, so that only the service worker's is left."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def two_rounds(player):
    """Deal, stand and deal again, and return the cards and the advice at each decision."""
    seen = []
    for presses, number in (["Deal"], 1), (["Stand", "Deal"], 2):
        player.click(*presses)
        expect(player.root.locator(".bj-round-number")).to_have_text(f"Round {number}")
        player.says("Your move")
        advice = player.root.locator(".bj-advice")
        expect(advice).to_contain_text("Average gain")
        seen.append((player.cards(), advice.text_content()))
    return seen


def test_a_game_matches_voilas_and_outlives_a_reload_a_second_tab_and_a_restart(
    browser, site, open_page, tmp_path
):
    with harness.voila_server() as voila:
        served = Player(open_page(f"{voila.url}?{GAME}"))
        expected = two_rounds(served)
        served.page.close()
    url = f"{site.url}?{GAME}"
    asked = []
    with harness.lasting_profile(browser, tmp_path) as context:
        context.on("request", lambda request: asked.append(request.url))
        first = open_tab(context, url)
        assert two_rounds(first) == expected
        first.page.reload()
        second = open_tab(context, url)
        first.wait_until_ready()
        assert first.cards() == second.cards() == expected[1][0]

        for player in first, second:  # both at once, and only one may count
            player.button("Stand").evaluate("button => button.click()")
        for player in first, second:
            player.says("Deal")
        second.click("Deal")
        first.says("Your move")
        second.says("Your move")
        cards = second.cards()
        assert first.cards() == cards
    assert any(url.endswith("numpy.zip") for url in asked)  # so workers' requests are seen too
    assert hosts(asked) == hosts([site.url])

    fetched = {request.path for request in site.requests}
    site.requests.clear()
    with harness.lasting_profile(browser, tmp_path) as context:
        player = open_tab(context, url)
        assert player.cards() == cards
        player.click("House rules", "Stand")  # play goes on while the edge is worked out
        player.says("Deal")
        edge = f"House edge: {bj.house_edge(bj.VEGAS):.2%}"
        expect(player.root).to_contain_text(edge, timeout=harness.TIMEOUT * 1000)
        player.click("Games")
        with player.page.expect_download() as started:
            player.click("Download")
        table = bj.load(started.value.path())
        assert [len(done.decisions) for done in table.history] == [1, 1, 1]
        with player.page.expect_file_chooser() as chooser:
            player.click("Open a file")
        chooser.value.set_files(started.value.path())
        player.says("The file is open")
    assert fetched & {request.path for request in site.requests if request.size} == set()


def test_an_unsaved_challenge_is_scored_after_a_drop_and_a_new_build(changing_site, open_page):
    site, publish = changing_site
    page = open_page("about:blank", 375, 667)
    quota = {"origin": site.url.removesuffix(BASE), "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(f"{site.url}?{CHALLENGE}")
    player = Player(page)
    assert not any("numpy" in request.path for request in site.requests)
    _, table = played(worst, read_query(CHALLENGE).challenge, "Zoë")
    page.context.route("**/numpy.zip", lambda route: route.abort())
    take(player, "Zoë", table, card_says="BJ1-")
    expect(player.root).to_contain_text("The odds did not arrive")
    expect(player.root.locator(".bj-unsaved")).to_contain_text("not being saved")
    [result] = bj.class_results(player.root.locator(".bj-scorecard").inner_text()).standings
    assert result.name == "Zoë"
    assert (result.mistakes, 100 * result.mistake_cost, result.net) == worked_out(table)
    player.click("Games", "Close")

    old_build = build_on_show(page)
    publish()
    page.context.unroute("**/numpy.zip")
    expect(player.button("Replay")).to_be_visible(timeout=harness.TIMEOUT * 1000)
    expect(player.root).not_to_contain_text("The odds did not arrive")
    assert build_on_show(page) == old_build  # a reload would have lost the game


def test_one_visit_is_enough_to_install_and_to_learn_with_no_network(browser, site, tmp_path):
    with harness.lasting_profile(browser, tmp_path) as context:
        player = open_tab(context, site.url)
        page = player.page
        player.click("Deal")
        wait_until_kept(page, "numpy.zip")
        assert page.evaluate(
            "performance.getEntriesByType('resource').every(({ name }) => !name.includes('numpy'))"
        ), "a plain game gave NumPy to Python"
        chromium = context.new_cdp_session(page)
        assert chromium.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = chromium.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == site.url
        ios_icon = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
        assert page.request.get(site.url + ios_icon).body().startswith(b"\x89PNG")
        forget_downloads(page)
    site.stop()

    with harness.lasting_profile(browser, tmp_path) as context:
        player = open_tab(context, f"{site.url}index.html?{GAME}#anything")
        player.click("Deal")
        eventually_shows(player.root.locator(".bj-advice"), "Average gain")
        player.click("Practice")
        answers = player.root.locator(".bj-answers")
        eventually_shows(player.root.locator(".bj-drill"), "Dealer")
        answers.get_by_role("button", name="Stand").click()
        eventually_shows(player.root.locator(".bj-score"), "of 1")
        player.click("House rules")  # the second Python works this out
        eventually_shows(player.root.locator(".bj-edge"), f"{bj.house_edge(bj.VEGAS):.2%}")


def test_a_kept_build_works_until_a_whole_new_one_takes_over(changing_site, open_page, tmp_path):
    site, publish = changing_site
    url = f"{site.url}?{GAME}"
    player = Player(open_page(url))
    page = player.page
    player.click("Deal")
    player.says("Your move")
    cards = player.cards()
    wait_until_kept(page, "numpy.zip")
    old_build = build_on_show(page)
    neighbour = f"bjwidgets {site.url}another/ {old_build}"
    page.evaluate("name => caches.open(name)", neighbour)

    new_build = publish()
    python = tmp_path / "site" / new_build / "python.zip"
    whole = python.read_bytes()
    python.write_bytes(whole[:1000])
    outcome = page.evaluate(INSTALL_UPDATE)
    assert outcome == "redundant"
    forget_downloads(page)
    site.answering.clear()  # and now the Wi-Fi stalls
    page.reload()
    player.wait_until_ready()
    assert build_on_show(page) == old_build
    assert player.cards() == cards

    python.write_bytes(whole)
    with page.expect_event("load", timeout=harness.TIMEOUT * 1000):
        site.answering.set()
    player.wait_until_ready()
    assert build_on_show(page) == new_build
    assert player.cards() == cards
    kept = page.evaluate(KEPT)
    assert set(kept) == {neighbour, f"bjwidgets {site.url} {new_build}"}

    (tmp_path / "site" / "service-worker.js").unlink()  # the site has left this address
    page.evaluate(FINISH_LOOKING_FOR_UPDATES)
    page.evaluate("dispatchEvent(new Event('online'))")
    eventually(lambda: list(page.evaluate(KEPT)) == [neighbour])
    assert page.evaluate(WORKERS) == []


def test_a_tab_that_lacks_numpy_takes_up_a_new_build_with_the_game_intact(changing_site, open_page):
    site, publish = changing_site
    student = Player(open_page(f"{site.url}?{CHALLENGE}", service_workers="block"))
    page = open_page("about:blank")
    page.add_init_script(SAVE_DATA)
    page.goto(f"{site.url}?rules=vegas")
    player = Player(page)
    wait_until_kept(page)
    player.click("Deal")
    player.says(re.compile("Your move|Deal|nsurance"))
    cards = player.cards()
    assert not any("numpy" in request.path for request in site.requests)
    new_build = publish()

    _, table = played(worst, read_query(CHALLENGE).challenge, "Zoë")
    take(student, "Zoë", table, card_says="BJ1-")
    eventually_shows(student.root, "Scorecard: Zoë")
    assert build_on_show(student.page) == new_build
    [result] = bj.class_results(student.root.locator(".bj-scorecard").inner_text()).standings
    assert (result.mistakes, 100 * result.mistake_cost, result.net) == worked_out(table)

    player.click("Chart")
    eventually_shows(player.root.locator(".bj-strategy"), "Hard")
    assert build_on_show(player.page) == new_build
    assert player.cards() == cards
    wait_until_kept(page, "numpy.zip")  # now that it has been asked for


def test_a_page_from_before_a_new_build_opens_the_new_one(changing_site, site_folder, open_page):
    site, publish = changing_site
    new_build = publish()
    page = open_page("about:blank")
    page.route(site.url, lambda route: route.fulfill(path=site_folder / "index.html"), times=1)
    page.goto(site.url, wait_until="commit")
    Player(page).says("Set your bet")
    assert build_on_show(page) == new_build


def test_play_goes_on_through_a_stall_and_a_drop_and_every_result_comes(site, open_page):
    page = open_page("about:blank", service_workers="block")
    page.context.route("**/numpy.zip", lambda _route: None)  # it is never answered
    page.goto(f"{site.url}?{GAME}")
    player = Player(page)
    advice = player.root.locator(".bj-advice")
    player.click("Deal")
    player.says("Your move")
    expect(advice).to_contain_text("odds")
    player.click("Stand", "Deal")
    expect(player.root.locator(".bj-round-number")).to_have_text("Round 2")
    expect(advice).to_contain_text("The odds did not arrive")

    page.context.set_offline(True)
    for tab in "Chart", "Practice", "History":
        player.click(tab)
        expect(player.root.locator(".bj-drawer h2")).to_have_text(tab)
        expect(player.root.locator(".bj-drawer")).to_contain_text("The odds did not arrive")
    player.click("Invite", "Set a challenge")
    expect(player.root.locator(".bj-board")).to_contain_text(f"{site.url}?")
    player.click("Back to the table", "Games", "Download CSV", "House rules")
    expect(player.notice).to_contain_text("The odds did not arrive")
    edge = player.root.locator(".bj-edge")
    expect(edge).to_contain_text("working it out")

    with page.expect_download(timeout=harness.TIMEOUT * 1000) as started:
        page.context.unroute("**/numpy.zip")
        page.context.set_offline(False)
    assert len(started.value.path().read_text("utf-8").splitlines()) == 2
    page.context.set_offline(True)  # with NumPy here, nothing needs the connection again
    eventually_shows(edge, f"{bj.house_edge(bj.VEGAS):.2%}")
    expect(advice).to_contain_text("Average gain")
    player.click("Chart")
    eventually_shows(player.root.locator(".bj-strategy"), "Hard")
    expect(player.root).not_to_contain_text("The odds did not arrive", use_inner_text=True)


def test_a_house_edge_that_arrives_while_cards_move_is_shown(site, open_page):
    player = Player(open_page(f"{site.url}?seed=42"))
    edge = player.root.locator(".bj-edge")
    player.click("House rules")
    eventually_shows(edge, "%")
    [python] = (each for each in player.page.workers if each.url.endswith("table-worker.js"))
    python.evaluate(ANSWER_DURING_A_SEND)
    presets = [("Vegas", bj.VEGAS), ("European", bj.EUROPEAN)]
    for name, rules in presets * 3:
        player.waits()
        player.root.evaluate(PLAY_THEN_CHOOSE, name)
        expect(player.root.locator(".bj-preset .bj-on")).to_have_text(name)
        eventually_shows(edge, f"{bj.house_edge(rules):.2%}")


def test_a_board_shows_a_hand_over_a_split_without_an_error(site, open_page):
    page = open_page(f"{site.url}?rules=vegas&stack=8,9,8,7,3,2,10,10")
    logged = []
    # Lumino catches what its widgets throw, and only logs it.
    page.on("console", logged.append)
    teacher = Player(page)
    teacher.click("Deal", "Split", "Invite")
    teacher.root.get_by_label("Rounds").select_option("5")
    teacher.click("Set a challenge")
    link = teacher.root.locator(".bj-board .bj-copied").inner_text()
    entry, _ = played(worst, read_query(urlsplit(link).query).challenge, "Cy")
    teacher.click("Paste codes")
    teacher.root.locator(".bj-board").get_by_label("Chat log").fill(write_code(entry))
    teacher.click("Add codes")
    eventually_shows(teacher.root.locator(".bj-board"), "1 result")
    teacher.click("Show luck", "Show on the felt")
    expect(teacher.root).to_have_class(re.compile("bj-replaying"))
    page.keyboard.press("Escape")
    expect(teacher.root.locator(".bj-board")).to_be_visible()
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    assert [message.text for message in logged if message.type == "error"] == []


def catalogues_sent(site):
    return {each.path.split("/")[-1] for each in site.requests if each.path.endswith(".mo")}


def test_a_challenge_in_points_needs_one_catalogue_and_another_can_come_after_a_drop(
    site, open_page
):
    page = open_page(f"{site.url}?{CHALLENGE}&currency=points", locale="de-AT")
    expect(page.locator("#bj-coming h1")).to_have_text("Dein Tisch ist gleich bereit")
    assert page.title() == "Einundzwanzig"
    player = Player(page)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(player.root).to_have_accessible_name("Einundzwanzig-Tisch")
    assert not CURRENCY_SIGN.search(player.root.text_content())
    player.root.get_by_role("textbox", name="Name").fill("Zoë")
    player.root.locator(".bj-primary:visible").click()
    player.click("Geben")
    expect(player.button("Stehen")).to_be_enabled()
    expect(player.root.locator(".bj-balance").first).to_contain_text("Pkt")
    assert not CURRENCY_SIGN.search(player.root.text_content())
    wait_until_kept(page, "de.mo", "numpy.zip")
    assert catalogues_sent(site) == {"de.mo"}

    # In the middle of the hand, Spanish is chosen while the server does not answer.
    cards = len(player.cards())
    site.answering.clear()
    player.click("Mehr", "Einstellungen")
    player.root.get_by_label("Sprache", exact=True).select_option(label="Español")
    player.click("Schließen")
    expect(player.root.locator(".bj-drawer")).to_have_count(0)
    expect(player.button("Stehen")).to_be_enabled()
    site.answering.set()
    eventually_shows(player.root, "Plantarse")
    expect(page).to_have_title("Veintiuna")
    assert len(player.cards()) == cards
    wait_until_kept(page, "es.mo")

    site.stop()
    forget_downloads(page)
    page.reload()
    expect(page.locator("#bj-coming h1")).to_have_text("Preparando tu mesa")
    expect(Player(page).button("Plantarse")).to_be_enabled()


def test_a_page_that_cannot_load_says_why(site, site_folder, open_page):
    page = open_page(site_folder.joinpath("index.html").as_uri())
    expect(page.get_by_role("status")).to_contain_text("only from a web server")
    page.route("**/python.zip", lambda route: route.fulfill(status=404))
    page.goto(site.url)
    expect(page.get_by_role("status")).to_contain_text("python.zip could not be fetched")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def assert_homework_is_checked_and_marked(page):
    """Type a cell at the end of the notebook, and run it."""
    cell = page.locator(".jp-CodeCell").last
    cell.scroll_into_view_if_needed()
    cell.get_by_role("textbox").fill(HOMEWORK)
    page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("gave 22; it should be 12", timeout=60_000)
    expect(cell).to_contain_text("Timid is exact: True", timeout=60_000)


def test_the_notebook_runs_links_to_the_table_and_asks_no_other_host(site, open_page):
    page = open_page(site.url)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    player = Player(page)
    wait_until_kept(page)
    player.click("How to play")
    link = player.root.get_by_role("link", name="Open the notebook")
    expect(link).to_have_attribute("href", f"{site.url}notebook/")
    with page.expect_popup() as opened:
        player.root.get_by_role("link", name="Notebook", exact=True).press("Enter")
    page.close()
    page = opened.value
    expect(page.get_by_text("Python (Pyodide)").first).to_be_visible(timeout=60_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    outputs = page.locator(".jp-OutputArea-output")
    end = outputs.filter(has_text="Rounds saved: 0").or_(outputs.filter(has_text="Traceback"))
    expect(end).to_be_attached(timeout=120_000)
    assert "Traceback" not in "".join(outputs.all_text_contents()), end.text_content()
    player = Player(page)
    player.click("Deal")
    expect(player.root.locator(".bj-hand").get_by_role("img").first).to_be_visible()
    assert page.locator(".bj-banner").all_text_contents() == []
    assert page.evaluate(WORKERS) == [site.url, f"{site.url}notebook/"]
    assert_homework_is_checked_and_marked(page)
    assert any("numpy-" in url for url in asked)  # so the worker's requests are seen too
    assert hosts(asked) == hosts([site.url])
    assert [each.path for each in site.requests if not each.path.startswith(BASE)] == []
    icons = [each for each in site.requests if each.path.endswith(".ico")]
    assert [each.path for each in icons if each.status == 404] == []
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Blackjack table").click()
    assert Player(opened.value).page.url == site.url
