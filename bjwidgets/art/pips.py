"""The traditional pip layouts of the twos to tens."""

from .suits import sign


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (35.5, 64.5)]


def _middle(*rows: float) -> list[tuple[float, float]]:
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


def pips(rank: str, suit: str) -> str:
    """Draw a number card's pips, with those below the middle upside down."""
    size = _SIZES.get(rank, 21)
    return "".join(sign(suit, x, y, size, flip=y > 70) for x, y in LAYOUTS[rank])
