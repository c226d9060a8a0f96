"""What a watcher sees beside the felt: the QR code to join by, and the standings."""

from html import escape

from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.session.invitation import Invitation
from bjwidgets.session.seating import Gain
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.text.qr_code import qr_html


class Sidelines:
    """Empty for anyone with a seat."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._standings = ""
        self.widget = make.html("bj-boards")

    def draw(self, *, is_busy: bool) -> None:
        """Show the boards. The standings wait for the screen, so that no result comes early."""
        seating = self._session.seating
        sharing = seating.is_watching and self._session.sharing()
        if sharing and not is_busy:
            self._standings = _standings(seating.standings())
        self.widget.value = self._standings + _join_board(sharing.invitation) if sharing else ""


def _join_board(invite: Invitation) -> str:
    address = escape(invite.link.partition("//")[2]).replace("?", "<wbr>?")
    title = "Scan to join" if invite.reaches_others else "Join on this computer only"
    return f'<div class="bj-join">{qr_html(invite.link)}<p><b>{title}</b>{address}</p></div>'


def _standings(standings: list[Gain]) -> str:
    items = "".join(
        f"<li><bdi>{escape(name)}</bdi> {format_money(to_dollars(cents), signed=True)}</li>"
        for name, cents in standings
    )
    return items and f'<div class="bj-standings"><b>Standings, by gain</b><ol>{items}</ol></div>'
