"""How a simulation's seed becomes its shoes.

Rounds come in blocks. Each block starts a fresh shoe, and has a key that depends only on the seed
and the block's number, so the result is the same however many threads share the blocks out.

Within a block, each shoe has its own stream of random numbers, made from the key and the shoe's
number. With seed 1, the third shoe of the first block comes from `block_key(1, 0)` and the number
3, however the first two shoes were played. That is how two bots can be dealt the same shoes.

A stream is Steele, Lea and Flood's SplitMix64: a 64-bit counter that goes up by a fixed odd step,
and is scrambled to give each number. The shuffle is Fisher and Yates's: the next card is any of
those that are left, each as likely as another. With 52 cards left, a number that is 0.3 of the way
to 2**64 picks the card 15 places on, as 0.3 × 52 is 15.6.

kernel.py does the same in compiled code. This file does it for a real table, without numba.
"""

import hashlib
from collections.abc import Iterable
from typing import Final

from bjwidgets.core.cards import DECK, Card, full_shoe
from bjwidgets.core.shoe import Shoe
from bjwidgets.lab.tally import BATCH

#: The number of rounds in a block.
BLOCK: Final = 128 * BATCH
#: Python's integers never overflow, so each sum and product is cut to 64 bits with this.
_LOW_64_BITS: Final = (1 << 64) - 1
_STREAM_STEP: Final = 0x9E3779B97F4A7C15
#: Only so many of a number's bits pick a card, which leaves the kernel room to multiply in 64.
_FRACTION_BITS: Final = 53
_UNUSED_BITS: Final = 64 - _FRACTION_BITS


def block_key(seed: int, block: int) -> int:
    """Return the 64 bits from which a block's shoes are shuffled."""
    digest = hashlib.shake_256(f"bjwidgets lab {seed} {block}".encode()).digest(8)
    return int.from_bytes(digest, signed=True)


def _scrambled(bits: int) -> int:
    """Scramble 64 bits, with SplitMix64's constants."""
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _LOW_64_BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _LOW_64_BITS
    return bits ^ (bits >> 31)


class SimulationShoe(Shoe):
    """A shoe for a real table that deals the same cards as the kernel.

    It shuffles a card at a time, as it deals, since most of a shoe may never be needed.
    """

    def __init__(self, decks: int) -> None:
        self.size = len(DECK) * decks
        self.seed = None
        #: How many shoes have had a card drawn from them.
        self.shoes_begun = 0
        # Suits do not matter here, so the deck's first ten cards stand for the ten values.
        self._full: list[Card] = []
        for card, copies in zip(DECK, full_shoe(decks), strict=False):
            self._full += [card] * copies

    def start_block(self, key: int) -> None:
        """Begin the shoes of the block that has this key."""
        self._key = key
        self._shoe_number = 0

    def shuffle(self, number: int, without: Iterable[Card] = ()) -> None:
        """Go on to the block's next shoe, less the cards that are on the felt.

        The table's `number` for the shuffle is not used, as it does not start again with a block.
        """
        self._cards = self._full.copy()
        for card in without:
            self._cards.remove(card)
        self._left = len(self._cards)
        self._unstacked = self._left
        self._shoe_number += 1
        self._stream = _scrambled((self._key + _scrambled(self._shoe_number)) & _LOW_64_BITS)

    def draw(self) -> Card:
        """Take any one of the cards that are left."""
        cards = self._cards
        if self._left == self._unstacked:
            self.shoes_begun += 1
        self._stream = (self._stream + _STREAM_STEP) & _LOW_64_BITS
        fraction = _scrambled(self._stream) >> _UNUSED_BITS
        top = len(cards) - self._left
        picked = top + ((fraction * self._left) >> _FRACTION_BITS)
        card = cards[picked]
        cards[picked] = cards[top]  # the top card fills the gap, and its own place is used up
        self._left -= 1
        return card
