"""Rounds of one-seat Blackjack, compiled by numba to play tens of millions a second.

This is a second implementation of a round, so tests/lab/test_kernel.py pins it to `Table`: on the
same shoes, both must pay the same to the cent. Start reading at `play` and `_round`, at the end.

**States.** A card is its value, from 1 for an ace to 10. A hand is one number, its state: the
total, plus 32 if it is soft. So A 6 is 49, and with a ten more it is 17. Results are counted in
tenths of the bet, so that a blackjack's 15 and a surrender's −5 are whole.

**Tables.** The kernel does not know what a player may do, or when the dealer draws. It looks that
up in a `Plan`, which planning.py fills by asking the real rules and the real chart. Each table is
flat, with rows of a fixed length, because that is quickest: the state after hand 49 draws a ten is
`after[49 * CARDS + 10]`. A counter's move can depend on the count, so the strategy's tables hold
the number of a choice, and `moves` has each choice's move at each count.

**A round.** Say that the shoe holds 10, 7, 6, 10, 4, and the bot plays basic strategy without
surrender. The player has 10 6, which is state 16, and the dealer shows a ten with a 7 in the hole.
`first_move` for (10, 10, 6) says to hit. `after` for (16, 4) is 20, and `hits` for (10, 20) says
to stand. `dealer_hits` for 17 is false, so 20 beats 17 and the result is +10 tenths. Each function
takes the place of the next card in the shoe and returns the new one, which here goes from 0 to 5.

**Random streams.** Each shoe is shuffled from a stream of its own, as shuffling.py explains. Cards
behind the cut are seldom dealt, so the shuffle stops a little past it, and goes on only if a round
needs more. The cards that are shuffled so far are called ready. The running count before each card
is written down as it is shuffled, so play never has to count.

Two habits here are only for speed. An index is wrapped in `np.uint64`, which spares numba a check
for a negative one. And a few lines multiply by a truth value, which is 0 or 1, where an `if` would
be plainer: the processor guesses which way an `if` will go, and with random cards it guesses badly.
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

# numba's cache notices changes to this file alone, so no constant is imported from another.
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)

#: A hand's state is its total, plus this if it is soft.
SOFT: Final = 32
#: The bits of a state that hold the total.
_TOTAL_BITS: Final = SOFT - 1
_BEST_TOTAL: Final = 21
#: The state of two cards that make a blackjack.
_NATURAL: Final = SOFT + _BEST_TOTAL
#: A table has this many places for a card's value, and for a hand's state.
CARDS: Final = 16
STATES: Final = 2 * SOFT

#: A whole bet and half a bet, in tenths.
_BET: Final = 10
_HALF_BET: Final = 5
#: No round wins or loses more tenths than this.
MOST_TENTHS: Final = 100
_CENTS_IN_A_TENTH: Final = 10

#: A plan's `scales` are fractions, written as whole numbers with this many binary places.
SCALE_BITS: Final = 32
#: This is more than a scale's rounding can take from a count, and less than one card can add.
_NUDGE: Final = 1 << 16

#: The places in a shoe's `marks`. They hold how many cards are ready, the place of this round's
#: first card, the shoe's number, the block's key, and where the random stream has got to.
_READY, _ROUND_START, _SHOE_NUMBER, _KEY, _STREAM = range(5)
_STREAM_STEP: Final = np.uint64(0x9E3779B97F4A7C15)
#: So many cards are made ready beyond those that are sure to be needed.
_SPARE_CARDS: Final = 8
#: The dealer seldom draws more cards than this.
_USUAL_DRAWS: Final = 4


class Plan(NamedTuple):
    """The rules and one bot's strategy, as numbers and flat tables."""

    #: The cards of a full shoe, in order of value.
    full: Array
    #: A round that would start at this place or later gets a fresh shoe.
    cut: int

    #: By state and card: the state after drawing that card.
    after: Array
    #: The same for the dealer, except that a state on which the dealer stands stays as it is.
    dealer_after: Array
    #: By first and second card: the state of the two.
    two_cards: Array
    #: By state: whether the dealer draws.
    dealer_hits: Array

    #: By up card, first card and second card: the choice.
    first_move: Array
    #: The same for a split hand, twice: without room for another split, and then with it.
    split_move: Array
    #: By up card and state: the choice on three cards or more. Up card 0 always stands.
    hits: Array
    #: By choice and layer: the move. There is a layer for each count from `lowest_layer` up.
    #: A bot without indices has one layer, and then a choice's number is its move.
    moves: Array
    lowest_layer: int
    layers: int

    #: By card: its tag, in half points.
    tags: Array
    #: A fresh shoe's running count, in half points.
    start: int
    #: By the number of unseen cards: what half a point adds to the count.
    scales: Array
    #: The dollars bet at each count from `lowest_count` up.
    bets: Array
    lowest_count: int
    #: The up card that the bot may insure against: an ace, or 0 if it never does.
    insured_up: int
    #: The lowest and the highest count at which it insures.
    insures_from: int
    insures_to: int

    #: What a blackjack pays.
    natural_tenths: int
    peeks: bool
    original_bets_only: bool
    max_hands: int


class ShoeArrays(NamedTuple):
    """The kernel's shoe. It is all arrays, since compiled code cannot change a tuple's fields."""

    cards: Array
    #: The running count before each card, in half points.
    counts: Array
    #: The five numbers that are named above, from `_READY` to `_STREAM`.
    marks: Array
    tags: Array

    @classmethod
    def empty(cls, plan: Plan, key: int) -> "ShoeArrays":
        """Return room for the shoes of the block that has this key."""
        size = len(plan.full)
        cards = np.zeros(size, np.uint8)
        counts = np.full(size + 1, plan.start, np.int16)
        marks = np.zeros(5, np.int64)
        marks[_KEY] = key
        return cls(cards, counts, marks, plan.tags)


def _compiled(*, inline: bool = False) -> Callable[[_Function], _Function]:
    """Return a decorator that compiles a function, and keeps the result for the next process."""
    options: dict[str, Any] = {
        "nogil": True,  # threads can play at the same time
        "error_model": "numpy",  # no division is checked for a zero
        "_nrt": False,  # nothing here makes an array, so no references need counting
    }

    def compile_(function: _Function) -> _Function:
        compiled: Any = numba.njit(forceinline=inline, **options)(function)
        # numba raises this if it can write in no folder. Each process then compiles for itself.
        with suppress(RuntimeError):
            compiled.enable_caching()
        return cast("_Function", compiled)

    return compile_


# Shuffling and drawing


@_compiled(inline=True)
def _scrambled(bits: Any) -> Any:
    """Scramble 64 bits, with the constants of Steele, Lea and Flood's SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@_compiled(inline=True)
def _start_next_stream(marks: Array) -> None:
    """Start the next shoe's own random stream, which no play of the last shoe can change."""
    marks[_SHOE_NUMBER] += 1
    marks[_STREAM] = _scrambled(np.uint64(marks[_KEY]) + _scrambled(np.uint64(marks[_SHOE_NUMBER])))


@_compiled()
def _shuffle_to(end: int, cards: Array, counts: Array, marks: Array, tags: Array) -> None:
    """Go on with a Fisher-Yates shuffle, and the running counts, until `end` cards are ready."""
    stream = np.uint64(marks[_STREAM])
    size = np.uint64(len(cards))
    count = counts[marks[_READY]]
    for place in range(np.uint64(marks[_READY]), np.uint64(end)):
        stream += _STREAM_STEP
        # The top 53 bits are a fraction of the way through the cards that are left.
        fraction = _scrambled(stream) >> np.uint64(11)
        picked = place + ((fraction * (size - place)) >> np.uint64(53))
        card = cards[picked]
        cards[picked] = cards[place]
        cards[place] = card
        count += tags[card]
        counts[place + np.uint64(1)] = count
    marks[_READY] = end
    marks[_STREAM] = stream


@_compiled()
def _put_back_all_but(on_felt: int, cards: Array, counts: Array, marks: Array, tags: Array) -> None:
    """Start a shoe whose first cards are those on the felt. All the others go back behind them."""
    place = on_felt
    decks = len(cards) // 52
    for value in range(1, 11):
        copies = decks * (16 if value == 10 else 4)
        for index in range(on_felt):
            if cards[index] == value:
                copies -= 1
        for _ in range(copies):
            cards[place] = value
            place += 1
    for index in range(on_felt):
        counts[index + 1] = counts[index] + tags[cards[index]]
    marks[_READY] = on_felt
    _start_next_stream(marks)


@_compiled()
def _make_more_ready(place: int, cards: Array, counts: Array, marks: Array, tags: Array) -> int:
    """Shuffle a few more cards, from the discards if need be, and return the place of the next."""
    if place == len(cards):
        # The shoe has run out in a round. That round's cards move to the front of a new one.
        on_felt = place - marks[_ROUND_START]
        for index in range(on_felt):
            cards[index] = cards[marks[_ROUND_START] + index]
        _put_back_all_but(on_felt, cards, counts, marks, tags)
        place = on_felt
    _shuffle_to(min(place + _SPARE_CARDS, len(cards)), cards, counts, marks, tags)
    return place


@_compiled(inline=True)
def _draw(place: int, shoe: ShoeArrays) -> tuple[int, int]:
    """Return the next card, and the next place."""
    if place == shoe.marks[_READY]:
        place = _make_more_ready(place, shoe.cards, shoe.counts, shoe.marks, shoe.tags)
    return shoe.cards[np.uint64(place)], place + 1


# Looking things up


@_compiled(inline=True)
def _after(state: int, card: int, table: Array) -> Any:
    """Return a hand's state after it draws a card."""
    return table[np.uint64(state * CARDS + card)]


@_compiled(inline=True)
def _state(first: int, second: int, plan: Plan) -> Any:
    """Return the state of two cards."""
    return plan.two_cards[np.uint64(first * CARDS + second)]


@_compiled(inline=True)
def _choice(table: Array, up: int, first: int, second: int) -> Any:
    """Return the choice on two cards."""
    return table[np.uint64((up * CARDS + first) * CARDS + second)]


@_compiled(inline=True)
def _count(running: int, unseen: int, plan: Plan) -> int:
    """Return the count, rounded down. Scaling and shifting is exact, and quicker than dividing."""
    return int(running * plan.scales[np.uint64(unseen)] + _NUDGE) >> SCALE_BITS


@_compiled(inline=True)
def _count_in_round(hole: int, place: int, shoe: ShoeArrays, plan: Plan) -> int:
    """Return the count as the player has it, for whom the hole card is still unseen."""
    running = shoe.counts[np.uint64(place)] - shoe.tags[hole]
    unseen = len(shoe.cards) - place + 1
    return _count(running, unseen, plan)


@_compiled(inline=True)
def _move(choice: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan) -> Any:
    """Return the move that a choice stands for at this moment's count."""
    if plan.layers == 1:
        return np.int64(choice)
    layer = _count_in_round(hole, place, shoe, plan) - plan.lowest_layer
    nearest_layer = min(max(layer, 0), plan.layers - 1)
    return plan.moves[np.uint64(choice * plan.layers + nearest_layer)]


# Playing


@_compiled(inline=True)
def _play_hand(
    state: int, move: int, up: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan
) -> tuple[int, int]:
    """Stand, hit or double, and play on. Return the hand's total, and the next place."""
    draws = move != STAND
    # A double goes on in row 0, which always stands, so it gets just one card.
    row = up * STATES * (move == HIT)
    while draws:
        card, place = _draw(place, shoe)
        state = _after(state, card, plan.after)
        choice = plan.hits[np.uint64(row + state)]
        draws = _move(choice, hole, place, shoe, plan) != STAND
    return state & _TOTAL_BITS, place


@_compiled(inline=True)
def _play_dealer(state: int, place: int, shoe: ShoeArrays, plan: Plan) -> tuple[int, int]:
    """Play the dealer's hand. Return its total, or 0 for a bust, and the next place."""
    if place + _USUAL_DRAWS <= shoe.marks[_READY]:
        # Looking at four cards every time is quicker than deciding whether to stop. Once the
        # dealer stands, neither the place nor the state changes.
        start = place
        for ahead in range(_USUAL_DRAWS):
            place += plan.dealer_hits[np.uint64(state)]
            state = _after(state, shoe.cards[np.uint64(start + ahead)], plan.dealer_after)
    while plan.dealer_hits[np.uint64(state)]:
        card, place = _draw(place, shoe)
        state = _after(state, card, plan.after)
    total = state & _TOTAL_BITS
    return total * (total <= _BEST_TOTAL), place


@_compiled(inline=True)
def _play_split(
    pair: int, up: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan
) -> tuple[int, int]:
    """Play out a split, and then the dealer. Return the result in tenths, and the next place."""
    hands = 2
    played = 0
    tenths = 0
    # The kernel can make no list, so this number stands in for one. It has a byte for each hand
    # that waits for the dealer, with the total in its low five bits and the bets above them.
    waiting = 0
    while played < hands:
        card, place = _draw(place, shoe)
        has_room = int(hands < plan.max_hands)
        choice = _choice(plan.split_move, has_room * CARDS + up, pair, card)
        move = _move(choice, hole, place, shoe, plan)
        if move == SPLIT:
            hands += 1
            continue
        played += 1
        state = _state(pair, card, plan)
        total, place = _play_hand(state, move, up, hole, place, shoe, plan)
        bets = 1 + (move == DOUBLE)
        if total > _BEST_TOTAL:
            tenths -= _BET * bets
        else:
            waiting = (waiting << 8) | (bets << 5) | total

    dealer_total = _BEST_TOTAL + 1  # stays so for a natural, which beats even a split hand's 21
    dealer_state = _state(up, hole, plan)
    if waiting and dealer_state != _NATURAL:
        dealer_total, place = _play_dealer(dealer_state, place, shoe, plan)
    while waiting:
        hand_bets = (waiting >> 5) & 0b11
        hand_total = waiting & _TOTAL_BITS
        tenths += _BET * hand_bets * np.sign(hand_total - dealer_total)
        waiting >>= 8
    return tenths, place


@_compiled(inline=True)
def _round(place: int, shoe: ShoeArrays, plan: Plan) -> tuple[int, int]:
    """Play a round. Return its result in tenths of the bet, and the next place."""
    if place + 4 <= shoe.marks[_READY]:  # nearly always, and one check is quicker than four
        first = shoe.cards[np.uint64(place)]
        hole = shoe.cards[np.uint64(place + 1)]
        second = shoe.cards[np.uint64(place + 2)]
        up = shoe.cards[np.uint64(place + 3)]
        place += 4
    else:
        first, place = _draw(place, shoe)
        hole, place = _draw(place, shoe)
        second, place = _draw(place, shoe)
        up, place = _draw(place, shoe)
    state = _state(first, second, plan)
    dealer_state = _state(up, hole, plan)
    dealer_has_natural = dealer_state == _NATURAL

    insurance = 0
    if up == plan.insured_up:
        count = _count_in_round(hole, place, shoe, plan)
        insures = (count >= plan.insures_from) & (count <= plan.insures_to)
        # Insurance costs half a bet, and against a natural it comes back three times over.
        insurance = (3 * _HALF_BET * dealer_has_natural - _HALF_BET) * insures

    if state == _NATURAL:
        return insurance + (0 if dealer_has_natural else plan.natural_tenths), place
    if dealer_has_natural and plan.peeks:
        return insurance - _BET, place

    move = _move(_choice(plan.first_move, up, first, second), hole, place, shoe, plan)
    if move == SURRENDER:
        return insurance - _HALF_BET, place
    if move == SPLIT:
        tenths, place = _play_split(first, up, hole, place, shoe, plan)
        if dealer_has_natural and plan.original_bets_only:
            tenths = -_BET
        return insurance + tenths, place

    total, place = _play_hand(state, move, up, hole, place, shoe, plan)
    stake = _BET + _BET * (move == DOUBLE)
    if dealer_has_natural:
        return insurance - (_BET if plan.original_bets_only else stake), place
    if total > _BEST_TOTAL:
        return insurance - stake, place
    dealer_total, place = _play_dealer(dealer_state, place, shoe, plan)
    outcome = int(total > dealer_total) - int(total < dealer_total)  # a win is 1, and a loss -1
    return insurance + stake * outcome, place


@_compiled()
def play(plan: Plan, shoe: ShoeArrays, cents: Array, tally: Array) -> None:
    """Play a round for each place in `cents`, from a fresh shoe, and put its winnings there.

    `tally` counts the rounds, with a row for each count and a column for each result.
    """
    size = len(plan.full)
    place = size  # past the cut, so that the first round shuffles
    for number in range(len(cents)):
        if place >= plan.cut:
            for index in range(size):
                shoe.cards[index] = plan.full[index]
            place = 0
            shoe.marks[_READY] = 0
            _start_next_stream(shoe.marks)
            ready = min(plan.cut + _SPARE_CARDS, size)
            _shuffle_to(ready, shoe.cards, shoe.counts, shoe.marks, shoe.tags)
        count = _count(shoe.counts[np.uint64(place)], size - place, plan)
        row = np.uint64(min(max(count - plan.lowest_count, 0), len(plan.bets) - 1))
        shoe.marks[_ROUND_START] = place
        tenths, place = _round(place, shoe, plan)
        tally[row, np.uint64(tenths + MOST_TENTHS)] += 1
        cents[number] = _CENTS_IN_A_TENTH * tenths * plan.bets[row]
