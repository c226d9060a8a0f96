"""Raising `KeyboardInterrupt` at a chosen line of the package."""

import sys
from contextlib import suppress
from pathlib import Path

import bjwidgets

PACKAGE = str(Path(bjwidgets.__file__).parent)


def interrupted(command, line):
    """Run a command, interrupt it at the `line`-th line it runs, and say whether it got so far."""
    count = 0

    def trace(frame, event, _argument):
        nonlocal count
        if not frame.f_code.co_filename.startswith(PACKAGE):
            return None
        if frame.f_code.co_name == "__del__":
            return None  # Python would only print an interrupt that is raised there
        if event == "line":
            count += 1
        if count > line:
            raise KeyboardInterrupt  # which also ends the tracing
        return trace

    before = sys.gettrace()
    with suppress(KeyboardInterrupt):
        try:
            sys.settrace(trace)
            command()
        finally:
            sys.settrace(before)
    return count > line
