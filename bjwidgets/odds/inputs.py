"""Reads the hands and counts that people ask about, and refuses impossible ones."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

from bjwidgets.core.cards import ACE, TEN, full_shoe
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import Rules


def read_unseen(unseen: Iterable[int] | None, rules: Rules, shown: Iterable[int]) -> list[int]:
    """Return ten counts: `unseen`, checked, or else a full shoe less the values `shown`."""
    gone = Counter(shown)
    most = [count - gone[value] for value, count in enumerate(full_shoe(rules.decks), 1)]
    counts = most if unseen is None else _ten_counts(unseen)
    for value, (count, limit) in enumerate(zip(counts, most, strict=True), 1):
        if limit < 0 or count > limit:
            name = {ACE: "aces", TEN: "ten-values"}.get(value, f"{value}s")
            raise ValueError(
                f"That makes {max(count, 0) + gone[value]} {name}, but the shoe has "
                f"{limit + gone[value]} (decks={rules.decks})."
            )
    return counts


def _ten_counts(unseen: object) -> list[int]:
    is_list = isinstance(unseen, Iterable) and not isinstance(unseen, Mapping | bytes | set)
    given = list(islice(unseen, 11)) if is_list and isinstance(unseen, Iterable) else []
    counts = [count for count in map(whole_number, given) if count is not None and count >= 0]
    if not len(given) == len(counts) == 10:
        raise ValueError(
            "unseen must be ten whole counts, none negative: aces, twos to nines and ten-values. "
            f"It is {quoted(unseen)}."
        )
    if not any(counts):
        raise ValueError("unseen has no cards, but the dealer's hole card is always unseen.")
    return counts
