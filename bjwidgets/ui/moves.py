"""Turns clicks into a table's commands."""

from collections.abc import Callable
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove
from bjwidgets.storage.shared_table import SharedTable
from bjwidgets.ui.access import Access
from bjwidgets.ui.session import Session

_TOO_LATE: Final = "That was meant for an earlier turn, so it was not played."


class Moves:
    """`is_late` says whether a click arriving now was made before the screen had caught up."""

    def __init__(self, session: Session, is_late: Callable[[], bool]) -> None:
        self._session, self._is_late = session, is_late

    def check_in_time(self) -> None:
        """Refuse a click that was meant for a turn that has passed."""
        if self._is_late():
            raise IllegalMove(_TOO_LATE)

    def deal(self) -> None:
        """Place the bets on offer and deal, without waiting for anyone."""
        table = self._session.table
        if isinstance(table, SharedTable):
            table.deal()
        else:
            table._as_one(self._bet_and_deal, is_urgent=True)

    def ready(self) -> None:
        """Deal, or where others are playing, say that this visitor is ready."""
        table = self._session.table
        if isinstance(table, SharedTable) and Access.to(table).is_shared:
            table.ready()
        else:
            self.deal()

    def rejoin(self) -> None:
        """Come back from sitting out, when the round at a shared table ends."""
        if isinstance(table := self._session.table, SharedTable):
            table.rejoin()
            self._session.changed()

    def act(self, action: Action) -> None:
        """Decide for the hand in turn."""
        self.check_in_time()
        self._session.table.act(action)

    def bet(self, name: str, amount: int | str) -> None:
        """Set a player's bet."""
        self._session.table.bet(name, amount)

    def sit_out(self, name: str) -> None:
        """Clear a player's bet."""
        self._session.table.sit_out(name)

    def _bet_and_deal(self) -> None:
        # Remembered bets are only an offer until now, so a table played from code is unaffected.
        table = self._session.table
        for seat in table.view().seats:
            if not (seat.bet or seat.bot) and (offer := seat.offered_bet(table.rules)):
                table.bet(seat.name, offer)
        table.deal()
