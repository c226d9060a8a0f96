"""What the page calls a card. `Card.name` is for programs, and is always English.

Each rank has its own words, because in many languages the article depends on the rank.
"""

from typing import Final

from bjwidgets.locale import Phrase, phrase_in

_SUITS: Final = {
    "spades": phrase_in("a suit, in a card's name", "spades"),
    "hearts": phrase_in("a suit, in a card's name", "hearts"),
    "diamonds": phrase_in("a suit, in a card's name", "diamonds"),
    "clubs": phrase_in("a suit, in a card's name", "clubs"),
}


def card_name(rank: str, suit: str) -> Phrase:
    """Name a card by itself, as in "Ace of spades"."""
    its_suit = _SUITS[suit]
    match rank:
        case "A":
            return phrase_in("a card, by itself", "Ace of {suit}", suit=its_suit)
        case "J":
            return phrase_in("a card, by itself", "Jack of {suit}", suit=its_suit)
        case "Q":
            return phrase_in("a card, by itself", "Queen of {suit}", suit=its_suit)
        case "K":
            return phrase_in("a card, by itself", "King of {suit}", suit=its_suit)
    return phrase_in("a card, by itself", "{number} of {suit}", number=rank, suit=its_suit)


def drawn_card_name(rank: str, suit: str) -> Phrase:
    """Name a card in the form that follows "draws" or "shows", as in "the Ace of spades"."""
    its_suit = _SUITS[suit]
    match rank:
        case "A":
            return phrase_in("a card, after 'draws'", "the Ace of {suit}", suit=its_suit)
        case "J":
            return phrase_in("a card, after 'draws'", "the Jack of {suit}", suit=its_suit)
        case "Q":
            return phrase_in("a card, after 'draws'", "the Queen of {suit}", suit=its_suit)
        case "K":
            return phrase_in("a card, after 'draws'", "the King of {suit}", suit=its_suit)
    return phrase_in("a card, after 'draws'", "the {number} of {suit}", number=rank, suit=its_suit)
