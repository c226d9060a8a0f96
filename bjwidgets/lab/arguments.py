"""Checks the numbers and the bots that are passed to the lab."""

from collections.abc import Sequence
from types import FunctionType

from bjwidgets.core.errors import quoted
from bjwidgets.core.money import whole_dollars
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.player import Player
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import checked_name
from bjwidgets.odds import Chart


def whole_count(number: object, name: str, most: int = 10**15) -> int:
    """Return a count of 1 or more. People write 1e8, so a float will do if it is whole."""
    count = whole_number(number)
    if count is None or not 1 <= count <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(number)}.")
    return count


def checked_others(others: object, rules: Rules) -> int:
    """Return how many other players there are, or raise if the table has no room for them."""
    count = whole_number(others)
    if count is None or count < 0:
        raise ValueError(f"others must be a whole number of players, not {quoted(others)}.")
    if count >= rules.seats:
        raise ValueError(
            f"others can be at most {rules.seats - 1}, not {quoted(others)}: "
            f"these rules have seats={rules.seats}, and the bot needs one of them."
        )
    return count


def checked_bankroll(bankroll: object) -> int:
    """Return a bankroll as whole dollars, or raise if it is under $1."""
    dollars = whole_dollars(bankroll, "The bankroll")
    if dollars < 1:
        raise ValueError("The bankroll must be at least $1.")
    return dollars


def checked_bot(bot: object) -> Player:
    """Return `bot`, or say clearly that something else was passed in its place."""
    if not isinstance(bot, Player):
        raise ValueError(
            f"That is not a bot: {_described(bot)}. Make one with bj.BasicBot(), "
            "bj.BasicBot(chart=my_chart) or bj.Bot('Mine', play=my_function)."
        )
    if not hasattr(bot, "name"):
        raise ValueError(
            f"This {type(bot).__name__} has no name. Does its __init__ call super().__init__?"
        )
    checked_name(bot.name, ())
    return bot


def _described(thing: object) -> str:
    if isinstance(thing, Chart):
        return "a chart"
    if isinstance(thing, type):
        return f"the class {thing.__name__}"
    if isinstance(thing, FunctionType):
        return f"the function {thing.__name__}"
    return quoted(thing)


def named_entries(entries: Sequence[object]) -> dict[str, object]:
    """Give each entry a name of its own: a second Ada is "Ada (2)", and a non-bot "Entry 3"."""
    named: dict[str, object] = {}
    for place, entry in enumerate(entries, 1):
        try:
            wanted = checked_bot(entry).name
        except ValueError:
            wanted = f"Entry {place}"
        name = wanted
        copies = 1
        while name in named:
            copies += 1
            name = f"{wanted} ({copies})"
        named[name] = entry
    return named
