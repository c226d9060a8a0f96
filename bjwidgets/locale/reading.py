"""Reads a number that a visitor has typed, in the way of the language in force."""

import re
from decimal import Decimal
from typing import Final

from bjwidgets.locale.numbers import Marks, number_marks

_LONGEST: Final = 40
#: A keyboard or a habit may be foreign to the page, so both common ways are tried after its own.
_COMMON_MARKS: Final = (Marks(thousands=",", decimal="."), Marks(thousands=".", decimal=","))
_MINUS_SIGNS: Final = ("-", "\N{MINUS SIGN}", "\N{EN DASH}")
#: The one shape that is a number both ways: "1.500" is one and a half, or fifteen hundred.
_EITHER_WAY: Final = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


class TwoReadings(ValueError):
    """Digits whose one mark could come before the decimals, or between the thousands."""

    def __init__(self, digits: str) -> None:
        super().__init__(digits)
        self.digits = digits
        self.smaller = Decimal(digits.replace(",", "."))
        self.larger = Decimal(re.sub("[.,]", "", digits))


def read_number(typed: str) -> Decimal | None:
    """Return the number in some text, or None if it is no number.

    The language's own mark between the thousands is believed, so "1.500" is 1500 in German. The
    other mark in that place raises `TwoReadings`.

    >>> read_number(" -2,5 "), read_number("1 000"), read_number("1,500"), read_number("two")
    (Decimal('-2.5'), Decimal('1000'), Decimal('1500'), None)
    """
    text = typed.replace("\N{BYTE ORDER MARK}", "").strip()
    if len(text) > _LONGEST:
        return None
    is_negative = text.startswith(_MINUS_SIGNS)
    if is_negative or text.startswith("+"):
        text = text[1:].lstrip()
    size = _read_digits(text)
    if size and is_negative:  # "-0" is plain 0, and what is no number stays None
        return size.copy_negate()
    return size


def _read_digits(digits: str) -> Decimal | None:
    own_marks = number_marks()
    either_way = _EITHER_WAY.fullmatch(digits)
    if either_way and either_way["mark"] != own_marks.thousands:
        raise TwoReadings(digits)
    for marks in own_marks, *_COMMON_MARKS:
        number = _read_with(marks, digits)
        if number is not None:
            return number
    return None


def _read_with(marks: Marks, digits: str) -> Decimal | None:
    """Return what some digits mean with these marks. A space may part the thousands too."""
    whole, _, decimals = digits.partition(marks.decimal)
    if not (whole or decimals):
        return None
    between = rf"[{re.escape(marks.thousands)}\s]"
    in_threes = rf"[1-9]\d{{0,2}}(?:{between}\d{{3}})+"  # as in 1,000 or 25 000 000
    if re.fullmatch(in_threes, whole):
        whole = re.sub(between, "", whole)
    if not re.fullmatch(r"\d*", whole + decimals):
        return None
    return Decimal(f"{whole}.{decimals}")
