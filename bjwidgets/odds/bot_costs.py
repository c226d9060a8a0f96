"""What a bot's play costs against the best play, and which hands that cost comes from.

A wrong answer costs the chance that the bot meets that hand, times the value that the answer gives
up if the best play follows it. Whatever the bot gets wrong later is charged to the later hand, so
nothing is counted twice, and the costs add up to the gap between the two house edges.

Say that a bot meets a hand in one round of 100 and stands, which is worth −0.5, where a hit is
worth −0.4. That hand costs it 0.01 × 0.1 = 0.001 of a bet in each round.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bjwidgets.charts.rows import pair_row, row_name, total_row, value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, full_shoe
from bjwidgets.core.player import Player
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.odds import draws
from bjwidgets.odds.advice import insurance_value
from bjwidgets.odds.answers import Answers
from bjwidgets.odds.chances import Chances
from bjwidgets.odds.draws import COUNTS, ONE_OF, SIZES, Ints
from bjwidgets.odds.edge import Deal, first_deals, split_values
from bjwidgets.odds.hands import TIE, Hands
from bjwidgets.odds.quiz import Quiz
from bjwidgets.odds.witness import Play


class HandCost(NamedTuple):
    """One kind of wrong answer, and the share of a first bet that it loses in an average round.

    `hand` is a chart's row, or "insurance", or such as "the hands split from pair 8". That last
    is all the play after a split, and has "" for `played` and `best`.
    """

    hand: str
    up: str
    played: str
    best: str
    cost: float


class BotCosts(NamedTuple):
    """A bot's house edge less that of the best play, and its parts, with the costliest first."""

    total: float
    hands: tuple[HandCost, ...]


class _Loss(NamedTuple):
    """What one set of cards costs, given the up card."""

    hand: str
    played: str
    best: str
    cost: float


def bot_costs(bot: Player | Play, rules: Rules = CASINO) -> BotCosts:
    """Return exactly what a bot's play costs from a full shoe, or raise `NotExact`."""
    quiz = Quiz(bot, checked_rules(rules))
    full = np.array(full_shoe(rules.decks))
    costs: dict[tuple[str, str, str, str], float] = defaultdict(float)
    for up, answers in quiz.answers.items():
        chance_of_up = full[up - 1] / full.sum()
        for loss in _losses(rules, full - ONE_OF[up - 1], up, answers):
            if loss.cost != 0:
                kind = (loss.hand, value_name(up), str(loss.played), str(loss.best))
                costs[kind] += float(chance_of_up * loss.cost)
    hands = [HandCost(*kind, cost) for kind, cost in costs.items()]
    hands.sort(key=lambda hand: hand.cost, reverse=True)
    return BotCosts(sum(costs.values(), 0.0), tuple(hands))


def _losses(rules: Rules, shoe: Ints, up: int, answers: Answers) -> Iterator[_Loss]:
    """Yield the cost of every answer against one up card, which has left the shoe."""
    best_hands = Hands((), up, shoe, rules)
    deals = first_deals(rules, shoe, up, best_hands)
    splits_as_played = split_values(rules, shoe, up, answers)
    for deal in deals:
        if rules.insurance and up == ACE:
            yield _insurance_loss(deal, shoe, answers)
        if deal.hand.is_natural:
            continue
        played = answers.unsplit.by_row[deal.row]
        best = max(deal.values, key=lambda action: deal.values[action])
        row = pair_row(deal.hand) if deal.hand.is_pair else total_row(deal.hand)
        given_up = deal.values[best] - deal.values[played]
        yield _Loss(row_name(row), played, best, deal.chance * _beyond_a_tie(given_up))
        if played is Action.SPLIT:
            given_up = deal.values[played] - splits_as_played[row]
            hands = f"the hands split from {row_name(row)}"
            yield _Loss(hands, "", "", deal.chance * _beyond_a_tie(given_up))
    yield from _losses_after_a_hit(best_hands, deals, shoe, answers)


def _insurance_loss(deal: Deal, shoe: Ints, answers: Answers) -> _Loss:
    left = shoe - COUNTS[deal.row]
    values = {Action.DECLINE: 0.0, Action.INSURE: float(insurance_value(left[None])[0])}
    played = Action.INSURE if deal.row in answers.insured else Action.DECLINE
    best = max(values, key=lambda action: values[action])
    return _Loss("insurance", played, best, deal.chance * (values[best] - values[played]))


def _losses_after_a_hit(
    best_hands: Hands, deals: list[Deal], shoe: Ints, answers: Answers
) -> Iterator[_Loss]:
    """Yield the cost of each wrong answer on three cards or more, which is a hit or a stand."""
    hits = answers.unsplit.where(Action.HIT, len(COUNTS))
    stands = answers.unsplit.where(Action.STAND, len(COUNTS))
    is_wrong = np.where(best_hands.hits, stands, hits)
    rows = np.flatnonzero(is_wrong & (SIZES > 2))

    # The chance of meeting a hand is the chance of its cards in any one order, times the number of
    # orders in which the bot would hit its way there. Two unlike cards can be dealt in two orders.
    dealt = np.zeros((len(COUNTS), 1))
    for deal in deals:
        dealt[deal.row] = 1 if deal.hand.is_pair else 2
    orders = draws.orderings((), dealt, hits)[rows, 0]
    chances = orders * Chances(rows)(shoe[None])[0]
    costs = chances * np.abs(best_hands.hit(rows) - best_hands.stand(rows))

    for row, cost in zip(rows.tolist(), costs.tolist(), strict=True):
        kind = "soft" if best_hands.is_soft[row] else "hard"
        hand = row_name((kind, int(best_hands.total[row])))
        if hits[row]:
            yield _Loss(hand, Action.HIT, Action.STAND, cost)
        else:
            yield _Loss(hand, Action.STAND, Action.HIT, cost)


def _beyond_a_tie(difference: float) -> float:
    """Return a difference in value, or 0 if it comes only from rounding."""
    return difference if abs(difference) > TIE else 0.0
