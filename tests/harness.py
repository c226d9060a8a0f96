"""Real Jupyter servers and a real browser, shared by the tests and the benchmarks."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import nbformat
import psutil
from axe_playwright_python.sync_playwright import Axe
from jupyter_client.blocking.client import BlockingKernelClient
from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

REPO = Path(__file__).resolve().parent.parent
PLAY = "notebooks/play.ipynb"
HOST = "127.0.0.1"
TIMEOUT = 60  # seconds; generous, for a busy machine

# The floor that benchmarks compare against: one button, and a label that counts its clicks.
BARE_CELL = """\
import ipywidgets as w

button, label = w.Button(description="Count"), w.Label("0").add_class("count")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])"""


@dataclass
class Server:
    """A server process on a loopback port, with Jupyter's and the game's folders under `home`."""

    command: Sequence[str]
    root: Path
    home: Path
    port: int
    base: str = "/"
    page: str = ""
    token: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    _process: psutil.Popen | None = field(default=None, init=False)

    @property
    def url(self) -> str:
        """The address to open, with the token if the server has one."""
        return self.at()

    def at(self, path: str | None = None, /, **query: object) -> str:
        """Give the address of `path`, or of the usual page, with query parameters."""
        if self.token:
            query["token"] = self.token
        if path is None:
            path = self.page
        address = f"http://{HOST}:{self.port}{self.base}{path}"
        return f"{address}?{urlencode(query)}" if query else address

    @property
    def data_dir(self) -> Path:
        """The kernels' `BJWIDGETS_DATA_DIR`."""
        return self.home / "games"

    @property
    def log(self) -> str:
        """Everything that the server and its kernels have printed."""
        return (self.home / "server.log").read_text(encoding="utf-8", errors="replace")

    def kernels(self) -> list[psutil.Process]:
        """List the live kernels, oldest first."""
        if self._process is None:
            return []
        found = []
        for child in self._process.children(recursive=True):
            with suppress(psutil.Error):  # it may end while we look
                if "ipykernel_launcher" in child.cmdline():
                    found.append((child.create_time(), child.pid, child))
        return [child for _started, _pid, child in sorted(found)]

    def start(self) -> None:
        """Start the server and wait until it listens."""
        env = {
            **os.environ,
            "JUPYTER_CONFIG_DIR": str(self.home / "config"),
            "JUPYTER_DATA_DIR": str(self.home / "data"),
            "JUPYTER_RUNTIME_DIR": str(self.home / "runtime"),
            "IPYTHONDIR": str(self.home / "ipython"),
            "BJWIDGETS_DATA_DIR": str(self.data_dir),
            **self.env,
        }
        # ipykernel sees this and stops capturing output, unlike in a user's kernel.
        env.pop("PYTEST_CURRENT_TEST", None)
        with (self.home / "server.log").open("ab") as log:
            self._process = psutil.Popen(
                self.command,
                cwd=self.root,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + TIMEOUT
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((HOST, self.port), timeout=1):
                return
            time.sleep(0.05)
        raise RuntimeError(f"{self.command} did not start:\n{self.log}")

    def stop(self) -> None:
        """Stop the server and every process under it."""
        process = self._process
        self._process = None
        if process is None or process.poll() is not None:
            return
        children = process.children(recursive=True)
        process.terminate()
        psutil.wait_procs([process], timeout=10)
        for straggler in [process, *children]:
            with suppress(psutil.NoSuchProcess):
                straggler.kill()

    def restart(self) -> None:
        """Stop and start again, on the same port and with the same folders."""
        self.stop()
        self.start()


def free_port() -> int:
    """Find a loopback port that nothing listens on."""
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    command: Sequence[str], root: Path, *, config: Path | None = None, **options: Any
) -> Iterator[Server]:
    """Run `command --port=N --no-browser` in `root`, with a Jupyter `config` file if given."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="bjwidgets-", ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        (home / "config").mkdir()
        if config:
            shutil.copy(config, home / "config")
        server = Server([*command, f"--port={port}", "--no-browser"], root, home, port, **options)
        server.data_dir.mkdir()
        try:
            server.start()
            yield server
        finally:
            server.stop()


def voila_server(notebook: str | Path = PLAY) -> AbstractContextManager[Server]:
    """Run standalone Voilà as the README does: from the repository's root, so with voila.json."""
    return serve([sys.executable, "-m", "voila", str(notebook), "--Voila.port_retries=0"], REPO)


def lab_server(root: Path) -> AbstractContextManager[Server]:
    """Run JupyterLab on the scratch folder `root`."""
    return _jupyterlab(root, base="/", page="lab")


def binder_server(notebook: str = PLAY, root: Path = REPO) -> AbstractContextManager[Server]:
    """Run Voilà as Binder does: inside JupyterLab, under a base URL, with binder/'s settings."""
    config = REPO / "binder" / "jupyter_server_config.json"
    return _jupyterlab(root, base="/user/ada/", page=f"voila/render/{notebook}", config=config)


def _jupyterlab(root: Path, *, base: str, **options: Any) -> AbstractContextManager[Server]:
    token = secrets.token_hex(16)
    command = [
        *(sys.executable, "-m", "jupyterlab", "--allow-root", "--expose-app-in-browser"),
        f"--ServerApp.ip={HOST}",
        f"--ServerApp.base_url={base}",
        "--ServerApp.port_retries=0",
        # These three would otherwise reach for the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return serve(command, root, base=base, token=token, env={"JUPYTER_TOKEN": token}, **options)


def write_notebook(path: Path, cells: Sequence[str], **metadata: object) -> Path:
    """Write a notebook of code cells, and return its path."""
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            **metadata,
        },
    )
    nbformat.write(notebook, path)
    return path


@contextmanager
def client_of(kernel: psutil.Process) -> Iterator[BlockingKernelClient]:
    """Connect to one of `Server.kernels()`, beside the page that it belongs to."""
    arguments = kernel.cmdline()
    client = BlockingKernelClient()
    client.load_connection_file(arguments[arguments.index("-f") + 1])
    client.start_channels(iopub=False, stdin=False, hb=False, control=False)
    try:
        yield client
    finally:
        client.stop_channels()


def evaluate(kernel: psutil.Process, expression: str) -> Any:
    """Evaluate an expression, whose value must be a literal, in one of `Server.kernels()`."""
    with client_of(kernel) as client:
        reply = client.execute(
            "", silent=True, user_expressions={"value": expression}, reply=True, timeout=TIMEOUT
        )
    result = reply["content"]["user_expressions"]["value"]
    if result["status"] != "ok":
        raise RuntimeError(f"{expression}: {result['ename']}: {result['evalue']}")
    return ast.literal_eval(result["data"]["text/plain"])


def end_kernel(server: Server, page: Page) -> None:
    """Have the server end the kernel of a Voilà page, without the page's knowing."""
    config = json.loads(page.locator("#jupyter-config-data").text_content() or "")
    xsrf = secrets.token_hex(16)
    address = server.at(f"api/kernels/{config['kernelId']}", _xsrf=xsrf)
    response = page.request.delete(address, headers={"Cookie": f"_xsrf={xsrf}"})
    assert response.ok, response.text()


def widget_count(kernel: psutil.Process) -> int:
    """Count the widgets that are open in a kernel."""
    return int(evaluate(kernel, "len(__import__('ipywidgets').widgets.widget._instances)"))


def find_chromium() -> str | None:
    """Find the browser: `BJWIDGETS_CHROMIUM` if that is set, or else one on PATH."""
    chosen = os.environ.get("BJWIDGETS_CHROMIUM")
    if chosen:
        return shutil.which(chosen)
    for name in _BROWSERS:
        path = shutil.which(name)
        if path:
            return path
    return None


#: The first is Chromium without its own toolbars, so it is the quickest to test in.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
_FLAGS = ["--disable-gpu", "--disable-quic"]
NO_BROWSER = "no browser: put Chromium on PATH, or its path in BJWIDGETS_CHROMIUM"


@contextmanager
def chromium() -> Iterator[Browser]:
    """Launch the system's Chromium, headless."""
    path = find_chromium()
    if path is None:
        raise RuntimeError(NO_BROWSER)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def lasting_profile(browser: Browser, folder: Path) -> BrowserContext:
    """Launch another Chromium, which keeps its cache and its sites' data in `folder`."""
    return browser.browser_type.launch_persistent_context(
        folder,
        executable_path=find_chromium(),
        args=_FLAGS,
        viewport={"width": 1366, "height": 768},
    )


def serious_faults(page: Page, selector: str) -> list[str]:
    """Run axe-core inside `selector`, and describe each serious or critical fault."""
    described = []
    for fault in Axe().run(page, context=selector).response["violations"]:
        if fault["impact"] not in {"serious", "critical"}:
            continue
        for node in fault["nodes"]:
            summary = node.get("failureSummary", fault["help"])
            described.append(f"{fault['id']}: {node['html'][:200]}: {summary}")
    return described


def run_in_lab(open_page: Callable[[str], Page], lab: Server, cells: list[str]) -> Page:
    """Open a new notebook of `cells` in JupyterLab, run them all, and return the page."""
    name = f"scratch-{secrets.token_hex(4)}"
    write_notebook(lab.root / f"{name}.ipynb", cells)
    # A workspace of its own keeps earlier notebooks from reopening beside this one.
    page = open_page(lab.at(f"lab/workspaces/{name}/tree/{name}.ipynb"))
    page.wait_for_function(
        """() => {
            const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
            const kernel = context?.session?.kernel;
            return context?.isReady && kernel?.connectionStatus === "connected"
                && kernel.status === "idle";
        }""",
        timeout=TIMEOUT * 1000,
    )
    page.evaluate(
        """async () => {
            await jupyterapp.restored;
            jupyterapp.shell.collapseLeft();
            await jupyterapp.commands.execute("notebook:run-all-cells");
        }"""
    )
    return page
