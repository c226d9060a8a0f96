"""How a visitor sits at a game. This is solo play; a room has the same interface."""

import copy
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from bjwidgets.core import commands
from bjwidgets.core.actions import Action
from bjwidgets.core.commands import NO_BETS, Command
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Change, Game
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View

NO_MONEY: Final = "Take a fresh bankroll to play on."


class Request(Enum):
    """What a visitor can ask for, besides the table's own commands and actions."""

    ADD_BOT = auto()
    READY = auto()
    REJOIN = auto()
    NEW_GAME = auto()
    #: Take up another of one's own games, or a file.
    OPEN_GAME = auto()
    #: Set the countdown, or stop sharing.
    MANAGE_ROOM = auto()
    #: See the coach, the chart, or anything else that says what to play.
    ADVICE = auto()
    SHARE = auto()


Wish = Command | Action | Request


class Newcomer(NamedTuple):
    """Someone who goes along to a new game, and the visitor whose seat it will be."""

    name: str
    bot: Player | None = None
    holder: str = ""


class Gain(NamedTuple):
    """What a player has won, or lost if negative."""

    name: str
    cents: int


class Seating:
    """Every seat is the visitor's.

    Each command is refused with what `why_not` says, which is also what the page shows.
    Questions take a view, because the screen may be behind the game.
    """

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def is_shared(self) -> bool:
        """Whether other devices are playing, so that a deal waits for them."""
        return False

    @property
    def is_watching(self) -> bool:
        """Whether the visitor only watches others play."""
        return False

    @property
    def last_round(self) -> int | None:
        """The round with which the game ends, if it does."""
        return None

    def holds(self, _seat: Seat) -> bool:
        """Say whether the visitor plays a seat, or manages its bot."""
        return True

    def reserved(self) -> Mapping[int, str]:
        """Return who will take each seat that was asked for during this round."""
        return {}

    def deadline(self) -> float | None:
        """Return the time at which the table stops waiting, if it is keeping anyone waiting."""
        return None

    def standings(self) -> list[Gain]:
        """Return the players for a watcher's board, the best first."""
        return []

    def main_request(self, _view: View) -> Command | Request:
        """Return what the first button does: DEAL, READY or REJOIN."""
        return Command.DEAL

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the visitor cannot do something, for `seat` if it is a seat's, or ""."""
        if isinstance(wish, Action):
            return view.why_not(wish)
        if wish is Request.ADD_BOT:
            return commands.why_not(Command.JOIN, view)
        if isinstance(wish, Request):
            return ""
        if view.in_round:
            return commands.why_not(wish, view, seat)
        if wish is Command.DEAL:
            return self._why_not_deal(view)
        if wish is Command.BET:
            return _why_not_bet(seat, view.rules)
        if wish is Command.SIT_OUT and not (seat and seat.offered_bet(view.rules)):
            return "There is no bet to clear."
        return commands.why_not(wish, view, seat)

    def join(self, player: str | Player, seat: int) -> None:
        """Seat a person or a bot."""
        wish = Request.ADD_BOT if isinstance(player, Player) else Command.JOIN
        self._run(wish, lambda position: position.join(player, seat))

    def leave(self, name: str) -> None:
        """Free a seat."""
        self._run(Command.LEAVE, lambda position: position.leave(name), name)

    def rename(self, name: str, new_name: str) -> None:
        """Rename a player."""
        self._run(Command.RENAME, lambda position: position.rename(name, new_name), name)

    def rebuy(self, name: str) -> None:
        """Take a fresh bankroll."""
        self._run(Command.REBUY, lambda position: position.rebuy(name), name)

    def bet(self, name: str, amount: int | str) -> None:
        """Set a player's bet."""
        self._run(Command.BET, lambda position: position.bet(name, amount), name)

    def sit_out(self, name: str) -> None:
        """Clear a player's bet."""
        self._run(Command.SIT_OUT, lambda position: position.sit_out(name), name)

    def act(self, action: Action) -> None:
        """Decide for the hand in turn."""
        self._run(action, lambda position: position.act(action))

    def deal(self) -> None:
        """Place the visitor's bets and deal, without waiting for anyone."""

        def bet_and_deal(position: Position) -> None:
            self._place_offers(position)
            position.deal()

        self._run(Command.DEAL, bet_and_deal)

    def go(self) -> None:
        """Do what `main_request` says."""
        self.deal()

    def newcomers(self, seats: int) -> tuple[list[Newcomer], list[Newcomer]]:
        """Return who would have one of so many seats in a new game, and who would have none."""
        everyone = self._everyone()
        chosen = sorted(everyone, key=self._claim_to_a_seat)[:seats]
        return [e for e in everyone if e in chosen], [e for e in everyone if e not in chosen]

    def _everyone(self) -> list[Newcomer]:
        everyone = []
        for seat in self.game.view().seats:
            if bot := copy.copy(self.game.position.bots.get(seat.number)):
                bot.name = seat.name  # the seat may have been renamed
            if bot or not seat.bot:
                everyone.append(Newcomer(seat.name, bot, self._holder(seat)))
        return everyone

    def _holder(self, _seat: Seat) -> str:
        return ""

    def _claim_to_a_seat(self, newcomer: Newcomer) -> int:
        """Return a rank, the lowest for those who keep their seats first."""
        return bool(newcomer.bot)

    def _run(self, wish: Wish, change: Change, name: str = "") -> None:
        self.game.run(as_command(wish), self._checked(wish, change, name))

    def _checked(self, wish: Wish, change: Change, name: str) -> Change:
        def checked(position: Position) -> None:
            seat = position.seat(name) if name else None
            refuse(self.why_not(wish, position.state.view(), seat))
            change(position)

        return checked

    def _why_not_deal(self, view: View) -> str:
        seats, rules = view.seats, view.rules
        if any(seat.bet or (self.holds(seat) and seat.offered_bet(rules)) for seat in seats):
            return ""
        if not seats:
            return "Add a player to begin."
        return NO_MONEY if all(seat.is_out(rules) for seat in seats) else NO_BETS

    def _place_offers(self, position: Position) -> None:
        # Remembered bets are only an offer until now, so a table played from code is unaffected.
        for seat in unready(position.state.view()):
            if self.holds(seat):
                position.bet(seat.name, seat.offered_bet(self.game.rules))


def as_command(wish: Wish) -> Command | Action:
    """Return the kind of command that a wish is to the table."""
    return Command.BET if isinstance(wish, Request) else wish


def unready(view: View) -> list[Seat]:
    """Return the people who offer a bet, and have yet to place it."""
    return [s for s in view.seats if not (s.bot or s.bet) and s.offered_bet(view.rules)]


def _why_not_bet(seat: Seat | None, rules: Rules) -> str:
    if seat is None:
        return "Take a seat first."
    if seat.is_out(rules):
        return f"{seat.name} cannot cover the minimum bet: take a fresh bankroll."
    return f"{seat.name} is a bot, and makes its own bets." if seat.bot else ""


def seats_for(newcomers: Sequence[Newcomer], rules: Rules) -> dict[int, Newcomer]:
    """Return a new game's players by seat number, in the middle of the felt."""
    return dict(enumerate(newcomers, (rules.seats - len(newcomers)) // 2 + 1))
