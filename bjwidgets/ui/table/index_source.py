"""The indices that the visitor has asked for, worked out in the background."""

from functools import partial
from typing import TYPE_CHECKING

from bjwidgets.core.rules import Rules
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.locale import say
from bjwidgets.session.session import Session
from bjwidgets.session.settings import IndexSet, Standard
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner

if TYPE_CHECKING:
    from bjwidgets.training.judge import Basis


class IndexSource:
    """Gives the coach and the panels their indices. None are worked out until one of them asks."""

    def __init__(self, run: Runner, session: Session) -> None:
        self._run = run
        self._session = session
        self._working_out = BackgroundWork(run, self._receive)
        self._wanted: tuple[Rules, CountSystem] | None = None
        self._chosen: dict[IndexSet, Indices] = {}

    @property
    def is_coaching(self) -> bool:
        """Whether the coach should name indices. A challenge goes by the chart alone."""
        return self._session.settings.has_indices and not self._session.challenges.current

    @property
    def working(self) -> str:
        """A paragraph to show in the place of the indices while they are being worked out."""
        system = self._session.settings.count_system.name
        note = say("Working out the {system} indices for these rules…", system=system)
        return f'<p class="bj-pending">{note}</p>'

    def plays(self) -> Indices | None:
        """Return the chosen indices, or None if they are off or not yet worked out.

        The table is drawn again when they are ready.
        """
        settings = self._session.settings
        if not settings.has_indices:
            return None
        wanted = (self._session.table.rules, settings.count_system)
        if wanted != self._wanted:
            from bjwidgets.counting.indices import indices  # loads NumPy

            self._wanted = wanted
            self._chosen = {}
            self._working_out.start(partial(indices, *wanted))
        return self._chosen.get(settings.indices)

    def basis(self) -> "Basis | None":
        """Return what decisions are judged by, or None while that is being worked out."""
        from bjwidgets.training.judge import Basis  # loads NumPy

        if self._session.challenges.current:
            return Basis()
        standard = self._session.settings.standard
        plays = self.plays()
        is_by_indices = standard is Standard.INDICES and self.is_coaching
        if is_by_indices and plays is None:
            return None
        return Basis(standard is Standard.EXACT, plays, is_by_indices)

    def _receive(self, plays: Indices) -> None:
        """Keep the best so many of the plays for each choice. A choice with no size gets all."""
        self._chosen = {each: plays.top(each.size or len(plays)) for each in IndexSet}
        self._run.changed()
