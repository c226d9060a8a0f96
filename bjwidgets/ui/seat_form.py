"""The small form that seats, renames or removes a player."""

from collections.abc import Callable
from itertools import count

import ipywidgets as w

from bjwidgets.core.table import Table
from bjwidgets.ui.kit import Kit, set_classes


class SeatForm:
    """Floats over the felt while a seat is being edited. `seated` hears of each new player."""

    def __init__(self, kit: Kit, table: Callable[[], Table], seated: Callable[[int], None]) -> None:
        self._table, self._seated = table, seated
        self._number = 0
        self._player: str | None = None
        self._title = kit.html("bj-form-title")
        self._name = kit.field(w.Text, "Name", lambda: None)
        self._save = kit.button("Sit down", self._submit, "bj-primary")
        self._sit_out = kit.button("Sit out", lambda: self._finish(self._table().sit_out))
        self._leave = kit.button("Leave the table", lambda: self._finish(self._table().leave))
        self._cancel = kit.button("Cancel", self.close, "bj-key-escape")
        self._buttons = kit.row("bj-buttons")
        self.widget = kit.column("bj-hidden", [self._title, self._name, self._buttons])

    def open(self, number: int) -> None:
        """Show the form for a seat, taken or free."""
        names = {seat.number: seat.name for seat in self._table().view().seats}
        self._number, self._player = number, names.get(number)
        taken = {name.casefold() for name in names.values()}
        spare = next(f"Player {n}" for n in count(1) if f"player {n}" not in taken)
        self._title.value = f"<h2>Seat {number}</h2>"
        self._name.value = self._player or spare
        self._save.description = "Rename" if self._player else "Sit down"
        extras = [self._sit_out, self._leave] if self._player else []
        self._buttons.children = [self._save, *extras, self._cancel]
        set_classes(self.widget, "bj-seat-form", "bj-form")

    def close(self) -> None:
        """Hide the form."""
        set_classes(self.widget, "bj-hidden")

    def _submit(self) -> None:
        if self._player:
            self._table().rename(self._player, self._name.value)
        else:
            self._table().join(self._name.value, seat=self._number)
            self._seated(self._number)
        self.close()

    def _finish(self, command: Callable[[str], None]) -> None:
        command(self._player or "")
        self.close()
