"""What a shared table adds to the screen: the countdown, and a watcher's QR code and standings."""

import time
from html import escape

from bjwidgets.core.money import CENTS, format_money, to_dollars
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.storage.shared_table import SharedTable
from bjwidgets.ui.access import Access
from bjwidgets.ui.invitation import invitation, qr_html
from bjwidgets.ui.kit import Kit
from bjwidgets.ui.session import Session


class Audience:
    """Both widgets are empty in solo play."""

    def __init__(self, kit: Kit, session: Session) -> None:
        self._session = session
        self.boards = kit.html("bj-boards")
        self.countdown = kit.html("bj-countdown")
        self._deadline: float | None = None

    def draw(self, view: View, access: Access, *, is_busy: bool) -> None:
        """Show the boards to a watcher, and the countdown once the screen has caught up."""
        table, boards, deadline = self._session.table, "", None
        if isinstance(table, SharedTable):
            deadline = None if is_busy else table.deadline()
            if access.is_watching:
                link = invitation(self._session.page_url, table.room.code).link
                boards = _join_board(link) + _standings(view)
        self.boards.value = boards
        if deadline != self._deadline:
            self._deadline = deadline
            self.countdown.value = "" if deadline is None else _timer(view, deadline - time.time())


def _timer(view: View, seconds: float) -> str:
    """Return a timer for room.js to run, since a phone's clock may differ from the server's."""
    label = "Stands in" if view.in_round else "Deal in"
    return f'<p role="timer">{label} <b data-seconds="{seconds:.3f}">{seconds:.0f}</b> s</p>'


def _join_board(link: str) -> str:
    address = escape(link.partition("//")[2]).replace("?", "<wbr>?")
    return f'<div class="bj-join">{qr_html(link)}<p><b>Scan to join</b>{address}</p></div>'


def _standings(view: View) -> str:
    seats = sorted(view.seats, key=lambda seat: -_worth(seat))
    items = "".join(
        f"<li><span>{escape(seat.name)}</span> {format_money(to_dollars(_worth(seat)))}</li>"
        for seat in seats
    )
    return f'<div class="bj-standings"><b>Standings</b><ol>{items}</ol></div>' * bool(seats)


def _worth(seat: Seat) -> int:
    """Return a seat's cents with its open stakes, which are not lost until they are."""
    open_bets = sum(hand.bet for hand in seat.hands if not hand.outcome)
    return seat.cents + CENTS * open_bets + seat.insurance_cents * bool(open_bets)
