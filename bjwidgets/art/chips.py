"""Casino chips, singly and in piles."""

from math import cos, pi, radians, sin
from typing import NamedTuple

from .lettering import lettering
from .markup import circle, line, rounded, shape, svg
from .palette import GOLD, INK, PAPER


class _Clay(NamedTuple):
    """The three colours of a chip."""

    body: str
    edge: str
    spots: str


_CLAYS = {
    1: _Clay("#f1ede2", "#bdb7a6", "#2b5cad"),
    5: _Clay("#cf2b36", "#921a24", PAPER),
    25: _Clay("#23a05a", "#146b3b", PAPER),
    100: _Clay("#2a2d36", "#111318", PAPER),
    500: _Clay("#7b45b3", "#512a7c", PAPER),
    1000: _Clay("#f2bd2e", "#b68512", INK),
    5000: _Clay("#8a4f2a", "#5a3017", GOLD),
}
CHIPS = tuple(_CLAYS)

#: The most chips in a pile.
_TALLEST = 8
_THICKNESS = 7
#: The height of a chip's lettering, by how many characters it has.
_LETTER_HEIGHTS = {1: 28, 2: 23, 3: 17}
#: How far each chip of a pile lies off centre, from the bottom up.
_NUDGES = (0, 1.5, -1, 1, -1.5)
# The spots round a chip's rim, in degrees.
_SPOTS_APART = 60
_HALF_A_SPOT = 11
#: How many degrees each chip of a pile is turned from the one beneath it.
_TURN = 23


def chip_svg(dollars: int) -> str:
    """Draw one of `CHIPS` from above. Percent-encode it for use in a data URL."""
    if dollars not in _CLAYS:
        raise ValueError(f"There is no ${dollars} chip; use one of {CHIPS}")
    clay = _CLAYS[dollars]
    text = f"{dollars // 1000}K" if dollars >= 1000 else str(dollars)
    letters = lettering(list(text), 50, 50, _LETTER_HEIGHTS[len(text)], INK)
    return svg(100, 100, _top(clay) + rounded(letters))


def stack_svg(dollars: int) -> str:
    """Draw a bet as a pile, largest chips lowest. A bet under a dollar is an empty picture."""
    pile = _pile(dollars)
    floor = 50 + _THICKNESS * (len(pile) / 2 - 1)  # so that the pile is centred
    body = ""
    for level, chip in enumerate(pile):
        body += _lying(_CLAYS[chip], level, y=floor - _THICKNESS * level)
    return svg(100, 100, body)


def _pile(dollars: int) -> list[int]:
    """Return the chips for a bet, largest first, but no more than fit the picture."""
    pile: list[int] = []
    for chip in reversed(CHIPS):
        while dollars >= chip and len(pile) < _TALLEST:
            pile.append(chip)
            dollars -= chip
    return pile


def _top(clay: _Clay) -> str:
    """Draw the face of a chip, without its value."""
    return (
        shape(circle(50, 50, 49), clay.body)
        + _spotted(43, clay.spots, 11, count=6, share=0.36)
        + line(circle(50, 50, 48.5), clay.edge, 1.5)
        + _spotted(34, clay.spots, 1.4, count=24, share=0.5)
        + f'<circle cx="50" cy="50" r="30" fill="{PAPER}" stroke="{clay.edge}"/>'
    )


def _spotted(radius: float, colour: str, width: float, count: int, share: float) -> str:
    """Draw a ring of `count` spots that cover `share` of it, one centred on the right."""
    period = 2 * pi * radius / count
    spot = period * share
    return (
        f'<circle cx="50" cy="50" r="{radius}" fill="none" stroke="{colour}" '
        f'stroke-width="{width}" stroke-dasharray="{spot:.2f} {period - spot:.2f}" '
        f'stroke-dashoffset="{spot / 2:.2f}"/>'
    )


def _lying(clay: _Clay, level: int, y: float) -> str:
    """Draw a chip at an angle, nudged and turned by its level as in a real pile."""
    x = 50 + _NUDGES[level % len(_NUDGES)]
    side = f"M-40 0v{_THICKNESS}a40 20 0 0 0 80 0V0z"
    turn = level * _TURN % _SPOTS_APART
    spots = _side_spots(turn)
    return (
        f'<g transform="translate({x:g} {y:g})">'
        + shape(side, clay.edge)
        + f'<path d="{spots}" fill="{clay.spots}" opacity=".8"/>'
        + f'<path d="{side}" fill="none" stroke="#000" stroke-opacity=".4" stroke-width=".8"/>'
        + f'<g transform="scale(.816 .408)rotate({turn})translate(-50 -50)">'
        + _top(clay)
        + shape(circle(50, 50, 23), clay.body)
        + "</g></g>"
    )


def _side_spots(turn: int) -> str:
    """Return the path of the spots on a chip's side, which continue those on its top."""
    path = ""
    # Only the half of the side from 0 to 180 degrees faces us, so spots are cut off there.
    for middle in range(turn - _SPOTS_APART, 180 + _SPOTS_APART, _SPOTS_APART):
        start = max(middle - _HALF_A_SPOT, 0)
        end = min(middle + _HALF_A_SPOT, 180)
        if start < end:
            x0, y0 = _on_rim(start)
            x1, y1 = _on_rim(end)
            path += f"M{x0:.1f} {y0:.1f}v{_THICKNESS}L{x1:.1f} {y1 + _THICKNESS:.1f}v-{_THICKNESS}z"
    return path


def _on_rim(degrees: float) -> tuple[float, float]:
    """Return a point on the rim of a lying chip, which looks twice as wide as it is deep."""
    angle = radians(degrees)
    return 40 * cos(angle), 20 * sin(angle)
