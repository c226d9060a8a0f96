"""The few pieces of SVG syntax that every drawing needs."""

import html
import re

# XML forbids these even as character references, and one would spoil the whole picture.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Make any text safe as XML content or as an attribute's value."""
    return html.escape(_FORBIDDEN.sub("\ufffd", text))


def svg(width: int, height: int, body: str, label: str | None = None, extra: str = "") -> str:
    """Wrap `body` in a root element. Without a label, screen readers skip the drawing."""
    name = 'aria-hidden="true"' if label is None else f'role="img" aria-label="{escape(label)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {name}{extra}>'
        f"{body}</svg>"
    )


def shape(path: str, colour: str) -> str:
    """Draw a filled path."""
    return f'<path d="{path}" fill="{colour}"/>'


def line(path: str, colour: str, width: float, dashes: str = "") -> str:
    """Draw a stroked path. Inside `rounded`, dashes of no length make a row of beads."""
    pattern = f' stroke-dasharray="{dashes}"' if dashes else ""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"{pattern}/>'


def rounded(body: str) -> str:
    """Give every stroke in `body` round ends and corners."""
    return f'<g stroke-linecap="round" stroke-linejoin="round">{body}</g>'


def circle(x: float, y: float, radius: float) -> str:
    """Return a circle as path data, so that several can share one element."""
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"
