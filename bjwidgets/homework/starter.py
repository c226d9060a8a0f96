"""The files that a student starts from: the same homework as a program and as a notebook."""

import json
from os import PathLike
from pathlib import Path
from typing import Final

from bjwidgets.homework.prototypes import INTRODUCTION, PREAMBLE, PROTOTYPES
from bjwidgets.homework.source import Unreadable, read_cells

_PROGRAM_ADVICE: Final = """\
To see which functions pass:        bjwidgets check blackjack.py
To play with what you have so far:  bjwidgets classic --with blackjack.py"""

_NOTEBOOK_ADVICE: Final = """\
Run the cell below first. Each time that you change a function, run its cell, and then the
`bj.check` cell under it."""

_NOTEBOOK_ENDING: Final = """\
## All fourteen

The cell below checks them all. When they pass, run `playGame(500)` in a new cell to play your game.
To play sooner, save this notebook and run `bjwidgets classic --with blackjack.ipynb` in a
terminal."""


def write_starter(folder: str | PathLike[str]) -> list[Path]:
    """Write blackjack.py and blackjack.ipynb in a folder, which is made if need be.

    If either is there already and has been changed, raise `FileExistsError` and write nothing.
    """
    folder = Path(folder).expanduser()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the starter files.")
    texts = {folder / "blackjack.py": _program(), folder / "blackjack.ipynb": _notebook()}
    for path, text in texts.items():
        if path.exists() and path.read_bytes() != text.encode():
            raise FileExistsError(
                f"{path} is there already and may hold your work, so nothing was written. "
                "Name another folder."
            )

    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        if not path.exists():
            path.write_bytes(text.encode())
    return list(texts)


def is_untouched_starter(path: Path) -> bool:
    """Say whether a file has the starter's code and no other, even if it has been saved again."""
    try:
        code = "\n".join(cell.text for cell in read_cells(path))
    except Unreadable:
        return False
    cells = json.loads(_notebook())["cells"]
    notebook = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return code.split() in (_program().split(), notebook.split())


def _program() -> str:
    top = f'"""Blackjack.\n\n{INTRODUCTION}\n\n{_PROGRAM_ADVICE}\n"""\n\n{PREAMBLE}'
    stubs = [prototype.stub for prototype in PROTOTYPES]
    return "\n\n\n".join([top, *stubs]) + "\n"


def _notebook() -> str:
    cells = [
        _cell("markdown", "introduction", f"# Blackjack\n\n{INTRODUCTION}\n\n{_NOTEBOOK_ADVICE}"),
        _cell("code", "imports", f"import bjwidgets as bj\n{PREAMBLE}"),
    ]
    for number, prototype in enumerate(PROTOTYPES, 1):
        name = prototype.name
        cells.append(_cell("markdown", f"about-{name}", f"## {number}. {name}"))
        cells.append(_cell("code", f"write-{name}", prototype.stub))
        cells.append(_cell("code", f"check-{name}", f"bj.check({name})"))
    cells.append(_cell("markdown", "ending", _NOTEBOOK_ENDING))
    cells.append(_cell("code", "check-all", "bj.check(globals())"))

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1) + "\n"


def _cell(kind: str, name: str, source: str) -> dict[str, object]:
    cell: dict[str, object] = {
        "cell_type": kind,
        "id": name,
        "metadata": {},
        "source": source.splitlines(keepends=True),
    }
    if kind == "code":
        cell["execution_count"] = None
        cell["outputs"] = []
    return cell
