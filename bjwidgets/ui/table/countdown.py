"""The timer of a shared table. room.js counts it down in the browser."""

from bjwidgets.core.view import View
from bjwidgets.locale import say
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory


class Countdown:
    """Says how long the table will still wait for a player. It is empty in solo play."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self.widget = make.html("bj-countdown")

    def draw(self, view: View, *, is_busy: bool) -> None:
        """Show the timer, unless the screen `is_busy` catching up with the game."""
        self.widget.value = "" if is_busy else self._timer(view)

    def _timer(self, view: View) -> str:
        deadline = self._session.seating.deadline()
        if deadline is None:
            return ""
        sharing = self._session.sharing()
        if sharing is None:
            return ""
        figure = f'<b data-deadline="{deadline:.3f}">{sharing.countdown}</b>'
        return f'<p role="timer">{_warning(view, figure)}</p>'


def _warning(view: View, seconds: str) -> str:
    """Say what happens when the time is up."""
    if view.insuring:
        # Translators: A short timer. Insurance is declined for a player who does not answer.
        return say("Declines in {seconds} s", seconds=seconds)
    if view.in_round:
        # Translators: A short timer. The hand stands if its player does not answer.
        return say("Stands in {seconds} s", seconds=seconds)
    return say("Deal in {seconds} s", seconds=seconds)
