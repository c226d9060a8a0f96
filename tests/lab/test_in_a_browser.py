"""The package as Pyodide has it: no threads, no server, and few packages."""

import inspect
import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

import bjwidgets as bj
from bjwidgets.core import platform
from bjwidgets.lab import progress

AS_IN_A_BROWSER = """
import json, os, sys, threading, types, warnings
missing = "psutil threadpoolctl numba gymnasium pandas matplotlib tqdm"
sys.modules.update(dict.fromkeys(missing.split()))
threading.Thread.start = None
# Only this module is told, before the package has read it. NumPy would not believe it.
platform = sys.modules["bjwidgets.core.platform"] = types.ModuleType("platform")
real, sys.platform = sys.platform, "emscripten"
exec(sys.argv[1], vars(platform))
sys.platform = real

import bjwidgets as bj, bjwidgets.ui
from bjwidgets import lab
from bjwidgets.lab import referee
from bjwidgets.session import invitation, network
from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session

def refusal(call):
    try:
        call()
    except ModuleNotFoundError as error:
        return str(error)

def loops(view):
    while True:
        pass

bots = [bj.BasicBot(), bj.DealerBot(), bj.CountingBot()]
found = bj.compare(bj.VEGAS, bots, 1100, seed=-3)
referee._SECONDS_A_ROUND = 0.3
entries = [bj.Bot("Loops", loops), bj.Bot("Asks", lambda _: input()), bj.DealerBot()]
contest = bj.compare(bj.VEGAS, entries, 50, seed=1, on_fault="disqualify")
with warnings.catch_warnings(record=True) as said:
    bj.open_table("Friday")
os.environ.update(SCRIPT_NAME="/", VOILA_BASE_URL="/")
in_notebook = Session(bj.Table())
in_notebook.arrive(None, "https://school.example/bj/notebook/notebooks/index.html")
guest = read_query("table=ABCDEF")
uses = [found.plot, found.to_dataframe, found[0].plot, lambda: lab.policy_bot]
print(json.dumps({
    "runs": [[each.path, each.ev, each.variance] for each in found],
    "drawn": [text for each in (found, found[0]) for text in (repr(each), each._repr_html_())],
    "counter": [found[2].report()._repr_html_(), str(found[2].best_ramp(sit_out=True))],
    "edge": bj.house_edge(bj.VEGAS, chart=lab.bot_chart(bots[1], bj.VEGAS)),
    "faults": {name: fault.reason for name, fault in contest.disqualified.items()},
    "left": [each.name for each in contest],
    "tracer": sys.gettrace(),
    "missing": [refusal(use) for use in (*uses, lambda: lab.policy_chart(None))],
    "warned": [str(each.message) for each in said],
    "invite": [invitation.can_invite(), network.server_started(), str(invitation.NO_LINK)],
    "link": invitation.link_to("https://school.example/bj/?seed=1#top", {"rules": "vegas"}),
    "notebook's link": in_notebook.link_for(bj.VEGAS),
    "guest": [guest.table_code, guest.problems],
}))
"""


@pytest.fixture(scope="module")
def browser_run(tmp_path_factory):
    """Run the program above in a Python of its own, and return what it found."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BJWIDGETS_DATA_DIR", str(tmp_path_factory.mktemp("games")))
        command = [sys.executable, "-c", AS_IN_A_BROWSER, inspect.getsource(platform)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_seed_gives_the_compiled_results(browser_run):
    bots = [bj.BasicBot(), bj.DealerBot(), bj.CountingBot()]
    here = bj.compare(bj.VEGAS, bots, 1100, seed=-3)
    assert browser_run["runs"] == [["table", each.ev, each.variance] for each in here]
    assert browser_run["counter"] == [
        here[2].report()._repr_html_(),
        str(here[2].best_ramp(sit_out=True)),
    ]
    chart = bj.lab.bot_chart(bots[1], bj.VEGAS)
    assert browser_run["edge"] == pytest.approx(bj.house_edge(bj.VEGAS, chart=chart), abs=1e-12)
    assert all("the slow way" in text for text in browser_run["drawn"])
    assert "slow" not in repr(here)


def test_a_contest_keeps_time_without_a_thread(browser_run):
    assert "took over 0.3 seconds" in browser_run["faults"]["Loops"]
    assert "input()" in browser_run["faults"]["Asks"]
    assert (browser_run["left"], browser_run["tracer"]) == (["Copycat"], None)


def test_a_missing_package_is_named_without_advice_to_pip_install(browser_run):
    packages = "matplotlib", "pandas", "matplotlib", "gymnasium", "gymnasium"
    for package, message in zip(packages, browser_run["missing"], strict=True):
        assert f"needs {package}, which this site does not have" in message
        assert "pip" not in message


def test_a_named_game_warns_that_it_will_not_last(browser_run):
    [warning] = browser_run["warned"]
    assert "only as long as this kernel" in warning
    assert "bj.save" in warning


def test_links_are_the_pages_own_and_nobody_can_be_invited(browser_run):
    can_invite, started, why_not = browser_run["invite"]
    assert (can_invite, started) == (False, 0)
    assert "needs a server" in why_not
    assert browser_run["link"] == ["https://school.example/bj/?rules=vegas", True, []]
    assert browser_run["notebook's link"] == browser_run["link"]
    assert browser_run["guest"] == [
        None,
        ["A shared table needs a server, so this table is your own."],
    ]


@pytest.mark.parametrize(
    ("rounds", "words"),
    [(10_000, "About 4 seconds to go."), (10**7, "About 83 minutes to go. To give up, restart")],
)
def test_the_time_to_go_leaves_out_the_first_rounds(monkeypatch, rounds, words):
    forecast = progress.Forecast(rounds)
    times = iter([50, 50.5])
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: next(times)))
    assert "to go" not in forecast.after(1000)
    assert words in forecast.after(2000)
