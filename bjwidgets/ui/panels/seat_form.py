"""The small form that seats, renames or removes a player."""

from collections.abc import Callable
from html import escape
from typing import Final, NamedTuple

import ipywidgets as w

from bjwidgets.bots import BasicBot, Bot, CountingBot, DealerBot, PerfectBot
from bjwidgets.core.commands import Command
from bjwidgets.core.money import Amount
from bjwidgets.core.seat import Seat
from bjwidgets.locale import Phrase, Words, phrase, phrase_in, say
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.panels.question import Question


class _Choice(NamedTuple):
    """A choice under "Who". A bot's has what makes the bot, and the name to suggest for it."""

    label: Phrase
    make_bot: Callable[[str], Bot] | None = None
    name: Words = ""


_CHOICES: Final = (
    _Choice(phrase("A person")),
    _Choice(phrase("Bot: basic strategy"), BasicBot, phrase_in("a bot's name", "Basic")),
    _Choice(phrase("Bot: counts cards"), CountingBot, phrase_in("a bot's name", "Counter")),
    _Choice(phrase("Bot: perfect play"), PerfectBot, phrase_in("a bot's name", "Perfect")),
    _Choice(phrase("Bot: copies the dealer"), DealerBot, phrase_in("a bot's name", "Copycat")),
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
        self._is_anothers = False
        this_seat = make.meaning(lambda: (self._number, self._seat and self._seat.name))
        self._title = make.html("bj-form-title")
        self._name = make.field(w.Text, phrase("Name"), lambda: None, meaning=this_seat)
        labels = {place: choice.label for place, choice in enumerate(_CHOICES)}
        self._who = make.menu(phrase_in("who is to sit down", "Who"), labels, self._suggest_name)
        self._suggested = ""
        self._save = make.button("", self._submit, "bj-primary", this_seat)
        self._sit_out = make.button(phrase("Sit out"), self._clear_bet, meaning=this_seat)
        self._leave = make.button("", self._ask_before_leaving, meaning=this_seat)
        cancel = make.button(phrase("Cancel"), self.close, "bj-key-escape")
        self._buttons = make.row("bj-buttons", [self._save, self._sit_out, self._leave, cancel])
        self._question = Question(make, phrase("Keep the seat"))
        parts = [self._title, self._name, self._who, self._buttons, self._question.widget]
        self.widget = make.column("", parts)
        make.in_each_voice(self._write_labels)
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
        self._is_anothers = is_anothers
        self._write_labels()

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

    def _write_labels(self) -> None:
        """Write the title, and the buttons whose words depend on whose seat it is."""
        if self._seat and self._is_anothers:
            title = say("Seat {number}: {name}", number=self._number, name=escape(self._seat.name))
            self._leave.description = say("Free the seat")
        else:
            title = say("Seat {number}", number=self._number)
            self._leave.description = say("Leave the table")
        self._title.value = f"<h2>{title}</h2>"
        self._save.description = say("Rename") if self._seat else say("Sit down")

    def _chosen(self) -> _Choice:
        place: int = self._who.index
        return _CHOICES[place]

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
        number = 1
        while self._numbered_name(number).casefold() in taken:
            number += 1
        return self._numbered_name(number)

    def _numbered_name(self, number: int) -> str:
        choice = self._chosen()
        if choice.make_bot is None:
            return say("Player {number}", number=number)
        if number == 1:
            return str(choice.name)
        return f"{choice.name} {number}"

    def _submit(self) -> None:
        seating = self._session.seating
        make_bot = self._chosen().make_bot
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
        amount = Amount(self._seat.balance)

        def leave() -> None:
            self._session.seating.leave(name)
            self.close()

        question = phrase(
            "{name} gives up the seat, and the {amount} with it. Go ahead?",
            name=name,
            amount=amount,
        )
        if self._is_anothers:
            self._question.ask(question, phrase("Yes, free the seat"), leave)
        else:
            self._question.ask(question, phrase("Yes, leave the table"), leave)
