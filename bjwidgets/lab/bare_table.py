"""A real table with nothing but the game, for playing many rounds quickly."""

from typing import Final, NoReturn

from bjwidgets.core import events as ev
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.lab.faults import BotFailure, Fault

_UNLIMITED_CENTS: Final = 10**24
_SEAT_NUMBER: Final = 1


class BareTable(Position):
    """The position that a `Table` plays on, with one seat, endless money and no history."""

    def __init__(self, rules: Rules, player: str | Player, shoe: Shoe) -> None:
        super().__init__(Dealer(State(rules), shoe), {})
        self.join(player)
        self.dealer.announce(ev.Rebought(_SEAT_NUMBER, _UNLIMITED_CENTS))

    @property
    def only_seat(self) -> Seat:
        """The seat of the table's one player."""
        return self.state.seats[_SEAT_NUMBER]

    def start_round(self, dollars: int) -> None:
        """Forget the last round's events, then bet and deal."""
        self.dealer.events.clear()
        self.bet(self.only_seat.name, dollars)
        self.deal()

    def bot_failed(self, number: int, error: Exception, view: View) -> NoReturn:
        """Raise a bot's fault, where a table would report it and play on."""
        raise BotFailure(Fault(error, view))
