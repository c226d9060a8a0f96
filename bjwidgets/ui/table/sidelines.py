"""What a watcher sees beside the felt: the QR code to join by, and the standings."""

from html import escape

from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.locale import say
from bjwidgets.session.invitation import Invitation
from bjwidgets.session.seating import Gain
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.text.qr_code import qr_html


class Sidelines:
    """Shows the standings and the QR code to a watcher, and nothing to anyone with a seat."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._gains: list[Gain] = []
        self.widget = make.html("bj-boards")

    def draw(self, *, is_busy: bool) -> None:
        """Show both. The standings wait for the screen, so that no result comes early."""
        seating = self._session.seating
        sharing = self._session.sharing() if seating.is_watching else None
        if sharing is None:
            self.widget.value = ""
            return
        if not is_busy:
            self._gains = seating.standings()
        self.widget.value = _standings(self._gains) + _how_to_join(sharing.invitation)


def _how_to_join(invite: Invitation) -> str:
    _scheme, _, address = invite.link.partition("//")
    address = escape(address).replace("?", "<wbr>?")  # a long address may break there
    title = say("Scan to join") if invite.reaches_others else say("Join on this computer only")
    return f'<div class="bj-join">{qr_html(invite.link)}<p><b>{title}</b>{address}</p></div>'


def _standings(standings: list[Gain]) -> str:
    if not standings:
        return ""
    items = "".join(
        f"<li><bdi>{escape(name)}</bdi> {format_money(to_dollars(cents), signed=True)}</li>"
        for name, cents in standings
    )
    title = say("Standings, by gain")
    return f'<div class="bj-standings"><b>{title}</b><ol>{items}</ol></div>'
