"""The traditional pip layouts of the twos to tens."""

from .stock import HEIGHT
from .suits import sign


def _pairs(*rows: float) -> list[tuple[float, float]]:
    """Return the places of two pips, side by side, at each of these heights."""
    return [(x, y) for y in rows for x in (35.5, 64.5)]


def _middle(*rows: float) -> list[tuple[float, float]]:
    """Return the place of one pip, on the centre line, at each of these heights."""
    return [(50, y) for y in rows]


LAYOUTS = {
    "2": _middle(30, 110),
    "3": _middle(30, 70, 110),
    "4": _pairs(28, 112),
    "5": _pairs(28, 112) + _middle(70),
    "6": _pairs(28, 70, 112),
    "7": _pairs(28, 70, 112) + _middle(49),
    "8": _pairs(28, 70, 112) + _middle(49, 91),
    "9": _pairs(20.5, 53.5, 86.5, 119.5) + _middle(70),
    "10": _pairs(20.5, 53.5, 86.5, 119.5) + _middle(37, 103),
}
# The more pips, the smaller, so that neighbours never touch.
_SIZES = {"2": 27, "3": 27, "7": 20, "8": 20, "9": 17.5, "10": 17.5}
_USUAL_SIZE = 21


def pips(rank: str, suit: str) -> str:
    """Draw a number card's pips, with those below the middle upside down."""
    size = _SIZES.get(rank, _USUAL_SIZE)
    return "".join(sign(suit, x, y, size, flip=y > HEIGHT / 2) for x, y in LAYOUTS[rank])
