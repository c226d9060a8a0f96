"""A sheet of paper to write on, as SVG. Lengths are in points, of which there are 72 to an inch."""

import textwrap
from dataclasses import dataclass
from html import escape
from typing import Final

#: As wide as A4 and as tall as Letter, so that it fits on both.
WIDTH: Final = 595
HEIGHT: Final = 792
MARGIN: Final = 36
INK: Final = "#17211c"
WHITE: Final = "#ffffff"

_FONTS: Final = "Helvetica, Arial, 'Liberation Sans', sans-serif"
#: SVG cannot wrap text, so we count letters. This is a generous width for one, in font sizes.
_LETTER_WIDTH: Final = 0.51
_BOLD_LETTER_WIDTH: Final = 0.58
_LINE_SPACING: Final = 1.28


@dataclass(frozen=True)
class Pen:
    """How some text is written."""

    size: float
    is_bold: bool = False
    colour: str = INK

    @property
    def line_height(self) -> float:
        """The distance from one line to the next."""
        return self.size * _LINE_SPACING

    def wrap(self, text: str, width: float) -> list[str]:
        """Break a text into lines that fit a width."""
        letter = _BOLD_LETTER_WIDTH if self.is_bold else _LETTER_WIDTH
        return textwrap.wrap(text, int(width / (letter * self.size)), break_on_hyphens=False)


class Sheet:
    """Collects boxes and text. It uses no style sheet, so it looks the same inside any page."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._shapes: list[str] = []
        self._lowest = 0.0

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        """Draw a box with a thin outline, from its top left corner."""
        self._shapes.append(
            f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
            f'fill="{fill}" stroke="#777"/>'
        )
        self._lowest = max(self._lowest, y + height)

    def line(self, x: float, y: float, width: float) -> None:
        """Rule a line from left to right."""
        self._shapes.append(f'<path d="M{x:g} {y:g}h{width:g}" stroke="{INK}"/>')

    def label(self, x: float, y: float, text: str, pen: Pen) -> None:
        """Write a few letters with their middle at a point."""
        self._write(x, y, text, pen, "")

    def paragraph(self, x: float, y: float, width: float, text: str, pen: Pen) -> float:
        """Write as many lines as a text needs, from the top left corner. Return where they end."""
        for line in pen.wrap(text, width):
            self._write(x, y + pen.line_height / 2, line, pen, ' text-anchor="start"')
            y += pen.line_height
        self._lowest = max(self._lowest, y)
        return y

    def svg(self) -> str:
        """Return the page. If more was written than fits, all of it is made smaller."""
        height = max(HEIGHT, round(self._lowest + MARGIN))
        printed_width = WIDTH * HEIGHT / height
        shapes = "\n".join(self._shapes)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{printed_width:g}pt" '
            f'height="{HEIGHT}pt" viewBox="0 0 {WIDTH} {height}" font-family="{_FONTS}" '
            f'fill="{INK}" stroke-width="0.5" text-anchor="middle">\n'
            f"<title>{escape(self._title)}</title>\n"
            f'<rect width="{WIDTH}" height="{height}" fill="{WHITE}"/>\n'
            f"{shapes}\n</svg>\n"
        )

    def _write(self, x: float, middle: float, text: str, pen: Pen, attributes: str) -> None:
        # Not every program that opens SVG can centre text vertically, so we place its baseline.
        baseline = middle + 0.35 * pen.size
        if pen.is_bold:
            attributes += ' font-weight="bold"'
        if pen.colour != INK:
            attributes += f' fill="{pen.colour}"'
        self._shapes.append(
            f'<text x="{x:g}" y="{baseline:.1f}" font-size="{pen.size:g}"{attributes}>'
            f"{escape(text, quote=False)}</text>"
        )
