"""The link and QR code that bring other devices to this table, and the host's settings."""

from html import escape
from typing import Final

import ipywidgets as w

from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, phrase_in, say, say_count
from bjwidgets.session.invitation import Invitation
from bjwidgets.session.room import COUNTDOWNS
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, show_if
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.for_a_class import ForAClass
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.qr_code import qr_html

_SERVE_A_ROOM: Final = phrase(
    "For other devices on your network, start the table with <code>bjwidgets --ip 0.0.0.0</code>."
)
_OFFER: Final = phrase("Let others watch this table and sit at it, each on their own device.")
_STOP_SHARING: Final = phrase(
    "Close the table to everyone else? The link stops working, and you play every seat."
)


class InvitePanel(Panel):
    """Shares the table, or sets a class a challenge. Nothing is shared until Share is pressed."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._text = make.html("bj-prose bj-invite")
        this_game = make.meaning(lambda: (session.game, bool(session.sharing())))
        self._share = make.button(
            phrase_in("let others join the table", "Share"), session.share, "bj-primary", this_game
        )
        self._countdown = make.field(
            w.Dropdown, phrase("Countdown"), self._set_countdown, options=_countdowns()
        )
        self._stop = make.button(phrase("Stop sharing"), self._ask, meaning=this_game)
        self._hosts_controls = make.column("bj-fields", [self._countdown, self._stop])
        self._question = Question(make, phrase("Keep sharing"))
        self._for_a_class = ForAClass(make, session)
        sharing_parts = [self._text, self._share, self._hosts_controls, self._question.widget]
        self.widget = make.column("bj-panel", [*sharing_parts, self._for_a_class.widget])

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, _view: View) -> None:
        """Show the link and what the host has set, or else the way to share."""
        session = self._session
        self._for_a_class.draw()
        sharing = session.sharing()
        why_not = session.why_not_share()
        show_if(self._hosts_controls, sharing and not self._question.is_open)
        show_if(self._share, not sharing and not why_not)
        if sharing is None:
            self._text.value = f"<p>{why_not or _OFFER}</p>"
            if HAS_SERVER and not session.can_share:
                self._text.value += f"<p>{_SERVE_A_ROOM}</p>"
            return
        self._text.value = _described(sharing.invitation)
        self._countdown.options = _countdowns()  # the language may have changed
        self._countdown.value = sharing.countdown
        allow(self._stop, session.why_not(Request.MANAGE_ROOM))
        self._countdown.disabled = self._stop.disabled

    def _set_countdown(self) -> None:
        self._session.set_countdown(self._countdown.value)

    def _ask(self) -> None:
        self._question.ask(_STOP_SHARING, phrase("Yes, stop sharing"), self._session.stop_sharing)


def _countdowns() -> tuple[tuple[str, int], ...]:
    """Return the choices for the menu of countdowns."""
    return tuple(
        (say_count("{count} second", "{count} seconds", seconds), seconds) for seconds in COUNTDOWNS
    )


def _described(invite: Invitation) -> str:
    link = escape(invite.link)
    anchor = f'<p><a href="{link}" target="_blank" rel="noreferrer">{link}</a></p>'
    if not invite.reaches_others:
        warning = say("This link works only on this computer.")
        return f"{qr_html(invite.link)}{anchor}<p><b>{warning}</b> {_SERVE_A_ROOM}</p>"
    sentences = [say("Whoever opens it watches, and can sit at a free seat.")]
    if invite.other_hosts:
        addresses = ", ".join(invite.other_hosts)
        sentences.append(
            say("If it does not open, try this computer at {addresses}.", addresses=addresses)
        )
    about = "".join(f"<p>{sentence}</p>" for sentence in sentences)
    return qr_html(invite.link) + anchor + about
