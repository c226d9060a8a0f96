"""Turns a .py or .ipynb file into statements, and sets aside the parts that are not Python."""

import ast
import codecs
import io
import json
import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

PROGRAMS: Final = (".py", ".ipynb")
#: A notebook's pictures can make it large, but no homework is larger than this.
_MOST_BYTES: Final = 50_000_000
_MOST_LINES: Final = 20_000

#: A line that only IPython understands: `%pip install`, `!ls`, `files = !ls`, `deal?`.
_MAGIC: Final = re.compile(r"\s*([%!?]|\w+\s*=\s*[%!]|[\w.]+\?+\s*$|(pip|conda) install )")
#: The cell magics under which a cell is still Python.
_PYTHON_CELL: Final = re.compile(r"%%(time|timeit|capture|prun|writefile|file|python3?)\b")
#: A line at the margin that begins a statement, and does not go on with the one above.
_BEGINNING: Final = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION: Final = re.compile(r"^\s*(?:def|class)\s+(\w+)", re.MULTILINE)


class Unreadable(ValueError):
    """A file that holds no program. The message is a sentence that says why."""


@dataclass(frozen=True)
class Cell:
    """A code cell of a notebook, or the whole of a .py file, which has no `number`."""

    text: str
    number: int | None = None


@dataclass(frozen=True)
class Mistake:
    """A part of a cell that cannot be read or run, and the function or class that it defines."""

    line: int
    #: The rest of a sentence that begins "Line 12".
    message: str
    names: list[str]


def read_cells(path: Path) -> list[Cell]:
    """Return the code in a file, or raise `Unreadable`."""
    if path.is_dir():
        raise Unreadable(f"The folder {path.name} has no .py or .ipynb file that can be read.")
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be opened: {error.strerror}.") from None
    if path.suffix.lower() not in PROGRAMS:
        raise Unreadable(f"{path.name} is not a .py or .ipynb file.")
    if len(data) > _MOST_BYTES:
        raise Unreadable(f"{path.name} is larger than {_MOST_BYTES // 1_000_000} MB.")
    text = _decoded(data)
    if "\0" in text or text.startswith("{\\rtf"):
        raise Unreadable(f"{path.name} is not plain text. Save it from a code editor.")
    # A notebook is sometimes renamed as .py, for a platform that takes nothing else.
    if path.suffix.lower() == ".ipynb" or re.match(r'\s*\{\s*"(cells|nbformat|metadata)"', text):
        cells = _notebook_cells(text, path.name)
    else:
        cells = [Cell(_tidied(text))]
    if sum(cell.text.count("\n") for cell in cells) > _MOST_LINES:
        raise Unreadable(f"{path.name} has more than {_MOST_LINES:,} lines.")
    return cells


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return data.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError):
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _tidied(text: str) -> str:
    """Undo what editors and web pages do to code: line ends, marks, and no-break spaces."""
    text = re.sub(r"\r\n?", "\n", text)
    text = text.replace("\N{BYTE ORDER MARK}", "")
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _notebook_cells(text: str, name: str) -> list[Cell]:
    """Return a notebook's code cells. Every cell counts in the numbering, as it does on screen."""
    cells = []
    try:
        for number, cell in enumerate(json.loads(text)["cells"], start=1):
            if cell["cell_type"] == "code":
                cells.append(Cell(_python_of("".join(cell["source"])), number))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unreadable(f"{name} is not a whole notebook. Save it again from Jupyter.") from None
    return cells


def _python_of(cell: str) -> str:
    """Return a cell's code as Jupyter would run it, which is none for `%%bash` and its kind."""
    cell = _tidied(cell)
    code = cell.lstrip()
    if code.startswith("%%") and not _PYTHON_CELL.match(code):
        return ""
    # Jupyter forgives a cell that is indented as a whole.
    margin = cell[: len(cell) - len(code)].rpartition("\n")[2]
    return "\n".join(line.removeprefix(margin) for line in cell.split("\n"))


def statements(text: str) -> Iterator[ast.stmt | Mistake]:
    """Yield the top-level statements in order, with a `Mistake` for each that cannot be read."""
    lines = text.split("\n")
    try:
        yield from _parsed(lines, 0, len(lines))
    except SyntaxError:
        yield from _block_by_block(lines)


def _block_by_block(lines: list[str]) -> Iterator[ast.stmt | Mistake]:
    """Read each block that begins at the margin by itself, so that one mistake costs one block."""
    ends = [number for number, line in enumerate(lines) if number and _BEGINNING.match(line)]
    ends.append(len(lines))
    start = 0
    while start < len(lines):
        later_ends = [end for end in ends if end > start]
        found, start = _next_block(lines, start, later_ends)
        yield from found


def _next_block(
    lines: list[str], start: int, ends: list[int]
) -> tuple[list[ast.stmt] | list[Mistake], int]:
    """Return the statements of the block that begins at `start`, or its mistake, and its end."""
    errors = []
    for end in ends:
        try:
            return _parsed(lines, start, end), end
        except SyntaxError as error:
            errors.append(error)
        # A string or a list may go on at the margin, and a decorator's function always does.
        is_open = re.search("never closed|unterminated triple|EOF", errors[-1].msg)
        if not is_open and not lines[start].startswith("@"):
            break
    first = errors[0]
    block = "\n".join(lines[start : ends[0]])
    names = _DEFINITION.findall(block)[:1]
    return [Mistake(first.lineno or start + 1, f"has a syntax error: {first.msg}", names)], ends[0]


def _parsed(lines: list[str], start: int, end: int) -> list[ast.stmt]:
    """Parse some of the lines, with their true line numbers and without IPython's magics."""
    lines = [""] * start + lines[start:end]
    while True:
        try:
            return ast.parse("\n".join(lines)).body
        except (RecursionError, MemoryError, ValueError):
            raise SyntaxError("it is too complicated to read") from None
        except SyntaxError as error:
            # Only a line that Python refuses is a magic, since `% 13` may continue a sum.
            index = (error.lineno or 0) - 1
            if index not in range(len(lines)) or not _MAGIC.match(lines[index]):
                raise
            lines[index] = _without_magic(lines[index])


def _without_magic(line: str) -> str:
    code = line.lstrip()
    margin = line.removesuffix(code)
    if code.startswith("%time "):
        return margin + code.removeprefix("%time ").lstrip()
    return margin + "pass"
