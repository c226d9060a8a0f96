"""Playing cards, and how people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from bjwidgets import art
from bjwidgets.core.card_names import card_name
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import plain, whole_number

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("spades", "hearts", "diamonds", "clubs")
ACE: Final = 1
TEN: Final = 10
#: What seeing an ace, a two … a ten-value adds to the Hi-Lo count.
HI_LO: Final = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)

_SYMBOLS: Final = "♠♥♦♣"
_RANK_NAMES: Final = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
#: A suit can be typed as its letter, or as a solid or a hollow symbol.
_SUIT_OF: Final = {
    **dict(zip("SHDC", SUITS, strict=True)),
    **dict(zip(_SYMBOLS, SUITS, strict=True)),
    **dict(zip("♤♡♢♧", SUITS, strict=True)),
}
#: One card: a rank, and perhaps a suit.
_ONE_CARD: Final = re.compile(f"(10|[2-9ATJQK])([{''.join(_SUIT_OF)}])?")
#: What people put between two cards.
_JOINS: Final = tuple("-–—/+&")
#: Cards with no space between them: "A7", "AsKd", "10-6".
_RUN: Final = re.compile(f"{_ONE_CARD.pattern}(?:[{''.join(_JOINS)}]?{_ONE_CARD.pattern})*")
# Phones add a variation selector to a suit symbol, and editors add a byte-order mark.
_INVISIBLE: Final = dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF))
_LONGEST_TYPED: Final = 10_000


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Card:
    """One of the 52 cards. `value` is 1 for an ace and 10 for a court card.

    Each exists once, in `DECK`, so cards compare by identity, which is quick.
    """

    rank: str
    suit: str
    value: int

    @property
    def rank_name(self) -> str:
        """The rank in English: "Ace", "7", "Queen"."""
        return _RANK_NAMES.get(self.rank, self.rank)

    @property
    def name(self) -> str:
        """The card's name in English, whatever the page's language: "Ace of spades"."""
        return f"{self.rank_name} of {self.suit}"

    def svg(self) -> str:
        """Return the card's face as SVG."""
        return art.card_svg(self.rank, self.suit, spoken_name(self))

    def __reduce__(self) -> tuple[object, ...]:
        return _card, (self.rank, self.suit)  # a copy or a pickle is the same card

    def __repr__(self) -> str:
        return self.rank + _SYMBOLS[SUITS.index(self.suit)]


DECK: Final = tuple(
    Card(rank, suit, min(value, TEN)) for suit in SUITS for value, rank in enumerate(RANKS, 1)
)
_CARDS: Final = {(card.rank, card.suit): card for card in DECK}

TypedCards = str | Iterable[str | int | Card]


def _card(rank: str, suit: str) -> Card:
    return _CARDS[rank, suit]


def spoken_name(card: Card) -> str:
    """Return what a screen reader calls a card, in the language in force."""
    return str(card_name(card.rank, card.suit))


def full_shoe(decks: int) -> tuple[int, ...]:
    """Return a full shoe as ten counts: aces, twos to nines, and ten-values."""
    of_each_rank = len(SUITS) * decks
    ten_values = 4 * of_each_rank  # tens, jacks, queens and kings
    return (of_each_rank,) * 9 + (ten_values,)


def read_cards(typed: TypedCards) -> list[tuple[Card, ...]]:
    """Read typed cards. Each gives the cards it could mean: one, or four if it has no suit.

    >>> read_cards("q♠, Td 7")
    [(Q♠,), (10♦,), (7♠, 7♥, 7♦, 7♣)]
    >>> read_cards("AsKd 10h-6c")
    [(A♠,), (K♦,), (10♥,), (6♣,)]
    """
    typed = plain(typed)
    if not isinstance(typed, str):
        items = typed if isinstance(typed, Iterable) else [typed]
        typed = " ".join(_as_typed(item) for item in items)
    if len(typed) > _LONGEST_TYPED:
        raise ValueError(f"A list of cards can be at most {_LONGEST_TYPED:,} characters long.")
    words = typed.translate(_INVISIBLE).replace(",", " ").split()
    cards = []
    for word in words:
        if word not in _JOINS:
            cards += _read_word(word)
    return cards


def _as_typed(card: object) -> str:
    """Return one item of a list of cards as a person would type it."""
    value = whole_number(card)
    if value is not None and value > TEN:  # the number 22 is not two twos
        raise _not_a_card(value)
    if value == ACE:
        return "A"
    return str(value or card)


def _read_word(word: str) -> list[tuple[Card, ...]]:
    if not _RUN.fullmatch(word.upper()):
        raise _not_a_card(word)
    return [_cards_meant(rank, suit) for rank, suit in _ONE_CARD.findall(word.upper())]


def _cards_meant(typed_rank: str, typed_suit: str) -> tuple[Card, ...]:
    """Return the one card of that rank and suit, or all four of the rank if no suit was typed."""
    rank = typed_rank.replace("T", "10")
    if typed_suit:
        return (_CARDS[rank, _SUIT_OF[typed_suit]],)
    return tuple(_CARDS[rank, suit] for suit in SUITS)


def _not_a_card(typed: object) -> ValueError:
    return ValueError(
        f"{quoted(typed)} is not a card. Type a rank (A, 2 to 10, J, Q, K) and, if you like, "
        "a suit (s, h, d, c), as in 'A 10h q♠'."
    )
