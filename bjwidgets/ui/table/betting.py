"""The chips and the field that set the selected seat's bet."""

from functools import partial
from html import escape
from typing import Final, NamedTuple

import ipywidgets as w

from bjwidgets import art
from bjwidgets.core.commands import Command
from bjwidgets.core.money import format_money
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.typed_amount import read_typed_amount
from bjwidgets.core.view import View
from bjwidgets.locale import phrase_in, say, say_in
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import WidgetFactory, allow, set_classes, show_if
from bjwidgets.ui.browser.picture import Meaning

_CHIP_COUNT: Final = 4
#: A chip is too small to offer if this many of it do not make the minimum bet.
_MOST_CHIPS_TO_MINIMUM: Final = 5


class _ShownBet(NamedTuple):
    """What the table last put in the bet field, and for whom."""

    name: str
    text: str


class Betting:
    """The chips, the bet field and Clear.

    Text that is no bet stays in the field, to be corrected or added to, and stops a deal.
    """

    def __init__(self, make: WidgetFactory, session: Session, meaning: Meaning) -> None:
        self._session = session
        #: The player whose bet is being set, or "" if there is none.
        self._name = ""
        self._shown = _ShownBet("", "")
        self._chips = [
            make.button("", partial(self._add_chip, place), "bj-chip", meaning)
            for place in range(_CHIP_COUNT)
        ]
        self._amount = make.field(w.Text, "", self.place_typed_bet, "bj-amount bj-key-b", meaning)
        # A phone has no room for the field's whole label, so it shows the name alone.
        self._bettor = make.html("bj-bettor")
        self._clear = make.button(
            phrase_in("the bet", "Clear"), self._clear_bet, "bj-clear bj-key-c", meaning
        )
        chips = make.row("bj-chips", self._chips)
        self._ways_to_bet = [chips, self._amount, self._bettor, self._clear]
        self._fixed_bet = make.html("bj-fixed-bet")
        self.widget = make.row("bj-betting", [*self._ways_to_bet, self._fixed_bet])

    def draw(self, view: View, seat: Seat | None, wait: str) -> None:
        """Show a seat's bet. `wait` disables everything."""
        seating = self._session.seating
        locked = wait or seating.why_not(Command.BET, view, seat)
        bet = _bet_to_show(view, seat)
        at_top = ""
        if seat and bet >= seat.top_bet(view.rules):
            at_top = say("{amount} is the most allowed.", amount=format_money(bet))
        self._draw_chips(view.rules, locked or at_top, typing_may_help=not locked)
        cannot_sit_out = seating.why_not(Command.SIT_OUT, view, seat)
        hint = say_in("what clearing the bet does", "Sit out")
        allow(self._clear, locked or cannot_sit_out, hint, typing_may_help=not locked)
        if locked:
            self.revert()  # or refused text would be bet in the next round
        self._amount.disabled = bool(locked)
        self._draw_field(seat, bet)
        self._show_if_there_is_a_choice(view.rules)

    def _show_if_there_is_a_choice(self, rules: Rules) -> None:
        """Hide the chips and the field in a challenge, where every bet is the minimum."""
        is_fixed = bool(self._session.challenges.current)
        for part in self._ways_to_bet:
            show_if(part, not is_fixed)
        show_if(self._fixed_bet, is_fixed)
        if is_fixed:
            fixed = say("The bet is {amount} every round.", amount=format_money(rules.min_bet))
            self._fixed_bet.value = f"<p>{fixed}</p>"
        # Insure and Decline need this place, and the other buttons must not move when they come.
        show_if(self.widget, not is_fixed or rules.insurance)

    def _draw_chips(self, rules: Rules, why_not: str, *, typing_may_help: bool) -> None:
        for chip, dollars in zip(self._chips, _denominations(rules), strict=True):
            label = say_in("a chip", "Add {amount}", amount=format_money(dollars))
            if chip.description != label:
                chip.description = label
                chip.tooltip = ""  # so that `allow` sees a change, and dims the chip afresh
                set_classes(chip, "bj-chip", f"bj-chip-{dollars}")
            allow(chip, why_not, label, typing_may_help=typing_may_help)

    def _draw_field(self, seat: Seat | None, bet: int) -> None:
        """Fill in the field only if the bet or the bettor has changed, so that typing is kept."""
        self._name = seat.name if seat else ""
        if seat:
            self._amount.description = say("Bet for {name}", name=seat.name)
        else:
            self._amount.description = say_in("the field for an amount", "Bet")
        shown = _ShownBet(self._name, format_money(bet) if bet else "")
        if shown == self._shown:
            return
        self._amount.value = shown.text
        self._bettor.value = f'<p aria-hidden="true" dir="auto">{escape(self._name)}</p>'
        self._shown = shown

    def place_typed_bet(self) -> None:
        """Place the bet in the field, if it was edited."""
        if self._name and self._amount.value != self._shown.text:
            self._place(read_typed_amount(self._amount.value))

    def revert(self) -> None:
        """Put the bet back in the field, in place of text that was refused."""
        self._amount.value = self._shown.text

    def _place(self, amount: int) -> None:
        self._session.seating.bet(self._name, amount)
        # With no name here the next draw fills in the field, so " $25 " is tidied even if the bet
        # was $25 already.
        self._shown = _ShownBet("", self._amount.value)

    def _add_chip(self, place: int) -> None:
        view = self._session.game.view()
        seat = next((each for each in view.seats if each.name == self._name), None)
        if seat is None:
            return
        typed = self._amount.value.strip()
        wanted = _denominations(view.rules)[place]
        if typed:
            wanted += read_typed_amount(typed)
        affordable = min(wanted, seat.top_bet(view.rules))
        self._place(max(affordable, view.rules.min_bet))

    def _clear_bet(self) -> None:
        self.revert()
        self._session.seating.sit_out(self._name)


def _bet_to_show(view: View, seat: Seat | None) -> int:
    if seat is None:
        return 0
    if view.in_round:
        return seat.last_bet
    return seat.offered_bet(view.rules)


def _denominations(rules: Rules) -> tuple[int, ...]:
    """Return four chips in a row, the smallest no less than a fifth of the minimum bet."""
    too_small = [chip for chip in art.CHIPS if _MOST_CHIPS_TO_MINIMUM * chip < rules.min_bet]
    first = min(len(too_small), len(art.CHIPS) - _CHIP_COUNT)
    return tuple(art.CHIPS[first : first + _CHIP_COUNT])
