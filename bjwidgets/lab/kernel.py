"""Rounds of Blackjack, compiled by numba to play tens of millions a second.

This is a second implementation of a round, so tests/lab/test_kernel.py pins it to `Table`: on the
same shoes, both must pay the same to the cent. Start reading at `_play` and `_round`, at the end.

**States.** A card is its value, from 1 for an ace to 10. A hand is one number, its state, which
stands for all the hands that the rules treat alike, such as every hard 16. hand_states.py gives
the numbers. Results are counted in tenths of the bet, so that a blackjack's 15 and a surrender's
−5 are whole.

**Tables.** The kernel does not know what a player may do, when the dealer draws, or who wins. It
looks that up in a `Plan`, which planning.py fills by asking the real rules and the real chart.
Each table is flat, with rows of a fixed length, because that is quickest: the state after a hand
draws a ten is `after[state * CARDS + 10]`. A counter's move can depend on the count, so the
strategy's tables hold the number of a choice, and `moves` has each choice's move at each count.
The other players' strategy is in the same tables, in rows of its own.

**A round.** Say that the shoe holds 10, 7, 6, 10, 4, and the bot plays basic strategy without
surrender. The player has 10 6, and the dealer shows a ten with a 7 in the hole. `first_move` for
(10, 10, 6) says to hit. `after` for (hard 16, 4) is hard 20, and `hits` for (10, hard 20) says to
stand. `dealer_hits` for hard 17 is false, and `results` for (hard 20, hard 17) is +10 tenths. Each
function takes the place of the next card in the shoe and returns the new one, here from 0 to 5.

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

#: A table has this many places for a card's value, a player's state and a dealer's state.
CARDS: Final = 16
STATES: Final = 256
DEALER_STATES: Final = 64
#: The strategy has this many rows: the bot's for each up card, and then the other players'.
ROWS: Final = 2 * CARDS
#: The states of a blackjack, and of a hand that was given up.
NATURAL, SURRENDERED = range(2)

#: The kernel can make no list, so one number holds all of a seat's finished hands. Each takes this
#: many bits, with its state in the low eight and its number of bets above them.
_HAND_BITS: Final = 10
_STATE_BITS: Final = 8

#: A whole bet and half a bet, in tenths.
_BET: Final = 10
_HALF_BET: Final = 5
#: No round wins or loses more tenths than this.
MOST_TENTHS: Final = 100
_CENTS_IN_A_TENTH: Final = 10

#: A plan's `scales` are fractions, written as whole numbers with this many binary places.
SCALE_BITS: Final = 32

#: The places in a shoe's `marks`. They hold how many cards are ready, the place of this round's
#: first card, the shoe's number, the block's key, where the random stream has got to, and whether
#: this round has used up every card.
_READY, _ROUND_START, SHOE_NUMBER, _KEY, _STREAM, _IS_VOID = range(6)
_STREAM_STEP: Final = np.uint64(0x9E3779B97F4A7C15)
#: So many cards are made ready beyond those that are sure to be needed.
_SPARE_CARDS: Final = 8
#: The dealer seldom draws more cards than this.
_USUAL_DRAWS: Final = 4


class Plan(NamedTuple):
    """The rules, one bot's strategy and the other players', as numbers and flat tables."""

    #: The cards of a full shoe, in order of value.
    full: Array
    #: A round that would start at this place or later gets a fresh shoe.
    cut: int
    #: How many players sit before the bot.
    others: int

    #: By first and second card: the state of a hand as it is dealt, and of one that was split.
    dealt_state: Array
    split_state: Array
    #: By state and card: the state after drawing that card.
    after: Array
    #: By state: whether the dealer must draw for a hand that ends so.
    waits: Array
    #: By state and the dealer's state: the tenths that one bet wins.
    results: Array

    #: The dealer's `dealt_state` and `after`. A state on which the dealer stands never changes.
    dealer_dealt_state: Array
    dealer_after: Array
    #: By state: whether the dealer draws.
    dealer_hits: Array
    #: By state and the next two cards: how many of them the dealer takes, and the state then.
    dealer_takes: Array
    dealer_after_two: Array

    #: By row, first card and second card: the choice. The bot's row is the up card's value, and
    #: another player's is `CARDS` more.
    first_move: Array
    #: The same for a split hand, twice: without room for another split, and then with it.
    split_move: Array
    #: By row and state: the choice on three cards or more. Row 0 always stands.
    hits: Array
    #: By choice and layer: the move. There is a layer for each count from `lowest_layer` up.
    #: The first five choices are the five moves, which are the same at every count.
    moves: Array
    lowest_layer: int
    layers: int

    #: By card: its tag, in half points.
    tags: Array
    #: A fresh shoe's running count, in half points.
    start: int
    #: By the number of unseen cards: what half a point adds to the count.
    scales: Array
    #: What is added to a count of 0 or more, and to one below 0, before its fraction is dropped.
    rounding_above: int
    rounding_below: int
    #: The dollars bet at each count from `lowest_count` up.
    bets: Array
    lowest_count: int
    #: The up card that the bot may insure against: an ace, or 0 if it never does.
    insured_up: int
    #: The lowest and the highest count at which it insures.
    insures_from: int
    insures_to: int

    peeks: bool
    original_bets_only: bool
    max_hands: int


class ShoeArrays(NamedTuple):
    """The kernel's shoe. It is all arrays, since compiled code cannot change a tuple's fields."""

    cards: Array
    #: The running count before each card, in half points.
    counts: Array
    #: The six numbers that are named above, from `_READY` to `_IS_VOID`.
    marks: Array
    tags: Array

    @classmethod
    def empty(cls, plan: Plan, key: int) -> "ShoeArrays":
        """Return room for the shoes of the block that has this key."""
        size = len(plan.full)
        cards = np.zeros(size, np.uint8)
        counts = np.full(size + 1, plan.start, np.int16)
        marks = np.zeros(6, np.int64)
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
    marks[SHOE_NUMBER] += 1
    marks[_STREAM] = _scrambled(np.uint64(marks[_KEY]) + _scrambled(np.uint64(marks[SHOE_NUMBER])))


@_compiled()
def _shuffle_to(end: int, shoe: ShoeArrays) -> None:
    """Go on with a Fisher-Yates shuffle, and the running counts, until `end` cards are ready."""
    cards, counts, marks, tags = shoe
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
def _put_back_all_but(on_felt: int, shoe: ShoeArrays) -> None:
    """Start a shoe whose first cards are those on the felt. All the others go back behind them."""
    cards, counts, marks, tags = shoe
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
def _make_more_ready(place: int, shoe: ShoeArrays) -> int:
    """Shuffle a few more cards, from the discards if need be, and return the place of the next."""
    cards, _, marks, _ = shoe
    if place == len(cards):
        on_felt = place - marks[_ROUND_START]
        if on_felt == len(cards):
            # There are no discards, so the round is void. It reuses cards to reach its end, and
            # `_play` throws its result away.
            marks[_IS_VOID] = True
            return 0
        # The shoe has run out in a round. That round's cards move to the front of a new one.
        for index in range(on_felt):
            cards[index] = cards[marks[_ROUND_START] + index]
        marks[_ROUND_START] = 0
        _put_back_all_but(on_felt, shoe)
        place = on_felt
    _shuffle_to(min(place + _SPARE_CARDS, len(cards)), shoe)
    return place


@_compiled(inline=True)
def _draw(place: int, shoe: ShoeArrays) -> tuple[int, int]:
    """Return the next card, and the next place."""
    if place == shoe.marks[_READY]:
        place = _make_more_ready(place, shoe)
    return shoe.cards[np.uint64(place)], place + 1


# Looking things up


@_compiled(inline=True)
def _entry(table: Array, row: int, card: int) -> Any:
    """Return what a table has in a row, for a card's value."""
    return table[np.uint64(row * CARDS + card)]


@_compiled(inline=True)
def _pair_entry(table: Array, row: int, first: int, second: int) -> Any:
    """Return what a table has in a row, for the values of two cards."""
    return table[np.uint64(row * CARDS * CARDS + (first * CARDS + second))]


@_compiled(inline=True)
def _count(running: int, unseen: int, plan: Plan) -> int:
    """Return the whole count. Scaling and shifting is exact, and quicker than dividing."""
    rounding = plan.rounding_above if running >= 0 else plan.rounding_below
    return int(running * plan.scales[np.uint64(unseen)] + rounding) >> SCALE_BITS


@_compiled(inline=True)
def _count_in_round(hole: int, place: int, shoe: ShoeArrays, plan: Plan) -> int:
    """Return the count as the player has it, for whom the hole card is still unseen."""
    running = shoe.counts[np.uint64(place)] - shoe.tags[hole]
    unseen = len(shoe.cards) - place + 1
    return _count(running, unseen, plan)


@_compiled(inline=True)
def _move(choice: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan) -> Any:
    """Return the move that a choice stands for at this moment's count."""
    if choice <= SURRENDER:  # no index changes this move
        return np.int64(choice)
    layer = _count_in_round(hole, place, shoe, plan) - plan.lowest_layer
    nearest_layer = min(max(layer, 0), plan.layers - 1)
    return plan.moves[np.uint64(choice * plan.layers + nearest_layer)]


# Playing


@_compiled(inline=True)
def _play_hand(
    state: int, move: int, row: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan
) -> tuple[int, int]:
    """Make a first move that is not a split, and play on. Return the state, and the next place."""
    draws = (move == HIT) | (move == DOUBLE)
    # A double goes on in row 0, which always stands, so it gets just one card.
    row_start = row * STATES * (move == HIT)
    while draws:
        card, place = _draw(place, shoe)
        state = _entry(plan.after, state, card)
        choice = plan.hits[np.uint64(row_start + state)]
        draws = _move(choice, hole, place, shoe, plan) != STAND
    return (SURRENDERED if move == SURRENDER else state), place


@_compiled(inline=True)
def _finished(state: int, move: int) -> int:
    """Return a finished hand's state and its number of bets, as one number."""
    bets = 1 + (move == DOUBLE)
    return (bets << _STATE_BITS) | state


@_compiled(inline=True)
def _play_split(
    pair: int, row: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan
) -> tuple[int, bool, int]:
    """Play out a split. Return what `_play_seat` does."""
    hands = 2
    played = 0
    finished = 0
    waits = False
    while played < hands:
        card, place = _draw(place, shoe)
        has_room = int(hands < plan.max_hands)
        choice = _pair_entry(plan.split_move, has_room * ROWS + row, pair, card)
        move = _move(choice, hole, place, shoe, plan)
        if move == SPLIT:
            hands += 1
            continue
        played += 1
        state = _entry(plan.split_state, pair, card)
        state, place = _play_hand(state, move, row, hole, place, shoe, plan)
        finished = (finished << _HAND_BITS) | _finished(state, move)
        waits |= plan.waits[np.uint64(state)]
    return finished, waits, place


@_compiled(inline=True)
def _play_seat(
    first: int, second: int, row: int, hole: int, place: int, shoe: ShoeArrays, plan: Plan
) -> tuple[int, bool, int]:
    """Return a seat's finished hands, whether any waits for the dealer, and the next place."""
    move = _move(_pair_entry(plan.first_move, row, first, second), hole, place, shoe, plan)
    if move == SPLIT:
        return _play_split(first, row, hole, place, shoe, plan)
    state = _entry(plan.dealt_state, first, second)
    state, place = _play_hand(state, move, row, hole, place, shoe, plan)
    return _finished(state, move), plan.waits[np.uint64(state)], place


@_compiled(inline=True)
def _play_dealer(state: int, place: int, shoe: ShoeArrays, plan: Plan) -> tuple[int, int]:
    """Play the dealer's hand. Return its state, and the next place."""
    if place + _USUAL_DRAWS <= shoe.marks[_READY]:
        # Looking at four cards every time, two at once, is quicker than deciding whether to stop.
        # Once the dealer stands, neither the place nor the state changes.
        start = place
        for ahead in range(0, _USUAL_DRAWS, 2):
            first = shoe.cards[np.uint64(start + ahead)]
            second = shoe.cards[np.uint64(start + ahead + 1)]
            place += _pair_entry(plan.dealer_takes, state, first, second)
            state = _pair_entry(plan.dealer_after_two, state, first, second)
    while plan.dealer_hits[np.uint64(state)]:
        card, place = _draw(place, shoe)
        state = _entry(plan.dealer_after, state, card)
    return state, place


@_compiled(inline=True)
def _winnings(finished: int, dealer_state: int, plan: Plan) -> int:
    """Return the tenths that a seat's finished hands win."""
    tenths = 0
    while finished:
        state = finished & (STATES - 1)
        bets = (finished >> _STATE_BITS) & 0b11
        tenths += bets * plan.results[np.uint64(state * DEALER_STATES + dealer_state)]
        finished >>= _HAND_BITS
    return tenths


@_compiled(inline=True)
def _deal(cards: int, place: int, shoe: ShoeArrays) -> int:
    """Take a round's first cards from the shoe, and return the next place."""
    if place + cards <= shoe.marks[_READY]:  # nearly always, and one check is quickest
        return place + cards
    for _ in range(cards):
        _, place = _draw(place, shoe)
    return place


@_compiled(inline=True)
def _two_cards(seat: int, seats: int, start: int, shoe: ShoeArrays) -> tuple[Any, Any]:
    """Return a seat's cards in the deal from `start`. The dealer comes after the last seat."""
    first = shoe.cards[np.uint64(start + seat)]
    second = shoe.cards[np.uint64(start + seat + seats + 1)]
    return first, second


@_compiled(inline=True)
def _round(others: int, seats: int, place: int, shoe: ShoeArrays, plan: Plan) -> tuple[int, int]:
    """Play a round. Return the last seat's result in tenths of its bet, and the next place.

    The last seat is the bot's. If the bot is watching, the last seat is its neighbour's.
    """
    cards_dealt = 2 * (seats + 1)
    place = _deal(cards_dealt, place, shoe)
    start = place - cards_dealt
    hole, up = _two_cards(seats, seats, start, shoe)
    dealer_state = _entry(plan.dealer_dealt_state, up, hole)
    dealer_has_natural = dealer_state == NATURAL

    insurance = 0
    bot_has_hand = seats > others
    if up == plan.insured_up and bot_has_hand:
        count = _count_in_round(hole, place, shoe, plan)
        insures = (count >= plan.insures_from) & (count <= plan.insures_to)
        # Insurance costs half a bet, and against a natural it comes back three times over.
        insurance = (3 * _HALF_BET * dealer_has_natural - _HALF_BET) * insures

    if dealer_has_natural and plan.peeks:
        first, second = _two_cards(seats - 1, seats, start, shoe)
        state = _entry(plan.dealt_state, first, second)
        return insurance + _winnings(_finished(state, STAND), NATURAL, plan), place

    finished = 0
    anyone_waits = False
    for seat in range(seats):
        is_other_player = seat < others
        row = up + CARDS * is_other_player
        first, second = _two_cards(seat, seats, start, shoe)
        # Only the last seat is paid, so only its finished hands are kept.
        finished, waits, place = _play_seat(first, second, row, hole, place, shoe, plan)
        anyone_waits |= waits
        start = shoe.marks[_ROUND_START]  # the round's cards move if the shoe runs out

    if anyone_waits:
        dealer_state, place = _play_dealer(dealer_state, place, shoe, plan)
    tenths = _winnings(finished, dealer_state, plan)
    if plan.original_bets_only and dealer_has_natural:
        tenths = max(tenths, -_BET)
    return insurance + tenths, place


@_compiled(inline=True)
def _play(others: int, plan: Plan, shoe: ShoeArrays, cents: Array, tally: Array) -> None:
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
            _shuffle_to(min(plan.cut + _SPARE_CARDS, size), shoe)
        count = _count(shoe.counts[np.uint64(place)], size - place, plan)
        row = np.uint64(min(max(count - plan.lowest_count, 0), len(plan.bets) - 1))
        bet = plan.bets[row]
        # A bot that watches is dealt no hand, unless there would be no other.
        bot_plays = bet > 0
        seats = max(others + int(bot_plays), 1)
        shoe.marks[_ROUND_START] = place
        tenths, place = _round(others, seats, place, shoe, plan)
        if others and shoe.marks[_IS_VOID]:  # one player can never use up a deck
            shoe.marks[_IS_VOID] = False
            tenths = 0
            place = size
        tally[row, np.uint64(tenths + MOST_TENTHS)] += 1
        cents[number] = _CENTS_IN_A_TENTH * tenths * bet


@_compiled()
def play_with_others(plan: Plan, shoe: ShoeArrays, cents: Array, tally: Array) -> None:
    """Play rounds as `_play` does, with the plan's other players seated before the bot."""
    _play(plan.others, plan, shoe, cents, tally)


@_compiled()
def play_alone(plan: Plan, shoe: ShoeArrays, cents: Array, tally: Array) -> None:
    """Play rounds with the bot alone. The plain 0 lets the compiler drop the others' code."""
    _play(0, plan, shoe, cents, tally)
