"""The bots at a table: asks them when it is their turn, and lets no fault stop the game."""

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.player import Player, ask_action, ask_bet, fault_text
from bjwidgets.core.view import View


class BotSeats:
    """`players` is by seat number. A bot's seat that is not in it is waiting for its code."""

    def __init__(self, dealer: Dealer) -> None:
        self.players: dict[int, Player] = {}
        #: While a bot is thinking, the table takes no command, not even from that bot.
        self.is_thinking = False
        #: Faults that nobody has been told of yet.
        self.reports: list[str] = []
        self._dealer = dealer

    def bet(self) -> None:
        """Ask each bot for its bet, unless it has one, is out of money or was told to sit out."""
        state = self._dealer.state
        for number, player in self.players.items():
            seat = state.seats[number]
            if seat.bet or not seat.last_bet or seat.is_out(state.rules):
                continue
            view = state.view()
            self.is_thinking = True
            try:
                if dollars := ask_bet(player, view, seat):
                    self._dealer.announce(ev.BetPlaced(number, dollars))
            except Exception as error:
                self.failed(number, error, view)
            finally:
                self.is_thinking = False

    def play(self) -> None:
        """Decide for bots until it is a person's turn or the round is over."""
        state = self._dealer.state
        while (turn := state.turn) and state.seats[turn.seat].bot:
            view = state.view()
            action = Action.DECLINE if turn.insuring else Action.STAND
            self.is_thinking = True
            try:
                action = ask_action(self._player(turn.seat), view)
            except Exception as error:
                self.failed(turn.seat, error, view)
            finally:
                self.is_thinking = False
            self._dealer.carry_out(turn, action)

    def failed(self, number: int, error: Exception, _view: View) -> None:
        """Tell the table that a bot gave no usable answer."""
        fault = ev.BotFailed(number, fault_text(error))
        self._dealer.announce(fault)
        self.reports.append(fault.report(self._dealer.state))

    def _player(self, number: int) -> Player:
        if number not in self.players:
            raise IllegalMove("Its code has not been supplied since the game was resumed.")
        return self.players[number]
