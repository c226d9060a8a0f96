"""Sends all the changes of a draw as one message, which batch.js applies in one go.

A message for each changed trait made a click five times as slow as a bare button's, and could
show a picture half drawn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets as w


class Batch:
    """Holds back the changes of its widgets while `is_collecting` says so."""

    def __init__(self, is_collecting: Callable[[], bool]) -> None:
        self._is_collecting = is_collecting
        self._changed = defaultdict[w.Widget, set[str]](set)

    def include(self, widget: w.Widget) -> None:
        """Take over the sending of a widget's changes."""
        widget.send_state = partial(self._note, widget)

    def send(self, channel: w.Widget) -> None:
        """Send what has been held back, and anything that changes while that is being sent.

        It must never sleep. In a browser even `time.sleep(0)` lets clicks and results in, and the
        table would take them for its own changes.
        """
        while self._changed:
            sending = self._changed
            try:
                self._changed = defaultdict(set)
                states = {each.model_id: each.get_state(keys) for each, keys in sending.items()}
                channel.send({"type": "batch", "states": states})
            except BaseException:  # after an interrupt, the next batch carries these too
                for widget, keys in sending.items():
                    self._changed[widget] |= set(keys)
                raise

    def _note(self, widget: w.Widget, key: str | Iterable[str] | None = None) -> None:
        if key is None or not self._is_collecting():
            type(widget).send_state(widget, key)
        elif keys := {key} if isinstance(key, str) else set(key):
            self._changed[widget] |= keys
