"""A seat at a challenge."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from bjwidgets.challenge.challenge import Challenge, Entry
from bjwidgets.core import events as ev
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.player import Player
from bjwidgets.core.seat import Seat, checked_name
from bjwidgets.core.setup import Setup
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, say
from bjwidgets.session.seating import Request, Seating, Wish

_FIXED: Final = phrase("A challenge has one player, and the minimum bet every round.")
_NOT_IN_A_CHALLENGE: Final = (
    Command.LEAVE,
    Command.RENAME,
    Command.REBUY,
    Command.BET,
    Command.SIT_OUT,
    Request.ADD_BOT,
    Request.SHARE,
)


@dataclass
class Attempt:
    """What is kept beside a challenge's game. The names of these fields are stored."""

    rounds: int
    class_code: str = ""
    #: The date, if it is that day's challenge.
    day: str = ""
    #: Which try this is under its name, counting from 1. It is 0 until a name has been given.
    number: int = 0
    tag: int = 0
    #: When the name was given.
    joined: float = 0
    #: Which try this is in its browser, under any name. It is 0 where that is `number` too.
    serial: int = 0

    @property
    def number_in_browser(self) -> int:
        """Which try this is in its browser, under any name."""
        return self.serial or self.number


#: Starts a try. It is given the player's name, and a function that seats them.
Begin = Callable[[str, Callable[[], None]], None]


class ChallengeSeating(Seating):
    """One player, who gives a name and then only plays."""

    def __init__(self, game: Game, attempt: Attempt, begin: Begin) -> None:
        super().__init__(game)
        self.attempt = attempt
        self.challenge = Challenge.from_setup(Setup(game.rules, game.seed, attempt.rounds))
        self._begin = begin

    @property
    def last_round(self) -> int:
        """The round with which the challenge ends."""
        return self.attempt.rounds

    def is_over(self, view: View) -> bool:
        """Say whether the last round has been played to its end."""
        return view.round >= self.last_round and not view.in_round

    def entry(self) -> Entry | None:
        """Return the finished rounds as an entry, or None until there is a player."""
        seats = self.game.view().seats
        if not seats:
            return None
        rounds = len(self.game.history)
        log = self.game.log
        events_of_finished_rounds = log.events[: log.starts[rounds]]
        actions = [each.action for each in events_of_finished_rounds if isinstance(each, ev.Acted)]
        return Entry(
            challenge=self.challenge,
            name=seats[0].name,
            tag=self.attempt.tag,
            attempt=self.attempt.number,
            rounds=rounds,
            actions=tuple(actions),
        )

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the visitor cannot do something, or ""."""
        if wish is Request.ADVICE:
            return "" if self.is_over(view) else say("That waits until the challenge is over.")
        if wish is Command.DEAL and self.is_over(view):
            return say("The challenge is over.")
        if wish is Command.DEAL and not view.seats:
            return say("Give your name to begin.")
        if wish in _NOT_IN_A_CHALLENGE:
            return str(_FIXED)
        return super().why_not(wish, view, seat)

    def join(self, player: str | Player, _seat: int) -> None:
        """Begin the challenge under a name."""
        if isinstance(player, Player):
            refuse(str(_FIXED))
        refuse(self.why_not(Command.JOIN, self.game.view()))
        name = checked_name(player, ())
        self._begin(name, partial(super().join, name, 1))
