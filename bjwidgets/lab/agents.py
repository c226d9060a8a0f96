"""The game in an agent's numbers: what it sees, what it may choose, and what a choice comes to.

The environments and `policy_bot` both go through here, so a policy meets at a table just what it
met in training.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from bjwidgets.bots.ramps import MOST_UNITS
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import DECK
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import PlayerHand
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.view import View
from bjwidgets.counting.systems import CountSystem

#: The action that each number stands for. The first two are those of Gymnasium's Blackjack-v1.
ACTIONS: Final = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
#: An agent that bets has a number for each of its bets, and those come after `ACTIONS`.
FIRST_BET: Final = len(ACTIONS)
#: The stages: after a hit, on the first two cards, on a split hand's two cards, when insurance is
#: offered, once the episode is over, and when a bet is to be chosen.
DRAWN, FIRST, SPLIT, INSURANCE, OVER, BETTING = range(6)
_MOST_BETS: Final = 100

#: The total, the up card's value (1 for an ace), 1 if soft, 1 if a pair, and the stage above.
Observation = tuple[int, int, int, int, int]
#: Those five numbers, then the count, the cards in the hand, its bet and the unseen decks.
ShoeObservation = NDArray[np.int64]
#: For each number that the agent can choose, 1 if it is legal and 0 if not.
Mask = NDArray[np.int8]


def observe_hand(view: View) -> Observation:
    """Return what an agent sees of the hand in turn."""
    hand = view.hand
    if hand is None:
        hand = view.seats[0].hands[-1]  # once the round is over, no hand is in turn
    up = view.up_card.value if view.up_card else 0
    return hand.total, up, int(hand.is_soft), int(hand.is_pair), _stage(view, hand)


def _stage(view: View, hand: PlayerHand) -> int:
    if view.seat is None:
        return OVER
    if view.insuring:
        return INSURANCE
    if len(hand) > 2:
        return DRAWN
    if hand.is_split:
        return SPLIT
    return FIRST


def mask_of(legal: Collection[Action], bet_count: int = 0) -> Mask:
    """Return a mask that allows these actions, and none of the agent's bets."""
    if not legal:
        legal = [Action.STAND]  # a learner needs something to choose, even when the round is over
    allowed = [action in legal for action in ACTIONS]
    return np.array(allowed + [False] * bet_count, np.int8)


def checked_choice(number: Any, bet_count: int = 0) -> int:
    """Return the number that an agent chose, or raise `IllegalMove` if it stands for nothing."""
    numbers = range(len(ACTIONS) + bet_count)
    if isinstance(number, np.ndarray):
        # A model often answers with an array of one number. A longer one is refused below.
        number = number.squeeze().tolist()
    if number not in numbers:
        raise IllegalMove(f"An action is a number from 0 to {numbers[-1]}, not {quoted(number)}.")
    return int(number)


def action_of(choice: int, legal: Collection[Action]) -> Action:
    """Return the chosen action. If that is not legal, stand, or decline insurance."""
    if choice < FIRST_BET and ACTIONS[choice] in legal:
        return ACTIONS[choice]
    if Action.DECLINE in legal:
        return Action.DECLINE
    return Action.STAND


@dataclass(frozen=True)
class Betting:
    """The bets that an agent chooses among, in minimum bets, and the count that it is shown."""

    bets: tuple[int, ...]
    system: CountSystem

    def observe(self, view: View) -> ShoeObservation:
        """Return what the agent sees of the hand in turn, or of the shoe if it is time to bet."""
        count = math.floor(self.system.count(view))
        decks = math.ceil(sum(view.unseen) / len(DECK))
        hand = view.hand
        if hand is None:
            return np.array([0, 0, 0, 0, BETTING, count, 0, 0, decks], np.int64)
        bet = hand.bet // view.rules.min_bet  # a hand that is still in turn has not been doubled
        return np.array([*observe_hand(view), count, len(hand), bet, decks], np.int64)

    def mask(self, view: View) -> Mask:
        """Return a mask of the legal actions in a round, and of the bets between rounds."""
        if view.in_round:
            return mask_of(view.legal_actions, len(self.bets))
        return np.array([False] * len(ACTIONS) + [True] * len(self.bets), np.int8)

    def bet_of(self, choice: int) -> int:
        """Return the chosen bet, or the smallest if the choice is not a bet."""
        if choice < FIRST_BET:
            return min(self.bets)
        return self.bets[choice - FIRST_BET]


def checked_bets(bets: object) -> tuple[int, ...]:
    """Return the bets as plain numbers, or raise `ValueError` with what is wrong with them."""
    given = []
    # A bet's place gives it its number, so the bets must come in an order.
    if isinstance(bets, Iterable) and not isinstance(bets, str | bytes | Mapping | Set):
        # One more than is allowed shows that there are too many, even if they never end.
        given = list(islice(bets, _MOST_BETS + 1))
    if not 0 < len(given) <= _MOST_BETS:
        raise ValueError(
            f"bets must list 1 to {_MOST_BETS} numbers, such as (1, 2, 4, 8), not {quoted(bets)}."
        )
    checked: list[int] = []
    for bet in given:
        units = whole_number(bet)
        if units == 0:
            raise ValueError("A bet cannot be 0, because the agent plays every round of the shoe.")
        if units is None or not 1 <= units <= MOST_UNITS:
            raise ValueError(
                f"A bet must be a whole number of minimum bets from 1 to {MOST_UNITS}, "
                f"not {quoted(bet)}."
            )
        if units in checked:
            raise ValueError(f"bets lists {units} twice.")
        checked.append(units)
    return tuple(checked)
