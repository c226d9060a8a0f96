"""The one name that a hand has on the felt, in Practice, in History and from the coach."""

from typing import Final

from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL, Hand

_PAIRS_IN_WORDS: Final = {ACE: "pair of aces", TEN: "pair of tens"}


def hand_name(hand: Hand, *, can_split: bool = False) -> str:
    """Name a hand as a player would, in lower case: "16", "soft 18" or "blackjack".

    A pair that can be split is named by its cards, as in "pair of 8s", since that is where the
    chart has it.
    """
    if can_split:
        return pair_name(hand.cards[0].value)
    if hand.is_natural:
        return "blackjack"
    if hand.is_soft and len(hand) == 1:
        return "ace"
    return total_name(hand.total, is_soft=hand.is_soft)


def total_name(total: int, *, is_soft: bool) -> str:
    """Name a total. A player says "16" and not "hard 16", and any 21 is simply "21"."""
    if is_soft and total < BEST_TOTAL:
        return f"soft {total}"
    return str(total)


def pair_name(value: int) -> str:
    """Name a pair by the value of its cards."""
    return _PAIRS_IN_WORDS.get(value, f"pair of {value}s")
