"""How the lab writes its figures, as plain text and for a notebook."""

import math
from typing import Final

from bjwidgets.core.platform import HAS_LAB_EXTRA
from bjwidgets.lab.estimates import Z_95

_SLOW_WAY_NOTE: Final = (
    "Played the slow way, through Table, as this site has no numba. "
    "For millions of rounds, install bjwidgets[lab] on a computer."
)


def percent(value: float, stderr: float) -> str:
    """Write an estimate, with the reach of its 95% interval if it has one.

    >>> percent(-0.005, 0.001), percent(-0.005, math.inf)
    ('-0.500% ± 0.196%', '-0.500%')
    """
    if not math.isfinite(stderr):
        return f"{value:+.3%}"
    return f"{value:+.3%} ± {Z_95 * stderr:.3%}"


def text_with_note(text: str) -> str:
    """Return a result's text. Where there is no numba, add a line that says so."""
    if HAS_LAB_EXTRA:
        return text
    return f"{text}\n{_SLOW_WAY_NOTE}"


def html_with_note(html: str) -> str:
    """Return a result's HTML. Where there is no numba, add a line that says so."""
    if HAS_LAB_EXTRA:
        return html
    return f"{html}<p><small>{_SLOW_WAY_NOTE}</small></p>"
