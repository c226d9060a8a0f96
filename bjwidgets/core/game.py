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
from bjwidgets.core.cards import Card
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.history import History
from bjwidgets.core.log import Log, rounds_finished
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View

#: What a command does to the copy of the position that it is given.
Change = Callable[[Position], object]
_Result = TypeVar("_Result")
_BOTS_ANSWER: Final = "A bot must return its answer, and not give the table commands."
#: How many calls lie between `Game._commit` and the line of a user's code that gave the command.
_USERS_STACK_LEVEL: Final = 7


def locked(lock: "threading.RLock", work: Callable[[], _Result]) -> _Result:
    """Do some work while holding a lock."""
    # One line, so that not even a debugger's interrupt can come between the work and the release.
    with lock: return work()  # noqa: E701  # fmt: skip


class Game:
    """The position now, the log of events that led to it, and who is told when it changes."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules = rules
        self.seed = shoe.seed
        self.position = Position(Dealer(State(rules), shoe), {})
        self.log = Log(self.position.state)
        self.history = History(self.log, self._count_rounds)
        #: Each is called after a change, never during one, and reads the log for what is new.
        self.watchers: list[Callable[[], object]] = []
        self._lock = threading.RLock()
        #: During a command, the id of its thread and the copy on which it works.
        self._under_way: tuple[int, Position] | None = None

    @property
    def current(self) -> Position:
        """The position now. A bot that looks during a command sees that command's copy."""
        return self._draft() or self.position

    def view(self) -> View:
        """Return what a player at the table can see now."""
        return self.current.state.view()

    def run(self, change: Change, refuse_if_stale: bool = False) -> None:
        """Make a change whole, or raise and leave everything as it was.

        `refuse_if_stale` is for a deal or a decision, which answers the table as the player saw
        it. A stored game refuses one if another kernel has moved since.
        """
        self._exclusively(partial(self._apply, change, refuse_if_stale))

    def replay(
        self,
        events: Sequence[ev.Event],
        hole: Card | None,
        bot_for: Callable[[Seat, Rules], Player | None],
    ) -> None:
        """Take in events that happened elsewhere, and put every unseen card back in the shoe.

        `hole` is the card that is face down after them. `bot_for` returns the player for a bot's
        seat, or None to keep the one that is there.
        """
        after = self.position.copy()
        after.logged = self.log.play(after.logged, events, after.state)
        after.dealer.hole = hole
        out = self.log.cards_out(hole)
        after.dealer.shoe.restock(after.state.shuffles, out.held, out.dealt)

        bots_before = after.bots
        after.bots = {}
        for seat in after.state.seats.values():
            if not seat.bot:
                continue
            bot = bot_for(seat, after.state.rules) or bots_before.get(seat.number)
            if bot:
                after.bots[seat.number] = bot
        self.position = after

    def _count_rounds(self) -> int:
        return rounds_finished(self.position.state)

    def _draft(self) -> Position | None:
        """Return the copy on which this thread's command is working, if it is in one."""
        under_way = self._under_way  # read only once, since another thread may clear it
        if under_way is None:
            return None
        thread, draft = under_way
        if thread != threading.get_ident():
            return None
        return draft

    def _exclusively(self, work: Callable[[], object]) -> None:
        """Do work that may change the position, then tell the watchers if it has."""
        if self._draft():
            raise IllegalMove(_BOTS_ANSWER)
        before = self.position
        try:
            locked(self._lock, work)
        finally:
            if self._draft():
                self._under_way = None  # an interrupt came just as `_changed` was clearing it
            if self.position is not before:
                for watcher in tuple(self.watchers):
                    watcher()

    def _apply(self, change: Change, _refuse_if_stale: bool) -> None:
        """Run a command. Nobody else can move in a game that is not stored, so none is stale."""
        self._commit(self._changed(change))

    def _changed(self, change: Change) -> Position:
        """Return a copy of the position with a change made to it."""
        after = self.position.copy()
        try:
            self._under_way = (threading.get_ident(), after)
            change(after)
        finally:
            self._under_way = None
        return after

    def _commit(self, after: Position) -> None:
        """Log a changed copy's events and make it the position, unless that has been done."""
        if after is self.position:
            return
        after.logged = self.log.add(self.position.logged, after.dealer.events, after.state)
        self.position = after
        if not self.watchers:  # then no screen will show the bots' faults
            for fault in after.faults:
                warnings.warn(fault, RuntimeWarning, stacklevel=_USERS_STACK_LEVEL)

    def __getstate__(self) -> dict[str, Any]:
        # A copy or a pickle is a game of its own, which nobody is watching.
        return {**vars(self), "watchers": [], "_lock": None, "_under_way": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _lock=threading.RLock())
