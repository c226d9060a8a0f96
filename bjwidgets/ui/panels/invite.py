"""The link and QR code that bring other devices to this table, and the host's settings."""

from html import escape

import ipywidgets as w

from bjwidgets.challenge.challenge import USUAL_ROUNDS
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.view import View
from bjwidgets.session.invitation import Invitation
from bjwidgets.session.room import COUNTDOWNS
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.qr_code import qr_html

_SERVE_A_ROOM = (
    "For other devices on your network, start the table with <code>bjwidgets --ip 0.0.0.0</code>."
)
_OFFER = "Let others watch this table and sit at it, each on their own device."
_CLASS = "Everyone plays the same deals under these rules, and your board shows who played best."
_LENGTHS = (5, 10, USUAL_ROUNDS, 30, 50, 100)
_STOP_SHARING = "Close the table to everyone else? The link stops working, and you play every seat."


class InvitePanel(Panel):
    """Nothing is shared until Share is pressed."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._text = make.html("bj-prose bj-invite")
        which = make.meaning(lambda: (session.game, bool(session.sharing())))
        self._share = make.button("Share", session.share, "bj-primary", which)
        options = [(f"{seconds} seconds", seconds) for seconds in COUNTDOWNS]
        self._countdown = make.field(w.Dropdown, "Countdown", self._set_countdown, options=options)
        self._stop = make.button("Stop sharing", self._ask, meaning=which)
        self._hosts = make.column("bj-fields", [self._countdown, self._stop])
        self._question = Question(make, "Keep sharing")
        self._about_class = make.html("bj-prose")
        lengths = [(str(rounds), rounds) for rounds in _LENGTHS]
        self._rounds = make.field(
            w.Dropdown, "Rounds", lambda: None, options=lengths, value=USUAL_ROUNDS
        )
        none_open = make.meaning(lambda: session.boards.open)
        self._set = make.button("Set a challenge", self._set_challenge, "bj-primary", none_open)
        parts = [self._text, self._share, self._hosts, self._question.widget]
        parts += [self._about_class, self._rounds, self._set, make.html()]
        self.widget = make.column("bj-panel", parts)

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, _view: View) -> None:
        """Show the link and what the host has set, or else the way to share."""
        sharing, why_not = self._session.sharing(), self._session.why_not_share()
        no_board = self._session.boards.why_not_set()
        self._about_class.value = f"<h3>For a class</h3><p>{escape(no_board) or _CLASS}</p>"
        for widget in self._rounds, self._set:
            mark(widget, "bj-hidden", no_board)
        mark(self._hosts, "bj-hidden", not sharing or self._question.is_open)
        mark(self._share, "bj-hidden", sharing or why_not)
        if sharing is None:
            hint = f"<p>{_SERVE_A_ROOM}</p>" if HAS_SERVER and not self._session.can_share else ""
            self._text.value = f"<p>{why_not or _OFFER}</p>{hint}"
            return
        self._text.value = _described(sharing.invitation)
        self._countdown.value = sharing.countdown
        allow(self._stop, self._session.why_not(Request.MANAGE_ROOM))
        self._countdown.disabled = self._stop.disabled

    def _set_countdown(self) -> None:
        self._session.set_countdown(self._countdown.value)

    def _set_challenge(self) -> None:
        self._session.boards.set_challenge(self._rounds.value)

    def _ask(self) -> None:
        self._question.ask(_STOP_SHARING, "Yes, stop sharing", self._session.stop_sharing)


def _described(invite: Invitation) -> str:
    link = escape(invite.link)
    anchor = f'<p><a href="{link}" target="_blank" rel="noreferrer">{link}</a></p>'
    about = "<p>Whoever opens it watches, and can sit at a free seat.</p>"
    if not invite.reaches_others:
        about = f"<p><b>This link works only on this computer.</b> {_SERVE_A_ROOM}</p>"
    elif invite.other_hosts:
        about += (
            f"<p>If it does not open, try this computer at {', '.join(invite.other_hosts)}.</p>"
        )
    return qr_html(invite.link) + anchor + about
