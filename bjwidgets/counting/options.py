"""The options of a count system, which say how a person keeps it, and how each is read."""

import math
import re
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from numbers import Real
from typing import Final, TypeGuard

from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import plain

#: The finest estimate of the decks is to a hundredth of one, and the coarsest is to eight.
FINEST_PARTS: Final = 100
COARSEST_DECKS: Final = 8
FURTHEST_START: Final = 1000
_LONGEST_TYPED: Final = 30
_LARGEST_NUMBER: Final = 10**9
_TYPED_NUMBER: Final = re.compile(r"[-+]?(\d+\.?\d*|\.\d+|\d+/0*[1-9]\d*)")
#: A comma before three digits may as well mark the thousands, so it is not taken for a point.
_DECIMAL_COMMA: Final = re.compile(r",(?=\d{1,2}$)")
_SIGNS: Final = str.maketrans({"−": "-", "–": "-", "½": ".5", "¼": ".25", "\ufeff": None})


class Rounding(StrEnum):
    """How a count is made whole. Stored games and settings hold these words."""

    FLOOR = "floor"
    TRUNCATE = "truncate"
    NEAREST = "nearest"

    def whole(self, count: float) -> int:
        """Return a count as a whole number.

        >>> [rounding.whole(-1.5) for rounding in Rounding]
        [-2, -1, -2]
        """
        if self is Rounding.FLOOR:
            return math.floor(count)
        if self is Rounding.TRUNCATE:
            return math.trunc(count)
        return math.trunc(count + math.copysign(0.5, count))  # a half goes away from 0

    def __repr__(self) -> str:
        return repr(self.value)


def read_rounding(typed: object) -> Rounding:
    """Return the rounding that a word names, or raise `ValueError`."""
    word = plain(typed)
    if isinstance(word, str):
        word = word[:_LONGEST_TYPED].translate(_SIGNS).strip().lower()
        if word in list(Rounding):
            return Rounding(word)
    raise ValueError(
        'rounding must be "floor" (down), "truncate" (towards 0) or "nearest", '
        f"not {quoted(typed)}."
    )


def read_decks_to(typed: object) -> Fraction:
    """Return the part of a deck to which the decks are estimated, or raise `ValueError`.

    >>> read_decks_to(" 0,5 "), read_decks_to("1/4"), read_decks_to(1 / 3)
    (Fraction(1, 2), Fraction(1, 4), Fraction(1, 3))
    """
    decks = read_number(typed)
    if decks is None or not Fraction(1, FINEST_PARTS) <= decks <= COARSEST_DECKS:
        raise ValueError(
            f"decks_to must be a number of decks from {1 / FINEST_PARTS} to {COARSEST_DECKS}, "
            f"such as 0.5 for half a deck, not {quoted(typed)}. "
            "A system that is given by its name alone counts the unseen cards exactly."
        )
    return decks.limit_denominator(FINEST_PARTS)


def read_start(typed: object) -> float:
    """Return the running count of a fresh shoe, or raise `ValueError`."""
    start = read_number(typed)
    if start is None or abs(start) > FURTHEST_START or (2 * start).denominator != 1:
        raise ValueError(
            f"start must be a whole or half number within ±{FURTHEST_START}, such as -12, "
            f"not {quoted(typed)}."
        )
    return without_point(float(start))


def without_point(number: float) -> float:
    """Return a whole number as an `int`, so that it is shown and stored as 1 and not as 1.0."""
    if number.is_integer():
        return int(number)
    return number


def is_number(item: object) -> TypeGuard[float]:
    """Say whether something is an ordinary number, and not True, NaN or too big for a float."""
    if isinstance(item, bool) or not isinstance(item, Real | Decimal):
        return False
    if isinstance(item, Decimal) and item.is_nan():
        return False  # comparing it would raise an error of its own
    return -_LARGEST_NUMBER < item < _LARGEST_NUMBER  # type: ignore[operator]


def read_number(typed: object) -> Fraction | None:
    """Return a number, or the one that some text spells. Return None for anything else."""
    given = plain(typed)
    if is_number(given):
        return Fraction(float(given))
    if not isinstance(given, str) or len(given) > _LONGEST_TYPED:
        return None
    text = _DECIMAL_COMMA.sub(".", given.translate(_SIGNS).strip())
    if not _TYPED_NUMBER.fullmatch(text):
        return None
    return Fraction(text)
