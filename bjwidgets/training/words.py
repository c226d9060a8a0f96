"""A player's words for cards, hands, plays and amounts, in forms that can fill a sentence's places.

The page uses this file from its start, so it must not load NumPy.
"""

from typing import Final

from bjwidgets.core.action_labels import ACTION_LABELS
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand_name import hand_heading, hand_name
from bjwidgets.core.money import format_money, to_dollars
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import phrase_in, say, say_in

#: The one number on a card that English gives "an", and not "a".
EIGHT: Final = 8
_PLAY_NAMES: Final = {
    Action.HIT: phrase_in("a play, inside a sentence", "hit"),
    Action.STAND: phrase_in("a play, inside a sentence", "stand"),
    Action.DOUBLE: phrase_in("a play, inside a sentence", "double"),
    Action.SPLIT: phrase_in("a play, inside a sentence", "split"),
    Action.SURRENDER: phrase_in("a play, inside a sentence", "surrender"),
    Action.INSURE: phrase_in("a play, inside a sentence", "insure"),
    Action.DECLINE: phrase_in("a play, inside a sentence", "decline"),
}


def dollars(cents: int, *, signed: bool = False) -> str:
    """Write an amount, always to the cent so that a column lines up."""
    return format_money(to_dollars(cents), signed=signed, with_cents=True)


def a_card(value: int) -> str:
    """Name a card by its value in the form that follows "against", as in "an 8"."""
    if value == ACE:
        return say_in("a card, after 'against'", "an ace")
    if value == EIGHT:
        return say_in("a card, after 'against'", "an 8")
    return say_in("a card, after 'against'", "a {value}", value=value)


def pays_even_money(seat: Seat, rules: Rules) -> bool:
    """Say whether insurance makes this seat win exactly its bet, whatever the dealer has."""
    return seat.hands[0].is_natural and rules.blackjack_pays == "3:2"


def is_even_money(view: View) -> bool:
    """Say whether the decision that is due is an offer of even money."""
    return view.insuring and view.seat is not None and pays_even_money(view.seat, view.rules)


def action_name(action: Action) -> str:
    """Name an action inside a sentence, as in "hit". It stands there as a noun."""
    return str(_PLAY_NAMES[action])


def action_heading(action: Action) -> str:
    """Name an action by itself or at the start of a sentence, as in "Hit"."""
    return str(ACTION_LABELS[action])


def play_name(view: View, action: Action) -> str:
    """Name a play inside a sentence. A player calls insurance on a blackjack "even money"."""
    if action is Action.INSURE and is_even_money(view):
        return say_in("a play, inside a sentence", "even money")
    return action_name(action)


def play_heading(view: View, action: Action) -> str:
    """Name a play by itself or at the start of a sentence."""
    if action is Action.INSURE and is_even_money(view):
        return say_in("a play, as a heading", "Even money")
    return action_heading(action)


def hand_played(view: View) -> str:
    """Name the hand in turn in the form that follows "hit on", as in "a pair of 8s".

    Return "" for plain insurance, which is the same bet whatever the hand.
    """
    if is_even_money(view):
        return say_in("a hand, after 'hit on'", "a blackjack")
    if view.insuring or view.hand is None:
        return ""
    if Action.SPLIT not in view.legal_actions:
        return hand_name(view.hand)
    value = view.hand.cards[0].value
    if value == ACE:
        return say_in("a hand, after 'hit on'", "a pair of aces")
    if value == TEN:
        return say_in("a hand, after 'hit on'", "a pair of tens")
    return say_in("a hand, after 'hit on'", "a pair of {value}s", value=value)


def up_card_name(view: View) -> str:
    """Name the dealer's up card in the form that follows "against"."""
    if view.up_card is None:
        return a_card(ACE)
    return a_card(view.up_card.value)


def play_sentence(view: View, play: str) -> str:
    """Say a play with its decision, as in "Hit on soft 18 against a 9."

    `play` is a `play_heading`, which the caller may have marked up.
    """
    hand = hand_played(view)
    up_card = up_card_name(view)
    if not hand:
        return say("{play} against {up_card}.", play=play, up_card=up_card)
    return say("{play} on {hand} against {up_card}.", play=play, hand=hand, up_card=up_card)


def matchup(heading: str, up: int) -> str:
    """Set a hand's heading against the value of an up card, as in "Soft 18 against a 9"."""
    return say("{hand} against {up_card}", hand=heading, up_card=a_card(up))


def decision_heading(view: View) -> str:
    """Name the decision that is due, as in "Pair of 8s against a 9"."""
    if is_even_money(view):
        return say("Insurance on a blackjack against an ace")
    if view.insuring or view.hand is None or view.up_card is None:
        return say("Insurance against an ace")
    heading = hand_heading(view.hand, can_split=Action.SPLIT in view.legal_actions)
    return matchup(heading, view.up_card.value)
