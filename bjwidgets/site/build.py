"""Builds the site aside, and only then puts it in the place of the last one."""

import shutil
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from bjwidgets.site.downloads import fetch_parts
from bjwidgets.site.notebook import add_notebook
from bjwidgets.site.page import add_page
from bjwidgets.site.parts import Parts, SiteError
from bjwidgets.site.wheel import make_wheel

#: Marks a folder as ours, and lists the names in it that the next build may replace.
MARKER: Final = ".bjwidgets-site"
_HEADING: Final = "# `bjwidgets site` made these, and will replace them. It leaves the rest alone."
#: How the name of a temporary folder inside the site begins.
_STAGE: Final = ".bjwidgets-build-"
#: The packages of the "site" extra.
_EXTRA: Final = ("doit", "packaging", "pip")


def build_site(folder: Path, progress: Callable[[str], object] = lambda _: None) -> None:
    """Build the site in `folder`, telling `progress` of each step, or raise `SiteError`."""
    _built_earlier(folder)  # refuses someone else's folder now, and not after the slow work
    _check_tools()
    with tempfile.TemporaryDirectory(prefix="bjwidgets-") as name:
        scratch = Path(name)
        progress("Fetching the parts (about 40 MB, the first time only)")
        npm, wheels = fetch_parts(scratch / "npm")
        parts = Parts(npm, {**wheels, "bjwidgets": make_wheel(scratch)})
        site = scratch / "site"
        site.mkdir()
        progress("Building the table")
        add_page(site, parts)
        progress("Building the notebook")
        add_notebook(site, parts)
        (site / ".nojekyll").touch()  # GitHub Pages would drop names that start with "_"
        _install(site, folder)


def _check_tools() -> None:
    if not all(find_spec(package) for package in _EXTRA):
        raise SiteError(
            'the "site" extra is missing. In the folder that holds the project, run\n'
            '  python -m pip install ".[site]"'
        )
    if shutil.which("node") is None:
        raise SiteError("Node.js is missing. Install it, with npm, and try again.")


def _built_earlier(folder: Path) -> set[str]:
    """Name what earlier builds left in `folder`. Refuse a folder that is someone else's."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise SiteError(f"{folder} is a file. Name a new or empty folder.")
    names = {path.name for path in folder.iterdir() if not path.name.startswith(_STAGE)}
    if MARKER in names:
        listed = (folder / MARKER).read_text(encoding="utf-8", errors="replace").splitlines()
        return names & {MARKER, *listed}
    if names:
        raise SiteError(
            f"{folder} is not empty, and this command did not make it. Name a new or empty folder."
        )
    return set()


def _install(site: Path, folder: Path) -> None:
    """Replace our files in `folder` by those of `site`: all of them, or none."""
    old = _built_earlier(folder)
    new = sorted(path.name for path in site.iterdir())
    for name in new:
        if name not in old and (folder / name).exists():
            raise SiteError(f"{folder / name} is in the way, and this command did not make it.")
    folder.mkdir(parents=True, exist_ok=True)
    # The slow copy comes first. What follows is a few renames on one disk, which can be undone.
    with tempfile.TemporaryDirectory(prefix=_STAGE, dir=folder) as temporary:
        stage = Path(temporary)
        shutil.copytree(site, stage / "new")
        (stage / "old").mkdir()
        # Both lists, so that even a build killed among the renames disowns nothing.
        listed = sorted({*old, *new} - {MARKER})
        _write_marker(stage / "new", listed)
        moves = []
        for name in MARKER, *listed:
            if name in old:
                moves.append((folder / name, stage / "old" / name))
            if name in {MARKER, *new}:
                moves.append((stage / "new" / name, folder / name))
        _move_all(moves)
        _write_marker(stage, new)
        (stage / MARKER).replace(folder / MARKER)
    for leftover in folder.glob(f"{_STAGE}*"):  # of a build that was killed
        shutil.rmtree(leftover, ignore_errors=True)


def _write_marker(folder: Path, names: list[str]) -> None:
    lines = [_HEADING, *names]
    (folder / MARKER).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Rename each source to its target. After any error or interrupt, put them all back."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.rename(source)
        raise
