"""A player's choices, and the one place that says why a choice is not allowed."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final

from bjwidgets.core.cards import ACE
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand
from bjwidgets.core.money import CENTS, Amount
from bjwidgets.core.numbers import plain
from bjwidgets.core.rules import DOUBLES, Rules
from bjwidgets.core.seat import Seat
from bjwidgets.locale import Words, phrase, say


class Action(StrEnum):
    """What a player can do in turn."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    def __repr__(self) -> str:
        return repr(self.value)


_BY_NAME: Final = {action.value: action for action in Action}
INSURANCE_ACTIONS: Final = frozenset({Action.INSURE, Action.DECLINE})
NO_TURN: Final = phrase("No hand is in play: deal first.")
# One of these is found for nearly every hand, so they are made once.
_TOO_LONG_TO_DOUBLE: Final = phrase("Only a hand of two cards can be doubled.")
_TOO_LONG_TO_SURRENDER: Final = phrase("Surrender must be the first decision on a hand.")
_NO_PAIR: Final = phrase("Only two cards of equal value can be split.")


def read_action(action: object) -> Action:
    """Read an action from its name, in any case."""
    name = action
    if not isinstance(name, str):
        name = plain(name)  # np.where gives an array that holds one string
    if isinstance(name, str):
        found = _BY_NAME.get(name.strip().lower())
        if found is not None:
            return found
    raise IllegalMove(f"{quoted(action)} is not an action. Choose from {', '.join(Action)}.")


def insurance_cents(bet: int) -> int:
    """Return what insurance costs: half the bet."""
    return bet * CENTS // 2


def why_not(
    action: Action, rules: Rules, seat: Seat, hand: PlayerHand, insuring: bool, up: int
) -> str:
    """Return why the hand in turn may not take this action against `up`, or "" if it may."""
    if action in INSURANCE_ACTIONS:
        return _why_not_insure(rules, insuring)
    if insuring:
        return say("{name} must first take or decline insurance.", name=seat.name)
    return str(_CHECKS[action](rules, seat, hand, up))


def legal_actions(
    rules: Rules, seat: Seat, hand: PlayerHand, insuring: bool, up: int
) -> frozenset[Action]:
    """Return every action for which `why_not` finds no reason."""
    if insuring:
        return INSURANCE_ACTIONS
    allowed = [action for action, check in _CHECKS.items() if not check(rules, seat, hand, up)]
    return frozenset(allowed)


def has_choice(rules: Rules, seat: Seat, hand: PlayerHand) -> bool:
    """Say whether a hand waits for its player; otherwise it stands by itself."""
    if hand.total >= BEST_TOTAL or hand.is_doubled or hand.is_charlie(rules):
        return False
    if not _why_not_hit(rules, seat, hand):
        return True
    # A split ace that may not be hit still has a choice if it can be split again.
    return not _why_not_split(rules, seat, hand)


def may_surrender(rules: Rules, up: int) -> bool:
    """Say whether the rules allow any surrender against an up card of this value."""
    if up == ACE:
        return rules.surrender and rules.surrender_against_ace
    return rules.surrender


def _why_not_insure(rules: Rules, insuring: bool) -> str:
    if insuring:
        return ""
    if not rules.insurance:
        return say("This table does not offer insurance.")
    return say("Insurance is offered only straight after the deal, when the dealer shows an ace.")


def _why_not_stand(_rules: Rules, _seat: Seat, _hand: PlayerHand, _up: int) -> Words:
    return ""  # a hand may always stand


def _why_not_hit(rules: Rules, _seat: Seat, hand: PlayerHand, _up: int = 0) -> Words:
    if not rules.hit_split_aces and hand.is_split_ace:
        return phrase("A split ace gets one card only.")
    return ""


def _why_not_double(rules: Rules, seat: Seat, hand: PlayerHand, _up: int) -> Words:
    if rules.double == "none":
        return phrase("This table does not allow doubling.")
    if len(hand.cards) > 2:
        return _TOO_LONG_TO_DOUBLE
    if hand.is_split and not rules.double_after_split:
        return phrase("This table does not allow doubling after a split.")
    totals = DOUBLES[rules.double]
    # These totals are all hard ones, since two cards with an ace make a soft 12 or more.
    if totals and hand.total not in totals:
        return phrase(
            "This table allows doubling only on a hard {lowest} to {highest}.",
            lowest=totals[0],
            highest=totals[-1],
        )
    if no_more_cards := _why_not_hit(rules, seat, hand):
        return no_more_cards
    if _can_match_bet(seat, hand):
        return ""
    return phrase(
        "Doubling needs {bet} more; {name} has {balance}.",
        bet=Amount(hand.bet),
        name=seat.name,
        balance=Amount(seat.balance),
    )


def _why_not_split(rules: Rules, seat: Seat, hand: PlayerHand, _up: int = 0) -> Words:
    if rules.max_hands == 1:
        return phrase("This table does not allow splitting.")
    if not hand.is_pair:
        return _NO_PAIR
    if len(seat.hands) >= rules.max_hands:
        return phrase("A seat can have at most {most} hands.", most=rules.max_hands)
    if hand.is_split_ace and not rules.resplit_aces:
        return phrase("Aces can be split only once at this table.")
    if _can_match_bet(seat, hand):
        return ""
    return phrase(
        "Splitting needs {bet} more; {name} has {balance}.",
        bet=Amount(hand.bet),
        name=seat.name,
        balance=Amount(seat.balance),
    )


def _why_not_surrender(rules: Rules, _seat: Seat, hand: PlayerHand, up: int) -> Words:
    if not rules.surrender:
        return phrase("This table does not allow surrender.")
    if not may_surrender(rules, up):
        return phrase("This table does not allow surrender against an ace.")
    if hand.is_split:
        return phrase("A split hand cannot be surrendered.")
    if len(hand.cards) > 2:
        return _TOO_LONG_TO_SURRENDER
    return ""


def _can_match_bet(seat: Seat, hand: PlayerHand) -> bool:
    return seat.cents >= hand.bet * CENTS


#: Every check takes the same arguments, whether it needs them or not, so that one call fits all.
#: Each returns a phrase, so that `legal_actions` spends no time on wording.
_CHECKS: Final[dict[Action, Callable[[Rules, Seat, PlayerHand, int], Words]]] = {
    Action.HIT: _why_not_hit,
    Action.STAND: _why_not_stand,
    Action.DOUBLE: _why_not_double,
    Action.SPLIT: _why_not_split,
    Action.SURRENDER: _why_not_surrender,
}
