"""Count systems: what each card adds to the count, and how a system is read from what is typed.

The number that a card adds is its *tag*. The *running count* is the sum of the tags of the cards
seen. A system is *balanced* if a whole deck adds up to 0, and is then played by its *true count*:
the running count for each deck that is still unseen.
"""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from numbers import Real
from types import MappingProxyType
from typing import TYPE_CHECKING, Final, TypeGuard

from bjwidgets.core import cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.view import View

if TYPE_CHECKING:
    from bjwidgets.counting.correlations import Correlations

LARGEST_TAG: Final = 10
#: There is a tag for each value from ace to ten.
_TAGS_IN_A_SYSTEM: Final = 10
_LONGEST_TYPED: Final = 200
_LARGEST_NUMBER: Final = 10**9
_TYPED_TAG: Final = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")
_TYPED_COUNT: Final = re.compile(r"([-+−–]?) ?(\d{1,9})")


@dataclass(frozen=True)
class CountSystem:
    """A way to count cards. `tags` is what seeing an ace, a two … a ten-value adds."""

    name: str = field(compare=False)
    tags: tuple[float, ...]

    @property
    def deck_sum(self) -> float:
        """What a whole deck adds to the count."""
        return self.sum_of(cards.full_shoe(1))

    @property
    def is_balanced(self) -> bool:
        """Whether a whole deck counts 0."""
        return self.deck_sum == 0

    def sum_of(self, shoe: Iterable[int]) -> float:
        """Return the sum of the tags of some cards, given as how many there are of each value."""
        return sum(tag * copies for tag, copies in zip(self.tags, shoe, strict=True))

    def start(self, decks: int) -> float:
        """Return the running count of a fresh shoe, which is 0 for a balanced system."""
        return -self.deck_sum * (decks - 1)

    def running_count(self, view: View) -> float:
        """Return the count of the cards seen since the shuffle, from `start`."""
        if not isinstance(view, View):
            raise ValueError(f"A count is of a view, such as table.view(), not {quoted(view)}.")
        # From `start`, a whole shoe counts up to one deck's sum. Only the unseen cards are missing.
        return self.deck_sum - self.sum_of(view.unseen)

    def count(self, view: View) -> float:
        """Return the true count if the system is balanced, and otherwise the running count."""
        running = self.running_count(view)
        if not self.is_balanced:
            return running
        cards_unseen = max(sum(view.unseen), 1)
        return running * len(cards.DECK) / cards_unseen

    def correlations(self, rules: Rules = CASINO) -> "Correlations":
        """Return how closely the tags follow each card's effect on the edge, and on insurance."""
        from bjwidgets.counting.correlations import correlations  # loads NumPy

        return correlations(self.tags, checked_rules(rules))

    def __repr__(self) -> str:
        if self.name in SYSTEMS:
            return f"count_system({self.name!r})"
        return f"count_system({self.tags!r})"


SYSTEMS: Final[Mapping[str, CountSystem]] = MappingProxyType(
    {
        name: CountSystem(name, tags)
        for name, tags in (
            ("Hi-Lo", cards.HI_LO),
            ("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
            ("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
            ("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
            ("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
            ("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
            ("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
        )
    }
)
HI_LO: Final = SYSTEMS["Hi-Lo"]
#: Parts of a name that people write in several ways, and the one way in which they are compared.
_SPELLINGS: Final = {
    "high": "hi",
    "low": "lo",
    "knockout": "ko",
    "ii": "2",
    "opti": "opt1",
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


def count_system(system: str | Iterable[float] | CountSystem) -> CountSystem:
    """Return a system by its name, in any case and spelling, or by ten tags, ace to ten-value.

    >>> count_system("HiOpt 2").tags
    (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)
    """
    if isinstance(system, CountSystem):
        return system
    if isinstance(system, str):
        name = _plain_name(system[:_LONGEST_TYPED])
        for known in SYSTEMS.values():
            if _plain_name(known.name) == name:
                return known
    tags = _read_tags(system)
    for known in SYSTEMS.values():
        if known.tags == tags:
            return known
    return CountSystem("Own", tags)


def _plain_name(name: str) -> str:
    """Return a name without its case, punctuation or spelling: "High-Low" gives "hilo"."""
    plain = re.sub(r"[\W_]", "", name.lower())
    for spelt, meant in _SPELLINGS.items():
        plain = plain.replace(spelt, meant)
    return plain


def _read_tags(system: object) -> tuple[float, ...]:
    """Return the ten tags in some text or a list, or raise `ValueError` with what is wrong."""
    given = _items_of(system)
    tags = [float(item) for item in given if _is_number(item)]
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
    # A whole tag is shown and stored as 1, and not as 1.0.
    return tuple(int(tag) if tag.is_integer() else tag for tag in tags)


def _items_of(system: object) -> list[object]:
    """Return whatever was given as tags, in order. Words that spell numbers become numbers."""
    if isinstance(system, str):
        text = system[:_LONGEST_TYPED].replace("−", "-").strip(" \t\r\n()[]\ufeff")
        words = re.split(r"[\s,;]+", text)
        return [float(word) if _TYPED_TAG.fullmatch(word) else word for word in words]
    if isinstance(system, Iterable) and not isinstance(system, Mapping | Set | bytes):
        # One more than is needed shows that there are too many, even if they never end.
        return list(islice(system, _TAGS_IN_A_SYSTEM + 1))
    return []


def _is_number(item: object) -> TypeGuard[float]:
    """Say whether something is an ordinary number, and not True, NaN or too big for a float."""
    if isinstance(item, bool) or not isinstance(item, Real | Decimal):
        return False
    return -_LARGEST_NUMBER < item < _LARGEST_NUMBER  # type: ignore[operator]
