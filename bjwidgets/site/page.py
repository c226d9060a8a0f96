"""The table's own page: index.html, and one folder of everything that it loads."""

import hashlib
import json
import re
import shutil
import tempfile
from pathlib import Path
from string import Template
from typing import Final
from zipfile import ZipFile

from bjwidgets.site.downloads import run
from bjwidgets.site.parts import Parts

_HERE: Final = Path(__file__).parent
_WAITING_SCREEN: Final = _HERE.parent / "ui" / "browser" / "static" / "waiting.html"
_FROM_NPM: Final = (
    ("pyodide", "pyodide.mjs"),
    ("pyodide", "pyodide.asm.mjs"),
    ("pyodide", "pyodide.asm.wasm"),
    ("requirejs", "require.js"),
    ("@jupyter-widgets/html-manager", "dist/libembed-amd.js"),
)
#: These are fetched at the start too, so that long work needs no connection later.
_FOR_SECOND_PYTHON: Final = ("job-worker.js", "python.js")


def add_page(site: Path, parts: Parts) -> None:
    """Write index.html, and the folder of everything that it loads."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _gather_downloads(folder, parts)
        # main.js fetches the files so far by itself, and needs their sizes for its progress bar.
        sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
        shutil.copytree(_HERE / "static", folder, dirs_exist_ok=True)
        # Named after its contents, so that a browser may keep it for ever.
        contents = b"".join(file.read_bytes() for file in sorted(folder.iterdir()))
        name = f"table-{hashlib.sha256(contents).hexdigest()[:12]}"
        shutil.copytree(folder, site / name)
    (site / name).chmod(site.stat().st_mode)  # a temporary folder is private
    _write_index(site, parts, name, sizes)


def _gather_downloads(folder: Path, parts: Parts) -> None:
    """Put Pyodide, our Python and the widgets' scripts in `folder`."""
    for package, name in _FROM_NPM:
        shutil.copy(parts.npm[package] / name, folder)
    with ZipFile(parts.wheels["anywidget"]) as wheel:
        (folder / "anywidget.js").write_bytes(wheel.read("anywidget/nbextension/index.js"))
    _pack_python(folder, parts)
    for name in _FOR_SECOND_PYTHON:
        shutil.copy(_HERE / "static" / name, folder)


def _write_index(site: Path, parts: Parts, name: str, sizes: dict[str, int]) -> None:
    """Write index.html, which loads everything from the folder of that `name`."""
    lock = json.loads((parts.npm["pyodide"] / "pyodide-lock.json").read_bytes())
    settings = {"folder": name, "sizes": sizes, "lock": {"info": lock["info"], "packages": {}}}
    waiting = _WAITING_SCREEN.read_text("utf-8")
    page = Template((_HERE / "index.html").read_text("utf-8")).substitute(
        waiting=re.sub("<p>.*</p>", "<progress></progress><p>Fetching the game.</p>", waiting),
        folder=name,
        settings=json.dumps(settings),
    )
    (site / "index.html").write_text(page, "utf-8")


def _pack_python(folder: Path, parts: Parts) -> None:
    """Have Pyodide itself write python.zip and numpy.zip, since only it can compile for itself."""
    wheels = {name: str(path) for name, path in parts.wheels.items()}
    node = shutil.which("node") or "node"
    run(
        [node, _HERE / "packing.mjs", parts.npm["pyodide"], json.dumps(wheels), folder],
        folder,
        "Node could not run Pyodide, which needs Node 18 or later. It said:",
    )
