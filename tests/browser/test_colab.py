"""An imitation of Colab: its versions of our dependencies, and the table in a frame.

Colab's own page cannot be run elsewhere, so Voilà draws the widgets, with ipywidgets 7.
"""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests import harness
from tests.browser.driver import Player
from tests.harness import REPO

VERSIONS = REPO / "tests" / "data" / "colab.txt"
# What Colab has that only the `lab` extra needs. These are too large to install for a test.
LAB_VERSIONS = {
    "gymnasium": "1.4.0",
    "matplotlib": "3.10.0",
    "numba": "0.61.2",
    "pandas": "2.2.3",
    "tqdm": "4.67.3",
}
CELL = """\
import sys, types

sys.modules["google.colab"] = types.ModuleType("google.colab")
import bjwidgets as bj

bj.play(bj.Table(players=["Ada"], stack="6 10 5 8 9"))"""
# ipywidgets 7 expects MathJax 2, and Voilà brings version 3. The table has no formulas to typeset.
OLD_MATHJAX = "window.MathJax = { version: '2', _: {}, config: {}, Hub: { Queue() {} } }"


def colabs_versions():
    lines = VERSIONS.read_text("utf-8").splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


def pip(python, *arguments):
    command = [sys.executable, "-m", "pip", "--python", python, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed(python):
    packages = json.loads(pip(python, "list", "--format=json"))
    return {package["name"]: package["version"] for package in packages}


@pytest.fixture
def colabs_python(browser, tmp_path, monkeypatch):
    """Make an environment with Colab's versions and without us, and give its Python."""
    if sys.version_info >= (3, 14):
        pytest.skip("Colab's NumPy has no wheels for this Python")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    builder = venv.EnvBuilder(symlinks=sys.platform != "win32")
    builder.create(tmp_path / "colab")
    python = builder.ensure_directories(tmp_path / "colab").env_exec_cmd
    pip(python, "install", "--quiet", "--no-compile", "--requirement", VERSIONS)
    return python


def run_as_colab_cell(kernel, cell_id, code):
    """Run code as Colab asks for it, with the cell's name under a key of its own."""
    with harness.client_of(kernel) as client:
        content = {"code": code, "silent": False}
        metadata = {"colab": {"cell_id": cell_id}}
        client.shell_channel.send(client.session.msg("execute_request", content, metadata=metadata))
        reply = client.get_shell_msg(timeout=harness.TIMEOUT)
    assert reply["content"]["status"] == "ok", reply["content"]


def test_our_bounds_allow_colabs_versions():
    project = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))["project"]
    versions = colabs_versions() | LAB_VERSIONS
    not_on_colab = set()
    for line in project["dependencies"] + project["optional-dependencies"]["lab"]:
        needed = Requirement(line)
        if needed.name in versions:
            assert versions[needed.name] in needed.specifier, line
        else:
            not_on_colab.add(needed.name)
    assert not_on_colab == {"fsrs", "jupyterlab", "polib", "segno", "voila"}


@pytest.mark.timeout(480)  # it may have to download every package
def test_installing_replaces_nothing_and_a_round_is_played(colabs_python, open_page, tmp_path):
    before = installed(colabs_python)
    assert before["ipywidgets"] == "7.7.1"
    pip(colabs_python, "install", "--quiet", "--no-compile", REPO)
    after = installed(colabs_python)
    assert {name: after.get(name) for name in before} == before

    # Colab draws widgets with code of its own. Voilà needs the browser's half of ipywidgets 7.
    pip(colabs_python, "install", "--quiet", "jupyterlab-widgets<2")
    shutil.copy(REPO / "voila.json", tmp_path)
    notebook = harness.write_notebook(tmp_path / "colab.ipynb", [CELL])
    command = [colabs_python, "-m", "voila", str(notebook)]
    with harness.serve(command, tmp_path) as server:
        page = open_page(server.at("api"))  # any page of this server may frame the table
        page.add_init_script(OLD_MATHJAX)
        page.set_content(f'<iframe src="{server.url}" width="1000" height="470"></iframe>')
        frame = page.wait_for_selector("iframe").content_frame()
        ada = Player(frame)
        ada.root.get_by_label("Bet for").fill("20")
        ada.click("Add $5", "Deal")
        ada.says("Ada: 11")
        expect(ada.button("Split")).to_have_attribute("title", re.compile("equal value"))
        page.keyboard.press("d")
        ada.has("$1,050")
        ada.hurry()
        for panel in "Chart", "History", "Practice", "House rules", "Games", "Invite":
            ada.click(panel)
            expect(ada.root.locator(".bj-panel")).to_be_visible()
            expect(ada.notice).not_to_contain_text("Something went wrong")
            ada.click("Close")
        expect(ada.root.locator(".bj-banner")).to_have_count(0)
        # In a frame of its own, nothing could hide the line that stands in for a missing table.
        expect(frame.locator(".bj-stand-in")).to_have_count(0)

        [kernel] = server.kernels()
        assert harness.evaluate(kernel, "__import__('IPython').__version__") == "7.34.0"
        # The nested cell is what a magic such as %%capture runs.
        run_as_colab_cell(kernel, "a", "first = bj.play(); get_ipython().run_cell('1')")
        run_as_colab_cell(kernel, "b", "assert first.children")
        run_as_colab_cell(kernel, "a", "assert not first.children")
        assert "Traceback" not in server.log
