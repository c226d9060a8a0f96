"""Sends all the changes of a draw as one message, which batch.js applies in one go.

A message for each changed trait made a click five times as slow as a bare button's, and could
show a picture half drawn.
"""

from collections import defaultdict
from collections.abc import Callable

import ipywidgets as w

from bjwidgets.ui.browser import hosts


class Batch:
    """Holds back the changes of its widgets while `is_collecting` says so."""

    def __init__(self, is_collecting: Callable[[], bool]) -> None:
        self._is_collecting = is_collecting
        self._changed = defaultdict[w.Widget, set[str]](set)

    def include(self, widget: w.Widget) -> None:
        """Take over the sending of a widget's changes."""
        hosts.intercept_changes(widget, self._hold_back)

    def send(self, channel: w.Widget) -> None:
        """Send what has been held back, and anything that changes while that is being sent.

        It must never sleep. In a browser even `time.sleep(0)` lets clicks and results in, and the
        table would take them for its own changes.
        """
        while self._changed:
            sending = self._changed
            try:
                self._changed = defaultdict(set)
                states = {
                    widget.model_id: hosts.state_of(widget, names)
                    for widget, names in sending.items()
                }
                channel.send({"type": "batch", "states": states})
            except BaseException:  # after an interrupt, the next batch carries these too
                for widget, names in sending.items():
                    self._changed[widget] |= names
                raise

    def _hold_back(self, widget: w.Widget, names: set[str]) -> bool:
        """Keep some changed traits for the next batch, or return False if none is being made."""
        if not self._is_collecting():
            return False
        if names:
            self._changed[widget] |= names
        return True
