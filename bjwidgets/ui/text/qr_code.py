"""A link as a picture that a phone can scan."""

from functools import lru_cache


@lru_cache(maxsize=4)
def qr_html(link: str) -> str:
    """Return a link's QR code, black on white in any theme so that cameras can read it."""
    import segno  # it is slow to load, and most visits show no QR code

    svg = segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return f'<div class="bj-qr" role="img" aria-label="QR code of the link">{svg}</div>'
