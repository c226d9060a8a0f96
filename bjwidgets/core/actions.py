"""A player's choices, and the one place that says why a choice is not allowed."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final

from bjwidgets.core.cards import ACE
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand
from bjwidgets.core.money import CENTS, format_money
from bjwidgets.core.numbers import plain
from bjwidgets.core.rules import DOUBLES, Rules
from bjwidgets.core.seat import Seat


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
NO_TURN: Final = "No hand is in play: deal first."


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
        return f"{seat.name} must first take or decline insurance."
    return _CHECKS[action](rules, seat, hand, up)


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
    if hand.total >= BEST_TOTAL or hand.is_doubled:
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
        return "This table does not offer insurance."
    return "Insurance is offered only straight after the deal, when the dealer shows an ace."


def _why_not_stand(_rules: Rules, _seat: Seat, _hand: PlayerHand, _up: int) -> str:
    return ""  # a hand may always stand


def _why_not_hit(rules: Rules, _seat: Seat, hand: PlayerHand, _up: int = 0) -> str:
    if not rules.hit_split_aces and hand.is_split_ace:
        return "A split ace gets one card only."
    return ""


def _why_not_double(rules: Rules, seat: Seat, hand: PlayerHand, _up: int) -> str:
    if rules.double == "none":
        return "This table does not allow doubling."
    if len(hand.cards) > 2:
        return "Only a hand of two cards can be doubled."
    if hand.is_split and not rules.double_after_split:
        return "This table does not allow doubling after a split."
    totals = DOUBLES[rules.double]
    # These totals are all hard ones, since two cards with an ace make a soft 12 or more.
    if totals and hand.total not in totals:
        return f"This table allows doubling only on a hard {totals[0]} to {totals[-1]}."
    return _why_not_hit(rules, seat, hand) or _why_not_pay("Doubling", seat, hand)


def _why_not_split(rules: Rules, seat: Seat, hand: PlayerHand, _up: int = 0) -> str:
    if rules.max_hands == 1:
        return "This table does not allow splitting."
    if not hand.is_pair:
        return "Only two cards of equal value can be split."
    if len(seat.hands) >= rules.max_hands:
        return f"A seat can have at most {rules.max_hands} hands."
    if hand.is_split_ace and not rules.resplit_aces:
        return "Aces can be split only once at this table."
    return _why_not_pay("Splitting", seat, hand)


def _why_not_surrender(rules: Rules, _seat: Seat, hand: PlayerHand, up: int) -> str:
    if not rules.surrender:
        return "This table does not allow surrender."
    if not may_surrender(rules, up):
        return "This table does not allow surrender against an ace."
    if hand.is_split:
        return "A split hand cannot be surrendered."
    if len(hand.cards) > 2:
        return "Surrender must be the first decision on a hand."
    return ""


def _why_not_pay(doing: str, seat: Seat, hand: PlayerHand) -> str:
    if seat.cents >= hand.bet * CENTS:
        return ""
    balance = format_money(seat.balance)
    return f"{doing} needs {format_money(hand.bet)} more; {seat.name} has {balance}."


#: Every check takes the same arguments, whether it needs them or not, so that one call fits all.
_CHECKS: Final[dict[Action, Callable[[Rules, Seat, PlayerHand, int], str]]] = {
    Action.HIT: _why_not_hit,
    Action.STAND: _why_not_stand,
    Action.DOUBLE: _why_not_double,
    Action.SPLIT: _why_not_split,
    Action.SURRENDER: _why_not_surrender,
}
