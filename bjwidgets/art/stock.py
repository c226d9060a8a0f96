"""The blank card that faces and backs are printed on."""

from .markup import rounded, svg
from .palette import PAPER

WIDTH = 100
HEIGHT = 140


def printed(body: str, label: str, paper: str = PAPER) -> str:
    """Return a whole card with `body` printed on it."""
    blank = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{paper}" stroke="#b3ab98"/>'
    return svg(WIDTH, HEIGHT, blank + rounded(body), label)


def both_ends(body: str) -> str:
    """Repeat `body` upside down, so that the card reads the same from either end."""
    return f'{body}<g transform="rotate(180 50 70)">{body}</g>'
