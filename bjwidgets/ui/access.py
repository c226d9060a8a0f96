"""What the visitor may do at the table on show, so that buttons can say so beforehand."""

from typing import NamedTuple

from bjwidgets.core.seat import Seat
from bjwidgets.core.table import Table
from bjwidgets.storage.shared_table import SharedTable, not_yours


class Access(NamedTuple):
    """`mine` is None while every seat is the visitor's: the table then looks as it does solo."""

    mine: frozenset[int] | None = None
    is_host: bool = True
    is_waiting: bool = False

    @classmethod
    def to(cls, table: Table) -> "Access":
        """Return the visitor's access to a table."""
        if not isinstance(table, SharedTable):
            return cls()
        people = {seat.number for seat in table.view().seats if not seat.bot}
        if table.is_host and people and not table.has_guests:
            return cls()
        return cls(table.mine & people, table.is_host, table.waiting is not None)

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

    def why_not(self, seat: Seat | None) -> str:
        """Return why the visitor cannot bet or act for a seat, or ""."""
        return "" if seat is None or self.holds(seat) else not_yours(seat)
