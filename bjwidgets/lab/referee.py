"""Keeps a bot from holding up a contest with an endless loop, `input()` or `exit()`.

This guards against mistakes. It is no sandbox, and a bot that means harm can do it.
"""

import builtins
import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, Final, NoReturn

from IPython.core.getipython import get_ipython

from bjwidgets.core.platform import HAS_THREADS
from bjwidgets.lab.faults import Foul

_SECONDS_A_ROUND: Final = 10
#: A round's time is counted in this many looks at the clock, so a laptop's sleep costs only one.
_LOOKS: Final = 10
_OUR_FOLDER: Final = f"{Path(__file__).parents[1]}{os.sep}"


class _OutOfTime(Foul):
    def __str__(self) -> str:
        return f"It took over {_SECONDS_A_ROUND} seconds for one round. Is a loop endless?"


class _ThreadClock:
    """Times the round inside a `with`. `watch`, on another thread, ends one that is too long."""

    def __init__(self) -> None:
        self._playing_thread = threading.get_ident()
        self._lock = threading.Lock()
        #: How often the watcher has seen this round going on. It is None between rounds.
        self._looks: int | None = None

    def __enter__(self) -> None:
        with self._lock:
            self._looks = 0

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._looks = None

    def watch(self, is_over: threading.Event) -> None:
        while not is_over.wait(_SECONDS_A_ROUND / _LOOKS):
            with self._lock:
                if self._looks is None:
                    continue
                self._looks += 1
                if self._looks > _LOOKS:
                    self._looks = 0
                    # This raises the error in the bot's thread. Unlike an alarm signal, it works
                    # on Windows and off the main thread.
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(self._playing_thread), ctypes.py_object(_OutOfTime)
                    )


class _TracingClock:
    """Times a round where there are no threads, by looking at the time on each line of a bot."""

    def __enter__(self) -> None:
        self._looks = 0
        self._next_look = 0.0
        self._usual_tracer = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *_error: object) -> None:
        sys.settrace(self._usual_tracer)

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename.startswith(_OUR_FOLDER):
            return None  # our own lines need no watching, and run faster without
        return self._on_line

    def _on_line(self, _frame: FrameType, _event: str, _value: object) -> Any:
        now = time.monotonic()
        if now >= self._next_look:
            self._looks += 1
            self._next_look = now + _SECONDS_A_ROUND / _LOOKS
            if self._looks > _LOOKS:
                raise _OutOfTime
        return self._on_line


@contextmanager
def refereed() -> Iterator[AbstractContextManager[None]]:
    """Forbid waiting for the keyboard and ending the notebook. Yield a clock for each round."""
    with ExitStack() as stack:
        _forbid(stack, builtins, "input", "It called input(). A bot must decide by itself.")
        shell = get_ipython()
        if hasattr(shell, "ask_exit"):  # in IPython, exit() calls this and raises nothing
            _forbid(stack, shell, "ask_exit", "It called exit().")
        if not HAS_THREADS:
            yield _TracingClock()
            return
        clock = _ThreadClock()
        is_over = threading.Event()
        stack.callback(is_over.set)
        threading.Thread(target=clock.watch, args=[is_over], daemon=True).start()
        yield clock


def _forbid(stack: ExitStack, owner: object, name: str, reason: str) -> None:
    """Make calling one of `owner`'s functions a foul, until the stack is closed."""

    def foul(*_arguments: object) -> NoReturn:
        raise Foul(reason)

    usual: Callable[..., object] = getattr(owner, name)
    stack.callback(setattr, owner, name, usual)
    setattr(owner, name, foul)
