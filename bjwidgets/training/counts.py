"""Writes counts and tags for a player, and reads the counts that a player types.

The page uses this file from its start, so it must not load NumPy.
"""

import math
import re
from collections import defaultdict
from typing import Final

from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.errors import Refusal, quoted
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import CountSystem
from bjwidgets.counting.wording import about_colours
from bjwidgets.locale import say, say_in, write_number

_NUMBER: Final = re.compile(r"([-+]?)\s*(\d{1,3}(?:\.\d{0,6})?|\.\d{1,6})")
#: A half at the end of a number, as in "2½" or "2 1/2", but not "11/2".
_HALF: Final = re.compile(r"\s*(½|(?<!\d)1/2)$")
_LONGEST_TYPED: Final = 40
#: This many neighbouring values are written as a range, such as "4 to 6".
_SHORTEST_RANGE: Final = 3
#: Rounding to this many places first keeps a float such as 2.9999999999999996 from falling to 2.
TRUSTED_PLACES: Final = 9


def signed(count: float) -> str:
    """Write a count with its sign, as "+2", "0" or "−1.5"."""
    if count == 0:
        return "0"
    return write_number(count, "+g").replace("-", "−")


def cut_to_a_tenth(count: float, rounding: Rounding) -> float:
    """Cut a true count short, in such a way that it still rounds to the same whole count."""
    tenths = round(10 * count, TRUSTED_PLACES)
    if rounding is Rounding.FLOOR:
        return math.floor(tenths) / 10
    return math.trunc(tenths) / 10


def to_a_tenth(count: float, rounding: Rounding = Rounding.FLOOR) -> str:
    """Write a true count, cut short so that it never seems to have reached an index."""
    return signed(cut_to_a_tenth(count, rounding))


def tags_text(system: CountSystem, decks: int) -> str:
    """Say what each card counts, and where the count starts if not at 0."""
    values_by_tag = defaultdict[float, list[int]](list)
    for value in (*range(2, TEN + 1), ACE):
        tag = system.tags[value - 1]
        if tag:
            values_by_tag[tag].append(value)
    parts: list[str] = []
    for tag, values in values_by_tag.items():
        cards = _cards_text(values)
        if parts:
            parts.append(f"{cards} {signed(tag)}")
        else:
            # Translators: As in "2 to 6 count +1". The other cards follow without the verb.
            parts.append(say("{cards} count {tag}", cards=cards, tag=signed(tag)))
    sentences = [f"{system.name}: {'; '.join(parts)}.", *about_colours(system)]
    start = system.start(decks)
    if start:
        sentences.append(say("A fresh shoe starts at {count}.", count=signed(start)))
    return " ".join(sentences)


def _cards_text(values: list[int]) -> str:
    """Name the cards of some values, as in "2s, 4 to 6 and aces"."""
    names = []
    for neighbours in _neighbouring([value for value in values if ACE < value < TEN]):
        if len(neighbours) >= _SHORTEST_RANGE:
            low = neighbours[0]
            high = neighbours[-1]
            names.append(say_in("cards to count", "{low} to {high}", low=low, high=high))
        else:
            names += [say_in("cards to count", "{value}s", value=value) for value in neighbours]
    if TEN in values:
        names.append(say_in("cards to count", "tens"))
    if ACE in values:
        names.append(say_in("cards to count", "aces"))
    *others, last = names
    if not others:
        return last
    return say_in("cards to count", "{others} and {last}", others=", ".join(others), last=last)


def _neighbouring(values: list[int]) -> list[list[int]]:
    """Split rising values wherever one is missing: [2, 3, 7] gives [[2, 3], [7]]."""
    groups: list[list[int]] = []
    for value in values:
        if value - 1 in values:
            groups[-1].append(value)
        else:
            groups.append([value])
    return groups


def read_running_count(typed: str, system: CountSystem) -> float:
    """Return a typed running count, or raise `Refusal` if the system has no such count."""
    step = 0.5 if system.has_halves else 1
    count = _read_number(typed)
    if count is not None and count % step == 0:
        return count
    if system.has_halves:
        raise Refusal(
            say(
                "A running count is a whole or half number such as -2.5, not {typed}.",
                typed=quoted(typed),
            )
        )
    raise Refusal(
        say("A running count is a whole number such as -2, not {typed}.", typed=quoted(typed))
    )


def read_true_count(typed: str) -> float:
    """Return a typed true count, or raise `Refusal`."""
    count = _read_number(typed)
    if count is None:
        raise Refusal(say("A true count is a number such as -2, not {typed}.", typed=quoted(typed)))
    return count


def _read_number(typed: str) -> float | None:
    """Return a number that may have any dash for a minus, a decimal comma or a ½. Else None."""
    text = typed.strip()[:_LONGEST_TYPED]
    text = re.sub("[−–—]", "-", text)
    # No count runs to thousands, so in every language either mark can only start the decimals.
    text = text.replace(",", ".")
    text = _HALF.sub(".5", text)
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    sign, digits = found.groups()
    return float(sign + digits)
