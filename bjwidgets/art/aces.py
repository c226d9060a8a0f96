"""The ornamental aces."""

from .markup import circle, line, shape
from .palette import GOLD, PAPER
from .stock import both_ends
from .suits import sign

_FLOURISH = "M50 37c-5-9-15-8-14-2 1 3 5 2 4.5-.5M50 37c5-9 15-8 14-2-1 3-5 2-4.5-.5"
_BUD = "M50 17q6 8 0 15-6-7 0-15z"
#: How far down the card each sign is centred. A heart is top-heavy and a club bottom-heavy.
_SIGN_Y = {"hearts": 71, "diamonds": 70, "clubs": 69}


def ace(suit: str) -> str:
    """Draw the middle of an ace. As custom has it, the spade is the grandest."""
    if suit == "spades":
        return _spade()
    return (
        line(circle(50, 70, 31), GOLD, 0.8)
        + line(circle(50, 70, 34), GOLD, 1.4, "0 3.56")
        + both_ends(f'<g transform="translate(0 -4)">{_crest()}</g>')
        + _inlaid(suit, _SIGN_Y[suit])
    )


def _crest() -> str:
    return line(_FLOURISH, GOLD, 1.1) + shape(_BUD, GOLD)


def _inlaid(suit: str, y: float) -> str:
    """Draw a large suit sign with a white star in its middle."""
    star = f"M50 {y - 8}q1 7 6 8-5 1-6 8-1-7-6-8 5-1 6-8z"
    return sign(suit, 50, y, 44) + shape(star, PAPER)


def _spade() -> str:
    inlay = "M50 43C57 53 75 62 75 75c0 11-17 14-25 1-8 13-25 10-25-1 0-13 18-22 25-32z"
    scrolls = (
        "M50 75c3-10 17-11 18-2 1 7-9 8-9 2 0-2 3-3 4-1"
        "M50 75c-3-10-17-11-18-2-1 7 9 8 9 2 0-2-3-3-4-1"
    )
    leaves = "M50 51q6 9 0 19-6-10 0-19zM53 68q1-7 8-8-2 6-8 8zM47 68q-1-7-8-8 2 6 8 8z"
    return (
        both_ends(f'<g transform="translate(0 -8)">{_crest()}</g>')
        + sign("spades", 50, 68, 64)
        + line(inlay, GOLD, 1.1)
        + line(scrolls, PAPER, 1.1)
        + shape(leaves, GOLD)
    )
