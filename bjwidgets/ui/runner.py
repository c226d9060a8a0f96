"""Runs a table's handlers in one thread, and lets no error pass unseen."""

import asyncio
import sys
import traceback
from collections.abc import Callable

from bjwidgets.ui.kit import Handler


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Runner:
    """Called with a handler, runs it on the loop that made the table.

    Some JupyterLab versions deliver clicks on another thread, and ipywidgets shows an error in a
    callback to nobody. `report` is given a message for the page.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self.loop = _running_loop()
        self.is_closed = False
        #: How many handlers are running, one inside another.
        self.depth = 0
        self._report = report

    def __call__(self, handler: Handler) -> None:
        """Run a handler now, or as soon as the loop can if this is another thread."""
        if self.is_closed:
            return
        if self.loop and self.loop.is_running() and self.loop is not _running_loop():
            self.loop.call_soon_threadsafe(self, handler)
            return
        self.depth += 1
        try:
            handler()
        except ValueError as refusal:
            self._report(str(refusal))
        except Exception as error:
            traceback.print_exc(file=sys.__stderr__)  # the kernel swallows sys.stderr here
            self._report(f"Something went wrong: {type(error).__name__}: {error}")
        finally:
            self.depth -= 1
