"""Seats that were asked for during a round, and are kept until it ends."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bjwidgets.core.seat import Seat
from bjwidgets.storage.journal import Journal


class Reservation(NamedTuple):
    """Who will sit where. `sitting` is how many had sat in that seat before."""

    seat: int
    name: str
    visitor: str
    time: float
    sitting: int


class WaitingList:
    """One game's reservations, kept in the journal so that a reload loses none.

    None is ever crossed off: the next sitting in its seat ends it, so a kernel that is killed
    while seating someone cannot leave it half used.
    """

    def __init__(self, journal: Journal, game: int) -> None:
        self._journal, self._key = journal, f"waiting {game}"
        self._stored: list[Reservation] = []
        #: How many have sat in each seat so far.
        self.sittings = Counter[int]()

    def read(self) -> None:
        """Take in other visitors' reservations."""
        self._take_in(self._journal.note(self._key))

    def pending(self, seated: Iterable[Seat]) -> list[Reservation]:
        """Return the reservations that can still be honoured."""
        names = {seat.name.casefold() for seat in seated}
        return [
            each
            for each in self._stored
            if each.sitting == self.sittings[each.seat] and each.name.casefold() not in names
        ]

    def add(self, reserve: Callable[[], Reservation]) -> None:
        """Store what `reserve` returns. Nobody else can reserve while it chooses."""

        def extended(rows: Any) -> list[Reservation]:
            self._take_in(rows)
            return [*self.pending(()), reserve()]

        self._journal.change_note(self._key, extended)
        self.read()

    def _take_in(self, rows: Any) -> None:
        self._stored = [Reservation(*row) for row in rows or ()]
