"""How a visitor sits at a game: what they may do, and the commands that do it.

`Seating` is solo play. A room, a challenge and the course are subclasses, so a screen treats them
all alike.
"""

import copy
from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum, auto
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
from bjwidgets.locale import phrase, say

NO_MONEY: Final = phrase("Take a fresh bankroll to play on.")


class Request(Enum):
    """What a visitor can ask for, besides the table's own commands and actions."""

    ADD_BOT = auto()
    #: Place one's bets at a shared table, which deals when everyone has.
    READY = auto()
    #: Play again from the next round, after sitting out.
    REJOIN = auto()
    #: Go on to the course's next stage.
    NEXT = auto()
    NEW_GAME = auto()
    #: Take up another of one's own games, or a file.
    OPEN_GAME = auto()
    #: Set the countdown, or stop sharing.
    MANAGE_ROOM = auto()
    #: See the coach, the chart, or anything else that says what to play.
    ADVICE = auto()
    SHARE = auto()


#: Anything that a visitor can ask for.
Wish = Command | Action | Request


class Claim(IntEnum):
    """Who keeps a seat when a new game has too few, from the first to be seated to the last."""

    HOST = auto()
    #: One player for each guest's device.
    GUEST = auto()
    OTHER_PERSON = auto()
    BOT = auto()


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
    """A visitor who plays alone, and so holds every seat.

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
        """Return what the first button does: DEAL, READY, REJOIN or NEXT."""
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
        if wish is Command.SIT_OUT:
            has_bet = seat and seat.offered_bet(view.rules)
            if not has_bet:
                return say("There is no bet to clear.")
        return commands.why_not(wish, view, seat)

    def join(self, player: str | Player, seat: int) -> None:
        """Seat a person or a bot."""
        self._run(wish_to_seat(player), lambda position: position.join(player, seat))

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
        # Both lists are in the order in which the players sit now.
        seated = [each for each in everyone if each in chosen]
        unseated = [each for each in everyone if each not in chosen]
        return seated, unseated

    def _everyone(self) -> list[Newcomer]:
        """Return everyone who could go along to a new game. A bot without its code cannot."""
        everyone = []
        for seat in self.game.view().seats:
            bot = copy.copy(self.game.position.bots.get(seat.number))
            if bot:
                bot.name = seat.name  # the seat may have been renamed
            if bot or not seat.bot:
                everyone.append(Newcomer(seat.name, bot, self._holder(seat)))
        return everyone

    def _holder(self, _seat: Seat) -> str:
        """Return the visitor whose seat this is. In solo play visitors need no telling apart."""
        return ""

    def _claim_to_a_seat(self, newcomer: Newcomer) -> Claim:
        if newcomer.bot:
            return Claim.BOT
        return Claim.OTHER_PERSON

    def _run(self, wish: Wish, change: Change, name: str = "") -> None:
        """Carry out a wish. `name` is the player whom it concerns, if it concerns one."""
        refuse_if_stale = must_not_be_stale(wish)
        self.game.run(self._checked(wish, change, name), refuse_if_stale)

    def _checked(self, wish: Wish, change: Change, name: str) -> Change:
        """Return a change that first asks `why_not` about the very position that it will change."""

        def checked(position: Position) -> None:
            seat = position.seat(name) if name else None
            refuse(self.why_not(wish, position.state.view(), seat))
            change(position)

        return checked

    def _why_not_deal(self, view: View) -> str:
        if not view.seats:
            return say("Add a player to begin.")
        for seat in view.seats:
            if seat.bet or (self.holds(seat) and seat.offered_bet(view.rules)):
                return ""
        if all(seat.is_out(view.rules) for seat in view.seats):
            return str(NO_MONEY)
        return str(NO_BETS)

    def _place_offers(self, position: Position) -> None:
        """Place the bets that the visitor's seats offer.

        A seat offers its last bet again, but only a page places it. A program bets for itself.
        """
        for seat in unready(position.state.view()):
            if self.holds(seat):
                position.bet(seat.name, seat.offered_bet(self.game.rules))


def wish_to_seat(player: str | Player) -> Wish:
    """Return what it is to seat this player: JOIN for a person's name, and ADD_BOT for a bot."""
    if isinstance(player, Player):
        return Request.ADD_BOT
    return Command.JOIN


def must_not_be_stale(wish: Wish) -> bool:
    """Say whether a wish is meant only for the table as it was seen: a deal or a decision."""
    return wish is Command.DEAL or isinstance(wish, Action)


def unready(view: View) -> list[Seat]:
    """Return the people who offer a bet, and have yet to place it."""
    people = [seat for seat in view.seats if not seat.bot]
    return [seat for seat in people if not seat.bet and seat.offered_bet(view.rules)]


def _why_not_bet(seat: Seat | None, rules: Rules) -> str:
    if seat is None:
        return say("Take a seat first.")
    if seat.is_out(rules):
        return say("{name} cannot cover the minimum bet: take a fresh bankroll.", name=seat.name)
    if seat.bot:
        return say("{name} is a bot, and makes its own bets.", name=seat.name)
    return ""


def seats_for(newcomers: Sequence[Newcomer], rules: Rules) -> dict[int, Newcomer]:
    """Return a new game's players by seat number, in the middle of the felt."""
    empty_seats = rules.seats - len(newcomers)
    first_seat = empty_seats // 2 + 1
    return dict(enumerate(newcomers, first_seat))
