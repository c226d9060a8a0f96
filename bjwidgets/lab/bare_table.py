"""A real table with nothing but the game, for playing many rounds quickly."""

from typing import Final, NoReturn

from bjwidgets.bots import BasicBot
from bjwidgets.core import events as ev
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.money import UNLIMITED_CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.lab.faults import BotFailure, Fault

_NAMES: Final = ("First", "Second", "Third", "Fourth", "Fifth")


class BareTable(Position):
    """The position that a `Table` plays on, with endless money and no history.

    It is made for one player, who sits after `others` bots that play basic strategy.
    """

    def __init__(self, rules: Rules, player: str | Player, shoe: Shoe, others: int = 0) -> None:
        super().__init__(Dealer(State(rules), shoe), {})
        self.others = others
        self.join(player, seat=others + 1)
        for name in _names_besides(self.own_seat.name)[:others]:
            self.join(BasicBot(name))
        for number in self.state.seats:
            self.dealer.announce(ev.Rebought(number, UNLIMITED_CENTS))

    @property
    def own_seat(self) -> Seat:
        """The seat of the player whom the table was made for."""
        return self.state.seats[self.others + 1]

    def start_round(self, dollars: int) -> None:
        """Forget the last round's events, then bet and deal. With $0, only the others play."""
        self.dealer.events.clear()
        if dollars:
            self.bet(self.own_seat.name, dollars)
        else:
            self.sit_out(self.own_seat.name)
        self.deal()

    def bot_failed(self, number: int, error: Exception, view: View) -> NoReturn:
        """Raise a bot's fault, where a table would report it and play on."""
        raise BotFailure(Fault(error, view))


def _names_besides(taken: str) -> list[str]:
    """Return names for the other players, since no two at a table may have the same."""
    return [name for name in _NAMES if name.casefold() != taken.casefold()]
