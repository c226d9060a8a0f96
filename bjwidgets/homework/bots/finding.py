"""Picks out the bot in a student's file."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from bjwidgets.bots import BasicBot, Bot, CountingBot, DealerBot, PerfectBot
from bjwidgets.core.player import Player
from bjwidgets.core.view import View
from bjwidgets.homework.student_file import Work, describe

#: Text that tells a student's bot from their other files.
TELLTALE: Final = r"\bdef\s+play\b|\bplay\s*=|Bot\b"
_BUILT_IN: Final = (BasicBot, CountingBot, DealerBot, PerfectBot)
#: A file's bot goes by the file's name, which may be one that no seat could have.
_ANY_NAME: Final = "Student"


class Disqualified(Exception):
    """An entry cannot be marked. The message says why, in a student's words."""


def bot_in(work: Work) -> Player:
    """Return the file's `play` and `insure` as a bot, or else the one bot that it defines."""
    for name in ("play", "insure"):
        if name in work.broken:
            raise Disqualified(work.broken[name])
    play = _decision(work, "play")
    if play is not None:
        return Bot(_ANY_NAME, play, _decision(work, "bet"), _decision(work, "insure"))

    bots = _bots_made(work) or _bots_of_own_classes(work)
    if len(bots) > 1:
        raise Disqualified(
            f"It has several bots: {', '.join(bots)}. Keep one, or name your function play."
        )
    if not bots:
        reasons = ["It has no function play(view), and no bot.", *work.problems[:1]]
        raise Disqualified(" ".join(reasons))
    [bot] = bots.values()
    return bot


def _decision(work: Work, name: str) -> Callable[[View], Any] | None:
    """Return the file's function of this name, if it is one that takes a view."""
    function: Callable[[View], Any] | None = work.names.get(name)
    if not callable(function) or not _takes(function, arguments=1):
        return None
    # `from bjwidgets import *` brings a `play` that opens a table.
    # While a file is read, that one is a `partial` of ours that stands in for it.
    inner = function.func if isinstance(function, partial) else function
    module = str(getattr(inner, "__module__", ""))
    if module.startswith(("bjwidgets.ui", "bjwidgets.homework")):
        return None
    return function


def _takes(function: Callable[..., object], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except (TypeError, ValueError):
        return False
    return True


def _bots_made(work: Work) -> dict[str, Player]:
    """Return the file's bots by their variables, less any rivals that it made to try its own."""
    bots: dict[str, Player] = {}
    for name, value in work.names.items():
        if isinstance(value, Player) and not any(value is bot for bot in bots.values()):
            bots[name] = value
    own = {name: bot for name, bot in bots.items() if not _is_ready_made(bot)}
    if own or _own_classes(work):
        return own
    return bots


def _is_ready_made(bot: Player) -> bool:
    return type(bot) in _BUILT_IN and getattr(bot, "chart", None) is None


def _own_classes(work: Work) -> dict[str, type[Player]]:
    classes = {}
    for name, value in work.names.items():
        is_bot_class = isinstance(value, type) and issubclass(value, Player)
        if is_bot_class and value.__module__ == work.names["__name__"]:
            classes[name] = value
    return classes


def _bots_of_own_classes(work: Work) -> dict[str, Player]:
    """Make a bot of each class that the file defines."""
    bots = {}
    for name, bot_class in _own_classes(work).items():
        arguments = [] if _takes(bot_class, arguments=0) else [_ANY_NAME]
        try:
            bots[name] = bot_class(*arguments)
        except Exception as error:
            raise Disqualified(f"Making a {name} raised {describe(error)}.") from None
    return bots
