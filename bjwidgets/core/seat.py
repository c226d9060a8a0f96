"""A player at the table, and what a name or a bet must be like."""

import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Final, NamedTuple

from bjwidgets.core.errors import IllegalMove, hide_tuple_methods, quoted
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.money import CENTS, format_money, to_dollars, whole_dollars
from bjwidgets.core.numbers import plain
from bjwidgets.core.rules import Rules
from bjwidgets.core.text import tidy_text
from bjwidgets.locale import say, write_number

LONGEST_NAME: Final = 32
#: Unicode's categories for control characters and for halves of a surrogate pair.
_UNPRINTABLE: Final = ("Cc", "Cs")
#: These change the direction of writing, and would turn round the text that follows a name.
_BIDI_CONTROLS: Final = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Seat(NamedTuple):
    """An occupied seat. Seat 1 is first base; `hands` stay on show until the next deal."""

    number: int
    name: str
    cents: int
    #: Dollars bet on the next deal; 0 sits it out.
    bet: int = 0
    #: The bet to offer again; 0 if the player chose to sit out.
    last_bet: int = 0
    hands: tuple[PlayerHand, ...] = ()
    insurance_cents: int = 0
    insurance_net_cents: int = 0
    #: The kind of bot in this seat; "" for a person.
    bot: str = ""

    @property
    def balance(self) -> Decimal:
        """Dollars in hand. A bet leaves it at the deal."""
        return to_dollars(self.cents)

    @property
    def net_cents(self) -> int:
        """Cents won in the round on show, insurance included."""
        return self.insurance_net_cents + sum(hand.net_cents for hand in self.hands)

    @property
    def net(self) -> Decimal:
        """Dollars won in the round on show, insurance included."""
        return to_dollars(self.net_cents)

    def is_out(self, rules: Rules) -> bool:
        """Say whether the player cannot cover the minimum bet."""
        return self.cents < rules.min_bet * CENTS

    def top_bet(self, rules: Rules) -> int:
        """Return the most dollars that the player can bet."""
        affordable = self.cents // CENTS
        if rules.max_bet is None:
            return affordable
        return min(affordable, rules.max_bet)

    def offered_bet(self, rules: Rules) -> int:
        """Return the bet placed, or else the last one, cut to what the player can afford."""
        if self.bet:
            return self.bet
        if self.is_out(rules):
            return 0
        return min(self.last_bet, self.top_bet(rules))


hide_tuple_methods(Seat)


def tidy_name(name: object) -> str:
    """Return a name without stray spaces, in the one Unicode form that names are compared in."""
    name = plain(name)
    if not isinstance(name, str):
        raise IllegalMove(f"A player's name must be text, not {quoted(name)}.")
    return tidy_text(name.replace("\N{BYTE ORDER MARK}", ""), LONGEST_NAME)


def checked_name(name: object, others: Iterable[Seat]) -> str:
    """Return a new player's name, tidied, or raise `IllegalMove` with what is wrong with it."""
    tidy = tidy_name(name)
    if len(tidy) > LONGEST_NAME:
        raise IllegalMove(
            say(
                "A name can have at most {most} characters, not {length}.",
                most=LONGEST_NAME,
                length=write_number(len(tidy)),
            )
        )
    if any(_is_control(letter) for letter in tidy):
        raise IllegalMove(say("A name cannot contain control characters."))
    if not any(letter.isprintable() and letter != " " for letter in tidy):
        raise IllegalMove(say("A name cannot be empty."))
    for seat in others:
        if seat.name.casefold() == tidy.casefold():
            raise IllegalMove(
                say("{name} is already at the table. Choose another name.", name=seat.name)
            )
    return tidy


def _is_control(letter: str) -> bool:
    if unicodedata.category(letter) in _UNPRINTABLE:
        return True
    return unicodedata.bidirectional(letter) in _BIDI_CONTROLS


def _read_bet(amount: object) -> int:
    """Return an amount in whole dollars, or raise `IllegalMove` if it cannot be read as that."""
    try:
        return whole_dollars(amount, "A bet")
    except ValueError as error:
        raise IllegalMove(str(error)) from None


def checked_bet(amount: object, seat: Seat, rules: Rules) -> int:
    """Return a bet in whole dollars, or raise `IllegalMove` with why this seat cannot make it."""
    dollars = _read_bet(amount)
    if dollars < rules.min_bet:
        raise IllegalMove(say("The minimum bet is {amount}.", amount=format_money(rules.min_bet)))
    if rules.max_bet is not None and dollars > rules.max_bet:
        raise IllegalMove(say("The maximum bet is {amount}.", amount=format_money(rules.max_bet)))
    if dollars * CENTS > seat.cents:
        raise IllegalMove(
            say(
                "{name} cannot bet {amount} with a balance of {balance}.",
                name=seat.name,
                amount=format_money(dollars),
                balance=format_money(seat.balance),
            )
        )
    return dollars
