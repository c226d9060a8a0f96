"""Reads the unseen cards that someone asks about, and refuses counts that no shoe could have."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Final

from bjwidgets.core.cards import ACE, TEN, full_shoe
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import Rules

_COUNTS_IN_A_SHOE: Final = 10
_PLURALS: Final = {ACE: "aces", TEN: "ten-values"}


def read_unseen(unseen: Iterable[int] | None, rules: Rules, shown: Iterable[int]) -> list[int]:
    """Return ten counts: `unseen`, checked, or else a full shoe less the values `shown`."""
    full = full_shoe(rules.decks)
    on_the_table = Counter(shown)
    if unseen is None:
        counts = [max(copies - on_the_table[value], 0) for value, copies in enumerate(full, 1)]
    else:
        counts = _ten_counts(unseen)
    for value, copies in enumerate(full, 1):
        claimed = counts[value - 1] + on_the_table[value]
        if claimed > copies:
            name = _PLURALS.get(value, f"{value}s")
            raise ValueError(
                f"That makes {claimed} {name}, but the shoe has {copies} (decks={rules.decks})."
            )
    return counts


def _ten_counts(unseen: object) -> list[int]:
    given = []
    if isinstance(unseen, Iterable) and not isinstance(unseen, Mapping | bytes | set):
        given = list(islice(unseen, _COUNTS_IN_A_SHOE + 1))  # it may never end
    numbers = [whole_number(each) for each in given]
    counts = [number for number in numbers if number is not None and number >= 0]
    if len(given) != _COUNTS_IN_A_SHOE or len(counts) != len(given):
        raise ValueError(
            "unseen must be ten whole counts, none negative: aces, twos to nines and ten-values. "
            f"It is {quoted(unseen)}."
        )
    if not any(counts):
        raise ValueError("unseen has no cards, but the dealer's hole card is always unseen.")
    return counts
