"""Turns values from NumPy and pandas into Python's own, without importing either."""

import math
from numbers import Integral
from typing import Any, Final

#: From here up a float may have lost digits, as a long seed does in a DataFrame's row.
_INEXACT: Final = 2**53


def plain(value: Any) -> Any:
    """Return the Python value in a NumPy scalar or 0-d array, and anything else as it is."""
    if getattr(value, "ndim", None) != 0 or not hasattr(value, "item"):
        return value
    item = value.item()
    if isinstance(item, float) and not item.is_integer():
        return float(str(value))  # a float32 of 0.8 means 0.8, and not 0.800000012
    return item


def whole_number(value: object) -> int | None:
    """Return a whole number of any type as an `int`, and None for anything else, such as True.

    >>> whole_number(2.0), whole_number(2.5), whole_number("2")
    (2, None, None)
    """
    number = plain(value)
    if isinstance(number, bool):
        return None
    if isinstance(number, Integral):
        return int(number)
    if isinstance(number, float) and number.is_integer() and abs(number) < _INEXACT:
        return int(number)
    return None


def is_missing(value: object) -> bool:
    """Say whether a value is None, or what pandas keeps in its place: NaN or NA."""
    item = plain(value)
    if isinstance(item, float):
        return math.isnan(item)
    return item is None or type(item).__name__ == "NAType"
