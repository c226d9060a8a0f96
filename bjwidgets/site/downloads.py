"""Fetches what pins.toml lists, through npm and pip, and keeps it for the next build."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from platformdirs import user_cache_path

from bjwidgets.site.parts import Parts, SiteError

PINS: Final = Path(__file__).with_name("pins.toml")
#: The Python of the pinned Pyodide, in pip's words.
BROWSER_PYTHON: Final = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_LINES_QUOTED: Final = 8


class Pin(NamedTuple):
    """One exact file of a package."""

    name: str
    version: str
    sha256: str


def cache_folder() -> Path:
    """Give the folder that keeps downloads between builds."""
    return user_cache_path("bjwidgets", appauthor=False) / "site"


def fetch_parts(scratch: Path) -> Parts:
    """Download whatever the cache lacks, and unpack the npm packages under `scratch`."""
    tarballs = _fetch(_read_pins("npm"), _npm_pack)
    wheels = _fetch(_read_pins("wheels"), _pip_download)
    for name, tarball in tarballs.items():
        with tarfile.open(tarball) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # new in 3.11.4
            archive.extractall(scratch / name)
    return Parts({name: scratch / name / "package" for name in tarballs}, wheels)


def run(command: Sequence[str | Path], folder: Path, failure: str, given: str = "") -> None:
    """Run a command in `folder`, with `given` as its input.

    If it fails, raise `failure` with the last that it printed.
    """
    result = subprocess.run(
        command,
        cwd=folder,
        input=given,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        printed = [f"  {line}" for line in result.stdout.splitlines() if line.strip()]
        raise SiteError("\n".join([failure, *printed[-_LINES_QUOTED:]]))


def run_script(
    name: str, arguments: Sequence[str | Path], folder: Path, failure: str, given: str = ""
) -> None:
    """Have Node run one of the scripts beside this file, as `run` would a command."""
    node = shutil.which("node") or "node"
    run([node, Path(__file__).with_name(name), *arguments], folder, failure, given)


def _read_pins(section: str) -> list[Pin]:
    pins = tomllib.loads(PINS.read_text("utf-8"))[section]
    return [Pin(name, **fields) for name, fields in pins.items()]


def _fetch(pins: list[Pin], download: Callable[[list[Pin], Path], None]) -> dict[str, Path]:
    """Return each pin's file by its name, after downloading those that the cache lacks."""
    missing = [pin for pin in pins if _cached(pin) is None]
    if missing:
        _add_to_cache(missing, download)
    files = {}
    wrong = []
    for pin in pins:
        file = _cached(pin)
        if file:
            files[pin.name] = file
        else:
            wrong.append(f"{pin.name} {pin.version}")
    if wrong:
        raise SiteError(
            f"the download of {', '.join(wrong)} has the wrong checksum, so it was not used. "
            "Try again, and check which registry npm and pip are set to use."
        )
    return files


def _add_to_cache(pins: list[Pin], download: Callable[[list[Pin], Path], None]) -> None:
    """Download some files, and keep each one that a pin vouches for, under its checksum."""
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    wanted = {pin.sha256 for pin in pins}
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        download(pins, Path(folder))
        for file in sorted(Path(folder).iterdir()):
            checksum = _sha256(file)
            if checksum in wanted:
                (cache / checksum).mkdir(exist_ok=True)
                file.replace(cache / checksum / file.name)


def _cached(pin: Pin) -> Path | None:
    """Return the cache's copy of a pin's file, or None if it has no sound one."""
    for file in (cache_folder() / pin.sha256).glob("*"):
        if _sha256(file) == pin.sha256:
            return file
    return None


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _npm_pack(pins: list[Pin], folder: Path) -> None:
    npm = shutil.which("npm")  # with its .cmd, on Windows
    if npm is None:
        raise SiteError("npm is missing. It comes with Node.js: install that, and try again.")
    wanted = [f"{pin.name}@{pin.version}" for pin in pins]
    command = [npm, "pack", "--loglevel=error", "--no-update-notifier", *wanted]
    run(command, folder, "a download failed. Is this computer online? npm said:")


def _pip_download(pins: list[Pin], folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    wanted = [f"{pin.name}=={pin.version}" for pin in pins]
    command = [*pip, "--no-deps", "--only-binary=:all:", *BROWSER_PYTHON, *wanted]
    run(command, folder, "a download failed. Is this computer online? pip said:")
