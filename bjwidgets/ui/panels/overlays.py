"""What a challenge or a class lays over the felt. Each part is built when it is first needed."""

from typing import TYPE_CHECKING

from bjwidgets.core.view import View
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.challenge_card import NameCard, ScoreCard, ShowHand

if TYPE_CHECKING:
    from bjwidgets.ui.panels.board import BoardScreen


class Overlays:
    """The name card, the scorecard and the board."""

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        bridge: Bridge,
        show_hand: ShowHand,
    ) -> None:
        self._make, self._run, self._session = make, run, session
        self._bridge, self._show_hand = bridge, show_hand
        self._cards: tuple[NameCard, ScoreCard] | None = None
        self._board: BoardScreen | None = None
        self.widget = make.column("bj-overlays")

    def draw(self, view: View, *, is_busy: bool, is_replaying: bool) -> None:
        """Show whichever is due. A replay puts them aside."""
        make, session = self._make, self._session
        board = None if is_replaying else session.boards.open
        current = None if board or is_replaying or is_busy else session.challenges.current
        if current and self._cards is None:
            self._cards = NameCard(make, session), ScoreCard(make, session, self._show_hand)
            self.widget.children += tuple(card.widget for card in self._cards)
        if board and self._board is None:
            from bjwidgets.ui.panels.board import BoardScreen  # only a teacher needs it

            self._board = BoardScreen(make, self._run, session, self._bridge, self._show_hand)
            self.widget.children += (self._board.widget,)
        if self._cards:
            self._cards[0].draw(None if view.seats else current)
            self._cards[1].draw(current if current and current.is_over(view) else None)
        if self._board:
            self._board.draw(board)
