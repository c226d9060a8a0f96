"""Turns rules and a bot into the kernel's tables, by asking the real rules and the real chart."""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Final

import numpy as np

from bjwidgets.bots import CountingBot
from bjwidgets.charts.column import Column
from bjwidgets.core.actions import Action, has_choice, legal_actions
from bjwidgets.core.cards import ACE, DECK, full_shoe
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand, add_value, dealer_hits
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.rules import PAYOUTS, Rules
from bjwidgets.core.seat import Seat
from bjwidgets.counting.plays import QUESTIONS, Indices, card_name, row_for
from bjwidgets.counting.systems import CountSystem
from bjwidgets.lab import kernel
from bjwidgets.lab.count_range import system_of, tallied_counts
from bjwidgets.lab.kernel import CARDS, SOFT, STATES, Array, Plan
from bjwidgets.odds import Chart

_VALUES: Final = range(1, 11)
_MOVES: Final = {
    Action.STAND: kernel.STAND,
    Action.HIT: kernel.HIT,
    Action.DOUBLE: kernel.DOUBLE,
    Action.SPLIT: kernel.SPLIT,
    Action.SURRENDER: kernel.SURRENDER,
}
_NEVER: Final = 10**6


def plan_for(rules: Rules, bot: Player, chart: Chart) -> Plan:
    """Return the tables for a bot that plays by `chart`."""
    full = np.repeat(_VALUES, full_shoe(rules.decks)).astype(np.uint8)
    after = np.zeros((STATES, CARDS), np.uint8)
    draws = np.zeros(STATES, np.bool_)
    for total, is_soft in product(range(BEST_TOTAL + 1), (False, True)):
        state = total + SOFT * is_soft
        draws[state] = dealer_hits(total, is_soft, rules)
        for value in _VALUES:
            reached, stays_soft = add_value(total, is_soft, value)
            after[state, value] = reached + SOFT * stays_soft
    counter = bot if isinstance(bot, CountingBot) else None
    columns = tuple(chart.column(up) for up in _VALUES)
    strategy = _strategy(rules, columns, counter.how_it_counts.indices if counter else None)
    system, counts = system_of(bot), tallied_counts(bot, rules)
    bets = [counter.bet_at(count, rules) if counter else rules.min_bet for count in counts]
    insures_from, insures_to = _insured_counts(counter, rules)
    return Plan(
        full=full,
        cut=next(dealt for dealt in range(len(full) + 1) if dealt / len(full) >= rules.penetration),
        after=after.ravel(),
        dealer_after=np.where(
            draws[:, None], after, np.arange(STATES, dtype=np.uint8)[:, None]
        ).ravel(),
        two_cards=after[after[0]].ravel(),
        dealer_hits=draws,
        first_move=strategy.first_move.ravel(),
        split_move=strategy.split_move.ravel(),
        hits=strategy.hits.ravel(),
        moves=strategy.moves.ravel(),
        lowest_layer=strategy.counts.start,
        layers=len(strategy.counts),
        tags=half_points(system),
        start=round(2 * system.start(rules.decks)),
        scales=scales(system, len(full)),
        bets=np.array(bets, np.int64),
        lowest_count=counts.start,
        insured_up=0 if insures_from == _NEVER else ACE,
        insures_from=insures_from,
        insures_to=insures_to,
        natural_tenths=PAYOUTS[rules.blackjack_pays] // 10,
        peeks=rules.dealer_peeks,
        original_bets_only=rules.original_bets_only,
        max_hands=rules.max_hands,
    )


def half_points(system: CountSystem) -> Array:
    """Return twice the tag of each card's value, which is whole."""
    return np.array([0, *(2 * tag for tag in system.tags)], np.int16)


def scales(system: CountSystem, size: int) -> Array:
    """Return what half a point adds to the count, for each number of unseen cards."""
    half, unseen = 1 << kernel.SCALE_BITS - 1, np.arange(size + 1, dtype=np.int64).clip(1)
    return half * len(DECK) // unseen if system.is_balanced else np.full_like(unseen, half)


def _insured_counts(counter: CountingBot | None, rules: Rules) -> tuple[int, int]:
    play = counter.how_it_counts.insurance if counter and rules.insurance else None
    if play is None or play.at is None:
        return _NEVER, _NEVER
    return (play.at, _NEVER) if play.is_upward else (-_NEVER, play.at)


class _Strategy:
    """A plan's choices, each a move for each of `counts`. Beyond those nothing changes."""

    def __init__(self, rules: Rules, columns: tuple[Column, ...], indices: Indices | None) -> None:
        self._rules, self._columns, self._indices = rules, columns, indices
        #: By row and up card, the counts at which an index starts or stops applying.
        self._turns: dict[tuple[str, str], list[int]] = {}
        for play in indices or ():
            if play.at is not None and play.action in QUESTIONS:
                turn = play.at if play.is_upward else play.at + 1
                self._turns.setdefault((play.row, play.up), []).append(turn)
        turns = [turn for cell in self._turns.values() for turn in cell]
        self.counts = range(min(turns) - 1, max(turns) + 1) if turns else range(1)
        #: Each different run of moves by count, and its number. Few cells have an index, so this
        #: keeps the tables small enough for the processor's nearest cache.
        self._choices = {bytes([move]) * len(self.counts): move for move in sorted(_MOVES.values())}
        self.first_move = self._on_two_cards(hands=1)
        self.split_move = np.stack([self._on_two_cards(n) for n in (max(rules.max_hands, 2), 2)])
        self.hits = self._on_more_cards()
        self.moves = np.array([list(moves) for moves in self._choices], np.uint8)

    def _on_two_cards(self, hands: int) -> Array:
        """Return the choices for a seat that holds this many hands."""
        moves = np.zeros((CARDS, CARDS, CARDS), np.uint16)
        for first, second in product(_VALUES, repeat=2):
            hand = _hand_of(first, second, is_split=hands > 1)
            seat = Seat(1, "", CENTS, hands=(hand,) * hands)
            if has_choice(self._rules, seat, hand):
                for up in _VALUES:
                    legal = legal_actions(self._rules, seat, hand, False, up)
                    moves[up, first, second] = self._choice(up, hand, legal)
        return moves

    def _on_more_cards(self) -> Array:
        hits = np.zeros((CARDS, STATES), np.uint16)
        hands = (_hand_of(*values) for values in combinations_with_replacement(_VALUES, 3))
        by_state = {h.total + SOFT * h.is_soft: h for h in hands if h.total < BEST_TOTAL}
        for (state, hand), up in product(by_state.items(), _VALUES):
            hits[up, state] = self._choice(up, hand, (Action.HIT, Action.STAND))
        return hits

    def _choice(self, up: int, hand: PlayerHand, legal: Collection[Action]) -> int:
        """Return a hand's choice, asking again only where one of its indices turns."""
        column, lowest = self._columns[up - 1], self.counts.start
        moves = np.full(len(self.counts), _MOVES[column.choose(hand, legal)], np.uint8)
        if self._indices:
            rows = {row_for(action, hand, can_split=Action.SPLIT in legal) for action in legal}
            turns = {turn for row in rows for turn in self._turns.get((row, card_name(up)), ())}
            for count in sorted({lowest, *turns}):
                action, _ = self._indices.decide(column, up, hand, legal, count)
                moves[count - lowest :] = _MOVES[action]
        return self._choices.setdefault(moves.tobytes(), len(self._choices))


_strategy: Final = lru_cache(maxsize=32)(_Strategy)


def _hand_of(*values: int, is_split: bool = False) -> PlayerHand:
    hand = PlayerHand(bet=1, is_split=is_split)
    for value in values:
        hand += DECK[value - ACE]
    return hand
