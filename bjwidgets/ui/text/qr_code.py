"""A link as a picture that a phone can scan."""

from functools import lru_cache
from html import escape

from bjwidgets.locale import say


def qr_html(link: str) -> str:
    """Return a link's QR code, black on white in any theme so that cameras can read it."""
    label = escape(say("QR code of the link"))
    return f'<div class="bj-qr" role="img" aria-label="{label}">{_drawing(link)}</div>'


@lru_cache(maxsize=4)
def _drawing(link: str) -> str:
    import segno  # it is slow to load, and most visits show no QR code

    return segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
