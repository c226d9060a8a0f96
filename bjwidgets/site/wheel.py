"""Packs the installed bjwidgets as a wheel for the browser: the same bytes for the same code."""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import version
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGE: Final = Path(__file__).resolve().parent.parent
#: What the table needs in a browser, which has no Voilà and no server.
REQUIRES: Final = (
    "anywidget",
    "beautifulsoup4",
    "fsrs",
    "ipywidgets",
    "numpy",
    "platformdirs",
    "polib",
    "segno",
)
_KINDS: Final = {".css", ".html", ".js", ".po", ".py", ".typed"}
#: Each file is marked as a plain, readable Unix file, whichever system builds the wheel.
_UNIX: Final = 3
_PLAIN_FILE: Final = 0o100644 << 16


def make_wheel(folder: Path) -> Path:
    """Write the wheel in `folder`, and return its path."""
    stem = f"bjwidgets-{version('bjwidgets')}"
    info = f"{stem}.dist-info"
    files = _package_files()
    files[f"{info}/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        "Name: bjwidgets",
        f"Version: {version('bjwidgets')}",
        *(f"Requires-Dist: {name}" for name in REQUIRES),
    )
    files[f"{info}/WHEEL"] = _lines(
        "Wheel-Version: 1.0", "Generator: bjwidgets", "Root-Is-Purelib: true", "Tag: py3-none-any"
    )
    files[f"{info}/RECORD"] = _lines(
        *(f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()),
        f"{info}/RECORD,,",
    )
    wheel = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)  # dated 1980
            entry.create_system = _UNIX
            entry.external_attr = _PLAIN_FILE
            archive.writestr(entry, data, ZIP_DEFLATED)
    return wheel


def _package_files() -> dict[str, bytes]:
    """Return the contents of the package's files, in the order of their names in the wheel."""
    files = {}
    for path in PACKAGE.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(PACKAGE).parts)
        if path.suffix in _KINDS and not is_hidden:
            name = path.relative_to(PACKAGE.parent).as_posix()
            files[name] = path.read_bytes()
    return dict(sorted(files.items()))


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _digest(data: bytes) -> str:
    """Return a checksum in the form that a wheel's RECORD has."""
    return urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
