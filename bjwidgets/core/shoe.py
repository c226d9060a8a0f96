"""The shoe: the one secret of the game, apart from the hole card."""

import hashlib
import os
import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final, Self, TypeVar

from bjwidgets.core.cards import DECK, Card, TypedCards, read_cards
from bjwidgets.core.errors import quoted
from bjwidgets.core.numbers import whole_number
from bjwidgets.locale import say

T = TypeVar("T")
SEED_DIGITS: Final = 40
_BYTES_A_KEY: Final = 8


def checked_seed(seed: object) -> int | None:
    """Return a seed as a plain integer, or None for the operating system's randomness."""
    if seed is None:
        return None
    number = whole_number(seed)
    if number is None or abs(number) >= 10**SEED_DIGITS:
        raise ValueError(
            say(
                "A seed must be a whole number of at most {most} digits, not {value}.",
                most=SEED_DIGITS,
                value=quoted(seed),
            )
        )
    return number


def shuffled(items: Sequence[T], seed: int | None = None, number: int | str = 1) -> list[T]:
    """Return the items in random order: with a seed, that of its `number`-th shuffle.

    Sorting by random 64-bit keys makes every order equally likely. A seed's keys come from
    SHAKE-256, because `random.shuffle` may change between Python versions. What is hashed here
    must never change: a seed's cards are a promise. `number` is text for a shuffle that is not
    one of a game's numbered ones.
    """
    size = _BYTES_A_KEY * len(items)
    if seed is None:
        noise = os.urandom(size)
    else:
        noise = hashlib.shake_256(f"bjwidgets {seed} {number}".encode()).digest(size)
    keys = struct.unpack(f">{len(items)}Q", noise)  # one unsigned 64-bit number for each item
    places = sorted(range(len(items)), key=keys.__getitem__)
    return [items[place] for place in places]


class Shoe:
    """The undealt cards, in order. Stacked cards come first."""

    def __init__(self, decks: int, seed: int | None = None, stack: TypedCards = "") -> None:
        self.size = len(DECK) * decks
        self.seed = checked_seed(seed)
        self.stack = _choose_suits(read_cards(stack), decks)
        self.restock(1)

    def copy(self) -> Self:
        """Return a shoe that will deal the same cards as this one."""
        # This is what `copy.copy` does, in a fraction of the time. Every command makes a copy.
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def shuffle(self, number: int, without: Iterable[Card] = ()) -> None:
        """Make this the `number`-th shuffle of the game, less the cards that are on the felt."""
        self._fill(self._shuffled_without(without, number))

    def restock(self, number: int, held: Sequence[Card] = (), dealt: Sequence[Card] = ()) -> None:
        """Make this the `number`-th shuffle as it is once some cards have been `dealt` from it.

        `held` are the cards that stayed on the felt during that shuffle.
        """
        stack = self.stack if number == 1 else []
        if self.seed is None:
            rest_of_stack = stack[len(dealt) :]
            gone = [*held, *dealt, *rest_of_stack]
            self._fill(self._shuffled_without(gone, number), rest_of_stack)
            return
        # A seed's shoe is dealt again from its top, so that it goes on as if it had never stopped.
        self._fill(self._shuffled_without([*held, *stack], number), stack)
        for count, card in enumerate(dealt, 1):
            if self.draw() is not card:
                # The game was stored by a release that dealt this shoe in another order. At each
                # card that differs, what is left gets a shuffle of its own. Those shuffles depend
                # only on the seed and the cards so far, so they are the same at every reopening.
                gone = [*held, *dealt[:count]]
                self._fill(self._shuffled_without(gone, f"{number} after {count}"))

    def draw(self) -> Card:
        """Take the next card."""
        self._left -= 1
        return self._order[self._left]

    def is_due(self, penetration: float) -> bool:
        """Say whether enough has been dealt to shuffle before the next round."""
        if self._left > self._unstacked:
            return False  # stacked cards are still to come
        share_dealt = (self.size - self._left) / self.size
        return share_dealt >= penetration

    def _shuffled_without(self, gone: Iterable[Card], number: int | str) -> list[Card]:
        """Return all the other cards, with every order of them equally likely.

        A card is taken out before the shuffle. Taking out its topmost copy afterwards would push
        cards like those already seen to the bottom. Each card that is gone leaves a gap, and the
        gaps are shuffled along, so a seed puts the other cards in one order whichever are gone.
        """
        decks = self.size // len(DECK)
        cards: list[Card | None] = list(DECK * decks)
        for card in gone:
            cards[cards.index(card)] = None
        return [card for card in shuffled(cards, self.seed, number) if card is not None]

    def _fill(self, cards: Sequence[Card], on_top: Sequence[Card] = ()) -> None:
        # The order never changes, so copies of a shoe can share it. It is kept bottom card first,
        # and drawing only lowers the count of cards that are left.
        self._order = tuple(reversed([*on_top, *cards]))
        self._left = len(self._order)
        self._unstacked = len(cards)

    def __len__(self) -> int:
        return self._left


def _choose_suits(stack: list[tuple[Card, ...]], decks: int) -> list[Card]:
    """Give each stacked card a suit that the shoe still has, serving named suits first."""
    used = Counter[Card]()
    chosen = {}
    named_suits_first = sorted(range(len(stack)), key=lambda place: len(stack[place]))
    for place in named_suits_first:
        options = stack[place]
        # Each place prefers another suit, so that a stack is not all spades.
        first = place % len(options)
        by_preference = options[first:] + options[:first]
        card = min(by_preference, key=lambda option: used[option])
        if used[card] == decks:
            name = card if len(options) == 1 else card.rank
            raise ValueError(
                say(
                    "The stack has more copies of {card} than the {copies} in the shoe.",
                    card=name,
                    copies=decks * len(options),
                )
            )
        used[card] += 1
        chosen[place] = card
    return [chosen[place] for place in range(len(stack))]
