"""The Hi-Lo count, worked out from a view, so that a card counts only once it is seen."""

from typing import Final

from bjwidgets.core.cards import DECK
from bjwidgets.core.view import View

#: What seeing an ace, a two … a ten-value adds to the count.
HI_LO: Final = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


def running_count(view: View) -> int:
    """Return the count of the cards seen since the shuffle."""
    # A full shoe counts 0, so the seen cards count the opposite of the unseen.
    return -sum(tag * copies for tag, copies in zip(HI_LO, view.unseen, strict=True))


def true_count(view: View) -> float:
    """Return the running count for each deck of unseen cards."""
    return running_count(view) * len(DECK) / max(sum(view.unseen), 1)
