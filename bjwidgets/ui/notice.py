"""The message that says why something was refused."""

import time
from html import escape
from typing import Final

from bjwidgets.ui.kit import Kit

#: Clicking away from a field sends the field and then the click, about this close together.
_ONE_GESTURE_SECONDS: Final = 0.5


class Notice:
    """Shows a message until the player does something else."""

    def __init__(self, kit: Kit) -> None:
        self.widget = kit.html("bj-notice bj-alert")
        self._edited_at = -_ONE_GESTURE_SECONDS

    def show(self, message: str) -> None:
        """Show a message, or none if it is empty."""
        self.widget.value = f"<p>{escape(message)}</p>" if message else ""

    def on_input(self, *, is_edit: bool) -> None:
        """Clear the message, unless this is the very click that finished a refused edit."""
        now = time.monotonic()
        if is_edit or now - self._edited_at > _ONE_GESTURE_SECONDS:
            self.show("")
        self._edited_at = now if is_edit else -_ONE_GESTURE_SECONDS
