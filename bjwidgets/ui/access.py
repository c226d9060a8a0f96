"""What the visitor may do at the table on show, so that buttons can say so beforehand."""

from typing import NamedTuple

from bjwidgets.core.seat import Seat
from bjwidgets.core.table import Table
from bjwidgets.core.view import View
from bjwidgets.storage.shared_table import SharedTable, not_yours


class Access(NamedTuple):
    """`mine` is None while every seat is the visitor's: the table then looks as it does solo."""

    mine: frozenset[int] | None = None
    is_host: bool = True
    #: Whether the visitor will be seated, or back from sitting out, when the round ends.
    is_waiting: bool = False
    #: Each reserved seat, and the name it is reserved in.
    reserved: tuple[tuple[int, str], ...] = ()

    @classmethod
    def to(cls, table: Table) -> "Access":
        """Return the visitor's access to a table."""
        if not isinstance(table, SharedTable):
            return cls()
        people = {seat.number for seat in table.view().seats if not seat.bot}
        reserved = tuple((each.seat, each.name) for each in table.reservations)
        if table.is_host and people and not table.has_guests:
            return cls(reserved=reserved)
        is_waiting = table.is_waiting or table.is_rejoining
        return cls(table.mine & people, table.is_host, is_waiting, reserved)

    @property
    def is_shared(self) -> bool:
        """Whether other devices are, or may be, playing."""
        return self.mine is not None

    @property
    def is_watching(self) -> bool:
        """Whether the visitor has no seat."""
        return self.mine == frozenset()

    def holds(self, seat: Seat) -> bool:
        """Say whether a seat is the visitor's."""
        return self.mine is None or seat.number in self.mine or (self.is_host and bool(seat.bot))

    def is_sitting_out(self, view: View) -> bool:
        """Say whether the visitor could bet at a shared table, but offers no bet at any seat."""
        mine = (seat for seat in view.seats if seat.number in (self.mine or ()))
        solvent = [seat for seat in mine if seat.hands or not seat.is_out(view.rules)]
        return bool(solvent) and not any(seat.bet or seat.last_bet for seat in solvent)

    def why_not(self, seat: Seat | None) -> str:
        """Return why the visitor cannot bet or act for a seat, or ""."""
        return "" if seat is None or self.holds(seat) else not_yours(seat)
