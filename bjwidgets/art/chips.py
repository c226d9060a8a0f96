"""Casino chips, singly and in piles."""

from math import cos, pi, radians, sin
from typing import NamedTuple

from .lettering import lettering
from .markup import circle, line, rounded, shape, svg
from .palette import GOLD, INK, PAPER


class _Clay(NamedTuple):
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

_TALLEST = 8
_THICKNESS = 7


def chip_svg(dollars: int) -> str:
    """Draw one of `CHIPS` from above. Percent-encode it for use in a data URL."""
    if dollars not in _CLAYS:
        raise ValueError(f"There is no ${dollars} chip; use one of {CHIPS}")
    clay = _CLAYS[dollars]
    value = list(f"{dollars // 1000}K" if dollars >= 1000 else str(dollars))
    height = {1: 28, 2: 23, 3: 17}[len(value)]
    return svg(100, 100, _top(clay) + rounded(lettering(value, 50, 50, height, INK)))


def stack_svg(dollars: int) -> str:
    """Draw a bet as a pile, largest chips lowest. A bet under a dollar is an empty picture."""
    pile = _pile(dollars)
    floor = 50 + _THICKNESS * (len(pile) / 2 - 1)
    body = "".join(
        _lying(_CLAYS[chip], level, floor - _THICKNESS * level) for level, chip in enumerate(pile)
    )
    return svg(100, 100, body)


def _pile(dollars: int) -> list[int]:
    """Make change greedily, stopping at the tallest pile that fits the picture."""
    pile: list[int] = []
    for chip in reversed(CHIPS):
        while dollars >= chip and len(pile) < _TALLEST:
            pile.append(chip)
            dollars -= chip
    return pile


def _top(clay: _Clay) -> str:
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
    x = 50 + (0, 1.5, -1, 1, -1.5)[level % 5]
    side = f"M-40 0v{_THICKNESS}a40 20 0 0 0 80 0V0z"
    turn = level * 23 % 60
    # Spots on the side continue those on the top, which are 60 degrees apart and 22 wide.
    spans = [(max(a - 11, 0), min(a + 11, 180)) for a in range(turn - 60, 240, 60)]
    spots = "".join(_side_spot(start, end) for start, end in spans if start < end)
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


def _side_spot(start: float, end: float) -> str:
    (x0, y0), (x1, y1) = ((40 * cos(radians(a)), 20 * sin(radians(a))) for a in (start, end))
    return f"M{x0:.1f} {y0:.1f}v{_THICKNESS}L{x1:.1f} {y1 + _THICKNESS:.1f}v-{_THICKNESS}z"
