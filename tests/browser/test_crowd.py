"""Arriving at a busy server, and leaving it without a word."""

import json
import sys

from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player, eventually

#: A cell whose output follows its reply by more than the 4 s that Voilà would wait. After that its
#: kernel is never idle, like one that draws a shared table's moves.
SLOW_AND_NEVER_IDLE = """\
import threading, time, ipywidgets
from bjwidgets.ui import page

table = page()
label = ipywidgets.Label()
session = get_ipython().kernel.session
usual_send = session.send

def chatter():
    while True:
        time.sleep(0.2)
        label.value = str(time.time())

def send_table_late(stream, kind, *args, **kwargs):
    message = usual_send(stream, kind, *args, **kwargs)
    if kind == "execute_reply":
        del session.send
        time.sleep(5)
        display(table)
        threading.Thread(target=chatter).start()
    return message

session.send = send_table_late"""


def with_waiting_screen(folder, cell):
    return harness.write_notebook(folder / "page.ipynb", [cell], waiting_screen=True)


def test_a_slow_table_is_announced_and_an_abandoned_one_ends(open_page, relay, tmp_path):
    settings = json.loads((harness.REPO / "voila.json").read_text())
    hurried = settings["Voila"]["tornado_settings"] | {
        "ws_ping_interval": 500,
        "ws_ping_timeout": 3000,
    }
    command = [
        *(sys.executable, "-m", "voila", str(with_waiting_screen(tmp_path, SLOW_AND_NEVER_IDLE))),
        f"--Voila.tornado_settings={hurried!r}",
        "--VisitorKernels.absence_timeout=5",
        "--MappingKernelManager.cull_interval=1",
    ]
    with harness.serve(command, harness.REPO) as server:
        network = relay(server)
        page = open_page("about:blank", 375, 667)
        page.goto(network.url, wait_until="commit")
        screen = page.locator("#bj-coming")
        expect(screen.get_by_role("heading")).to_have_text("Your table is coming")
        assert page.evaluate("document.readyState") == "loading"
        Player(page)  # waits until the table is ready
        expect(screen).to_have_count(0)

        [kernel] = server.kernels()
        network.cut("hold")
        eventually(lambda: kernel not in server.kernels())


def test_a_page_that_cannot_open_stops_trying_and_says_so(open_page, tmp_path):
    with harness.voila_server(with_waiting_screen(tmp_path, "1 / 0")) as server:
        page = open_page("about:blank")
        loads = []

        def note_load(request):
            if request.is_navigation_request():
                loads.append(request)

        page.on("request", note_load)
        page.goto(server.url, wait_until="commit")
        heading = page.get_by_role("heading", name="could not be opened")
        expect(heading).to_be_visible(timeout=harness.TIMEOUT * 1000)
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        assert len(loads) == 4
