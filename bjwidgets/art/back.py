"""The back of a card."""

from functools import cache

from bjwidgets.locale import say

from .markup import circle, line, shape
from .palette import CLARET, CREAM, GOLD
from .stock import printed

# The frame round the latticework.
_LEFT = 10
_TOP = 10
_RIGHT = 90
_BOTTOM = 130
#: The distance between two lines of the lattice.
_STEP = 10


def back_svg() -> str:
    """Draw a face-down card: a rosette on claret latticework, inside a cream border."""
    return _back(say("Face-down card"))


@cache
def _back(label: str) -> str:
    petals = "".join(
        f'<path d="M50 52q7 9 0 18t0 18q7-9 0-18t0-18" transform="rotate({angle} 50 70)"/>'
        for angle in range(0, 180, 30)
    )
    body = (
        f'<rect x="6" y="6" width="88" height="128" rx="4" fill="{CLARET}"/>'
        + line(_lattice(), "#a84a58", 0.6)
        + line(_beads(), GOLD, 1.3, f"0 {_STEP}")
        + line(f"M{_LEFT} {_TOP}H{_RIGHT}V{_BOTTOM}H{_LEFT}z", GOLD, 0.9)
        + f'<path d="M50 28Q60 50 81 70 60 90 50 112 40 90 19 70 40 50 50 28z" fill="{CLARET}" '
        f'stroke="{GOLD}"/>'
        + line(circle(50, 70, 18.5), CREAM, 0.7)
        + f'<g fill="none" stroke="{GOLD}" stroke-width=".7">{petals}</g>'
        + shape(circle(50, 70, 3) + "M50 39l3 5-3 5-3-5zM50 91l3 5-3 5-3-5z", CREAM)
    )
    return printed(body, label, CREAM)


def _lattice() -> str:
    """Return the path of the diagonals, which run both ways across the frame."""
    width = _RIGHT - _LEFT
    height = _BOTTOM - _TOP
    strokes = []
    # `drop` is how far below the frame's top a diagonal would meet its side.
    for drop in range(_STEP - width, height, _STEP):
        # Each diagonal is cut to the frame by arithmetic, since a clip path would need an id.
        x = max(-drop, 0)
        y = max(drop, 0)
        run = min(width - x, height - y)
        strokes.append(f"M{_LEFT + x} {_TOP + y}l{run} {run}")
        strokes.append(f"M{_RIGHT - x} {_TOP + y}l-{run} {run}")  # its mirror image
    return "".join(strokes)


def _beads() -> str:
    """Return level lines across the lattice, which become rows of beads once they are dashed."""
    rows = range(_TOP + _STEP, _BOTTOM, _STEP)
    return "".join(f"M{_LEFT + _STEP // 2} {y}H{_RIGHT}" for y in rows)
