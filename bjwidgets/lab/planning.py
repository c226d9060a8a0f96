"""Fills the kernel's tables for some rules and a bot, by asking the real rules and the real chart.

kernel.py says what each table holds, and follows a round through them.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Final

import numpy as np

from bjwidgets.bots import CountingBot
from bjwidgets.charts.column import Column
from bjwidgets.charts.rows import value_name
from bjwidgets.core.actions import Action, has_choice, legal_actions
from bjwidgets.core.cards import ACE, DECK, full_shoe
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand, add_value, dealer_hits
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.rules import PAYOUTS, Rules
from bjwidgets.core.seat import Seat
from bjwidgets.counting.index_play import QUESTIONS, row_for
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.lab import kernel
from bjwidgets.lab.count_range import system_of, tallied_counts
from bjwidgets.lab.kernel import CARDS, SOFT, STATES, Array, Plan
from bjwidgets.lab.tally import CENTS_IN_A_TENTH
from bjwidgets.odds import Chart

_VALUES: Final = range(1, 11)
_MOVES: Final = {
    Action.STAND: kernel.STAND,
    Action.HIT: kernel.HIT,
    Action.DOUBLE: kernel.DOUBLE,
    Action.SPLIT: kernel.SPLIT,
    Action.SURRENDER: kernel.SURRENDER,
}
#: No shoe reaches this count.
_UNREACHABLE: Final = 10**6


def plan_for(rules: Rules, bot: Player, chart: Chart) -> Plan:
    """Return the tables for a bot that plays by `chart`."""
    full = np.repeat(_VALUES, full_shoe(rules.decks)).astype(np.uint8)
    after = _states_after_a_card()
    one_card = after[0]  # state 0 is an empty hand
    draws = _dealers_draws(rules)
    system = system_of(bot)
    counts = tallied_counts(bot, rules)
    if isinstance(bot, CountingBot):
        indices = bot.how_it_counts.indices
        bets = [bot.bet_at(count, rules) for count in counts]
    else:
        indices = None
        bets = [rules.min_bet] * len(counts)
    columns = tuple(chart.column(up) for up in _VALUES)
    strategy = _cached_strategy(rules, columns, indices)
    insures_from, insures_to = _insured_counts(bot, rules)
    return Plan(
        full=full,
        cut=_cut(len(full), rules.penetration),
        after=after.ravel(),
        dealer_after=_dealers_states_after_a_card(after, draws).ravel(),
        two_cards=after[one_card].ravel(),
        dealer_hits=draws,
        first_move=strategy.first_move.ravel(),
        split_move=strategy.split_move.ravel(),
        hits=strategy.hits.ravel(),
        moves=strategy.moves.ravel(),
        lowest_layer=strategy.counts.start,
        layers=len(strategy.counts),
        tags=_tags_in_half_points(system),
        start=round(2 * system.start(rules.decks)),
        scales=_scales(system, len(full)),
        bets=np.array(bets, np.int64),
        lowest_count=counts.start,
        insured_up=0 if insures_from == _UNREACHABLE else ACE,
        insures_from=insures_from,
        insures_to=insures_to,
        natural_tenths=PAYOUTS[rules.blackjack_pays] // CENTS_IN_A_TENTH,
        peeks=rules.dealer_peeks,
        original_bets_only=rules.original_bets_only,
        max_hands=rules.max_hands,
    )


def _cut(size: int, penetration: float) -> int:
    """Return how many cards dealt bring on a shuffle. It divides as `Shoe` does, to round alike."""
    return next(dealt for dealt in range(size + 1) if dealt / size >= penetration)


def _state(total: int, is_soft: bool) -> int:
    return total + SOFT if is_soft else total


def _states_after_a_card() -> Array:
    after = np.zeros((STATES, CARDS), np.uint8)
    for total, is_soft in product(range(BEST_TOTAL + 1), (False, True)):
        for value in _VALUES:
            new_total, stays_soft = add_value(total, is_soft, value)
            after[_state(total, is_soft), value] = _state(new_total, stays_soft)
    return after


def _dealers_draws(rules: Rules) -> Array:
    draws = np.zeros(STATES, np.bool_)
    for total, is_soft in product(range(BEST_TOTAL + 1), (False, True)):
        draws[_state(total, is_soft)] = dealer_hits(total, is_soft, rules)
    return draws


def _dealers_states_after_a_card(after: Array, draws: Array) -> Array:
    dealer_after = after.copy()
    for state in range(STATES):
        if not draws[state]:
            dealer_after[state] = state
    return dealer_after


def _tags_in_half_points(system: CountSystem) -> Array:
    """Return twice the tag of each card's value, which is whole. No card has the value 0."""
    doubled = [2 * tag for tag in system.tags]
    return np.array([0, *doubled], np.int16)


def _scales(system: CountSystem, size: int) -> Array:
    """Return what half a point adds to the count, for each number of unseen cards.

    With 104 cards unseen it adds ¼ to a true count, and the scale is ¼ of 2**SCALE_BITS.
    """
    one_half: int = 2**kernel.SCALE_BITS // 2
    unseen: Array = np.arange(size + 1, dtype=np.int64).clip(min=1)
    if system.is_balanced:
        return one_half * len(DECK) // unseen
    return np.full_like(unseen, one_half)


def _insured_counts(bot: Player, rules: Rules) -> tuple[int, int]:
    """Return the lowest and the highest count at which the bot insures."""
    play = None
    if isinstance(bot, CountingBot) and rules.insurance:
        play = bot.how_it_counts.insurance
    if play is None or play.at is None:
        return _UNREACHABLE, _UNREACHABLE
    if play.is_upward:
        return play.at, _UNREACHABLE
    return -_UNREACHABLE, play.at


class _Strategy:
    """The bot's move for every hand, at each count where an index can change it.

    A hand's moves at all of `counts` make one choice. If the only index is to stand on 16 against
    a ten from 0 up, the counts are −1 and 0, and that hand's choice is (hit, stand). Most hands
    share a plain choice, such as (hit, hit). So the tables hold only a choice's number, which
    keeps them small enough for the processor's quickest cache.
    """

    def __init__(self, rules: Rules, columns: tuple[Column, ...], indices: Indices | None) -> None:
        self._rules = rules
        self._columns = columns
        self._indices = indices
        self._turning_points = _turning_points(indices)
        #: Below and above these counts, no move changes.
        self.counts = range(1)
        if self._turning_points:
            every_point = set[int]().union(*self._turning_points.values())
            self.counts = range(min(every_point) - 1, max(every_point) + 1)

        #: The number of each choice. The plain ones come first, and have their move's number.
        self._numbers: dict[tuple[int, ...], int] = {}
        for move in sorted(_MOVES.values()):
            self._numbers[(move,) * len(self.counts)] = move

        self.first_move = self._on_two_cards(hands=1)
        without_room = self._on_two_cards(hands=max(rules.max_hands, 2))
        with_room = self._on_two_cards(hands=2)
        self.split_move = np.stack([without_room, with_room])
        self.hits = self._on_more_cards()
        self.moves = np.array(list(self._numbers), np.uint8)

    def _on_two_cards(self, hands: int) -> Array:
        """Return the choices by up card and first two cards, for a seat with this many hands."""
        choices = np.zeros((CARDS, CARDS, CARDS), np.uint16)  # 0 is to stand
        for first, second in product(_VALUES, repeat=2):
            hand = _hand_of(first, second, is_split=hands > 1)
            seat = Seat(1, "", CENTS, hands=(hand,) * hands)
            if not has_choice(self._rules, seat, hand):
                continue
            for up in _VALUES:
                legal = legal_actions(self._rules, seat, hand, False, up)
                choices[up, first, second] = self._choice(up, hand, legal)
        return choices

    def _on_more_cards(self) -> Array:
        """Return the choices by up card and state, after a hit."""
        # Hands in one state are played alike, so any three cards can stand for them all.
        hand_in_state = {}
        for values in combinations_with_replacement(_VALUES, 3):
            hand = _hand_of(*values)
            if hand.total < BEST_TOTAL:
                hand_in_state[_state(hand.total, hand.is_soft)] = hand
        choices = np.zeros((CARDS, STATES), np.uint16)
        for state, hand in hand_in_state.items():
            for up in _VALUES:
                choices[up, state] = self._choice(up, hand, (Action.HIT, Action.STAND))
        return choices

    def _choice(self, up: int, hand: PlayerHand, legal: Collection[Action]) -> int:
        """Return the number of a hand's choice, giving it the next number if it is a new one."""
        column = self._columns[up - 1]
        if not self._indices:
            return _MOVES[column.choose(hand, legal)]
        # Asking at every count would be slow, so ask again only where the answer can change.
        ask_at = {self.counts.start}
        for action in legal:
            row = row_for(action, hand, can_split=Action.SPLIT in legal)
            ask_at.update(self._turning_points.get((row, value_name(up)), ()))
        moves = []
        for count in self.counts:
            if count in ask_at:
                action, _ = self._indices.decide(column, up, hand, legal, count)
                move = _MOVES[action]
            moves.append(move)
        return self._numbers.setdefault(tuple(moves), len(self._numbers))


_cached_strategy: Final = lru_cache(maxsize=32)(_Strategy)


def _turning_points(indices: Indices | None) -> dict[tuple[str, str], set[int]]:
    """Return, by row and up card, each count at which an index starts or stops applying."""
    points = defaultdict[tuple[str, str], set[int]](set)
    for play in indices or ():
        if play.at is None or play.action not in QUESTIONS:
            continue
        point = play.at if play.is_upward else play.at + 1
        points[play.row, play.up].add(point)
    return dict(points)


def _hand_of(*values: int, is_split: bool = False) -> PlayerHand:
    hand = PlayerHand(bet=1, is_split=is_split)
    for value in values:
        hand += DECK[value - ACE]
    return hand
