"""The one name that a hand has on the felt, in Practice, in History and from the coach.

Each name has two forms. A heading stands alone or starts a sentence, and a name stands inside one.
They are translated apart, since a language such as German keeps its capitals in both.
"""

from typing import Final

from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import BEST_TOTAL, Hand, PlayerHand
from bjwidgets.core.rules import Rules
from bjwidgets.locale import phrase_in, say_in

_CHARLIES: Final = {
    5: phrase_in("a hand, as a heading", "Five-card Charlie"),
    6: phrase_in("a hand, as a heading", "Six-card Charlie"),
    7: phrase_in("a hand, as a heading", "Seven-card Charlie"),
}


def hand_name(hand: Hand, *, can_split: bool = False) -> str:
    """Name a hand inside a sentence, as a player would: "16", "soft 18" or "blackjack".

    A pair that can be split is named by its cards, as in "pair of 8s", since that is where the
    chart has it.
    """
    if can_split:
        return pair_name(hand.cards[0].value)
    if hand.is_natural:
        return say_in("a hand, inside a sentence", "blackjack")
    if _is_lone_ace(hand):
        return say_in("a hand, inside a sentence", "ace")
    return total_name(hand.total, is_soft=hand.is_soft)


def hand_heading(hand: Hand, *, can_split: bool = False) -> str:
    """Name a hand by itself: "16", "Soft 18", "Pair of 8s" or "Blackjack"."""
    if can_split:
        return pair_heading(hand.cards[0].value)
    if hand.is_natural:
        return say_in("a hand, as a heading", "Blackjack")
    if _is_lone_ace(hand):
        return say_in("a hand, as a heading", "Ace")
    return total_heading(hand.total, is_soft=hand.is_soft)


def players_hand_heading(hand: PlayerHand, rules: Rules) -> str:
    """Name a player's hand by itself. A Charlie is named as one, since its total does not count."""
    if hand.is_charlie(rules):
        return str(_CHARLIES[len(hand)])
    return hand_heading(hand)


def total_name(total: int, *, is_soft: bool) -> str:
    """Name a total. A player says "16" and not "hard 16", and any 21 is simply "21"."""
    if is_soft and total < BEST_TOTAL:
        return say_in("a hand, inside a sentence", "soft {total}", total=total)
    return str(total)


def total_heading(total: int, *, is_soft: bool) -> str:
    """Name a total by itself."""
    if is_soft and total < BEST_TOTAL:
        return say_in("a hand, as a heading", "Soft {total}", total=total)
    return str(total)


def pair_name(value: int) -> str:
    """Name a pair by the value of its cards."""
    if value == ACE:
        return say_in("a hand, inside a sentence", "pair of aces")
    if value == TEN:
        return say_in("a hand, inside a sentence", "pair of tens")
    return say_in("a hand, inside a sentence", "pair of {value}s", value=value)


def pair_heading(value: int) -> str:
    """Name a pair by itself."""
    if value == ACE:
        return say_in("a hand, as a heading", "Pair of aces")
    if value == TEN:
        return say_in("a hand, as a heading", "Pair of tens")
    return say_in("a hand, as a heading", "Pair of {value}s", value=value)


def _is_lone_ace(hand: Hand) -> bool:
    return hand.is_soft and len(hand) == 1
