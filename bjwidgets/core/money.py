"""Money: whole cents inside the game, `Decimal` dollars outside it, and never a float."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import plain
from bjwidgets.locale import Currency, Phrase, current_voice, phrase, say_in, write_number
from bjwidgets.locale.reading import TwoReadings

CENTS: Final = 100
MOST_DOLLARS: Final = 10**12
#: What a seat has in a simulation. No run can spend a noticeable part of it.
UNLIMITED_CENTS: Final = 10**24
SIGNS: Final = {Currency.USD: "$", Currency.EUR: "€", Currency.GBP: "£"}

_AMOUNT: Final = re.compile(
    r"""
    (?P<sign>[-+]?) \$? \s* (?P<late_sign>-?)     # -$5 or $-5
    (?P<digits>
        (?: \d{1,3} (?:,\d{3})+ | \d+ ) (?:\.\d*)?  # 5,000 or 5000, perhaps with cents
        | \.\d+                                   # cents alone
    )
    \s* \$?
    """,
    re.VERBOSE,
)
# Many countries swap the comma and the point, so "5.000" and "2,50" could each mean two amounts.
_TWO_WAYS: Final = re.compile(
    r"""
    \+? \$? \s*
    (?P<digits> [1-9]\d{0,2} \. \d{3} | \d+ , \d{1,2} )
    \s* \$?
    """,
    re.VERBOSE,
)
_LONGEST_TYPED: Final = 40
NO_AMOUNT: Final = phrase("An amount cannot be empty. Type a number, such as 25.")


@lru_cache(maxsize=1024)  # the same few amounts come up again and again
def to_dollars(cents: int) -> Decimal:
    """Return cents as exact dollars, whatever precision the decimal context has."""
    return Decimal(f"{cents}e-2")


def format_money(dollars: Decimal | int, *, signed: bool = False, with_cents: bool = False) -> str:
    """Write an amount in the language and currency in force. Cents of 00 are left out unless asked.

    >>> format_money(1000), format_money(Decimal("7.5"), signed=True)
    ('$1,000', '+$7.50')
    """
    if dollars < 0:
        sign = "\N{MINUS SIGN}"
    elif signed and dollars > 0:
        sign = "+"
    else:
        sign = ""
    size = Decimal(plain(dollars)).copy_abs()
    number = write_number(size, ",.2f")
    if number.endswith("00") and not with_cents:
        number = write_number(size, ",.0f")
    return sign + _with_currency(number)


def _with_currency(number: str) -> str:
    currency = current_voice().currency
    if currency is Currency.POINTS:
        # Translators: The short word for points, with no full stop. The space does not break.
        return say_in("an amount", "{number}\u00a0pts", number=number)
    return say_in("an amount", "{symbol}{number}", symbol=SIGNS[currency], number=number)


@dataclass(frozen=True)
class Amount:
    """An amount in a `Phrase`, which is written only when the phrase is said."""

    dollars: Decimal | int

    def __str__(self) -> str:
        return format_money(self.dollars)


class BadAmount(ValueError):
    """Something that is no whole amount.

    Its message is for a programmer, and speaks of dollars. `reason` is for the page, in any
    language and currency.
    """

    def __init__(self, message: str, reason: Phrase) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


def whole_dollars(amount: object, what: str = "An amount") -> int:
    """Read a number, or text such as " $25 ", as whole dollars.

    Text is read in the English way whatever the voice, since it comes from code or a link. `what`
    names the amount in the `BadAmount` that anything else raises.
    """
    number = amount if type(amount) is int else _as_decimal(plain(amount), what)
    if not -MOST_DOLLARS <= number <= MOST_DOLLARS:
        reason = phrase(
            "An amount must be between {least} and {most}.",
            least=Amount(1),
            most=Amount(MOST_DOLLARS),
        )
        raise BadAmount(f"{what} must be between $1 and ${MOST_DOLLARS:,}.", reason)
    if number != int(number):
        reason = phrase("An amount must be a whole number, such as 25.")
        raise BadAmount(f"{what} must be whole dollars, not {number}.", reason)
    return int(number)


def not_an_amount(value: object) -> Phrase:
    """Return what the page says of something that cannot be read as an amount."""
    return phrase("{text} is not an amount. Type a number, such as 25.", text=quoted(value))


def which_reading(unclear: TwoReadings) -> Phrase:
    """Return how the page asks about an amount that could be read two ways."""
    return phrase(
        "Does {digits} mean {smaller} or {larger}? Type a whole number in digits alone.",
        digits=unclear.digits,
        smaller=Amount(unclear.smaller),
        larger=Amount(unclear.larger),
    )


def _as_decimal(amount: object, what: str) -> Decimal:
    """Return an amount of any type as a finite `Decimal`, or raise `BadAmount`."""
    if isinstance(amount, str):
        number = _read_text(amount, what)
    elif isinstance(amount, Decimal):
        number = amount
    elif isinstance(amount, bool) or not isinstance(amount, Real):
        number = Decimal("NaN")
    elif isinstance(amount, Integral):
        number = Decimal(int(amount))
    else:
        number = Decimal(str(float(amount)))  # by way of text, so that 0.1 stays 0.1
    if not number.is_finite():
        message = f"{what} must be a number of dollars, such as 25, not {quoted(amount)}."
        raise BadAmount(message, not_an_amount(amount))
    return number


def _read_text(typed: str, what: str) -> Decimal:
    """Return the amount that someone typed, or NaN if the text is no amount."""
    text = typed.strip().strip("\N{BYTE ORDER MARK}")
    if not text:
        raise BadAmount(f"{what} cannot be empty: type an amount, such as 25.", NO_AMOUNT)
    if len(text) > _LONGEST_TYPED:
        return Decimal("NaN")
    if unclear := _TWO_WAYS.fullmatch(text):
        raise _could_be_read_two_ways(TwoReadings(unclear["digits"]), what)
    match = _AMOUNT.fullmatch(text)
    if match is None:
        return Decimal("NaN")
    digits = match["digits"].replace(",", "")
    if "-" in (match["sign"], match["late_sign"]):
        return Decimal(f"-{digits}")
    return Decimal(digits)


def _could_be_read_two_ways(unclear: TwoReadings, what: str) -> BadAmount:
    message = (
        f"{what} could be read two ways: {unclear.digits} may mean {format_money(unclear.smaller)} "
        f"or {format_money(unclear.larger)}. Type a whole number of dollars, such as 25."
    )
    return BadAmount(message, which_reading(unclear))
