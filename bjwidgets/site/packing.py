"""Packs the page's Python into two archives. It runs in Pyodide, under Node, during the build.

Compiling takes most of the time of a start, so each module that the table imports goes in compiled.
"""

import marshal
import re
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_ARCHIVES: Final = Path("/archives")
_UNPACKED: Final = Path("/packages")
#: Importing these brings in every module that the page can come to need.
_STARTS: Final = (
    "bjwidgets.site.tab",
    "bjwidgets.challenge.class_results",
    "fsrs",
    "segno",
    "zipfile",
)
#: IPython imports these if it finds them, to complete code that nobody types here.
_NOT_WANTED: Final = ("jedi", "parso")
#: Tests, Jupyter's extensions, files for compilers and type checkers, folders' own entries, and
#: the catalogues' sources.
_NEVER_READ: Final = re.compile(
    r"/(tests|f2py|(lab|nb)extension)/|\.data/|\.(pyi|pxd|po|[ach])$|/$"
)
#: Most of these packages is never used. Pygments has a file for each of hundreds of languages.
_ONLY_IF_IMPORTED: Final = ("pygments/", "IPython/", "prompt_toolkit/")
#: A .pyc file's flags, and its source's time and size. With no source, Python ignores them.
_BLANK_HEADER: Final = bytes(12)


def _unpack() -> dict[str, list[str]]:
    """Put every archive's files where Python finds them, and return their names."""
    files = {}
    for path in sorted(_ARCHIVES.iterdir()):
        if path.name in _NOT_WANTED:
            continue
        with ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not _NEVER_READ.search(name)]
            archive.extractall(_UNPACKED, names)
        files[path.name] = names
    sys.path.insert(0, str(_UNPACKED))
    return files


def _imported() -> set[str]:
    """Import what the table does, and return the modules' file names."""
    sys.dont_write_bytecode = False  # so that nothing is compiled twice
    for name in _STARTS:
        import_module(name)
    paths = (getattr(module, "__file__", None) or "" for module in [*sys.modules.values()])
    # A name is the part of a path after our folder, or after the standard library's archive.
    return {re.sub(rf"^{_UNPACKED}/|^.*\.zip/", "", path) for path in paths}


def _write(target: str, names: Iterable[str], imported: set[str]) -> None:
    """Write an archive of some files, with our own modules and the `imported` ones compiled."""
    with ZipFile(target, "w") as archive:
        for name in names:
            path = _UNPACKED / name
            if name.endswith(".py") and (name in imported or name.startswith("bjwidgets/")):
                code = SourceFileLoader(name, str(path)).get_code(name)
                data = MAGIC_NUMBER + _BLANK_HEADER + marshal.dumps(code)
                archive.writestr(ZipInfo(f"{name}c"), data, ZIP_DEFLATED)
            elif not name.startswith(_ONLY_IF_IMPORTED):
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)


def pack(files: Mapping[str, list[str]]) -> None:
    """Write NumPy to one archive, and to another the standard library and each package in use."""
    imported = _imported()
    in_use = []
    for package, names in files.items():
        if package != "numpy" and imported.intersection(names):
            in_use += names
    _write("/python.zip", in_use, imported)
    _write("/numpy.zip", files["numpy"], imported)


if __name__ == "__main__":
    pack(_unpack())
