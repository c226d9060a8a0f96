"""A time limit on one call, which stops an endless loop without a second process.

The limit is on processor time, so a busy computer fails nobody. Where it can, a timer's signal
looks at the clock. Elsewhere (on Windows, on another thread, in a browser) a trace function does,
as a debugger would.

Take a student's `while True: try: ... except: pass`, called through `call_within(1, ...)`.

1. `call_within` notes a deadline, and starts the timer.
2. Fifty times a second `_on_tick` looks at the clock. Past the deadline, it raises `TimeUp` inside
   the student's loop.
3. The student's `except` catches that and drops it, so Python calls `Interruption.__del__`.
4. That starts `_trace`, which raises `TimeUp` again at the loop's next line, outside the `try`.
"""

import dis
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, Final, Self, TypeVar

from bjwidgets.core.platform import HAS_THREADS

T = TypeVar("T")

_TICK_SECONDS: Final = 0.02
#: Traced code runs more slowly, so it is given this many times as long.
_TRACING_ALLOWANCE: Final = 5
#: Reading the clock is slow, so the trace function does it only once in this many steps.
_STEPS_BETWEEN_LOOKS: Final = 200
#: Python's own code and ours is not followed line by line, as it has no endless loops.
_TRUSTED: Final = (
    "<frozen ",
    f"{Path(threading.__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1]}{os.sep}",
)
#: What `while True: pass` becomes in Python 3.11, where it never starts a new line.
_JUMP_TO_ITSELF: Final = bytes([dis.opmap["JUMP_BACKWARD"], 1])

_clock: Final = getattr(time, "thread_time", time.monotonic)


class Interruption(BaseException):
    """Ends the call that `call_within` is making, even if that code has a bare `except:`.

    Students often write `while True: try: ... except: print("Try again")`. So an interruption
    that is caught and dropped is raised again at the next line. Catch it outside `call_within`.
    """

    def __new__(cls, *args: object) -> Self:
        """Note that the call under way has been interrupted, and how."""
        if _running.limits:
            _running.limits[-1].interruption = partial(cls, *args)
        return super().__new__(cls, *args)

    def __del__(self) -> None:
        # Python calls this when the exception is dropped. If its call is still running, the
        # student's code has caught it, so have `_trace` raise it again at the next line.
        if any(limit.interruption for limit in _running.limits):
            _start_tracing(sys._getframe())  # noqa: SLF001 (it is documented)


class TimeUp(Interruption):
    """A call has used up its time."""


@dataclass
class _Limit:
    deadline: float
    #: Makes the exception with which the call must end, once it has been interrupted.
    interruption: Callable[[], Interruption] | None = None


class _Running(threading.local):
    """The limits in force on one thread, from the outermost to the innermost."""

    def __init__(self) -> None:
        self.limits: list[_Limit] = []
        self.steps = 0


_running: Final = _Running()


def call_within(seconds: float, function: Callable[..., T], *args: object) -> T:
    """Return `function(*args)`, or raise `TimeUp` once it has used `seconds` of processor time."""
    has_timer = _has_timer()
    if not has_timer:
        seconds *= _TRACING_ALLOWANCE
    limit = _Limit(_clock() + seconds)
    earlier_trace = sys.gettrace()
    _running.limits.append(limit)
    try:
        if not has_timer:
            sys.settrace(_trace)
        elif len(_running.limits) == 1:
            _start_timer()
        result = function(*args)
    except Exception:
        if limit.interruption is None:
            raise
    finally:
        _running.limits.pop()
        if has_timer and not _running.limits:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if sys.gettrace() is not earlier_trace:
            sys.settrace(earlier_trace)
    if limit.interruption is not None:  # the function caught it, and then returned or failed
        raise _outside_any_limit(limit.interruption)
    return result


def _outside_any_limit(interruption: Callable[[], Interruption]) -> Interruption:
    """Make an interruption that does not count against the calls that are still under way."""
    limits = _running.limits
    _running.limits = []
    try:
        return interruption()
    finally:
        _running.limits = limits


def _has_timer() -> bool:
    if not HAS_THREADS or not hasattr(signal, "setitimer"):
        return False
    return threading.current_thread() is threading.main_thread()


def _start_timer() -> None:
    # The handler stays afterwards, because a last signal that found none would end the process.
    signal.signal(signal.SIGPROF, _on_tick)
    signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)


def _on_tick(_signal: int, frame: FrameType | None) -> None:
    if frame is None or _is_keeping_time(frame):
        return
    for limit in _running.limits:
        if _clock() > limit.deadline:
            _end(limit)


def _end(limit: _Limit) -> None:
    """Interrupt a call that has passed its deadline."""
    limit.interruption = TimeUp
    limit.deadline = _clock() + _TICK_SECONDS  # time for its `finally` clauses to run
    raise TimeUp


def _is_keeping_time(frame: FrameType | None) -> bool:
    """Return whether this file's own code is at work, which must never be interrupted."""
    if frame is not None and frame.f_globals is vars(signal):
        frame = frame.f_back
    return frame is not None and frame.f_globals is globals()


def _start_tracing(frame: FrameType | None) -> None:
    """Trace the calls that are under way as well as new ones."""
    while frame is not None:
        if not frame.f_code.co_filename.startswith(_TRUSTED):
            frame.f_trace = _trace
        frame = frame.f_back
    sys.settrace(_trace)


def _trace(frame: FrameType, event: str, _argument: object) -> Any:
    """Hear of each call and each line, and raise an interruption if one is due."""
    if frame.f_globals is globals():
        return None
    is_trusted = frame.f_code.co_filename.startswith(_TRUSTED)
    # While an exception is being handled, the interruption may be on its way out already.
    if event == "line" and sys.exception() is None:
        for limit in _running.limits:
            if limit.interruption is not None:
                raise limit.interruption()
    _running.steps += 1
    if _running.steps % _STEPS_BETWEEN_LOOKS == 0:
        for limit in _running.limits:
            if _clock() > limit.deadline:
                _end(limit)
    if is_trusted:
        return None
    if event == "call" and _JUMP_TO_ITSELF in frame.f_code.co_code:
        frame.f_trace_opcodes = True
    return _trace
