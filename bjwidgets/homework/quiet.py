"""Keeps a student's code from printing, waiting, or closing the keyboard while it is tried."""

import builtins
import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Final, NoReturn

_MISSING: Final = object()
_REAL_SLEEP: Final = time.sleep


class _Nowhere(io.RawIOBase):
    """A file that forgets what is written to it, so endless printing fills no memory."""

    def writable(self) -> bool:
        return True

    def write(self, data: object, /) -> int:
        return len(data)  # type: ignore[arg-type]  # it is always bytes


@contextmanager
def replaced(owner: object, **stand_ins: object) -> Iterator[None]:
    """Give a module other attributes for a while."""
    attributes = vars(owner)
    originals = {name: attributes.get(name, _MISSING) for name in stand_ins}
    try:
        attributes.update(stand_ins)
        yield
    finally:
        for name, original in originals.items():
            if original is _MISSING:
                attributes.pop(name, None)
            else:
                attributes[name] = original


@contextmanager
def quietly() -> Iterator[None]:
    """Drop what is printed, skip `sleep`, and make `input` raise `EOFError`.

    Every way to exit raises `SystemExit`, and does no more.
    """
    nowhere = io.TextIOWrapper(io.BufferedWriter(_Nowhere()), encoding="utf-8", errors="replace")
    no_keys = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with (
        replaced(sys, stdin=no_keys, stdout=nowhere, stderr=nowhere),
        replaced(builtins, input=_no_input, exit=_exit, quit=_exit),
        replaced(time, sleep=partial(_sleep_unless_on, threading.current_thread())),
        replaced(os, _exit=_exit, system=_no_command),
    ):
        yield


def _no_input(_question: object = "") -> NoReturn:
    raise EOFError("it asked for input, and nobody is at the keyboard")


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _sleep_unless_on(students_thread: threading.Thread, seconds: float) -> None:
    """Return at once on the student's thread, and really sleep on any other.

    A notebook's kernel has a thread that sleeps in a loop, and without its sleep would hog Python.
    """
    if threading.current_thread() is not students_thread:
        _REAL_SLEEP(seconds)


def _no_command(_command: str) -> int:
    """Skip a shell command, which in a game is "cls", "clear" or "pause"."""
    return 0
