"""Count systems: what each card adds to the count, and how a system is read from what is typed.

The number that a card adds is its *tag*. The *running count* is the sum of the tags of the cards
seen. A system is *balanced* if a whole deck adds up to 0, and is then played by its *true count*:
the running count for each deck that is still unseen.

A system also says how it is kept: where it starts, how finely the unseen decks are estimated, and
how the count is made whole.
"""

import math
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import TYPE_CHECKING, Final

from bjwidgets.core import cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.view import View
from bjwidgets.counting.options import (
    Rounding,
    is_number,
    read_decks_to,
    read_number,
    read_rounding,
    read_start,
    without_point,
)

if TYPE_CHECKING:
    from bjwidgets.counting.correlations import Correlations

LARGEST_TAG: Final = 10
#: There is a tag for each value from ace to ten.
_TAGS_IN_A_SYSTEM: Final = 10
_LONGEST_TYPED: Final = 200
_TYPED_COUNT: Final = re.compile(r"([-+−–]?) ?(\d{1,9})")


@dataclass(frozen=True)
class CountSystem:
    """A way to count cards. `tags` is what seeing an ace, a two … a ten-value adds."""

    name: str = field(compare=False)
    tags: tuple[float, ...]
    #: The unseen decks are estimated to the nearest multiple of this. None counts them exactly.
    decks_to: Fraction | None = None
    rounding: Rounding = Rounding.FLOOR
    #: The running count of a fresh shoe of any size, if one was chosen.
    chosen_start: float | None = None
    #: What a fresh shoe starts from for each of its decks, if the system goes by that, like Red 7.
    start_per_deck: float | None = None

    @cached_property
    def deck_sum(self) -> float:
        """What a whole deck adds to the count."""
        return self.sum_of(cards.full_shoe(1))

    @property
    def is_balanced(self) -> bool:
        """Whether a whole deck counts 0."""
        return self.deck_sum == 0

    @property
    def has_halves(self) -> bool:
        """Whether the running count can end in a half."""
        return any(number % 1 != 0 for number in (*self.tags, self.chosen_start or 0))

    @property
    def needs_rounding(self) -> bool:
        """Whether the count that the counter acts on can fall between two whole numbers."""
        return self.is_balanced or self.has_halves

    @property
    def written_options(self) -> dict[str, str]:
        """The options that were chosen, as they are stored and as `count_system` reads them."""
        options = {}
        if self.decks_to is not None:
            options["decks_to"] = str(self.decks_to)
        if self.rounding is not Rounding.FLOOR:
            options["rounding"] = str(self.rounding)
        if self.chosen_start is not None:
            options["start"] = str(self.chosen_start)
        return options

    def sum_of(self, shoe: Iterable[int]) -> float:
        """Return the sum of the tags of some cards, given as how many there are of each value."""
        return sum(tag * copies for tag, copies in zip(self.tags, shoe, strict=True))

    def start(self, decks: int) -> float:
        """Return the running count of a fresh shoe.

        Unless the system has a start of its own, that is 0 for a balanced system. For any other,
        it is the start from which a whole shoe counts up to one deck's sum.
        """
        if self.chosen_start is not None:
            return self.chosen_start
        if self.start_per_deck is not None:
            return self.start_per_deck * decks
        return -self.deck_sum * (decks - 1)

    def end(self, decks: int) -> float:
        """Return the running count once every card of a shoe has been seen."""
        return self.start(decks) + self.deck_sum * decks

    def running_count(self, view: View) -> float:
        """Return the count of the cards seen since the shuffle, from `start`."""
        if not isinstance(view, View):
            raise ValueError(f"A count is of a view, such as table.view(), not {quoted(view)}.")
        return self.end(view.rules.decks) - self.sum_of(view.unseen)

    def decks_unseen(self, cards_unseen: int) -> Fraction:
        """Return the number of decks by which the running count is divided. It is never 0.

        >>> count_system("hi-lo", decks_to=0.5).decks_unseen(140)
        Fraction(5, 2)
        """
        decks = Fraction(max(cards_unseen, 1), len(cards.DECK))
        if self.decks_to is None:
            return decks
        multiples = math.floor(decks / self.decks_to + Fraction(1, 2))  # a half goes up
        return max(multiples, 1) * self.decks_to

    def unrounded(self, running: float, cards_unseen: int) -> float:
        """Return the true count if the system is balanced, and otherwise the running count."""
        if not self.is_balanced:
            return running
        # Dividing comes last, so that a count that is whole or a half comes out exact.
        if self.decks_to is None:
            return running * len(cards.DECK) / max(cards_unseen, 1)
        decks = self.decks_unseen(cards_unseen)
        return running * decks.denominator / decks.numerator

    def count(self, view: View) -> float:
        """Return the count that the counter acts on: the true count, or else the running count.

        Where the rounding is "floor" it keeps its fraction, and bets and indices round it down.
        With the other roundings it is already whole.
        """
        count = self.unrounded(self.running_count(view), sum(view.unseen))
        if self.rounding is Rounding.FLOOR:
            return count
        return self.rounding.whole(count)

    def correlations(self, rules: Rules = CASINO) -> "Correlations":
        """Return how closely the tags follow each card's effect on the edge, and on insurance."""
        from bjwidgets.counting.correlations import correlations  # loads NumPy

        return correlations(self.tags, checked_rules(rules))

    def __repr__(self) -> str:
        arguments = [repr(self.name if self.name in SYSTEMS else self.tags)]
        if self.decks_to is not None:
            arguments.append(f"decks_to={float(self.decks_to):g}")
        if self.rounding is not Rounding.FLOOR:
            arguments.append(f"rounding={self.rounding!r}")
        if self.chosen_start is not None:
            arguments.append(f"start={self.chosen_start}")
        return f"count_system({', '.join(arguments)})"


SYSTEMS: Final[Mapping[str, CountSystem]] = MappingProxyType(
    {
        system.name: system
        for system in (
            CountSystem("Hi-Lo", cards.HI_LO),
            CountSystem("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
            CountSystem("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
            CountSystem("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
            CountSystem("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
            CountSystem("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
            CountSystem("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
            # Its players count a red seven as 1 and a black one as 0. Tags know no colours.
            CountSystem("Red 7", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1), start_per_deck=-2),
        )
    }
)
HI_LO: Final = SYSTEMS["Hi-Lo"]
RED_7: Final = SYSTEMS["Red 7"]
#: Parts of a name that people write in several ways, and the one way in which they are compared.
_SPELLINGS: Final = {
    "high": "hi",
    "low": "lo",
    "knockout": "ko",
    "ii": "2",
    "opti": "opt1",
    "seven": "7",
    "wong": "",
    "count": "",
}


def read_count(count: object) -> int | None:
    """Return a whole count from a number, or from text as a chart prints it. Else return None.

    >>> read_count(" +1"), read_count("−2"), read_count(3.0), read_count("1.5")
    (1, -2, 3, None)
    """
    if not isinstance(count, str):
        return whole_number(count)
    found = _TYPED_COUNT.fullmatch(count.strip())
    if not found:
        return None
    sign, digits = found.groups()
    if sign in ("", "+"):
        return int(digits)
    return -int(digits)


def count_system(
    system: str | Iterable[float] | CountSystem,
    *,
    decks_to: float | Fraction | str | None = None,
    rounding: str | None = None,
    start: float | str | None = None,
) -> CountSystem:
    """Return a system by its name, in any case and spelling, or by ten tags, ace to ten-value.

    `decks_to` estimates the unseen decks to the nearest multiple, such as 0.5. `rounding` is
    "floor", "truncate" or "nearest". `start` is the running count of a fresh shoe. An option that
    is left out stays as the system has it, which for a name or tags is exact decks and "floor".

    >>> count_system("HiOpt 2").tags
    (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)
    >>> count_system("red seven", rounding="nearest").start(decks=6)
    -12
    """
    chosen = _read_system(system)
    if decks_to is not None:
        chosen = replace(chosen, decks_to=read_decks_to(decks_to))
    if rounding is not None:
        chosen = replace(chosen, rounding=read_rounding(rounding))
    if start is not None:
        chosen = _starting_at(chosen, read_start(start))
    return chosen


def _starting_at(system: CountSystem, start: float) -> CountSystem:
    if system.is_balanced and start == 0:
        return replace(
            system, chosen_start=None
        )  # it starts there anyway, so it is the same system
    return replace(system, chosen_start=start, start_per_deck=None)


def _read_system(system: object) -> CountSystem:
    """Return the system that a name or some tags stand for, or raise `ValueError`."""
    if isinstance(system, CountSystem):
        return system
    if isinstance(system, str):
        name = _plain_name(system[:_LONGEST_TYPED])
        for known in SYSTEMS.values():
            if _plain_name(known.name) == name:
                return known
    own = CountSystem("Own", _read_tags(system))
    for known in SYSTEMS.values():
        if known == own:  # Red 7's tags alone are not Red 7, which starts elsewhere
            return known
    return own


def _plain_name(name: str) -> str:
    """Return a name without its case, punctuation or spelling: "High-Low" gives "hilo"."""
    plain = re.sub(r"[\W_]", "", name.lower())
    for spelt, meant in _SPELLINGS.items():
        plain = plain.replace(spelt, meant)
    return plain


def _read_tags(system: object) -> tuple[float, ...]:
    """Return the ten tags in some text or a list, or raise `ValueError` with what is wrong."""
    given = _items_of(system)
    tags = [float(item) for item in given if is_number(item)]
    if len(given) != _TAGS_IN_A_SYSTEM or len(tags) != _TAGS_IN_A_SYSTEM:
        raise ValueError(
            f"A count system is one of {', '.join(SYSTEMS)}, or ten tags from ace to ten-value, "
            f"not {quoted(system)}."
        )
    if any(abs(tag) > LARGEST_TAG or not (2 * tag).is_integer() for tag in tags):
        raise ValueError(
            f"Tags must be whole or half numbers from -{LARGEST_TAG} to {LARGEST_TAG}, "
            f"not {quoted(system)}. Multiplying them all by one number changes no decision."
        )
    if len(set(tags)) == 1:
        raise ValueError("Tags that are all the same say nothing about the cards that are left.")
    return tuple(without_point(tag) for tag in tags)


def _items_of(system: object) -> list[object]:
    """Return whatever was given as tags, in order. A word becomes its number, or else None."""
    if isinstance(system, str):
        text = system[:_LONGEST_TYPED].strip(" \t\r\n()[]\ufeff")
        words = re.split(r"[\s,;]+", text)
        return [read_number(word) for word in words]
    if isinstance(system, Iterable) and not isinstance(system, Mapping | Set | bytes):
        # One more than is needed shows that there are too many, even if they never end.
        return list(islice(system, _TAGS_IN_A_SYSTEM + 1))
    return []
