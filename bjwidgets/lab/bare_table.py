"""The real `Table`, set up for long runs."""

from collections.abc import Sequence
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.table import Table

_UNLIMITED_CENTS: Final = 10**24


class BareTable(Table):
    """One seat, an unlimited bankroll, and no history."""

    def __init__(
        self, rules: Rules, player: str | Player, seed: int | None = None, stack: str = ""
    ) -> None:
        super().__init__(rules, [player], seed=seed, stack=stack)
        self._announce(ev.Rebought(1, _UNLIMITED_CENTS))

    @property
    def seat(self) -> Seat:
        """The one seat."""
        return self._state.seats[1]

    def _commit(self, events: Sequence[ev.Event]) -> None:
        """Keep nothing."""
