"""What a challenge or a class lays over the felt. Each part is built when it is first needed."""

from bjwidgets.core.view import View
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.board import BoardScreen
from bjwidgets.ui.panels.challenge_card import NameCard, ScoreCard, ShowHand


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
        self._make = make
        self._run = run
        self._session = session
        self._bridge = bridge
        self._show_hand = show_hand
        self._name_card: NameCard | None = None
        self._score_card: ScoreCard | None = None
        self._board_screen: BoardScreen | None = None
        self.widget = make.column("bj-overlays")

    def draw(self, view: View, *, is_busy: bool, is_replaying: bool) -> None:
        """Show whichever is due. A replay puts them all aside, and a board hides the cards."""
        board = None if is_replaying else self._session.boards.open
        challenge = None
        if not (board or is_replaying or is_busy or self._session.course.is_open):
            challenge = self._session.challenges.current

        if challenge and self._name_card is None:
            self._build_cards()
        if board and self._board_screen is None:
            self._build_board_screen()

        if self._name_card:
            has_player = bool(view.seats)
            self._name_card.draw(None if has_player else challenge)
        if self._score_card:
            is_over = challenge and challenge.is_over(view)
            self._score_card.draw(challenge if is_over else None)
        if self._board_screen:
            self._board_screen.draw(board)

    def _build_cards(self) -> None:
        self._name_card = NameCard(self._make, self._session)
        self._score_card = ScoreCard(self._make, self._session, self._show_hand)
        self.widget.children += (self._name_card.widget, self._score_card.widget)

    def _build_board_screen(self) -> None:
        self._board_screen = BoardScreen(
            self._make, self._run, self._session, self._bridge, self._show_hand
        )
        self.widget.children += (self._board_screen.widget,)
