"""A real JupyterHub on loopback, reached by the link in the teacher's guide."""

import json
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player, eventually, skip_unless_in_ci
from tests.harness import HOST, REPO, Server, free_port

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub needs Unix")

PROXY = "configurable-http-proxy@4.6.3"  # version 5 needs a later Node.js than the site does


def fetch_proxy(folder):
    """Install the hub's proxy in `folder`, and return its command. npm keeps the download."""
    npm = shutil.which("npm")
    if npm is None:
        skip_unless_in_ci("no Node.js and npm on PATH")
    options = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--loglevel=error"]
    subprocess.run([npm, "install", f"--prefix={folder}", *options, PROXY], check=True)
    return str(folder / "node_modules" / ".bin" / "configurable-http-proxy")


def settings(folder, port):
    """Let anyone log in, and run each server as this user, in a home folder of its own."""
    return {
        "JupyterHub": {
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "bind_url": f"http://{HOST}:{port}/",
            "hub_bind_url": f"http://{HOST}:{free_port()}/",
        },
        "Authenticator": {"allow_all": True},
        "ConfigurableHTTPProxy": {
            "command": [fetch_proxy(folder / "proxy")],
            "api_url": f"http://{HOST}:{free_port()}",
        },
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder / "{username}")},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": ["--allow-root"],
            "env_keep": ["PATH", "PYTHONPATH"],
            "http_timeout": harness.TIMEOUT,
        },
    }


@pytest.fixture
def hub(browser, tmp_path):
    for user in "teacher", "ada":
        shutil.copytree(REPO / "notebooks", tmp_path / user / "notebooks")
    # Only Ada has the settings that the guide offers as an extra, and so the waiting screen.
    (tmp_path / "ada" / ".jupyter").mkdir()
    shutil.copy(REPO / "binder" / "jupyter_server_config.json", tmp_path / "ada" / ".jupyter")

    port = free_port()
    (tmp_path / "hub.json").write_text(json.dumps(settings(tmp_path, port)))
    command = [sys.executable, "-m", "jupyterhub", "--config=hub.json"]
    server = Server(command, root=tmp_path, home=tmp_path, port=port)
    try:
        server.start()
        # The proxy listens before it knows the way to the hub.
        eventually(lambda: "JupyterHub is now running" in server.log)
        yield server
    finally:
        server.stop()


class Visit:
    """A user who follows a link and logs in, with a record of what the page asks of the server."""

    def __init__(self, open_page, link, user):
        self.polls = []
        self.loads = 0
        self.asked_elsewhere = []
        page = open_page("about:blank")
        # Without our settings, Voilà's page asks a CDN for its icons.
        page.route(lambda url: urlsplit(url).hostname != HOST, self._refuse)
        page.on("response", self._note)
        page.goto(link)
        page.get_by_label("Username").fill(user)
        page.get_by_label("Username").press("Enter")
        self.player = Player(page)

    def _refuse(self, route):
        self.asked_elsewhere.append(route.request.url)
        route.abort()

    def _note(self, response):
        path = urlsplit(response.url).path
        if re.fullmatch(r"/user/\w+/api/kernels/[\w-]+", path):
            self.polls.append(response.status)
        if re.fullmatch(r"/user/\w+/voila/render/.*", path) and response.status == 200:
            self.loads += 1

    def check_connection(self):
        """Wait for some more polls, and see that none was refused and that the page stayed."""
        enough = len(self.polls) + 3
        while len(self.polls) < enough:
            self.player.page.wait_for_event("response")
        assert set(self.polls) == {200}
        assert self.loads == 1
        expect(self.player.root.locator(".bj-banner")).to_have_count(0)


def test_a_teacher_and_a_student_follow_their_links(hub, open_page):
    guide = (REPO / "docs" / "teaching.md").read_text("utf-8")
    [path] = re.findall(r"`/(hub/user-redirect/.*?)`", guide)

    visit = Visit(open_page, hub.at(path, stack="6,10,5,8,9"), "teacher")
    visit.check_connection()
    teacher = visit.player
    teacher.click("Deal")
    teacher.says("11. Your move")
    teacher.click("Double")
    teacher.has("$1,010")
    teacher.click("Invite", "Set a challenge")
    link = teacher.root.locator(".bj-board .bj-copied").inner_text()
    assert link.startswith(hub.at(path))

    visit = Visit(open_page, link, "ada")
    ada = visit.player
    assert urlsplit(ada.page.url).path.startswith("/user/ada/")
    ada.root.get_by_role("textbox", name="Name").fill("Ada")
    ada.click("Start")
    ada.says("Deal round 1 of 20")
    visit.check_connection()
    assert visit.asked_elsewhere == []
