"""Ramps, which say how much a counter bets at each count.

Bets are in *units*, each of which is the table's minimum bet. A ramp has one of two forms:

    (1, 2, 4)       1 unit below a count of 2, then 2 units at 2, and 4 from 3 up
    {0: 1, 2: 4}    no bet below a count of 0, then 1 unit from 0, and 4 from 2 up
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Final

from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.counting.systems import read_count

Ramp = tuple[int, ...] | dict[int, int]
RAMP: Final = (1, 2, 4, 6, 8)
MOST_UNITS: Final = 1000
FURTHEST_COUNT: Final = 9999
#: The count from which the second bet of a listed ramp is made.
_FIRST_RAISE: Final = 2
_MOST_LISTED: Final = 20
_MOST_MAPPED: Final = 200


def checked_ramp(ramp: object) -> Ramp:
    """Return a ramp of plain numbers, or raise `ValueError` with what one looks like."""
    if isinstance(ramp, Mapping):
        return _checked_mapping(ramp)
    return _checked_list(ramp)


def _checked_list(ramp: object) -> tuple[int, ...]:
    given = []
    if isinstance(ramp, Iterable):
        # One more than is allowed shows that there are too many, even if they never end.
        given = list(islice(ramp, _MOST_LISTED + 1))
    steps = tuple(whole_number(step) or 0 for step in given)  # what is no number is refused as 0
    has_right_length = 0 < len(steps) <= _MOST_LISTED
    has_right_bets = all(1 <= step <= MOST_UNITS for step in steps)
    if not (has_right_length and has_right_bets):
        raise ValueError(
            f"ramp must be 1 to {_MOST_LISTED} whole numbers from 1 to {MOST_UNITS}, "
            f"such as {RAMP}, not {quoted(ramp)}. "
            "To sit out, give the bet from each count up, as in {0: 1, 2: 4}."
        )
    return steps


def _checked_mapping(ramp: Mapping[object, object]) -> dict[int, int]:
    if not 0 < len(ramp) <= _MOST_MAPPED:
        raise ValueError(f"ramp must have 1 to {_MOST_MAPPED} counts, as in {{0: 1, 2: 4}}.")
    steps = {}
    for key, value in ramp.items():
        count = read_count(key)
        units = whole_number(value)
        if count is None or abs(count) > FURTHEST_COUNT:
            raise ValueError(
                f"A ramp's counts must be whole numbers within ±{FURTHEST_COUNT}, "
                f"not {quoted(key)}."
            )
        if units is None or not 0 <= units <= MOST_UNITS:
            raise ValueError(
                f"A ramp's bets must be whole numbers of minimum bets from 0 to {MOST_UNITS}, "
                f"not {quoted(value)} at a count of {count}."
            )
        if count in steps:
            raise ValueError(f"The ramp gives the count {count} twice.")
        steps[count] = units
    return dict(sorted(steps.items()))


def steps_of(ramp: Ramp) -> dict[int, int]:
    """Return the bet from each count up, for a ramp of either form."""
    if isinstance(ramp, Mapping):
        return ramp
    raises = dict(enumerate(ramp[1:], start=_FIRST_RAISE))
    return {-FURTHEST_COUNT: ramp[0], **raises}


def units_at(ramp: Ramp, count: int) -> int:
    """Return the units to bet at a whole count. At 0 units the counter sits out."""
    steps = steps_of(ramp)
    reached = [step for step in steps if step <= count]
    if not reached:
        return 0
    return steps[max(reached)]


def write_ramp(ramp: Ramp) -> list[str]:
    """Return a ramp as it is stored: ["1", "2", "4"], or ["0:1", "2:4"]."""
    if isinstance(ramp, Mapping):
        return [f"{count}:{units}" for count, units in ramp.items()]
    return [str(units) for units in ramp]


def read_ramp(words: list[str]) -> Ramp:
    """Return the ramp that `write_ramp` wrote, or raise `ValueError`."""
    is_mapped = any(":" in word for word in words)
    if not is_mapped:
        return tuple(int(word) for word in words)
    ramp = {}
    for word in words:
        count, units = word.split(":")
        ramp[int(count)] = int(units)
    return ramp
