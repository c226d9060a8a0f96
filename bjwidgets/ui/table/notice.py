"""The message over the status line: why something was refused, and news."""

import time
from functools import partial
from html import escape
from typing import Final

from bjwidgets.core.view import View
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import Input, WidgetFactory
from bjwidgets.ui.browser.runner import Runner

#: Clicking away from a field sends the field and then the click, about this close together.
_ONE_GESTURE_SECONDS: Final = 0.5
_READING_SECONDS: Final = 4.0


class Notice:
    """A refusal stays until the player does something else, or the game has moved on.

    News stays until the player does something while it is on their screen.
    """

    def __init__(self, make: WidgetFactory, run: Runner, session: Session) -> None:
        self._run = run
        self._session = session
        self._refusal = ""
        #: The last round that had been dealt when the refusal was made.
        self._round = 0
        #: When the refusal can be taken to have been read, or None if it is not to go by itself.
        self._read_at: float | None = None
        self._edited_at = -_ONE_GESTURE_SECONDS
        self._news = make.meaning(lambda: session.news)
        self._text = make.html("bj-alert")
        self._seen = make.button("OK", lambda: None, "bj-seen")
        self.widget = make.row("bj-notice")

    def show(self, refusal: str) -> None:
        """Show a refusal, or none if it is empty."""
        self._refusal = refusal
        self._round = self._session.game.position.state.round
        self._read_at = time.monotonic() + _READING_SECONDS
        self.draw()

    def show_fault(self, fault: str) -> None:
        """Show why a bot failed. It stays for the rest of the round, for the bot's author."""
        self.show(fault)
        self._read_at = None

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
        finished_rounds = view.round - view.in_round
        if finished_rounds > self._round:
            self.show("")
        elif self._read_at is not None:
            time_to_read = self._read_at - time.monotonic()
            self._run.later(time_to_read, partial(self._clear_if_read, self._read_at))

    def _clear_if_read(self, read_at: float) -> None:
        if self._read_at == read_at:  # or else a newer refusal has taken its place
            self.show("")

    def on_input(self, made: Input) -> None:
        """Clear the message, unless this is the very click that finished a refused edit."""
        now = time.monotonic()
        if made.is_edit or now - self._edited_at > _ONE_GESTURE_SECONDS:
            self._refusal = ""
        self._edited_at = now if made.is_edit else -_ONE_GESTURE_SECONDS
        if self._session.news and self._news.was_on(made.picture):
            self._session.mark_seen(self._session.news)
