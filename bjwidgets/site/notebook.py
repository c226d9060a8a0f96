"""The site's notebook: JupyterLite, with Pyodide and every wheel served from the site itself."""

import hashlib
import json
import shutil
import sys
import tempfile
from email import message_from_bytes
from pathlib import Path
from typing import Any, Final
from zipfile import ZipFile

from bjwidgets.site.downloads import run
from bjwidgets.site.parts import Parts

NOTEBOOK: Final = Path(__file__).with_name("blackjack.ipynb")
_EXTENSIONS: Final = ("anywidget", "jupyterlab_widgets", "jupyterlite_pyodide_kernel")
_NOT_FOR_PYODIDE: Final = {"jupyterlab_widgets", "jupyterlite_core", "jupyterlite_pyodide_kernel"}
_RUNTIME: Final = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_APPS: Final = ("edit", "notebooks", "repl", "tree")
_SETTINGS: Final = {
    "faviconUrl": "./notebooks/favicon.ico",
    # It would swap the tab's icon for files that only a Jupyter server has.
    "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./pyodide/pyodide.mjs",
            "pipliteUrls": [
                "./extensions/@jupyterlite/pyodide-kernel-extension/static/pypi/all.json"
            ],
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": ["comm", "ipython", "jedi", "micropip"]},
        }
    },
}
# JupyterLite's apps read their settings from this page too, so the first script must stay.
_FRONT_PAGE: Final = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Blackjack notebook</title>
<link rel="icon" href="notebooks/favicon.ico">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<script>location.replace("notebooks/index.html?path={NOTEBOOK.name}")</script>
</head></html>
"""
# A page that has no icon when it loads makes the browser ask for /favicon.ico, outside the site.
_ICON: Final = '<link rel="icon" href="../notebooks/favicon.ico">'
# JupyterLite takes any service worker that controls its page for its own, even the table's, and
# then unregisters every worker on the host. If it sees none, it simply registers its own.
_HIDE_CONTROLLER: Final = """<script>
  try {
    Object.defineProperty(navigator.serviceWorker, "controller", { value: null });
  } catch (noServiceWorkers) {}
</script>
"""
# This cannot be in a cell, where Jupyter takes a relative link for one of the notebook's files.
_LINK_TO_TABLE: Final = """<a id="bj-to-table" href="../../" target="_blank">Blackjack table</a>
<style>
  #bj-to-table {
    position: fixed; top: 6px; right: 64px; z-index: 100; padding: 6px 12px; border-radius: 6px;
    background: #12694a; color: #fbf5e4; font: 14px/1.2 system-ui, sans-serif;
  }
</style>
"""


def add_notebook(site: Path, parts: Parts) -> None:
    """Write the folder notebook/, whose front page opens the notebook."""
    folder = site / "notebook"
    _build_jupyterlite(folder, parts)
    (folder / "index.html").write_text(_FRONT_PAGE, encoding="utf-8")
    for app in _APPS:
        _adapt_page(folder / app / "index.html")
    _add_pyodide(folder / "pyodide", parts)


def _adapt_page(page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    text = text.replace("</head>", f"{_ICON}{_HIDE_CONTROLLER}</head>")
    text = text.replace("</body>", f"{_LINK_TO_TABLE}</body>")
    page.write_text(text, encoding="utf-8")


def _build_jupyterlite(folder: Path, parts: Parts) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lite = scratch / "lite"
        lite.mkdir()
        with ZipFile(parts.wheels["jupyterlite_core"]) as wheel:
            wheel.extractall(scratch)  # `python -m` finds it in the working folder
        settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _SETTINGS}
        (lite / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
        options = {
            "apps": list(_APPS),
            "contents": [str(shutil.copy(NOTEBOOK, scratch))],
            "federated_extensions": [str(parts.wheels[name]) for name in _EXTENSIONS],
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "lite_dir": str(lite),
            "output_dir": str(folder),
        }
        config = scratch / "jupyter_lite_config.json"
        config.write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        run(command, scratch, "JupyterLite's build failed. It said:")


def _add_pyodide(folder: Path, parts: Parts) -> None:
    folder.mkdir()
    for name in _RUNTIME:
        shutil.copyfile(parts.npm["pyodide"] / name, folder / name)
    wheels = {name: path for name, path in parts.wheels.items() if name not in _NOT_FOR_PYODIDE}
    for path in wheels.values():
        shutil.copyfile(path, folder / path.name)
    lock = json.loads((parts.npm["pyodide"] / "pyodide-lock.json").read_bytes())
    # The lock file lists what Pyodide can load. Ours lists only the wheels that the site serves.
    entries = [_lock_entry(name, path, set(wheels)) for name, path in wheels.items()]
    lock["packages"] = {entry["name"]: entry for entry in entries}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _lock_entry(name: str, path: Path, served: set[str]) -> dict[str, Any]:
    """Describe a wheel to Pyodide, which then loads it when a cell imports it."""
    with ZipFile(path) as wheel:
        # These are the modules and folders at the top of the wheel.
        tops = {file.split("/")[0].removesuffix(".py") for file in wheel.namelist()}
        [info] = (top for top in tops if top.endswith(".dist-info"))
        metadata = message_from_bytes(wheel.read(f"{info}/METADATA"))
    needs = _needed_in_browser(metadata.get_all("Requires-Dist", []))
    return {
        "name": name.replace("_", "-"),
        "version": metadata["Version"],
        "file_name": path.name,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": sorted(need.replace("_", "-") for need in needs & served),
    }


def _needed_in_browser(requirements: list[str]) -> set[str]:
    """Return the normalised names of the requirements that apply to Pyodide."""
    # This is imported late so that a missing "site" extra gets build.py's message.
    from packaging.requirements import Requirement

    browser = {"extra": "", "python_version": "3.14", "sys_platform": "emscripten"}
    names = set()
    for line in requirements:
        requirement = Requirement(line)
        if requirement.marker is None or requirement.marker.evaluate(browser):
            names.add(requirement.name.lower().replace("-", "_"))
    return names
