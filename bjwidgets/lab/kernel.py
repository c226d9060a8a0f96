"""Rounds of one-seat Blackjack, compiled. Cards are values, from 1 for an ace to 10.

This is a second implementation of the routine, which tests/lab/test_kernel.py pins to `Table`.
What a player may do, and when the dealer draws, come in tables that the real rules filled.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from bjwidgets.core.errors import needs_lab

with needs_lab("The simulator"):
    import numba

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
#: A hand's state is its total, plus this if it is soft.
SOFT: Final = 32
#: A table has this many places for a card's value, and for a hand's state.
CARDS: Final = 16
STATES: Final = 2 * SOFT
#: A plan's `scales` have this many binary places.
SCALE_BITS: Final = 32
#: More than a scale's rounding can take from a count, and less than one card can add.
_NUDGE: Final = 1 << 16
#: Results are counted in tenths of the bet, which no round can take past this either way.
MOST_TENTHS: Final = 100
# The places of a shoe's `marks`.
_READY, _ROUND_START, _NUMBER, _KEY, _RANDOM = range(5)
_SPARE_CARDS: Final = 8
#: The dealer seldom draws more cards than this.
_USUAL_DRAWS: Final = 4
_GOLDEN: Final = np.uint64(0x9E3779B97F4A7C15)


class Plan(NamedTuple):
    """The rules and a strategy, as numbers and flat tables, whose fixed strides are quick."""

    #: A full shoe, in any fixed order, and how many cards dealt bring on a shuffle.
    full: Array
    cut: int
    #: The state after a card, by state and card; the same for the dealer, whose state stays once it
    #: stands; the state of two cards; and whether the dealer draws, by state.
    after: Array
    dealer_after: Array
    two_cards: Array
    dealer_hits: Array
    #: The choice by up card and first two cards; the same on a split hand, by whether there is
    #: room for another; and after a hit, by up card and state.
    first_move: Array
    split_move: Array
    hits: Array
    #: The move by choice and by each of `layers` counts from `lowest_layer` up. With one layer, as
    #: for a bot without indices, a choice is its move.
    moves: Array
    lowest_layer: int
    layers: int
    #: Each card's tag and a fresh shoe's running count, in half points; and by the cards unseen,
    #: what turns those into the count.
    tags: Array
    start: int
    scales: Array
    #: The bet at each count from `lowest_count` up, the up card that is insured against, or 0; and
    #: the first and last counts that insure.
    bets: Array
    lowest_count: int
    insured_up: int
    insures_from: int
    insures_to: int
    natural_tenths: int
    peeks: bool
    original_bets_only: bool
    max_hands: int


def _compiled(*, inline: bool = False) -> Callable[[_Function], _Function]:
    # Nothing here allocates, so the reference counts that numba would keep on arrays can go.
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}

    def compile_(function: _Function) -> _Function:
        compiled: Any = numba.njit(forceinline=inline, **options)(function)
        # numba raises this if it can write in no folder. Each process then compiles for itself.
        with suppress(RuntimeError):
            compiled.enable_caching()
        return cast("_Function", compiled)

    return compile_


@_compiled(inline=True)
def _mixed(bits: Any) -> Any:
    """Scramble 64 bits, with the constants of Steele, Lea and Flood's SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@_compiled(inline=True)
def _next_shoe(marks: Array) -> None:
    """Start the next shoe's own random stream, which no play of the last can change."""
    marks[_NUMBER] += 1
    marks[_RANDOM] = _mixed(np.uint64(marks[_KEY]) + _mixed(np.uint64(marks[_NUMBER])))


@_compiled()
def _shuffle_to(end: int, cards: Array, counts: Array, marks: Array, tags: Array) -> None:
    """Go on with a Fisher-Yates shuffle, and the running counts, up to place `end`."""
    random, size = np.uint64(marks[_RANDOM]), np.uint64(len(cards))
    count = counts[marks[_READY]]
    for place in range(np.uint64(marks[_READY]), np.uint64(end)):
        random += _GOLDEN
        other = place + ((_mixed(random) >> np.uint64(11)) * (size - place) >> np.uint64(53))
        card = cards[other]
        cards[other], cards[place] = cards[place], card
        count += tags[card]
        counts[place + np.uint64(1)] = count
    marks[_READY], marks[_RANDOM] = end, random


@_compiled()
def _put_back_all_but(out: int, cards: Array, counts: Array, marks: Array, tags: Array) -> None:
    """Start a shoe whose first `out` cards stay on the felt. The rest of `cards` is refilled."""
    place, decks = out, len(cards) // 52
    for value in range(1, 11):
        copies = decks * (16 if value == 10 else 4)
        for index in range(out):
            copies -= cards[index] == value
        for _ in range(copies):
            cards[place] = value
            place += 1
    for index in range(out):
        counts[index + 1] = counts[index] + tags[cards[index]]
    marks[_READY] = out
    _next_shoe(marks)


@_compiled()
def _refill(place: int, cards: Array, counts: Array, marks: Array, tags: Array) -> int:
    """Make more cards ready, from the discards if need be, and return the place of the next."""
    if place == len(cards):
        place -= marks[_ROUND_START]
        for index in range(place):
            cards[index] = cards[marks[_ROUND_START] + index]
        _put_back_all_but(place, cards, counts, marks, tags)
    _shuffle_to(min(place + _SPARE_CARDS, len(cards)), cards, counts, marks, tags)
    return place


class Shoe(NamedTuple):
    """The cards, the running count before each, and where the shuffle has got to."""

    cards: Array
    counts: Array
    marks: Array
    tags: Array

    @classmethod
    def empty(cls, size: int, tags: Array, key: int, start: int = 0) -> "Shoe":
        """Return room for the shoes that `key` stands for."""
        marks = np.zeros(5, np.int64)
        marks[_KEY] = key
        return cls(np.zeros(size, np.uint8), np.full(size + 1, start, np.int16), marks, tags)


@_compiled(inline=True)
def _draw(place: int, shoe: Shoe) -> tuple[int, int]:
    if place == shoe.marks[_READY]:
        place = _refill(place, shoe.cards, shoe.counts, shoe.marks, shoe.tags)
    return shoe.cards[np.uint64(place)], place + 1


@_compiled(inline=True)
def _after(state: int, card: int, table: Array) -> Any:
    return table[np.uint64(state * CARDS + card)]


@_compiled(inline=True)
def _state(first: int, second: int, plan: Plan) -> Any:
    return plan.two_cards[np.uint64(first * CARDS + second)]


@_compiled(inline=True)
def _choice(table: Array, up: int, first: int, second: int) -> Any:
    return table[np.uint64((up * CARDS + first) * CARDS + second)]


@_compiled(inline=True)
def _count(running: int, unseen: int, plan: Plan) -> int:
    """Return the count, rounded down. This is exact, and far quicker than dividing."""
    return int(running * plan.scales[np.uint64(unseen)] + _NUDGE) >> SCALE_BITS


@_compiled(inline=True)
def _count_in_round(hole: int, place: int, shoe: Shoe, plan: Plan) -> int:
    running = shoe.counts[np.uint64(place)] - shoe.tags[hole]
    return _count(running, len(shoe.cards) - place + 1, plan)


@_compiled(inline=True)
def _move(choice: int, hole: int, place: int, shoe: Shoe, plan: Plan) -> Any:
    """Return the move that a choice stands for at this moment's count."""
    if plan.layers == 1:
        return np.int64(choice)
    layer = _count_in_round(hole, place, shoe, plan) - plan.lowest_layer
    return plan.moves[np.uint64(choice * plan.layers + min(max(layer, 0), plan.layers - 1))]


@_compiled(inline=True)
def _finish(
    state: int, move: int, up: int, hole: int, place: int, shoe: Shoe, plan: Plan
) -> tuple[int, int]:
    """Stand, hit or double, and return the hand's total and the next place in the shoe."""
    draws, row = move != STAND, up * STATES * (move == HIT)  # row 0 stands, as after a double
    while draws:
        card, place = _draw(place, shoe)
        state = _after(state, card, plan.after)
        draws = _move(plan.hits[np.uint64(row + state)], hole, place, shoe, plan) != STAND
    return state & (SOFT - 1), place


@_compiled(inline=True)
def _dealer(state: int, place: int, shoe: Shoe, plan: Plan) -> tuple[int, int]:
    """Play the dealer's hand, and return its total, or 0 for a bust, and the next place."""
    if place + _USUAL_DRAWS <= shoe.marks[_READY]:
        # Looking at cards that may not be needed is quicker than a branch nobody can predict.
        start = place
        for ahead in range(_USUAL_DRAWS):
            place += plan.dealer_hits[np.uint64(state)]
            state = _after(state, shoe.cards[np.uint64(start + ahead)], plan.dealer_after)
    while plan.dealer_hits[np.uint64(state)]:
        card, place = _draw(place, shoe)
        state = _after(state, card, plan.after)
    total = state & (SOFT - 1)
    return total * (total <= 21), place


@_compiled(inline=True)
def _split(pair: int, up: int, hole: int, place: int, shoe: Shoe, plan: Plan) -> tuple[int, int]:
    """Play out a split, and return its result in tenths of the bet, and the next place."""
    hands, played, tenths = 2, 0, 0
    standing = 0  # a byte for each hand that has not bust: its total, and 32 times its bets
    while played < hands:
        card, place = _draw(place, shoe)
        choice = _choice(plan.split_move, int(hands < plan.max_hands) * CARDS + up, pair, card)
        move = _move(choice, hole, place, shoe, plan)
        if move == SPLIT:
            hands += 1
            continue
        played += 1
        state = _state(pair, card, plan)
        total, place = _finish(state, move, up, hole, place, shoe, plan)
        bets = 1 + (move == DOUBLE)
        if total > 21:
            tenths -= 10 * bets
        else:
            standing = standing << 8 | bets << 5 | total
    dealer = 22  # a natural, which beats every split hand
    dealers = _state(up, hole, plan)
    if standing and dealers != SOFT + 21:
        dealer, place = _dealer(dealers, place, shoe, plan)
    while standing:
        tenths += 10 * (standing >> 5 & 3) * np.sign((standing & 31) - dealer)
        standing >>= 8
    return tenths, place


@_compiled(inline=True)
def _round(place: int, shoe: Shoe, plan: Plan) -> tuple[int, int]:
    """Play a round, and return its result in tenths of the bet, and the next place."""
    if place + 4 <= shoe.marks[_READY]:  # nearly always, and one check is quicker than four
        first, hole = shoe.cards[np.uint64(place)], shoe.cards[np.uint64(place + 1)]
        second, up = shoe.cards[np.uint64(place + 2)], shoe.cards[np.uint64(place + 3)]
        place += 4
    else:
        first, place = _draw(place, shoe)
        hole, place = _draw(place, shoe)
        second, place = _draw(place, shoe)
        up, place = _draw(place, shoe)
    state, dealers = _state(first, second, plan), _state(up, hole, plan)
    has_natural = dealers == SOFT + 21
    side = 0
    if up == plan.insured_up:
        count = _count_in_round(hole, place, shoe, plan)
        side = (15 * has_natural - 5) * ((count >= plan.insures_from) & (count <= plan.insures_to))
    if state == SOFT + 21:
        return side + (0 if has_natural else plan.natural_tenths), place
    if has_natural and plan.peeks:
        return side - 10, place
    move = _move(_choice(plan.first_move, up, first, second), hole, place, shoe, plan)
    if move == SURRENDER:
        return side - 5, place
    if move == SPLIT:
        tenths, place = _split(first, up, hole, place, shoe, plan)
        return side + (-10 if has_natural and plan.original_bets_only else tenths), place
    total, place = _finish(state, move, up, hole, place, shoe, plan)
    stake = 10 + 10 * (move == DOUBLE)
    if has_natural:
        return side - (10 if plan.original_bets_only else stake), place
    if total > 21:
        return side - stake, place
    dealer, place = _dealer(dealers, place, shoe, plan)
    return side + stake * (int(total > dealer) - int(total < dealer)), place


@_compiled()
def play(plan: Plan, shoe: Shoe, cents: Array, tally: Array) -> None:
    """Play a round for each place in `cents`, from a fresh shoe, and put its result there.

    `tally` counts the rounds by count and by result.
    """
    size = place = len(plan.full)
    for number in range(len(cents)):
        if place >= plan.cut:
            for index in range(size):
                shoe.cards[index] = plan.full[index]
            place = shoe.marks[_READY] = 0
            _next_shoe(shoe.marks)
            ready = min(plan.cut + _SPARE_CARDS, size)
            _shuffle_to(ready, shoe.cards, shoe.counts, shoe.marks, shoe.tags)
        count = _count(shoe.counts[np.uint64(place)], size - place, plan)
        step = np.uint64(min(max(count - plan.lowest_count, 0), len(plan.bets) - 1))
        shoe.marks[_ROUND_START] = place
        tenths, place = _round(place, shoe, plan)
        tally[step, np.uint64(tenths + MOST_TENTHS)] += 1
        cents[number] = 10 * tenths * plan.bets[step]
