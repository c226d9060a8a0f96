"""A seat at a challenge."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core import events as ev
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.player import Player
from bjwidgets.core.seat import Seat, checked_name
from bjwidgets.core.view import View
from bjwidgets.session.seating import Request, Seating, Wish

_FIXED: Final = "A challenge has one player, and the minimum bet every round."


@dataclass
class Attempt:
    """What is kept beside a challenge's game. `number` is 0 until a name has been given."""

    rounds: int
    class_code: str = ""
    #: The date, if it is that day's challenge.
    day: str = ""
    number: int = 0
    tag: int = 0
    joined: float = 0


class ChallengeSeating(Seating):
    """`on_start` is called just before the player sits down."""

    def __init__(self, game: Game, attempt: Attempt, on_start: Callable[[], None]) -> None:
        super().__init__(game)
        self.attempt, self._on_start = attempt, on_start
        self.challenge = Challenge(game.rules, game.seed or 0, attempt.rounds)

    @property
    def last_round(self) -> int:
        """The round with which the challenge ends."""
        return self.attempt.rounds

    def is_over(self, view: View) -> bool:
        """Say whether the last round has been played."""
        return view.round - view.in_round >= self.last_round

    def entry(self) -> Entry | None:
        """Return the finished rounds as an entry, once there is a player."""
        if not (seats := self.game.view().seats):
            return None
        rounds, log = len(self.game.history), self.game.log
        actions = (e.action for e in log.events[: log.starts[rounds]] if isinstance(e, ev.Acted))
        tag, number = self.attempt.tag, self.attempt.number
        return Entry(self.challenge, seats[0].name, tag, number, rounds, tuple(actions))

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the visitor cannot do something, or ""."""
        if wish is Request.ADVICE:
            return "" if self.is_over(view) else "That waits until the challenge is over."
        if wish is Command.DEAL and self.is_over(view):
            return "The challenge is over."
        if wish is Command.DEAL and not view.seats:
            return "Give your name to begin."
        if wish in (*Command, Request.ADD_BOT, Request.SHARE) and wish not in (
            Command.JOIN,
            Command.DEAL,
        ):
            return _FIXED
        return super().why_not(wish, view, seat)

    def join(self, player: str | Player, _seat: int) -> None:
        """Begin, under a name."""
        refuse(
            self.why_not(
                Request.ADD_BOT if isinstance(player, Player) else Command.JOIN, self.game.view()
            )
        )
        checked_name(player, ())
        self._on_start()
        super().join(player, 1)
