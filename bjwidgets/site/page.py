"""The table's own page: index.html, one folder of everything that it loads, and its worker."""

import fnmatch
import hashlib
import json
import shutil
from collections.abc import Collection
from pathlib import Path
from string import Template
from typing import Final
from zipfile import ZipFile

from bjwidgets.locale.catalogues import InstalledShelf
from bjwidgets.locale.scripts import in_every_language
from bjwidgets.site.downloads import run_script
from bjwidgets.site.home_screen import add_home_screen
from bjwidgets.site.late_files import NUMPY, catalogue_file
from bjwidgets.site.parts import Parts

_HERE: Final = Path(__file__).parent
_SHARED: Final = _HERE.parent / "ui" / "browser" / "static"
#: These make up the script inside index.html.
_FIRST_SCRIPTS: Final = (_SHARED / "voice.js", _SHARED / "waiting-voice.js", _HERE / "index.js")
_FROM_NPM: Final = (
    ("pyodide", "pyodide.mjs"),
    ("pyodide", "pyodide.asm.mjs"),
    ("pyodide", "pyodide.asm.wasm"),
    ("requirejs", "require.js"),
    ("@jupyter-widgets/html-manager", "dist/libembed-amd.js"),
)
#: These are fetched at the start too, so that long work needs no connection later.
_FOR_SECOND_PYTHON: Final = ("job-worker.js", "python.js")
#: Patterns for the files that not every visitor needs. The service worker keeps one of these only
#: once the page has fetched it or asked for it.
_EXTRAS: Final = (NUMPY, catalogue_file("*"))
#: What the build's folder is called until its contents are known.
_UNNAMED: Final = "table"


def add_page(site: Path, parts: Parts) -> None:
    """Fill an empty folder with index.html, everything that it loads, and its service worker."""
    add_home_screen(site, parts)
    folder = site / _UNNAMED
    folder.mkdir()
    _gather_downloads(folder, parts)
    # main.js fetches the files so far by itself, and needs their sizes for its progress bar.
    sizes = _sizes(folder)
    shutil.copytree(_HERE / "static", folder, dirs_exist_ok=True)
    folder.chmod(site.stat().st_mode)  # it has been given the mode of the installed folder

    # The folder is named after the whole build, so that a browser may keep it for ever, and so
    # that any change makes a new service worker. A first draft of the rest counts towards the name.
    _write_index(site, parts, _UNNAMED, sizes)
    _write_service_worker(site, _UNNAMED)
    contents = b"".join(file.read_bytes() for file in _files(site))
    name = f"table-{hashlib.sha256(contents).hexdigest()[:12]}"
    folder.rename(site / name)
    _write_index(site, parts, name, sizes)
    _write_service_worker(site, name)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _sizes(folder: Path) -> dict[str, int]:
    """Give the size of every file under `folder`, by its path from there."""
    return {file.relative_to(folder).as_posix(): file.stat().st_size for file in _files(folder)}


def _gather_downloads(folder: Path, parts: Parts) -> None:
    """Put Pyodide, our Python, the catalogues and the widgets' scripts in `folder`."""
    for package, name in _FROM_NPM:
        shutil.copy(parts.npm[package] / name, folder)
    with ZipFile(parts.wheels["anywidget"]) as wheel:
        (folder / "anywidget.js").write_bytes(wheel.read("anywidget/nbextension/index.js"))
    _pack_python(folder, parts)
    shelf = InstalledShelf()
    for language in shelf.names():
        (folder / catalogue_file(language)).write_bytes(shelf.compiled(language))
    for name in _FOR_SECOND_PYTHON:
        shutil.copy(_HERE / "static" / name, folder)


def _write_index(site: Path, parts: Parts, name: str, sizes: dict[str, int]) -> None:
    """Write index.html, which loads everything from the folder of that `name`."""
    lock = json.loads((parts.npm["pyodide"] / "pyodide-lock.json").read_bytes())
    settings = {
        "folder": name,
        "sizes": sizes,
        "extras": _extras(sizes),
        "languages": InstalledShelf().names(),
        "lock": {"info": lock["info"], "packages": {}},
    }
    waiting = (_SHARED / "waiting.html").read_text("utf-8")
    page = Template((_HERE / "index.html").read_text("utf-8")).substitute(
        waiting=waiting.replace("<p>", "<progress></progress><p>"),
        script=_first_script(),
        folder=name,
        settings=json.dumps(settings),
    )
    (site / "index.html").write_text(page, "utf-8")


def _first_script() -> str:
    """Return the script inside index.html, with all that the page says before Python is there."""
    script = "".join(path.read_text("utf-8") for path in _FIRST_SCRIPTS)
    modules = "".join(path.read_text("utf-8") for path in sorted(_HERE.glob("static/*.js")))
    return f"var TRANSLATIONS = {in_every_language(script + modules)};\n{script}"


def _extras(paths: Collection[str], folder: str = "") -> list[str]:
    """Return the paths of the files in `folder` that not every visitor needs."""
    extras = []
    for pattern in _EXTRAS:
        extras += fnmatch.filter(paths, folder + pattern)
    return extras


def _write_service_worker(site: Path, name: str) -> None:
    """Write service-worker.js, with a list of the files of the build of that `name`."""
    sizes = _sizes(site)
    del sizes["index.html"]  # the worker knows the page by its text
    sizes.pop("service-worker.js", None)
    extras = _extras(sizes, f"{name}/")
    build = json.dumps({"folder": name, "sizes": sizes, "extras": extras}, indent=2)
    script = (_HERE / "service-worker.js").read_text("utf-8")
    (site / "service-worker.js").write_text(f"const BUILD = {build};\n\n{script}", "utf-8")


def _pack_python(folder: Path, parts: Parts) -> None:
    """Have Pyodide itself write python.zip and numpy.zip, since only it can compile for itself."""
    wheels = {name: str(path) for name, path in parts.wheels.items()}
    run_script(
        "packing.mjs",
        [parts.npm["pyodide"], json.dumps(wheels), folder],
        folder,
        "Node could not run Pyodide, which needs Node 18 or later. It said:",
    )
