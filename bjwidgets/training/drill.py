"""The chart's cells and how a drill deals them, and the scores of the counting drills.

A *cell* names a question, as "soft 18 9" does for soft 18 against a 9. Answers to the chart's cells
go in the learner's `record`. `progress` holds the scores of the counting drills, and any that an
earlier release kept for the chart. It is stored with a game, so its keys never change:

    "asked index", "right index"    how many questions of a kind were asked, and answered right
    "owed index hard 12 3 stand"    how many right answers a missed cell still needs
    "counted in round"              the round in which the count was last quizzed
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Final

from bjwidgets.charts.rows import Row, total_row
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, DECK, TEN
from bjwidgets.core.hand import Hand
from bjwidgets.core.rules import Rules
from bjwidgets.core.table import Table
from bjwidgets.core.view import View

#: The bet on every hand of Practice and of the course, and so the one at which costs are given.
BET: Final = 10
KINDS: Final = ("hard", "soft", "pair")
#: The totals that are worth asking about. The play on any other is obvious.
_ASKED_TOTALS: Final = {"hard": range(8, 18), "soft": range(13, 21)}
_VALUES: Final = range(ACE, TEN + 1)
#: The share of hands that come from the missed ones, while there are any.
_REVISION_SHARE: Final = 0.4
#: A missed hand must be played right this many times before it is let go.
_RIGHTS_FOR_A_MISS: Final = 2
_ROUNDSBETWEEN_QUIZZES: Final = 3
_BANKROLL: Final = 1000
#: This gives the dealer no blackjack, whatever the up card.
_HOLE_CARD: Final = "7"


def hand_of(values: Iterable[int]) -> Hand:
    """Return a hand of cards with these values."""
    return Hand.of([DECK[value - 1] for value in values])


def chart_row(hand: Hand) -> Row:
    """Return the row that a hand is drilled in: its own if it is a pair, or else its total's."""
    if hand.is_pair:
        return "pair", hand.cards[0].value
    return total_row(hand)


def cell_key(row: Row, up: int) -> str:
    """Return a cell as it is stored. Unlike a row's name, it has an ace as 1: "pair 1 10"."""
    kind, number = row
    return f"{kind} {number} {up}"


def _deals_by_cell() -> dict[str, list[tuple[int, int, int]]]:
    """Return the ways to deal each cell, as the values of two cards and of the up card."""
    deals = defaultdict(list)
    for first, second in combinations_with_replacement(_VALUES, 2):
        row = chart_row(hand_of((first, second)))
        kind, number = row
        if kind == "pair" or number in _ASKED_TOTALS[kind]:
            for up in _VALUES:
                deals[cell_key(row, up)].append((first, second, up))
    return dict(deals)


_DEALS: Final = _deals_by_cell()
#: Every cell that is drilled.
CELLS: Final = _DEALS.keys()


@cache
def read_cell(cell: str) -> tuple[Row, int]:
    """Return a cell's row, and the value of its up card."""
    kind, number, up = cell.split()
    return (kind, int(number)), int(up)


def cell_of(view: View) -> str | None:
    """Return the cell of the hand in turn, or None if it is not one that is drilled."""
    if view.hand is None or view.up_card is None or view.insuring:
        return None
    cell = cell_key(chart_row(view.hand), view.up_card.value)
    return cell if cell in CELLS else None


# Choosing and dealing a question.


def choose(progress: dict[str, int], cells: Sequence[str], rng: random.Random) -> str:
    """Return one of some cells, favouring those that were missed."""
    weights = [owed(progress, cell) for cell in cells]
    if any(weights) and rng.random() < _REVISION_SHARE:
        return rng.choices(cells, weights)[0]
    return rng.choices(cells)[0]


def deal(cell: str, rules: Rules, rng: random.Random, *, is_long: bool = False) -> View:
    """Deal a cell's hand from a full shoe, at a table of its own.

    If it `is_long` and its row allows, it has three cards, and so can only hit or stand.
    """
    row, up = read_cell(cell)
    if is_long and _three_card_hands(row):
        return deal_cards(rng.choice(_three_card_hands(row)), up, rules, rng)
    first, second, up = rng.choice(_DEALS[cell])
    return deal_cards([first, second], up, rules, rng)


def _three_card_hands(row: Row) -> list[tuple[int, ...]]:
    """Return the values of a row's hands, lowest first, so that none starts as a natural."""
    hands = combinations_with_replacement(_VALUES, 3)
    return [values for values in hands if chart_row(hand_of(values)) == row]


def deal_cards(
    values: Sequence[int], up: int, rules: Rules, rng: random.Random, *, insuring: bool = False
) -> View:
    """Deal a hand with these values, hitting for any after the second.

    Insurance is offered only if it is the question, and there is money for any play.
    """
    up_rank = _any_rank(up, rng)
    first, second, *hits = [_any_rank(value, rng) for value in values]
    drill_rules = rules.replace(
        insurance=insuring and rules.insurance, min_bet=BET, max_bet=None, bankroll=_BANKROLL
    )
    table = Table(drill_rules, stack=[first, _HOLE_CARD, second, up_rank, *hits])
    table.bet(table.players[0], BET)
    table.deal()
    for _ in hits:
        table.act(Action.HIT)
    return table.view()


def _any_rank(value: int, rng: random.Random) -> str:
    if value == TEN:
        return rng.choice("TJQK")
    return DECK[value - 1].rank


# Keeping the scores.


def remember(progress: dict[str, int], cell: str, *, is_right: bool) -> None:
    """Count an answer to a cell, and note how often the cell should still come back."""
    kind = cell.split(maxsplit=1)[0]
    count_answer(progress, kind, is_right=is_right)
    still_owed = progress.pop(_owed_key(cell), 0)
    if is_right:
        still_owed -= 1
    else:
        still_owed += _RIGHTS_FOR_A_MISS
    if still_owed > 0:
        progress[_owed_key(cell)] = still_owed


def is_count_due(progress: dict[str, int], round_: int) -> bool:
    """Say whether it is time for the table's quiz to ask for the count again."""
    rounds_since = round_ - progress.get("counted in round", 0)
    was_just_asked = 0 <= rounds_since < _ROUNDSBETWEEN_QUIZZES
    return not was_just_asked


def remember_count(progress: dict[str, int], round_: int, *, is_right: bool) -> None:
    """Count an answer to the quiz once, even if the page is reloaded or open twice."""
    if is_count_due(progress, round_):
        count_answer(progress, "count", is_right=is_right)
        progress["counted in round"] = round_


def count_answer(progress: dict[str, int], kind: str, *, is_right: bool) -> None:
    """Add an answer to the score for its kind of question."""
    right, asked = score(progress, kind)
    if is_right:
        right += 1
    progress[f"asked {kind}"] = asked + 1
    progress[f"right {kind}"] = right


def score(progress: dict[str, int], kind: str) -> tuple[int, int]:
    """Return how many questions of a kind were answered right, and how many were asked."""
    return progress.get(f"right {kind}", 0), progress.get(f"asked {kind}", 0)


def owed(progress: dict[str, int], cell: str) -> int:
    """Return how many right answers a missed cell still needs."""
    return progress.get(_owed_key(cell), 0)


def owed_cells(progress: dict[str, int], cells: Iterable[str]) -> int:
    """Return how many missed hands have yet to be learnt."""
    return len([cell for cell in cells if _owed_key(cell) in progress])


def _owed_key(cell: str) -> str:
    return f"owed {cell}"
