"""Reads an amount that a visitor has typed on the page. Code and links use `whole_dollars`."""

import re
from decimal import Decimal
from typing import Final

from bjwidgets.core.errors import Refusal
from bjwidgets.core.money import (
    NO_AMOUNT,
    SIGNS,
    BadAmount,
    format_money,
    not_an_amount,
    which_reading,
    whole_dollars,
)
from bjwidgets.locale import Currency, current_voice, say_in, speaking
from bjwidgets.locale.numbers import number_marks
from bjwidgets.locale.reading import TwoReadings, read_number

_LONGEST: Final = 60
#: What may stand beside the number in any language.
_COMMON_UNITS: Final = (*SIGNS.values(), *Currency, "pts")
#: A price tag's way to say that there are no cents, as in "25,-".
_NO_CENTS: Final = re.compile(r"(?<=\d)[.,][-–]$")
#: A number with one mark, and then too few digits for that mark to part the thousands.
_LIKE_CENTS: Final = re.compile(r"\d+(?P<mark>[.,])\d{1,2}")


def read_typed_amount(typed: str) -> int:
    """Return a whole amount that is written in the language in force, or raise `Refusal`.

    Any currency may be named, since a currency never changes an amount.

    >>> read_typed_amount(" 1 000 € "), read_typed_amount("25 pts")
    (1000, 25)
    """
    text = typed.replace("\N{BYTE ORDER MARK}", "").strip()
    if not text:
        raise Refusal(str(NO_AMOUNT))
    try:
        number = _read(text)
        if number is None:
            raise Refusal(str(not_an_amount(text)))
        return whole_dollars(number)
    except TwoReadings as unclear:
        raise Refusal(str(which_reading(unclear))) from None
    except BadAmount as error:
        raise Refusal(str(error.reason)) from None


def _read(text: str) -> Decimal | None:
    """Return the number in an amount, or None if there is none. This may raise `TwoReadings`."""
    if len(text) > _LONGEST:
        return None
    digits = _NO_CENTS.sub("", _without_unit(text))
    # "25,00" on an English page may be foreign cents, or "2,500" with its comma out of place.
    # `read_number` would take it as 25, but with an amount it is safer to ask.
    like_cents = _LIKE_CENTS.fullmatch(digits)
    if like_cents and like_cents["mark"] == number_marks().thousands:
        raise TwoReadings(digits)
    return read_number(digits)


def _without_unit(text: str) -> str:
    """Return text without the sign or word for a currency before its number, or after it."""
    longest_first = sorted(_units(), key=len, reverse=True)  # or "euro" would be cut to "o"
    unit = "|".join(map(re.escape, longest_first))
    before = rf"^(?P<sign>[-+\N{{MINUS SIGN}}]?)\s*(?:{unit})"
    after = rf"(?:{unit})\.?$"
    text = re.sub(before, r"\g<sign>", text, flags=re.IGNORECASE)  # "-$5" keeps its minus
    return re.sub(after, "", text, flags=re.IGNORECASE).strip()


def _units() -> list[str]:
    """Return every sign and word that may stand beside an amount in the language in force."""
    # Translators: These are never shown. Part them with spaces, and give as many as you like.
    words = say_in("what may be typed after an amount", "dollar dollars euro euros pounds point")
    return [*_COMMON_UNITS, *words.split(), _short_word_for_points()]


def _short_word_for_points() -> str:
    """Return the language's "pts". The catalogue has it only as part of an amount."""
    in_points = current_voice()._replace(currency=Currency.POINTS)
    with speaking(in_points):
        no_points = format_money(0)
    return no_points.replace("0", "").strip()
