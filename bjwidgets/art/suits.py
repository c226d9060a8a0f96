"""The four suit signs."""

from .palette import INK, RED

COLOURS = {"spades": INK, "hearts": RED, "diamonds": RED, "clubs": INK}

_OUTLINE_SIZE = 20
# Each is centred on the origin, and is about `_OUTLINE_SIZE` across.
_OUTLINES = {
    "spades": "M0-11C3-6 9.5-3 9.5 2.5c0 5-6 6.5-8.5 2.5q.3 4 3 6h-8q2.7-2 3-6"
    "c-2.5 4-8.5 2.5-8.5-2.5C-9.5-3-3-6 0-11z",
    "hearts": "M0 10.5C-3 5-10 1-10-4.5c0-6.5 8.5-7.5 10-1 1.5-6.5 10-5.5 10 1C10 1 3 5 0 10.5z",
    "diamonds": "M0-11.5Q3.8-5 9 0 3.8 5 0 11.5-3.8 5-9 0-3.8-5 0-11.5z",
    "clubs": "M-2.6-1.7a4.9 4.9 0 1 1 5.2 0A4.9 4.9 0 1 1 1 4.5q.3 4.5 3 6.5"
    "h-8q2.7-2 3-6.5A4.9 4.9 0 1 1-2.6-1.7z",
}


def sign(suit: str, x: float, y: float, size: float, flip: bool = False) -> str:
    """Draw a suit sign `size` across, centred on (x, y); `flip` turns it upside down."""
    scale = size / _OUTLINE_SIZE
    if flip:
        scale = -scale
    return (
        f'<path d="{_OUTLINES[suit]}" fill="{COLOURS[suit]}" '
        f'transform="translate({x:g} {y:g})scale({scale:g})"/>'
    )
