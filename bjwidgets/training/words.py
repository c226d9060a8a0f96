"""A player's words for cards, hands, plays and amounts.

The page uses this file from its start, so it must not load NumPy.
"""

from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE
from bjwidgets.core.hand_name import hand_name
from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View

_CARDS_WITH_AN: Final = {ACE: "an ace", 8: "an 8"}


def dollars(cents: int, *, signed: bool = False) -> str:
    """Write an amount, always to the cent so that a column lines up."""
    return format_money(to_dollars(cents), signed=signed, with_cents=True)


def a_card(value: int) -> str:
    """Name a card by its value, as in "an 8"."""
    return _CARDS_WITH_AN.get(value, f"a {value}")


def pays_even_money(seat: Seat, rules: Rules) -> bool:
    """Say whether insurance makes this seat win exactly its bet, whatever the dealer has."""
    return seat.hands[0].is_natural and rules.blackjack_pays == "3:2"


def is_even_money(view: View) -> bool:
    """Say whether the decision that is due is an offer of even money."""
    return view.insuring and view.seat is not None and pays_even_money(view.seat, view.rules)


def play_name(view: View, action: Action) -> str:
    """Name a play as a player would, in lower case."""
    if action is Action.INSURE and is_even_money(view):
        return "even money"
    return str(action)


def situation(view: View) -> str:
    """Name a decision, as in "on soft 18 against a 9"."""
    if is_even_money(view):
        return "on a blackjack against an ace"
    hand = view.hand
    if view.insuring or hand is None or view.up_card is None:
        return "against an ace"
    up_card = a_card(view.up_card.value)
    if Action.SPLIT in view.legal_actions:
        return f"on a {hand_name(hand, can_split=True)} against {up_card}"
    return f"on {hand_name(hand)} against {up_card}"
