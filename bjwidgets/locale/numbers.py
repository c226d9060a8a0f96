"""Numbers as the language in force writes them.

The marks come from the catalogue and not from Babel's data, which would add 10 MB to a visitor's
download from the static site.
"""

from decimal import Decimal
from typing import NamedTuple

from bjwidgets.locale.voice import current_voice


class Marks(NamedTuple):
    """What a language puts between the thousands, and before the decimals."""

    thousands: str
    decimal: str


def number_marks() -> Marks:
    """Return the marks of the language in force."""
    catalogue = current_voice().catalogue
    return Marks(
        thousands=catalogue.pgettext("between the thousands of a number", ","),
        decimal=catalogue.pgettext("before the decimals of a number", "."),
    )


def write_number(number: float | Decimal, pattern: str = ",") -> str:
    """Write a number by a pattern for Python's `format`, with the language's marks.

    >>> write_number(1500), write_number(2.5, "+.1f")
    ('1,500', '+2.5')
    """
    marks = number_marks()
    own_marks = str.maketrans({",": marks.thousands, ".": marks.decimal})
    return format(number, pattern).translate(own_marks)


def write_per_cent(share: float, decimals: int = 0) -> str:
    """Write a share of 1 in per cent.

    >>> write_per_cent(0.3077, decimals=1)
    '30.8%'
    """
    number = write_number(share, f".{decimals}%").removesuffix("%")
    pattern = current_voice().catalogue.pgettext("a number in per cent", "{number}%")
    return pattern.format(number=number)
