"""A game as it goes on: each command is applied whole or not at all, whatever interrupts it.

A command works on a copy of the position, and one assignment puts that copy in its place. A
position that has been in place never changes again, so reading needs no lock.
"""

import threading
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, TypeVar

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import Card
from bjwidgets.core.commands import Command
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.history import History, Log
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View

Change = Callable[[Position], object]
_Result = TypeVar("_Result")
_BOTS_ANSWER: Final = "A bot must return its answer, and not give the table commands."


def locked(lock: "threading.RLock", work: Callable[[], _Result]) -> _Result:
    """Do some work while holding a lock."""
    # One line, so that not even a debugger's interrupt can come between the work and the release.
    with lock: return work()  # noqa: E701  # fmt: skip


class Game:
    """The position now, the log of events that led to it, and who is told when it changes."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules, self.seed = rules, shoe.seed
        self.position = Position(Dealer(State(rules), shoe), {})
        self.log = Log(self.position.state)
        self.history = History(self)
        #: Each is called after a change, never during one, and reads the log for what is new.
        self.watchers: list[Callable[[], object]] = []
        self._lock = threading.RLock()
        self._under_way: tuple[int, Position] | None = None

    @property
    def current(self) -> Position:
        """The position. A bot that looks at its table during a command sees that command's."""
        return self._draft() or self.position

    def view(self) -> View:
        """Return what a player at the table can see now."""
        return self.current.state.view()

    def run(self, command: Command | Action, change: Change) -> None:
        """Make a change whole, or raise and leave everything as it was."""
        self._exclusively(partial(self._apply, command, change))

    def replay(
        self,
        events: Sequence[ev.Event],
        hole: Card | None,
        bot_for: Callable[[Seat, Rules], Player | None],
    ) -> None:
        """Take in events that happened elsewhere, and put every unseen card back in the shoe."""
        after = self.position.copy()
        after.logged = self.log.play(after.logged, events, after.state)
        after.dealer.hole = hole
        out = self.log.cards_out(hole)
        after.dealer.shoe.restock(after.state.shuffles, out.held, out.dealt)
        known, after.bots = after.bots, {}
        for seat in after.state.seats.values():
            if seat.bot and (bot := bot_for(seat, after.state.rules) or known.get(seat.number)):
                after.bots[seat.number] = bot
        self.position = after

    def _draft(self) -> Position | None:
        """Return the copy on which this thread's command is working, if it is in one."""
        under_way = self._under_way
        return under_way[1] if under_way and under_way[0] == threading.get_ident() else None

    def _exclusively(self, work: Callable[[], object]) -> None:
        """Do work that may change the position, then tell the watchers if it has."""
        if self._draft():
            raise IllegalMove(_BOTS_ANSWER)
        before = self.position
        try:
            locked(self._lock, work)
        finally:
            if self._draft():
                self._under_way = None  # an interrupt came just as `_changed` was doing so
            if self.position is not before:
                for watcher in tuple(self.watchers):
                    watcher()

    def _apply(self, _command: Command | Action, change: Change) -> None:
        self._commit(self._changed(change))

    def _changed(self, change: Change) -> Position:
        after = self.position.copy()
        try:
            self._under_way = threading.get_ident(), after
            change(after)
        finally:
            self._under_way = None
        return after

    def _commit(self, after: Position) -> None:
        if after is not self.position:
            after.logged = self.log.add(self.position.logged, after.dealer.events, after.state)
            self.position = after
            for fault in () if self.watchers else after.faults:  # no screen will say so
                warnings.warn(fault, RuntimeWarning, stacklevel=7)

    def __getstate__(self) -> dict[str, Any]:
        # A copy or a pickle is a game of its own, which nobody is watching.
        return {**vars(self), "watchers": [], "_lock": None, "_under_way": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _lock=threading.RLock())
