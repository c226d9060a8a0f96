"""The chips and the field that set the selected seat's bet."""

from functools import partial
from html import escape
from typing import Final

import ipywidgets as w

from bjwidgets import art
from bjwidgets.core.commands import Command
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat, read_bet
from bjwidgets.core.view import View
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, set_classes
from bjwidgets.ui.browser.picture import Meaning

_CHIP_COUNT: Final = 4


class Betting:
    """Text that is no bet stays in the field, to be corrected or added to, and stops a deal."""

    def __init__(self, make: WidgetFactory, session: Session, meaning: Meaning) -> None:
        self._session = session
        self._name = ""
        self._shown: tuple[str, str] = ("", "")
        self._chips = [
            make.button("", partial(self._add_chip, place), "bj-chip", meaning)
            for place in range(_CHIP_COUNT)
        ]
        self._amount = make.field(
            w.Text, "Bet", self.place_typed_bet, "bj-amount bj-key-b", meaning
        )
        # A phone has no room for the field's whole label, so it shows the name alone.
        self._bettor = make.html("bj-bettor")
        self._clear = make.button("Clear", self._clear_bet, "bj-clear bj-key-c", meaning)
        chips = make.row("bj-chips", self._chips)
        self.widget = make.row("bj-betting", [chips, self._amount, self._bettor, self._clear])

    def draw(self, view: View, seat: Seat | None, wait: str) -> None:
        """Show a seat's bet. `wait` disables everything."""
        why_not, rules = self._session.seating.why_not, view.rules
        locked = wait or why_not(Command.BET, view, seat)
        bet = (seat.last_bet if view.in_round else seat.offered_bet(rules)) if seat else 0
        at_top = (
            f"{format_money(bet)} is the most allowed."
            if seat and bet >= seat.top_bet(rules)
            else ""
        )
        for chip, dollars in zip(self._chips, _denominations(rules), strict=True):
            if chip.description != (label := f"Add {format_money(dollars)}"):
                chip.description, chip.tooltip = label, ""
                set_classes(chip, "bj-chip", f"bj-chip-{dollars}")
            allow(chip, locked or at_top, label, typing_may_help=not locked)
        nothing = why_not(Command.SIT_OUT, view, seat)
        allow(self._clear, locked or nothing, "Sit out", typing_may_help=not locked)
        if locked:
            self.revert()  # or refused text would be bet in the next round
        self._amount.disabled = bool(locked)
        self._name = seat.name if seat else ""
        if (shown := (self._name, format_money(bet) if bet else "")) != self._shown:
            self._amount.value = shown[1]
            self._amount.description = f"Bet for {self._name}" if seat else "Bet"
            self._bettor.value = f'<p aria-hidden="true" dir="auto">{escape(self._name)}</p>'
            self._shown = shown

    def place_typed_bet(self) -> None:
        """Place the bet in the field, if it was edited."""
        if self._name and self._amount.value != self._shown[1]:
            self._place(self._amount.value)

    def revert(self) -> None:
        """Put the bet back in the field, in place of text that was refused."""
        self._amount.value = self._shown[1]

    def _place(self, amount: int | str) -> None:
        self._session.seating.bet(self._name, amount)
        self._shown = ("", self._amount.value)  # so that " $25 " is tidied even if it is no change

    def _add_chip(self, place: int) -> None:
        view, typed = self._session.game.view(), self._amount.value.strip()
        for seat in (each for each in view.seats if each.name == self._name):
            wanted = (read_bet(typed) if typed else 0) + _denominations(view.rules)[place]
            self._place(max(min(wanted, seat.top_bet(view.rules)), view.rules.min_bet))

    def _clear_bet(self) -> None:
        self.revert()
        self._session.seating.sit_out(self._name)


def _denominations(rules: Rules) -> tuple[int, ...]:
    """Return four chips in a row, the smallest no less than a fifth of the minimum bet."""
    first = sum(5 * chip < rules.min_bet for chip in art.CHIPS)
    return tuple(art.CHIPS[min(first, len(art.CHIPS) - _CHIP_COUNT) :][:_CHIP_COUNT])
