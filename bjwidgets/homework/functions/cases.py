"""A case that a function is tried on, in a student's words."""

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

from bjwidgets.core.cards import DECK, RANKS, SUITS

# Cases are written with the ranks 1 to 13.
ACE: Final = 1
JACK: Final = 11
QUEEN: Final = 12
KING: Final = 13

#: The starter's names for who has won, in the order of their numbers.
_WINNERS: Final = ("DEALER", "PLAYER", "PUSH", "NO_WINNER")

_BRIEFLY: Final = reprlib.Repr()
_BRIEFLY.maxstring = 120


@dataclass(frozen=True)
class Case:
    """A call in words, such as "totalHand(ace, 6)", and the cards to draw, under their labels."""

    words: str
    cards: Mapping[str, list[int]] = field(default_factory=dict)


class Wrong(Exception):
    """A function has failed a case. `fault` is the rest of the sentence, as in "gave 22"."""

    def __init__(self, case: Case, fault: str) -> None:
        super().__init__(f"{case.words} {fault}")
        self.case = case


def cards_of(ranks: Iterable[int]) -> list[int]:
    """Return cards of these ranks, in one suit after another.

    >>> cards_of([ACE, ACE, KING])
    [0, 13, 38]
    """
    cards: list[int] = []
    for place, rank in enumerate(ranks):
        # Try this place's own suit first, and then the others in case that card is taken.
        suits = [(place + step) % len(SUITS) for step in range(len(SUITS))]
        of_this_rank = [suit * len(RANKS) + rank - 1 for suit in suits]
        unused = [card for card in of_this_rank if card not in cards]
        cards.append(unused[0])
    return cards


def deck_under(top: list[int], dealt: Iterable[int] = ()) -> list[int]:
    """Return a deck that starts with `top`, and lacks the cards that have been `dealt`."""
    taken = {*top, *dealt}
    return top + [card for card in range(len(DECK)) if card not in taken]


def in_words(cards: Iterable[object]) -> str:
    """Return the ranks of some cards: "ace, ace, 10"."""
    words = []
    for card in cards:
        if isinstance(card, int) and card in range(len(DECK)):
            words.append(DECK[card].rank_name.lower())
        else:
            words.append(briefly(card))
    return ", ".join(words) or "no cards"


def full_name(card: int) -> str:
    """Return a card's rank and suit: "the ace of spades"."""
    return f"the {DECK[card].name.lower()}"


def briefly(value: object) -> str:
    """Return a student's value as Python writes it, cut short if it is long."""
    return _BRIEFLY.repr(value)


def expect(case: Case, given: object, right: object, meaning: str = "") -> None:
    """Raise `Wrong` unless a function has given the right result."""
    if given == right:
        return
    gave = briefly(given)
    wanted = briefly(right)
    # A beginner sees no difference between '20' and 20.
    if isinstance(given, str) and type(right) is int:
        gave = f"the text {gave}"
        wanted = f"the number {wanted}"
    elif type(given) is int and isinstance(right, str):
        gave = f"the number {gave}"
        wanted = f"the text {wanted}"
    should_be = f"it should be {wanted}"
    if meaning:
        should_be += f" ({meaning})"
    if given is None:
        raise Wrong(case, f"returned nothing; {should_be}")
    raise Wrong(case, f"gave {gave}; {should_be}")


def expect_winner(case: Case, given: object, right: int) -> None:
    """Raise `Wrong` unless a function has given the right winner. Both are told by name."""
    if given == right:
        return
    should_be = f"it should be {_WINNERS[right]}, which is {right}"
    if given is None:
        raise Wrong(case, f"returned nothing; {should_be}")
    if isinstance(given, str):
        raise Wrong(case, f"gave the text {briefly(given)}; {should_be}")
    if type(given) is int and given in range(len(_WINNERS)):
        raise Wrong(case, f"gave {_WINNERS[given]}; {should_be}")
    raise Wrong(case, f"gave {briefly(given)}; {should_be}")


def expect_cards(case: Case, name: str, found: list[int], right: list[int]) -> None:
    """Raise `Wrong` unless a function has left the right cards in the hand of this name."""
    if found != right:
        raise Wrong(case, f"left {name} as {in_words(found)}; it should be {in_words(right)}")
