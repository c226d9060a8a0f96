"""The page's title, and what it says about the link that led here."""

from html import escape

from bjwidgets.session.invitation import notebook_beside
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, mark


class Title:
    """Says that everyone gets the same deals only while that is so."""

    def __init__(self, make: WidgetFactory, session: Session, *, is_page: bool) -> None:
        self._session, self._is_page = session, is_page
        self._text = make.html("bj-heading")
        which = make.meaning(lambda: session.game)
        self._back = make.button(
            "Back to the link's game", session.return_to_link, "bj-back", which
        )
        self.widget = make.row("bj-title", [self._text, self._back])

    def draw(self) -> None:
        """Bring the line up to date."""
        session, game = self._session, self._session.game
        has_left, note = session.has_left_link() and not session.boards.open, ""
        is_alone = len(game.view().seats) == 1 and not game.view().seats[0].bot
        is_ordinary = not (session.seating.last_round or session.boards.open)
        if has_left:
            note = "<p>This is no longer the link's game.</p>"
        elif (
            self._is_page
            and is_alone
            and is_ordinary
            and game.seed is not None
            and not game.rules.penetration
        ):
            note = (
                f"<p>Seed {game.seed}: shuffled every round, so everyone gets the same deals.</p>"
            )
        self._text.value = f"<h1>Blackjack</h1>{self._notebook_link()}{note}"
        mark(self._back, "bj-hidden", not has_left)

    def _notebook_link(self) -> str:
        address = notebook_beside(self._session.page_url)
        is_in_class = self._session.challenges.current or self._session.boards.open
        if not address or not self._is_page or is_in_class:
            return ""
        return f'<a class="bj-to-notebook" href="{escape(address)}" target="_blank">Notebook</a>'
