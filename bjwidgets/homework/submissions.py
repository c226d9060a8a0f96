"""Finds what each student handed in, in a folder as it comes from a learning platform."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Final

from bjwidgets.homework.source import PROGRAMS
from bjwidgets.homework.starter import is_untouched_starter

__all__ = ["PROGRAMS", "Submission", "distinct", "find_submissions"]

_JUNK: Final = {
    "__init__.py",
    "__macosx",
    "__pycache__",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
#: What students hand in by mistake. Such a file cannot be read, but it stands for a student.
_WRONG_KINDS: Final = (".zip", ".docx", ".xlsx", ".ods", ".py.txt")
#: How each platform names a student's folder or file.
_PLATFORM_NAMES: Final = (
    re.compile(r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_"),  # Moodle
    re.compile(r"(?P<student>[^\W\d][^\d]*?)_(?:LATE_)?(?P<id>\d{3,})_\d{3,}_."),  # Canvas
    re.compile(r".+_(?P<student>(?P<id>[^_]+))_attempt_\d{4}-"),  # Blackboard
)
#: How our own file of marks begins. It is often kept beside the entries, and is not one of them.
_MARKS: Final = r"^\W*name\W+rank\W+cost\W"
#: A file is searched this far for the words that show it to be the homework.
_MOST_BYTES_SEARCHED: Final = 5_000_000


@dataclass(frozen=True)
class Submission:
    """One file to check or mark, and the name under which it is listed."""

    name: str
    path: Path


def find_submissions(
    paths: Iterable[str | PathLike[str]], suffixes: Collection[str] = PROGRAMS, telltale: str = ""
) -> list[Submission]:
    """Return the given files, and those in the given folders, each with a name of its own.

    Of one student's several files, only those that match the pattern `telltale` are taken, if any
    does. A student with no usable file is listed all the same, so that nobody goes unnoticed.
    Raise `FileNotFoundError` for a path that is not there, and `ValueError` for an empty folder.
    """
    found: list[Submission] = []
    for given in paths:
        path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path's own raises for "~nobody")
        if not str(given).strip() or not path.exists():
            raise FileNotFoundError(f"There is no file or folder called {str(given)!r}.")
        if path.is_dir():
            found += _in_folder(path, suffixes, telltale)
        else:
            student, _ = _student_of(path.name) or (path.stem, "")
            found.append(Submission(student, path))
    names = distinct(_printable(submission.name) for submission in found)
    return [Submission(name, each.path.absolute()) for name, each in zip(names, found, strict=True)]


def distinct(names: Iterable[str]) -> list[str]:
    """Number the names that come more than once.

    >>> distinct(["bot", "Ann", "bot"])
    ['bot', 'Ann', 'bot (2)']
    """
    taken: list[str] = []
    for name in names:
        candidate = name
        number = 1
        while candidate in taken:
            number += 1
            candidate = f"{name} ({number})"
        taken.append(candidate)
    return taken


def _in_folder(folder: Path, suffixes: Collection[str], telltale: str) -> list[Submission]:
    found = []
    for (student, _), parts in _by_student(folder, suffixes).items():
        files = [file for part in parts for file in _files(part) if _is_usable(file, suffixes)]
        files = [file for file in files if _matches(file, telltale)] or files
        if len(files) > 1:
            # The starter is two files, and a student who works in one often hands in both.
            files = [file for file in files if not is_untouched_starter(file)] or files[:1]
        if not files:
            found.append(Submission(student, parts[0]))
        elif len(files) == 1:
            found.append(Submission(student, files[0]))
        else:
            found += [Submission(f"{student}: {file.name}", file) for file in files]
    if not found:
        kinds = " or ".join(suffixes)
        raise ValueError(f"The folder {str(folder)!r} has no {kinds} file.")
    return found


def _by_student(folder: Path, suffixes: Collection[str]) -> dict[tuple[str, str], list[Path]]:
    """Return the files and folders of each student, who is known by a name and an identifier."""
    parts = _contents(folder)
    # Unzipping often leaves one folder around the whole class.
    folders = [part for part in parts if part.is_dir()]
    has_entries = any(_is_usable(part, suffixes) or _student_of(part.name) for part in parts)
    if len(folders) == 1 and not has_entries and not folders[0].is_symlink():
        return _by_student(folders[0], suffixes)
    students: dict[tuple[str, str], list[Path]] = {}
    for part in parts:
        if student := _student_of(part.name):
            students.setdefault(student, []).append(part)
        elif part.is_dir():
            students[part.name, part.name] = [part]
        elif _is_usable(part, suffixes):
            students[part.stem, part.name] = [part]
    if students:
        # "ann.xlsx" beside "ann.csv" is the same work, and so is "ann.zip" beside the folder "ann".
        listed = {part.stem for part in parts if part.is_dir() or part.suffix.lower() in suffixes}
        for part in parts:
            is_wrong_kind = part.name.lower().endswith(_WRONG_KINDS)
            if is_wrong_kind and part.stem not in listed and not _student_of(part.name):
                students[part.stem, part.name] = [part]
    return students


def _student_of(name: str) -> tuple[str, str] | None:
    """Return the student's name and identifier in a name that a platform has made."""
    for pattern in _PLATFORM_NAMES:
        if found := pattern.match(name):
            return found["student"], found["id"]
    return None


def _contents(folder: Path) -> list[Path]:
    """Return what is in a folder, in order, without what computers leave behind."""
    parts = [part for part in folder.iterdir() if not _is_junk(part)]
    return sorted(parts, key=lambda part: (part.name.casefold(), part.name))


def _is_junk(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or path.name.lower() in _JUNK:
        return True
    # A virtual environment holds thousands of files that are not the student's.
    return os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (Path's own may raise)


def _files(path: Path) -> list[Path]:
    """Return a file itself, or the files at any depth in a folder."""
    if not path.is_dir():
        return [path]
    try:
        parts = _contents(path)
    except OSError:
        return []
    # A link to a folder may lead round in a circle.
    parts = [part for part in parts if not (part.is_symlink() and part.is_dir())]
    return [file for part in parts for file in _files(part)]


def _is_usable(path: Path, suffixes: Collection[str]) -> bool:
    suffix = path.suffix.lower()
    if suffix not in suffixes or path.is_dir():
        return False
    return not (suffix == ".csv" and _matches(path, _MARKS))


def _matches(file: Path, pattern: str) -> bool:
    try:
        with file.open(encoding="utf-8", errors="replace") as text:
            return re.search(pattern, text.read(_MOST_BYTES_SEARCHED)) is not None
    except OSError:
        return False


def _printable(name: str) -> str:
    """Return a name with single spaces, and a "?" for whatever cannot be printed."""
    # macOS stores "é" as an "e" and an accent, which NFC makes into one letter again.
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(letter if letter.isprintable() else "?" for letter in letters) or "?"
