"""Gets the learner's standing without holding up a click."""

from functools import partial

from bjwidgets.core.rules import Rules
from bjwidgets.session.session import Session
from bjwidgets.training.standing import Standing
from bjwidgets.training.syllabus import PricedCell, syllabus
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner


class StandingSource:
    """Has the odds that the record needs worked out in the background."""

    def __init__(self, run: Runner, session: Session) -> None:
        self._run = run
        self._session = session
        self._working_out = BackgroundWork(run, self._receive)
        #: The rules whose odds are being worked out.
        self._awaited: Rules | None = None

    def standing(self) -> Standing | None:
        """Return the standing under the table's rules, or None until their odds have come."""
        learning = self._session.learning
        rules = self._session.table.rules
        if not learning.has_odds(rules) and rules != self._awaited:
            self._awaited = rules
            self._working_out.start(partial(syllabus, rules))
        if learning.has_odds(rules):
            return learning.standing(rules)
        return None

    def _receive(self, priced_cells: dict[str, PricedCell]) -> None:
        if self._awaited:
            self._session.learning.take_odds(self._awaited, priced_cells)
        self._awaited = None
        self._run.changed()
