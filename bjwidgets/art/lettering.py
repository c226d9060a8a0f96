"""Ranks and numerals as strokes, so that they look the same whatever fonts are installed."""

# Each fits a box 13 wide and 20 tall, with its top left corner on the origin.
GLYPHS = {
    "A": "M-.5 20 6.5 0l7 20M2 14h9",
    "0": "M.5 6a6 6 0 0 1 12 0v8a6 6 0 0 1-12 0z",
    "1": "M3 3.5 8 0v20",
    "2": "M.7 5C1-1.7 12.3-1.7 12.3 5.3c0 5-7 8.5-11.8 14.7H13",
    "3": "M1.2 0H12L5.5 8C15 7 15 20 6.3 20Q2 20 .5 16.8",
    "4": "M10 20V0L-.5 14.5h14",
    "5": "M11.5 0H2.5L1.3 9C7 5.5 12.7 8 12.7 13.7 12.7 21 3 22 .5 17",
    "6": "M10 0C4 .5.3 6 .3 13.8a6.2 6.2 0 0 0 12.4 0 6.2 6.2 0 0 0-12.4 0",
    "7": "M.3 0h12.4Q6 9 4.5 20",
    "8": "M6.5 9a5.2 4.5 0 0 1 0-9 5.2 4.5 0 0 1 0 9 6.2 5.5 0 0 0 0 11 6.2 5.5 0 0 0 0-11",
    "9": "M3 20c6-.5 9.7-6 9.7-13.8a6.2 6.2 0 0 0-12.4 0 6.2 6.2 0 0 0 12.4 0",
    "10": "M-2 2 .8 0v20M6.2 4.3a4.2 4.3 0 0 1 8.4 0v11.4a4.2 4.3 0 0 1-8.4 0z",
    "J": "M6 0h5v14.5c0 7-10.5 7.5-10.5.5",
    "Q": "M0 6.5a6.5 6.5 0 0 1 13 0v7a6.5 6.5 0 0 1-13 0zM7 14l7 7.5",
    "K": "M1 0v20M12.3 0 1 12.5M5.5 8 13 20",
}
_GLYPH_WIDTH = 13
_GLYPH_HEIGHT = 20
#: From the left of one glyph to the left of the next.
_ADVANCE = 18


def lettering(glyphs: list[str], x: float, y: float, height: float, colour: str) -> str:
    """Draw a line of `GLYPHS`, `height` tall and centred on (x, y)."""
    width = _ADVANCE * (len(glyphs) - 1) + _GLYPH_WIDTH
    left = -width / 2
    top = -_GLYPH_HEIGHT / 2
    if len(glyphs) > 1 and glyphs[0] == "1":
        left -= 1.5  # A leading one is narrow, and would push the rest off centre.
    strokes = ""
    for glyph in glyphs:
        strokes += f'<path d="{GLYPHS[glyph]}" transform="translate({left:g} {top:g})"/>'
        left += _ADVANCE
    return (
        f'<g transform="translate({x:g} {y:g})scale({height / _GLYPH_HEIGHT:g})" fill="none" '
        f'stroke="{colour}" stroke-width="3.4">{strokes}</g>'
    )
