"""The picture for a phone's home screen: a blackjack on the felt."""

from .cards import card_svg
from .markup import svg
from .palette import FELT

#: A phone may cut an icon to a circle four fifths as wide, so the cards stay inside that.
_SIDE = 256


def app_icon_svg() -> str:
    """Draw a square icon, with felt right up to its edges."""
    felt = f'<rect width="{_SIDE}" height="{_SIDE}" fill="{FELT}"/>'
    jack = _laid(card_svg("J", "hearts", "Jack of hearts"), x=108, degrees=-10)
    ace = _laid(card_svg("A", "spades", "Ace of spades"), x=148, degrees=10)
    return svg(_SIDE, _SIDE, felt + jack + ace, "Blackjack")


def _laid(card: str, x: int, degrees: int) -> str:
    """Lay a card halfway down the icon, turned about its middle, with a shadow under it."""
    return (
        f'<g transform="translate({x} {_SIDE / 2:g})rotate({degrees})translate(-50 -70)">'
        '<rect x="-2" y="1" width="103" height="142" rx="9" opacity=".3"/>'
        f'<svg width="100" height="140">{card}</svg></g>'
    )
