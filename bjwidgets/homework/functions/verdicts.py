"""Giving each function its verdict."""

import inspect
import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final

from bjwidgets.homework.functions import card_checks, game_check, shuffle_check, turn_checks
from bjwidgets.homework.functions.cases import Wrong
from bjwidgets.homework.functions.report import Status, Verdict
from bjwidgets.homework.functions.stand_ins import PARAMETERS, Habits, habits_of, on_trial
from bjwidgets.homework.functions.trial import Function, Trial
from bjwidgets.homework.functions.written import is_written
from bjwidgets.homework.quiet import quietly

#: Each function's check, in the order of the prototypes. A check raises `Wrong`, or returns.
CHECKS: Final[Mapping[str, Callable[[Trial], None]]] = {
    "getCardName": card_checks.check_card_name,
    "getCardSuit": card_checks.check_card_suit,
    "getCardValue": card_checks.check_card_value,
    "initializeDeck": card_checks.check_new_deck,
    "shuffleDeck": shuffle_check.check_shuffle,
    "deal": card_checks.check_deal,
    "totalHand": card_checks.check_total,
    "showHand": card_checks.check_show,
    "checkHands": card_checks.check_winner,
    "getBet": turn_checks.check_bet,
    "initialDeal": turn_checks.check_first_deal,
    "playerTurn": turn_checks.check_player_turn,
    "dealerTurn": turn_checks.check_dealer_turn,
    "playGame": game_check.check_game,
}


def verdicts_on(names: Mapping[str, Any], wanted: Iterable[str] = CHECKS) -> tuple[Verdict, ...]:
    """Check the `wanted` functions among a student's `names`."""
    random_state = random.getstate()
    try:
        with quietly():
            habits = habits_of(names)
            return tuple(_verdict(name, names.get(name), habits) for name in wanted)
    finally:
        random.setstate(random_state)


def _verdict(name: str, function: Any, habits: Mapping[str, Habits]) -> Verdict:
    not_written = Verdict(name, Status.NOT_WRITTEN, f"{name} is not yet written")
    if not is_written(function):
        return not_written
    if not _takes(function, PARAMETERS[name]):
        theirs = ", ".join(habits[name].parameters)
        ours = ", ".join(PARAMETERS[name])
        return Verdict(name, Status.WRONG, f"{name} takes ({theirs}); it should take ({ours})")

    random.seed(0)  # so that the same work gets the same mark each time
    try:
        with on_trial(name, function, habits) as trial:
            CHECKS[name](trial)
    except NotImplementedError:
        return not_written
    except Wrong as wrong:
        return Verdict(name, Status.WRONG, str(wrong), wrong.case.cards)
    except Exception as error:
        # It gave something that cannot even be compared, such as a list of arrays.
        reason = f"{name} gave a result that is not a plain number, text or list ({error})"
        return Verdict(name, Status.WRONG, reason)
    return Verdict(name, Status.PASSED)


def _takes(function: Function, parameters: list[str]) -> bool:
    """Return whether a function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say what they take
        return True
    return True
