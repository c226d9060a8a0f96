"""The index drill, which asks for the play on a hand at a count close to its index."""

import random
from collections import defaultdict
from itertools import combinations_with_replacement
from typing import Final

from bjwidgets.charts.rows import row_name
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import INSURANCE, IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.odds.edge import best_column
from bjwidgets.training import drill
from bjwidgets.training.index_call import IndexCall

KIND: Final = "index"
#: How far past the index a question's count is: from 0 the action is taken, and below 0 it is not.
#: Half are on each side, and most are right beside the change.
_STEPS: Final = (-3, -2, -1, -1, -1, 0, 0, 0, 1, 2)
_HAND_SIZES: Final = (2, 3)


def _hands_by_row() -> dict[tuple[str, int], list[tuple[int, ...]]]:
    """Return the card values of the hands in each row, by its name and their number of cards."""
    hands = defaultdict(list)
    for size in _HAND_SIZES:
        for values in combinations_with_replacement(range(ACE, TEN + 1), size):
            hand = drill.hand_of(values)
            hands[row_name(drill.chart_row(hand)), size].append(values)
            if size == 2 and not hand.is_natural:
                hands[INSURANCE, size].append(values)
    return dict(hands)


_HANDS: Final = _hands_by_row()


def cells(plays: Indices) -> dict[str, IndexPlay]:
    """Return the plays by the keys under which misses are stored: "index hard 12 3 stand"."""
    return {f"{KIND} {play.row} {play.up} {play.action}": play for play in plays}


def pick(
    progress: dict[str, int], plays: Indices, rng: random.Random, last: str = ""
) -> tuple[str, IndexCall] | None:
    """Return a cell and a question on it, or None if none of the plays can come up.

    The `last` cell is asked again only if there is no other.
    """
    untried = cells(plays)
    while untried:
        others = [cell for cell in untried if cell != last]
        cell = drill.choose(progress, others or [last], rng)
        question = ask(plays, untried.pop(cell), rng)
        if question:
            return cell, question
    return None


def ask(plays: Indices, play: IndexPlay, rng: random.Random) -> IndexCall | None:
    """Return a hand that an index decides, with a count and the answer, or None if there is none.

    Two cards are tried first, and then three. To ask hit or stand on 16 against a 10, the drill
    deals three cards, since two would be surrendered on both sides of the index.
    """
    up = read_up_card(play.up)
    for size in _HAND_SIZES:
        hands = _HANDS.get((play.row, size))
        if not hands:
            continue
        values = rng.choice(hands)
        view = drill.deal_cards(values, up, plays.rules, rng, insuring=play.row == INSURANCE)
        at_index = _question(plays, play, view, step=0)
        just_short = _question(plays, play, view, step=-1)
        if at_index is None or just_short is None:
            continue
        if at_index.action is play.action and just_short.action is not play.action:
            return _question(plays, play, view, step=rng.choice(_STEPS))
    return None


def _question(plays: Indices, play: IndexPlay, view: View, step: int) -> IndexCall | None:
    """Return the right play at a count `step` past an index, or None if the hand has no choice."""
    if not view.hand:
        return None
    index = play.at or 0
    count = index + step if play.is_upward else index - step
    up = read_up_card(play.up)
    column = best_column(plays.rules, up)
    action, settled_by = plays.decide(column, up, view.hand, view.legal_actions, count)
    return IndexCall(view, plays.system, count, action, settled_by or play)
