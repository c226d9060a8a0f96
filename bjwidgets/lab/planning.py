"""Fills the kernel's tables for some rules and a bot, by asking the real rules and the real chart.

kernel.py says what each table holds, and follows a round through them.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import Final

import numpy as np

from bjwidgets.bots import CountingBot
from bjwidgets.charts.column import Column
from bjwidgets.charts.rows import value_name
from bjwidgets.core.actions import Action, has_choice, legal_actions
from bjwidgets.core.cards import ACE, full_shoe
from bjwidgets.core.hand import PlayerHand, dealer_hits, winnings
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.counting.index_play import QUESTIONS, row_for
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.lab import kernel
from bjwidgets.lab.count_range import system_of, tallied_counts
from bjwidgets.lab.hand_states import VALUES, HandStates, hand_of
from bjwidgets.lab.kernel import CARDS, DEALER_STATES, STATES, Array, Plan
from bjwidgets.lab.tally import CENTS_IN_A_TENTH
from bjwidgets.odds import Chart, basic_strategy

_MOVES: Final = {
    Action.STAND: kernel.STAND,
    Action.HIT: kernel.HIT,
    Action.DOUBLE: kernel.DOUBLE,
    Action.SPLIT: kernel.SPLIT,
    Action.SURRENDER: kernel.SURRENDER,
}
#: No shoe reaches this count.
_UNREACHABLE: Final = 10**6

#: A count of 1, as the kernel writes it.
_ONE: Final[int] = 2**kernel.SCALE_BITS
#: This makes up for a scale's own rounding, and is too small to change any other count.
_NUDGE: Final = 1 << 16
#: The kernel always rounds down. These are what it adds first, to a count of 0 or more and to one
#: below 0. So to truncate −1.5, it adds nearly 1 and rounds down to −1.
_ROUNDINGS: Final = {
    Rounding.FLOOR: (_NUDGE, _NUDGE),
    Rounding.TRUNCATE: (_NUDGE, _ONE - _NUDGE),
    Rounding.NEAREST: (_ONE // 2 + _NUDGE, _ONE // 2 - _NUDGE),
}


def plan_for(rules: Rules, bot: Player, chart: Chart, others: int) -> Plan:
    """Return the tables for a bot that plays by `chart`, after `others` who play basic strategy."""
    full = np.repeat(VALUES, full_shoe(rules.decks)).astype(np.uint8)
    game = _cached_game(rules)
    system = system_of(bot)
    counts = tallied_counts(bot, rules)
    if isinstance(bot, CountingBot):
        indices = bot.how_it_counts.indices
        bets = [bot.bet_at(count, rules) for count in counts]
    else:
        indices = None
        bets = [rules.min_bet] * len(counts)
    own = _strategy(rules, chart, indices)
    # With nobody else at the table, their rows are never read, so no chart is worked out for them.
    theirs = _strategy(rules, basic_strategy(rules), None) if others else own
    insures_from, insures_to = _insured_counts(bot, rules)
    rounding_above, rounding_below = _ROUNDINGS[system.rounding]
    return Plan(
        full=full,
        cut=_cut(len(full), rules.penetration),
        others=others,
        dealt_state=game.player.dealt.ravel(),
        split_state=game.player.split.ravel(),
        after=game.player.after.ravel(),
        waits=game.waits,
        results=game.results.ravel(),
        dealer_dealt_state=game.dealer.dealt.ravel(),
        dealer_after=game.dealer_after.ravel(),
        dealer_hits=game.dealer_hits,
        dealer_takes=game.dealer_takes.ravel(),
        dealer_after_two=game.dealer_after_two.ravel(),
        first_move=np.concatenate([own.first_move, theirs.first_move]).ravel(),
        split_move=np.concatenate([own.split_move, theirs.split_move], axis=1).ravel(),
        hits=np.concatenate([own.hits, theirs.hits]).ravel(),
        moves=own.moves.ravel(),  # the others need only the five plain choices, which come first
        lowest_layer=own.counts.start,
        layers=len(own.counts),
        tags=_tags_in_half_points(system),
        start=round(2 * system.start(rules.decks)),
        scales=_scales(system, len(full)),
        rounding_above=rounding_above,
        rounding_below=rounding_below,
        bets=np.array(bets, np.int64),
        lowest_count=counts.start,
        insured_up=0 if insures_from == _UNREACHABLE else ACE,
        insures_from=insures_from,
        insures_to=insures_to,
        peeks=rules.dealer_peeks,
        original_bets_only=rules.original_bets_only,
        max_hands=rules.max_hands,
    )


def _cut(size: int, penetration: float) -> int:
    """Return how many cards dealt bring on a shuffle. It divides as `Shoe` does, to round alike."""
    return next(dealt for dealt in range(size + 1) if dealt / size >= penetration)


class _Game:
    """The tables that depend on the rules alone, such as when the dealer draws and who wins."""

    def __init__(self, rules: Rules) -> None:
        self.player = HandStates(rules)
        self.dealer = HandStates(rules.replace(charlie=None))  # the rule is for players only
        if len(self.player.examples) > STATES or len(self.dealer.examples) > DEALER_STATES:
            raise AssertionError("These rules have more states than the kernel has room for.")
        self.waits = np.array([hand.waits_for_dealer(rules) for hand in self.player.examples])

        self.dealer_hits = np.zeros(len(self.dealer.examples), np.bool_)
        self.dealer_after = self.dealer.after.copy()
        for state, hand in enumerate(self.dealer.examples):
            if self.dealer.can_draw(hand) and dealer_hits(hand.total, hand.is_soft, rules):
                self.dealer_hits[state] = True
            else:
                self.dealer_after[state] = state

        # So `after_two[state, first, second]` is `after[after[state, first], second]`.
        self.dealer_after_two = self.dealer_after[self.dealer_after]
        self.dealer_takes = np.zeros_like(self.dealer_after_two)
        self.dealer_takes[self.dealer_hits] += 1
        self.dealer_takes[self.dealer_hits[self.dealer_after]] += 1

        self.results = np.zeros((len(self.player.examples), DEALER_STATES), np.int8)
        for state, hand in enumerate(self.player.examples):
            for dealer_state, dealers_hand in enumerate(self.dealer.examples):
                cents = winnings(hand.against(dealers_hand, rules), hand.bet, rules)
                self.results[state, dealer_state] = cents // CENTS_IN_A_TENTH


_cached_game: Final = lru_cache(maxsize=32)(_Game)


def _tags_in_half_points(system: CountSystem) -> Array:
    """Return twice the tag of each card's value, which is whole. No card has the value 0."""
    doubled = [2 * tag for tag in system.tags]
    return np.array([0, *doubled], np.int16)


def _scales(system: CountSystem, size: int) -> Array:
    """Return what half a point adds to the count, for each number of unseen cards.

    With 104 cards unseen it adds ¼ to a true count, and the scale is ¼ of 2**SCALE_BITS.
    """
    half_a_point = _ONE // 2
    if not system.is_balanced:
        return np.full(size + 1, half_a_point, np.int64)
    scales = [half_a_point // system.decks_unseen(cards) for cards in range(size + 1)]
    return np.array(scales, np.int64)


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
        for first, second in product(VALUES, repeat=2):
            hand = hand_of(first, second, is_split=hands > 1)
            seat = Seat(1, "", CENTS, hands=(hand,) * hands)
            if not has_choice(self._rules, seat, hand):
                continue
            for up in VALUES:
                legal = legal_actions(self._rules, seat, hand, False, up)
                choices[up, first, second] = self._choice(up, hand, legal)
        return choices

    def _on_more_cards(self) -> Array:
        """Return the choices by up card and state, after a hit."""
        states = _cached_game(self._rules).player
        choices = np.zeros((CARDS, STATES), np.uint16)
        for state, hand in enumerate(states.examples):
            if len(hand) <= 2 or not states.can_draw(hand):
                continue
            for up in VALUES:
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


def _strategy(rules: Rules, chart: Chart, indices: Indices | None) -> _Strategy:
    columns = tuple(chart.column(up) for up in VALUES)
    return _cached_strategy(rules, columns, indices)


def _turning_points(indices: Indices | None) -> dict[tuple[str, str], set[int]]:
    """Return, by row and up card, each count at which an index starts or stops applying."""
    points = defaultdict[tuple[str, str], set[int]](set)
    for play in indices or ():
        if play.at is None or play.action not in QUESTIONS:
            continue
        point = play.at if play.is_upward else play.at + 1
        points[play.row, play.up].add(point)
    return dict(points)
