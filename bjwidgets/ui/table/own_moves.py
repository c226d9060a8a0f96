"""Plays the visitor's moves, and tells their record of those that they made without advice."""

from bjwidgets.core.actions import Action
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Coaching


class OwnMoves:
    """Only the table's buttons come here, so no move by a bot, by code or by a guest is heard."""

    def __init__(self, session: Session) -> None:
        self._session = session
        #: The last decision for which advice was on show.
        self._advised: object = None

    def note_advice(self, *, is_chart_open: bool) -> None:
        """Remember if the play is being given away. Hiding it again does not take that back."""
        is_coach_speaking = self._session.settings.coach is Coaching.BEFORE
        if (is_chart_open or is_coach_speaking) and not self._is_advice_refused():
            self._advised = self._decision_due()

    def act(self, action: Action) -> None:
        """Decide for the hand in turn."""
        session = self._session
        view = session.game.view()
        # The course has its rule of thumb on show, so a right answer there proves nothing.
        was_advised = session.course.is_open or self._advised == self._decision_due()
        session.seating.act(action)  # if it is refused, nothing is heard
        if not was_advised:
            settings = session.settings
            system = settings.count_system if settings.is_counting else None
            session.learning.hear(view, action, system)

    def _is_advice_refused(self) -> bool:
        """Say whether advice is held back whatever the settings are, as it is in a challenge."""
        return bool(self._session.why_not(Request.ADVICE))

    def _decision_due(self) -> object:
        game = self._session.game
        view = game.view()
        return game, view.round, view.turn, view.hand_index, view.hand, view.insuring
