"""Reads a student's file as it comes, and finds the functions in it whatever else it does.

The file is run one top-level statement at a time. A statement that fails, starts a game or never
ends is given up, and the rest of the file is still read.
"""

import __future__

import ast
import builtins
import itertools
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final

from bjwidgets.homework.quiet import quietly, replaced
from bjwidgets.homework.source import Cell, Mistake, Unreadable, read_cells, statements
from bjwidgets.homework.time_limit import Interruption, TimeUp, call_within

__all__ = ["Unreadable", "Work", "describe", "read_work"]

#: The first import of a large library, such as pandas, takes seconds.
_IMPORT_SECONDS: Final = 20
_LONGEST_MESSAGE: Final = 200
#: Our functions with which students try their work out. They are skipped, because they take long,
#: and a file that calls `bj.check` on itself would be checked for ever.
_TRIALS: Final = ("check", "compare", "mark", "play", "simulate")
#: The name under which a student's code is compiled, from which an error's place can be told.
_CODE_NAME: Final = re.compile(r"<student's (?:file|cell (\d+))>")

_numbers: Final = itertools.count(1)


@dataclass
class Work:
    """What a student's file defines, and what went wrong while it was read."""

    #: The globals of the student's functions.
    names: dict[str, Any]
    #: A sentence for each statement that was given up.
    problems: list[str] = field(default_factory=list)
    #: The sentence for each function or class that is missing because its definition is at fault.
    broken: dict[str, str] = field(default_factory=dict)


class _WaitsForInput(Interruption):
    """A statement keeps asking questions, as a game does."""


class _OnlyATrial(Interruption):
    """A statement has called one of `_TRIALS`, so it is skipped without complaint."""


def read_work(path: str | PathLike[str], seconds: float = 0.5) -> Work:
    """Run a .py or .ipynb file in silence, with `seconds` for each statement at its top level.

    Raise `Unreadable` if it is no such file.
    """
    path = Path(path).absolute()
    cells = read_cells(path)
    # The name is not "__main__", so a game under the usual guard does not start.
    module = ModuleType(f"student_{next(_numbers)}")
    module.__file__ = str(path)
    work = Work(vars(module))
    with (
        quietly(),
        warnings.catch_warnings(action="ignore"),
        _at_home(module, path.parent),
        _without_trials(),
    ):
        for cell in cells:
            for statement in statements(cell.text):
                _take_in(statement, cell, work, seconds)
    for name in work.names:
        work.broken.pop(name, None)  # another attempt at it has worked
    return work


def describe(error: BaseException) -> str:
    """Return an error in a few words, with the place in the student's file if it has one."""
    words = _error_words(error)
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if found := _CODE_NAME.fullmatch(frame.f_code.co_filename):
            return f"{words} ({_place(found[1], line)})"
    return words


def _error_words(error: BaseException) -> str:
    kind = type(error).__name__
    try:
        message = " ".join(str(error).split())
    except Exception:  # the student's own class of error may be faulty too
        message = ""
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "…"
    if message:
        return f"{kind}: {message}"
    return kind


def _place(cell_number: int | str | None, line: int) -> str:
    if cell_number is None:
        return f"line {line}"
    return f"cell {cell_number}, line {line}"


@contextmanager
def _at_home(module: ModuleType, folder: Path) -> Iterator[None]:
    """Let the file open and import the files beside it, as it did for the student."""
    known_modules = set(sys.modules)
    sys.modules[module.__name__] = module  # a dataclass looks its module up
    try:
        # The folder goes last, so that a classmate's random.py is not taken for Python's.
        with chdir(folder), replaced(sys, path=[*sys.path, str(folder)], dont_write_bytecode=True):
            yield
    finally:
        # The next student's helpers.py is another file.
        for name in set(sys.modules) - known_modules - {module.__name__}:
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if file and Path(file).parent == folder:
                del sys.modules[name]


def _take_in(statement: ast.stmt | Mistake, cell: Cell, work: Work, seconds: float) -> None:
    """Run a statement, and note what went wrong, if anything did."""
    if isinstance(statement, Mistake):
        _note(statement, cell, work)
    elif mistake := _run(statement, cell, work.names, seconds):
        _note(mistake, cell, work)


def _note(mistake: Mistake, cell: Cell, work: Work) -> None:
    sentence = f"{_place(cell.number, mistake.line).capitalize()} {mistake.message}"
    if not sentence.endswith((".", "?")):
        sentence += "."
    work.problems.append(sentence)
    work.broken.update(dict.fromkeys(mistake.names, sentence))


def _run(statement: ast.stmt, cell: Cell, names: dict[str, Any], seconds: float) -> Mistake | None:
    defines = []
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        defines.append(statement.name)
    if _imports(statement):
        seconds = max(seconds, _IMPORT_SECONDS)
    try:
        code = _compiled(statement, cell, names)
    except SyntaxError as error:  # such as a `return` outside a function
        line = error.lineno or statement.lineno
        return Mistake(line, f"has a syntax error: {error.msg}", defines)
    answers = [""]  # Enter is pressed once, so that `name = input()` still defines `name`
    try:
        with replaced(builtins, input=_typing(answers)):
            call_within(seconds, exec, code, names)
    except (_OnlyATrial, SystemExit):
        return None
    except _WaitsForInput:
        what = "keeps asking for input, so it was skipped"
    except TimeUp:
        what = "did not finish in time, so it was stopped"
    except Exception as error:
        what = f"raised {_error_words(error)}"
        if not answers:  # `int(input())` is no fault of the student's
            what = f"asked for input, got only Enter, and then {what}"
    else:
        return None
    return Mistake(statement.lineno, what, defines)


def _imports(statement: ast.stmt) -> bool:
    """Return whether a statement is an import, perhaps inside `try`."""
    if isinstance(statement, ast.Try):
        return all(_imports(part) for part in statement.body)
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _compiled(statement: ast.stmt, cell: Cell, names: dict[str, Any]) -> CodeType:
    if cell.number is None:
        code_name = "<student's file>"
    else:
        code_name = f"<student's cell {cell.number}>"
    flags = 0
    if names.get("annotations") is __future__.annotations:  # it holds for the rest of the file
        flags = __future__.annotations.compiler_flag
    module = ast.Module([statement], [])
    code: CodeType = compile(module, code_name, "exec", flags, dont_inherit=True)
    return code


def _typing(answers: list[str]) -> Callable[[object], str]:
    """Return an `input` that uses up these answers, and then ends the statement that asks."""

    def answer(_question: object = "") -> str:
        if not answers:
            raise _WaitsForInput
        return answers.pop()

    return answer


@contextmanager
def _without_trials() -> Iterator[None]:
    """Make `bj.check` and its kind end the statement that calls them."""
    package = sys.modules["bjwidgets"]
    is_reading = True

    def stand_in(name: str, /, *args: object, **options: object) -> object:
        if is_reading:
            raise _OnlyATrial
        # After `from bjwidgets import simulate`, the student's functions still hold this one.
        return getattr(package, name)(*args, **options)

    try:
        with replaced(package, **{name: partial(stand_in, name) for name in _TRIALS}):
            yield
    finally:
        is_reading = False
