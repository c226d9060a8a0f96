"""Shows a game's events one by one. The game itself never waits for the screen."""

import time
from collections.abc import Callable
from itertools import zip_longest
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.game import Game
from bjwidgets.core.history import Decision
from bjwidgets.session.pace import pause
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.text.narration import Narrator

#: A loop in a notebook can play faster than anyone can watch; past this the screen skips ahead.
_LONGEST_BACKLOG: Final = 200
#: A timer that is this late is taken to be blocked by a running cell.
_OVERDUE_SECONDS: Final = 0.25


class Pacer:
    """Moves its own copy of the state through the game's log, asking for a draw at each pause.

    It waits on timers, since `time.sleep` would hold up every click. With no loop it is instant.
    """

    def __init__(self, game: Game, run: Runner, slowness: Callable[[], float]) -> None:
        self.game = game
        self._run = run
        self._slowness = slowness
        self.narrator = Narrator()
        #: People's decisions in the round on show.
        self.decisions: list[Decision] = []
        position = game.position
        #: The game as far as the screen has shown it.
        self.state = position.state.copy()
        #: How many of the log's events have been shown.
        self._shown = position.logged
        #: When the pause under way ends, by `time.monotonic`, or 0 if there is none.
        self._due = 0.0
        self._is_midway = False

    @property
    def is_busy(self) -> bool:
        """Whether the screen is still behind the game."""
        return self._shown < self.game.position.logged

    def advance(self) -> list[ev.Event]:
        """Take in the events that are due, and return them."""
        if self._is_midway:  # an interrupt may have left an event half applied
            self.state = self.game.log.state_at(self._shown)
        first = self._shown
        waiting = self.game.log.events[first : self.game.position.logged]
        now = time.monotonic()
        skips_pauses = self._must_skip_pauses(len(waiting), now)
        if now < self._due and not skips_pauses:
            return []
        self._is_midway = True
        self._due = 0
        for event, coming in zip_longest(waiting, waiting[1:]):
            self._show(event)
            if skips_pauses or coming is None:
                continue
            seconds = self._pause(event, coming)
            if seconds:
                self._due = now + seconds
                self._run.later(seconds, self._on_timer)
                break
        self._is_midway = False
        return waiting[: self._shown - first]

    def _must_skip_pauses(self, backlog: int, now: float) -> bool:
        if self._run.loop is None or backlog > _LONGEST_BACKLOG:
            return True
        # A running cell blocks the timers, and its moves should still be seen.
        return self._due > 0 and now > self._due + _OVERDUE_SECONDS

    def _pause(self, shown: ev.Event, coming: ev.Event) -> float:
        if isinstance(shown, ev.TurnBegan) and not self.state.seats[shown.seat].bot:
            return 0  # a person has taken their own time
        return pause(shown, coming) * self._slowness()

    def _on_timer(self) -> None:
        self._due = min(self._due, time.monotonic())  # a timer may come a little early
        self._run.changed()

    def _show(self, event: ev.Event) -> None:
        if isinstance(event, ev.RoundStarted):
            self.decisions.clear()
        elif isinstance(event, ev.Acted) and not self.state.seats[event.seat].bot:
            self.decisions.append(Decision(self.state.view(), event.action))
        event.apply(self.state)
        self._shown += 1
        self.narrator.hear(event, self.state)
