"""A still picture of the table, for a notebook's output."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from .markup import escape, shape, svg
from .palette import CREAM, FELT, GOLD, PAPER

_CARD_WIDTH = 60
_CARD_HEIGHT = 84
_OVERLAP_STEP = 15  # Just enough to show the index of the card beneath.
_LINE_HEIGHT = 146
_PER_LINE = 5
_MARGIN = 22
_NARROWEST = 300
_BETWEEN_HANDS = 28
_FONT_SIZE = 13


class FeltHand(NamedTuple):
    """One hand: its owner, its cards as SVG, a line about it, and whether it is in turn."""

    caption: str
    cards: Sequence[str]
    note: str
    active: bool


def felt_svg(dealer: FeltHand, hands: Sequence[FeltHand], label: str) -> str:
    """Draw the dealer above the hands, five to a line, on a felt just big enough for them.

    The hands are given in the order of play, which runs from right to left, as at the table.
    """
    lines: list[Sequence[FeltHand]] = [[dealer]]
    lines += [hands[first : first + _PER_LINE] for first in range(0, len(hands), _PER_LINE)]
    spans = [sum(map(_width, rows)) for rows in lines]
    width = max(_NARROWEST, *spans) + 2 * _MARGIN
    height = len(lines) * _LINE_HEIGHT + 2 * _MARGIN
    parts = [_table(width, height)]
    for number, (rows, span) in enumerate(zip(lines, spans, strict=True)):
        top = _MARGIN + number * _LINE_HEIGHT
        right = (width + span) / 2
        for row in rows:
            centre = right - _width(row) / 2
            parts.append(_hand(row, centre, top))
            right -= _width(row)
    extra = (
        f' width="{width}" height="{height}" style="max-width:100%;height:auto"'
        f' font-family="system-ui,sans-serif" font-size="{_FONT_SIZE}" text-anchor="middle"'
    )
    return svg(width, height, "".join(parts), label, extra)


def _table(width: int, height: int) -> str:
    """Draw the wooden rail and the felt inside it."""

    def ring(inset: int, paint: str) -> str:
        return (
            f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" '
            f'height="{height - 2 * inset}" rx="{36 - inset}" {paint}/>'
        )

    return (
        ring(0, 'fill="#3a2317"')
        + ring(4, 'fill="none" stroke="#5a3a26" stroke-width="2"')
        + ring(10, f'fill="{FELT}" stroke="#0a3d2b" stroke-width="2"')
        + ring(15, f'fill="none" stroke="{GOLD}" stroke-opacity=".35"')
    )


def _fan_width(row: FeltHand) -> int:
    """Return the width of a hand's overlapping cards."""
    return _CARD_WIDTH + _OVERLAP_STEP * max(len(row.cards) - 1, 0)


def _text_width(text: str) -> int:
    """Guess the width of text, generously, since the viewer's font cannot be measured here."""
    return sum(_letter_width(letter) for letter in text)


def _letter_width(letter: str) -> int:
    is_full_width = east_asian_width(letter) in ("W", "F")  # as Chinese characters are
    if is_full_width or letter in "MWmw@":
        return _FONT_SIZE + 1
    if letter.isupper():
        return 10
    return 8


def _width(row: FeltHand) -> int:
    """Return the room that a hand needs on its line."""
    widest = max(_fan_width(row), _text_width(row.caption), _text_width(row.note))
    return widest + _BETWEEN_HANDS


def _hand(row: FeltHand, centre: float, top: int) -> str:
    """Draw a hand's cards, or an empty place for them, above its two lines of text."""
    left = -_fan_width(row) / 2
    size = f'y="14" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}"'
    # A card has no size of its own, so it fills the viewport that it is given.
    cards = "".join(
        f'<svg x="{left + _OVERLAP_STEP * place:g}" {size}>{card}</svg>'
        for place, card in enumerate(row.cards)
    )
    vacancy = (
        f'<rect x="{left:g}" {size} rx="5" fill="none" stroke="{CREAM}" stroke-opacity=".4" '
        'stroke-dasharray="4 4"/>'
    )
    marker = _marker(_width(row) - 8) if row.active else ""
    return (
        f'<g transform="translate({centre:g} {top})">'
        + marker
        + (cards or vacancy)
        + f'<text y="116" fill="{PAPER}" font-weight="600">{escape(row.caption)}</text>'
        + f'<text y="133" fill="{CREAM}">{escape(row.note)}</text></g>'
    )


def _marker(width: int) -> str:
    """Frame the hand in turn and point at it, so that colour is not the only signal."""
    return (
        f'<rect x="{-width / 2:g}" y="4" width="{width}" height="138" rx="10" fill="#0a4530" '
        f'stroke="{GOLD}" stroke-width="2"/>' + shape("M-8-1H8L0 11z", GOLD)
    )
