"""The face of a card."""

from functools import lru_cache

from .aces import ace
from .courts import FIGURES, court
from .lettering import lettering
from .pips import LAYOUTS, pips
from .stock import both_ends, printed
from .suits import COLOURS, sign


@lru_cache(maxsize=256)
def card_svg(rank: str, suit: str, label: str) -> str:
    """Draw a card, such as `card_svg("10", "hearts", "10 of hearts")`, for CSS to size.

    The index, which is the rank and suit in the corner, lies in the left 24 of the card's 100
    units. So the rest of a card may be hidden under the next one.
    """
    if suit not in COLOURS:
        raise ValueError(f"Unknown suit {suit!r}; use one of {', '.join(COLOURS)}")
    if rank == "A":
        middle = ace(suit)
    elif rank in LAYOUTS:
        middle = pips(rank, suit)
    elif rank in FIGURES:
        middle = court(rank, suit)
    else:
        raise ValueError(f"Unknown rank {rank!r}; use A, 2 to 10, J, Q or K")
    index = lettering([rank], 13.5, 19, 19, COLOURS[suit]) + sign(suit, 13.5, 41, 15)
    return printed(middle + both_ends(index), label)
