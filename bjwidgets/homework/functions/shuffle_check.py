"""The check of `shuffleDeck`, which goes by what it does and not by how it does it.

The deck is shuffled many times, and things are counted whose chance is known if the shuffle is
fair. It is called biased only if a count is so far out that a fair one would almost never give it.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import Final, NamedTuple

from bjwidgets.core.cards import DECK
from bjwidgets.homework.functions.cases import Case, Wrong, briefly, full_name
from bjwidgets.homework.functions.trial import Trial

# Why a fair shuffle fails less than once in a million checks. Chernoff's bound says that a count
# of n independent tries, each with chance p, is as far out as k with a chance of at most
# exp(-n KL(k/n, p)) on each side. KL, the Kullback-Leibler divergence, is 0 when k/n is p and grows
# as they part. Call n KL(k/n, p) the count's surprise; `Count.surprise` spells it out. There are
# 52×52 + 52×51 + 4 = 5,360 counts, each with two sides, and one fails at a surprise of 24. So the
# chance that any fails is at most 2 × 5,360 × exp(-24) = 0.41 in a million. No approximation is
# made, so this holds for any number of shuffles that is fixed beforehand.
MOST_SURPRISE: Final = 24

_SHUFFLES: Final = 2_000
#: A slow shuffle, such as thousands of swaps, is tried as often as fits in this processor time.
_SECONDS: Final = 0.7
_FEWEST_SHUFFLES: Final = 40
_TIMED_SHUFFLES: Final = 5
#: The first call may have to import a large library.
_SECONDS_FOR_FIRST_CALL: Final = 1.0

_CASE: Final = Case("shuffleDeck(a new deck)")
_NEW_DECK: Final = list(range(len(DECK)))


class Count(NamedTuple):
    """How often something happened in so many tries, and its chance if the shuffle is fair."""

    what: str
    seen: int
    tries: int
    chance: float
    #: 1 if Chernoff's bound holds as it is, and 1/2 if only its square root does.
    weight: float = 1

    @property
    def surprise(self) -> float:
        """A fair shuffle is this far out, on this side, with a chance of at most exp(-surprise)."""
        expected = self.tries * self.chance
        missed = self.tries - self.seen
        exponent = 0.0
        if self.seen:
            exponent += self.seen * math.log(self.seen / expected)
        if missed:
            exponent += missed * math.log(missed / (self.tries - expected))
        return self.weight * exponent


def check_shuffle(trial: Trial) -> None:
    """Try `shuffleDeck`: it keeps the cards, changes the list that it is given, and is fair."""
    trial.seconds = _SECONDS_FOR_FIRST_CALL
    _shuffled(trial)
    orders = [_shuffled(trial) for _ in range(_shuffles_to_try(trial))]

    # By chance, either of these would happen far less than once in 10⁶⁰ checks.
    if all(order == _NEW_DECK for order in orders):
        raise Wrong(_CASE, "left the deck as it was; it should change the list that it is given")
    if all(order == orders[0] for order in orders):
        raise Wrong(_CASE, "gave the same order every time; it should not set a seed")

    for count in counts(orders):
        if count.surprise > MOST_SURPRISE:
            raise Wrong(
                _CASE,
                f"is biased: in {len(orders):,} shuffles, {count.what} {count.seen:,} times; "
                f"it should be about {round(count.tries * count.chance):,}",
            )


def _shuffled(trial: Trial) -> list[int]:
    deck = _NEW_DECK[:]
    trial.call(_CASE, deck)
    if len(deck) != len(DECK):
        raise Wrong(_CASE, f"left {len(deck)} cards in the deck; it should be {len(DECK)}")
    lost = set(_NEW_DECK).difference(deck)
    if lost:
        raise Wrong(_CASE, f"lost {full_name(min(lost))}, and left {briefly(deck)}")
    return [int(card) for card in deck]


def _shuffles_to_try(trial: Trial) -> int:
    """Time a few shuffles, which are not counted, and return how many there is time for."""
    seconds = []
    for _ in range(_TIMED_SHUFFLES):
        start = time.process_time()
        _shuffled(trial)
        seconds.append(time.process_time() - start)
    quickest = min(seconds)
    if quickest * _SHUFFLES <= _SECONDS:
        return _SHUFFLES
    return max(_FEWEST_SHUFFLES, int(_SECONDS / quickest))


def counts(orders: Sequence[Sequence[int]]) -> Iterator[Count]:
    """Count things in shuffles of a deck that was in order, the easiest to understand first."""
    shuffles = len(orders)
    size = len(orders[0])
    cards = range(size)
    places: Counter[tuple[int, int]] = Counter()
    neighbours: Counter[tuple[int, int]] = Counter()
    for order in orders:
        places.update(enumerate(order))
        neighbours.update(pairwise(order))

    # The cards of one shuffle do not move independently. But a permanent is at most n! times the
    # product of its rows' root mean squares (Carlen, Lieb and Loss, "An inequality of Hadamard
    # type for permanents", 2006), which leaves these counts half of Chernoff's exponent.
    moved: Counter[int] = Counter()  # how many places towards the bottom, going round the end
    for (place, card), seen in places.items():
        moved[(place - card) % size] += seen
    tries = shuffles * size
    yield Count("a card stayed in its place", moved[0], tries, 1 / size, weight=0.5)
    # Swapping each card with any card at all favours a short move, up or down as the loop runs.
    short = range(1, size // 4 + 1)
    for direction, sign in (("up", -1), ("down", 1)):
        seen = sum(moved[sign * steps % size] for steps in short)
        what = f"a card moved 1 to {len(short)} places {direction}"
        yield Count(what, seen, tries, len(short) / size, weight=0.5)

    for place, card in product(cards, cards):
        what = f"{full_name(card)} ended at deck[{place}]"
        yield Count(what, places[place, card], shuffles, 1 / size)
    for card, follower in permutations(cards, 2):
        what = f"{full_name(follower)} came straight after {full_name(card)}"
        yield Count(what, neighbours[card, follower], shuffles, 1 / size)

    # The rises of a fair shuffle are distributed as a sum of size - 1 independent tries whose
    # chances average 1/2, since Eulerian polynomials have real roots. So Chernoff's bound holds.
    rises = sum(seen for (card, follower), seen in neighbours.items() if card < follower)
    yield Count("a card was followed by a higher number", rises, shuffles * (size - 1), 1 / 2)
