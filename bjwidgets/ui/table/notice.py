"""The message over the status line: why something was refused, and news."""

import math
import time
from functools import partial
from html import escape
from typing import Final

from bjwidgets.core.view import View
from bjwidgets.locale import phrase
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import Input, WidgetFactory
from bjwidgets.ui.browser.runner import Runner

#: Clicking away from a field sends the field and then the click, about this close together.
_ONE_GESTURE_SECONDS: Final = 0.5
_READING_SECONDS: Final = 4.0
_NEVER: Final = -math.inf


class Notice:
    """Shows refusals and news.

    A refusal stays until the player does something else, or the game has moved on. News stays
    until the player does something while it is on their screen.
    """

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._run = run
        self._session = session
        self._refusal = ""
        #: The last round that had been dealt when the refusal was made.
        self._round = 0
        #: The time by which the refusal will have been read, or None if it has no time limit.
        self._read_by: float | None = None
        self._edited_at = _NEVER
        self._news = make.meaning(lambda: session.news)
        self._text = make.html("bj-alert")
        # OK needs no handler, since `on_input` clears the news at any click.
        self._seen = make.button(phrase("OK"), lambda: None, "bj-seen")
        self.widget = make.row("bj-notice")

    def show(self, refusal: str) -> None:
        """Show a refusal, or none if it is empty."""
        self._refusal = refusal
        self._round = self._session.game.position.state.round
        self._read_by = time.monotonic() + _READING_SECONDS
        self.draw()

    def show_fault(self, fault: str) -> None:
        """Show why a bot failed. It is long, so it has no time limit."""
        self.show(fault)
        self._read_by = None

    def withdraw(self, refusal: str) -> None:
        """Take back a refusal that no longer holds, if it is the one on show."""
        if self._refusal == refusal:
            self.show("")

    def draw(self) -> None:
        """Bring the news up to date."""
        news = self._session.news
        message = " ".join([*news, self._refusal]).strip()
        self._text.value = f"<p>{escape(message)}</p>" if message else ""
        self.widget.children = [self._text, self._seen] if news else [self._text]

    def on_moves(self, view: View) -> None:
        """Hear that the screen has moved on to `view`, so that a refusal is out of date.

        It goes once there has been time to read it, and at the latest when the next round ends.
        """
        if not self._refusal:
            return
        has_ended_a_later_round = view.round > self._round and not view.in_round
        if has_ended_a_later_round or view.round > self._round + 1:
            self.show("")
        elif self._read_by is not None:
            time_to_read = self._read_by - time.monotonic()
            self._run.later(time_to_read, partial(self._clear_if_read, self._read_by))

    def _clear_if_read(self, read_by: float) -> None:
        if self._read_by == read_by:  # or else a newer refusal has taken its place
            self.show("")

    def on_input(self, made: Input) -> None:
        """Clear the message, unless this is the very click that finished a refused edit."""
        now = time.monotonic()
        if made.is_edit or now - self._edited_at > _ONE_GESTURE_SECONDS:
            self._refusal = ""
        self._edited_at = now if made.is_edit else _NEVER
        if self._session.news and self._news.was_on(made.picture):
            self._session.mark_seen(self._session.news)
