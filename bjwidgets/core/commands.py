"""What can be asked of a table, and the one place that says why it is not allowed now."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Final

from bjwidgets.core.money import format_money
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, say, say_count

NO_BETS: Final = phrase("Nobody has placed a bet.")


class Command(Enum):
    """What is done between rounds. What is done in turn is an `Action`."""

    JOIN = auto()
    LEAVE = auto()
    RENAME = auto()
    REBUY = auto()
    BET = auto()
    SIT_OUT = auto()
    DEAL = auto()


def why_not(command: Command, view: View, seat: Seat | None = None) -> str:
    """Return why a command for `seat` is refused whatever its name or amount, or "" if not."""
    return why_not_at(command, view.rules, view.seats, view.in_round, seat)


def why_not_at(
    command: Command, rules: Rules, seats: Collection[Seat], in_round: bool, seat: Seat | None
) -> str:
    """Answer as `why_not` does, for the table itself, which need not make a view to ask."""
    if in_round:
        return say("Finish this round first.")
    if command is Command.DEAL:
        anyone_may_play = any(each.bet or each.bot for each in seats)
        return "" if anyone_may_play else str(NO_BETS)
    if command is Command.JOIN and len(seats) == rules.seats:
        return say_count(
            "The table is full: it has one seat.",
            "The table is full: it has {count} seats.",
            rules.seats,
        )
    if command is Command.REBUY and seat and not seat.is_out(rules):
        return say(
            "{name} still has {balance}. "
            "A fresh bankroll is for a player who cannot cover the minimum bet.",
            name=seat.name,
            balance=format_money(seat.balance),
        )
    return ""
