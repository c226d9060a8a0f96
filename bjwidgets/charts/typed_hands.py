"""Reads the hand and the up card that someone asks about."""

import re

from bjwidgets.core.cards import TEN, Card, TypedCards, read_cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.numbers import plain, whole_number

OneCard = str | int | Card


def read_hand(typed: TypedCards) -> PlayerHand:
    """Return a hand that could be waiting for a decision, or could be standing on 21."""
    _refuse_total(plain(typed))
    hand = PlayerHand.of(options[0] for options in read_cards(typed)[:30])
    if len(hand) < 2:
        raise ValueError(f"A hand needs at least two cards, such as 'A 7', not {quoted(typed)}.")
    if hand.is_bust:
        raise ValueError(f"The hand {quoted(typed)} has bust, so it has no decision to make.")
    return hand


def _refuse_total(typed: object) -> None:
    text = typed if isinstance(typed, str) else str(whole_number(typed))
    found = re.fullmatch(r"(hard|soft|h|s)?\s*([4-9]|1\d|2[01])", text.strip().lower())
    if found is None or (not found[1] and int(found[2]) <= TEN):  # "8" may be meant as a card
        return
    total = int(found[2])
    if found[1] in ("soft", "s") and total > 11:
        cards = f"A {total - 11}" if total > 12 else "A A"
    else:
        first = min(total - 2, TEN)
        cards = f"{first} {total - first}" if total - first <= TEN else "10 9 2"
    raise ValueError(
        f"{quoted(typed)} is a total, but a hand needs at least two cards. "
        f"Write them, as in '{cards}'."
    )


def read_up_card(typed: OneCard) -> int:
    """Return the value of the dealer's up card."""
    cards = read_cards([typed])
    if len(cards) != 1:
        raise ValueError(f"The dealer shows one card, such as '10', not {quoted(typed)}.")
    return cards[0][0].value
