"""Reads the hand and the up card that someone asks about."""

import re
from typing import Final

from bjwidgets.core.cards import TEN, Card, TypedCards, read_cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand
from bjwidgets.core.numbers import plain, whole_number

OneCard = str | int | Card

#: Any hand of this many cards has bust, so the rest of a longer list can be ignored.
_MOST_CARDS: Final = 30
#: A total from 4 to 21, such as "16", "hard 9" or "s18".
_TOTAL: Final = re.compile(r"(?P<kind>hard|soft|h|s)?\s*(?P<total>[4-9]|1\d|2[01])")
_HIGH_ACE: Final = 11


def read_hand(typed: TypedCards) -> PlayerHand:
    """Return a hand that could be waiting for a decision, or could be standing on 21."""
    _refuse_total(plain(typed))
    # A card typed without its suit could be any of several, and the first will do.
    hand = PlayerHand.of(options[0] for options in read_cards(typed)[:_MOST_CARDS])
    if len(hand) < 2:
        raise ValueError(f"A hand needs at least two cards, such as 'A 7', not {quoted(typed)}.")
    if hand.is_bust:
        raise ValueError(f"The hand {quoted(typed)} has bust, so it has no decision to make.")
    return hand


def read_up_card(typed: OneCard) -> int:
    """Return the value of the dealer's up card."""
    cards = read_cards([typed])
    if len(cards) != 1:
        raise ValueError(f"The dealer shows one card, such as '10', not {quoted(typed)}.")
    [options] = cards
    return options[0].value


def _refuse_total(typed: object) -> None:
    """Refuse a total that was typed in place of cards, and suggest cards that make it."""
    text = typed if isinstance(typed, str) else str(whole_number(typed))
    found = _TOTAL.fullmatch(text.strip().lower())
    if found is None:
        return
    total = int(found["total"])
    if not found["kind"] and total <= TEN:
        return  # "8" may be meant as a card
    cards = _cards_that_make(total, is_soft=found["kind"] in ("soft", "s"))
    raise ValueError(
        f"{quoted(typed)} is a total, but a hand needs at least two cards. "
        f"Write them, as in '{cards}'."
    )


def _cards_that_make(total: int, *, is_soft: bool) -> str:
    if is_soft and total == _HIGH_ACE + 1:
        return "A A"
    if is_soft and total > _HIGH_ACE:
        return f"A {total - _HIGH_ACE}"
    if total == BEST_TOTAL:
        return "10 9 2"
    first = min(total - 2, TEN)
    return f"{first} {total - first}"
