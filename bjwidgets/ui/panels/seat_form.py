"""The small form that seats, renames or removes a player."""

from collections.abc import Callable
from html import escape
from typing import Final

import ipywidgets as w

from bjwidgets.bots import BasicBot, Bot, CountingBot, DealerBot, PerfectBot
from bjwidgets.core.commands import Command
from bjwidgets.core.money import format_money
from bjwidgets.core.seat import Seat
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.panels.question import Question

#: The choices under "Who", each with the bot that it seats.
_PLAYERS: Final[tuple[tuple[str, Callable[..., Bot] | None], ...]] = (
    ("A person", None),
    ("Bot: basic strategy", BasicBot),
    ("Bot: counts cards", CountingBot),
    ("Bot: perfect play", PerfectBot),
    ("Bot: copies the dealer", DealerBot),
)


class SeatForm:
    """Floats over the felt while a seat is being edited.

    When a person sits down, `seated` is called with the number of their seat.
    """

    def __init__(
        self, make: WidgetFactory, session: Session, seated: Callable[[int], None]
    ) -> None:
        self._session = session
        self._seated = seated
        #: The number of the seat that is being edited, or 0 while the form is closed.
        self._number = 0
        self._seat: Seat | None = None
        this_seat = make.meaning(lambda: (self._number, self._seat and self._seat.name))
        self._title = make.html("bj-form-title")
        self._name = make.field(w.Text, "Name", lambda: None, meaning=this_seat)
        labels = [label for label, _ in _PLAYERS]
        self._who = make.field(w.Dropdown, "Who", self._suggest_name, options=labels)
        self._suggested = ""
        self._save = make.button("Sit down", self._submit, "bj-primary", this_seat)
        self._sit_out = make.button("Sit out", self._clear_bet, meaning=this_seat)
        self._leave = make.button("", self._ask_before_leaving, meaning=this_seat)
        cancel = make.button("Cancel", self.close, "bj-key-escape")
        self._buttons = make.row("bj-buttons", [self._save, self._sit_out, self._leave, cancel])
        self._question = Question(make, "Keep the seat")
        parts = [self._title, self._name, self._who, self._buttons, self._question.widget]
        self.widget = make.column("", parts)
        self.draw()

    def open(self, number: int) -> None:
        """Show the form for a seat, taken or free."""
        seating = self._session.seating
        view = self._session.game.view()
        seat = next((each for each in view.seats if each.number == number), None)
        self._number = number
        self._seat = seat
        self._who.index = 0
        self._suggested = ""
        self._name.value = ""
        self._suggest_name()

        is_anothers = seat is not None and not seating.holds(seat)
        title = f"Seat {number}"
        if seat and is_anothers:
            title += f": {escape(seat.name)}"
        self._title.value = f"<h2>{title}</h2>"
        self._save.description = "Rename" if seat else "Sit down"
        self._leave.description = "Free the seat" if is_anothers else "Leave the table"

        can_add_bot = not seat and not seating.why_not(Request.ADD_BOT, view)
        can_sit_out = seat and not seat.bot and not seating.why_not(Command.SIT_OUT, view, seat)
        show_if(self._name, not is_anothers)
        show_if(self._who, can_add_bot)
        show_if(self._save, not is_anothers)
        show_if(self._sit_out, can_sit_out)
        show_if(self._leave, seat)
        self._question.drop()

    def close(self) -> None:
        """Hide the form."""
        self._number = 0
        self._question.drop()

    def draw(self) -> None:
        """Show the form if it is open."""
        show_if(self._buttons, not self._question.is_open)
        show_if(self.widget, self._number, "bj-seat-form bj-form")

    def _chosen_bot(self) -> Callable[..., Bot] | None:
        chosen: int = self._who.index
        _label, make_bot = _PLAYERS[chosen]
        return make_bot

    def _suggest_name(self) -> None:
        """Fill in a name that suits who is sitting down, unless one has been typed."""
        if self._name.value != self._suggested:
            return
        self._suggested = self._seat.name if self._seat else self._spare_name()
        self._name.value = self._suggested

    def _spare_name(self) -> str:
        """Return a name that nobody here has, such as "Player 2", "Counter" or "Counter 2"."""
        present = [*self._session.table.players, *self._session.seating.reserved().values()]
        taken = {name.casefold() for name in present}
        make_bot = self._chosen_bot()
        if make_bot:
            stem = make_bot().name
            name = stem
        else:
            stem = "Player"
            name = "Player 1"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} {number}"
        return name

    def _submit(self) -> None:
        seating = self._session.seating
        make_bot = self._chosen_bot()
        name = self._name.value
        if self._seat:
            seating.rename(self._seat.name, name)
        elif make_bot:
            seating.join(make_bot(name), self._number)
        else:
            seating.join(name, self._number)
            self._seated(self._number)
        self.close()

    def _clear_bet(self) -> None:
        self._session.seating.sit_out(self._seat.name if self._seat else "")
        self.close()

    def _ask_before_leaving(self) -> None:
        if self._seat is None:
            return
        name = self._seat.name
        money = format_money(self._seat.balance)

        def leave() -> None:
            self._session.seating.leave(name)
            self.close()

        question = f"{name} gives up the seat, and the {money} with it. Go ahead?"
        self._question.ask(question, f"Yes, {self._leave.description.lower()}", leave)
