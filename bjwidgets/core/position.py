"""A game at one moment, secrets included, and the commands that move it on."""

from collections.abc import Mapping
from typing import Final

from bjwidgets.core import actions
from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.commands import NO_BETS, Command, why_not_at
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import IllegalMove, quoted, refuse
from bjwidgets.core.money import CENTS
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.player import CUSTOM, Player, ask_action, ask_bet, fault_text
from bjwidgets.core.seat import Seat, checked_bet, checked_name, tidy_name
from bjwidgets.core.view import View

_bet_placed: Final = ev.shared(ev.BetPlaced)


class Position:
    """A command that raises may leave a position half changed, so a `Game` gives it a copy."""

    def __init__(self, dealer: Dealer, bots: Mapping[int, Player], logged: int = 0) -> None:
        self.dealer, self.state = dealer, dealer.state
        #: By seat number. A bot's seat that is not here is waiting for its code.
        self.bots = dict(bots)
        #: How many events of the game's log lead here. Later ones are in `dealer.events`.
        self.logged = logged
        #: What went wrong with bots since this copy was made.
        self.faults: list[str] = []

    def copy(self) -> "Position":
        """Return a position that can move on without this one."""
        return Position(self.dealer.copy(), self.bots, self.logged)

    def seat(self, name: str) -> Seat:
        """Return a player's seat, with the name typed in any case."""
        seats = self.state.seats.values()
        for seat in seats:
            if seat.name == name:
                return seat
        wanted = tidy_name(name).casefold()
        for seat in seats:
            if seat.name.casefold() == wanted:
                return seat
        raise IllegalMove(f"Nobody called {quoted(name)} is at the table.")

    def join(self, player: str | Player, seat: int | None = None) -> None:
        """Seat a person or a bot, or give a bot the seat that was waiting for it."""
        if isinstance(player, Player) and self.supply(player):
            return
        self._check(Command.JOIN)
        rules, taken = self.state.rules, self.state.seats
        free = [number for number in range(1, rules.seats + 1) if number not in taken]
        number = free[0] if seat is None else whole_number(seat)
        if number is None or number not in free:
            choices = ", ".join(map(str, free))
            raise IllegalMove(f"Seat {quoted(seat)} is not free. Choose from {choices}.")
        name = checked_name(player.name if isinstance(player, Player) else player, taken.values())
        self.dealer.announce(ev.Joined(number, name, rules.bankroll * CENTS))
        if isinstance(player, Player):
            self.bots[number] = player
            self.dealer.announce(ev.BotSeated(number, player.stored_kind))

    def supply(self, bot: Player) -> bool:
        """Give a bot its seat back, and say whether one was waiting for it."""
        for seat in self.state.seats.values():
            is_waiting = seat.bot == CUSTOM and seat.number not in self.bots
            if is_waiting and seat.name.casefold() == bot.name.casefold():
                self.bots[seat.number] = bot
                return True
        return False

    def leave(self, name: str) -> None:
        """Free a player's seat."""
        number = self._checked_seat(Command.LEAVE, name).number
        self.bots.pop(number, None)
        self.dealer.announce(ev.Left(number))

    def rename(self, name: str, new_name: str) -> None:
        """Give a player another name."""
        seat = self._checked_seat(Command.RENAME, name)
        others = (other for other in self.state.seats.values() if other is not seat)
        self.dealer.announce(ev.Renamed(seat.number, checked_name(new_name, others)))

    def rebuy(self, name: str) -> None:
        """Give a fresh bankroll to a player who is out of money."""
        number = self._checked_seat(Command.REBUY, name).number
        self.dealer.announce(ev.Rebought(number, self.state.rules.bankroll * CENTS))

    def bet(self, name: str, amount: object) -> None:
        """Bet on the next deal."""
        seat = self._checked_seat(Command.BET, name)
        self.dealer.announce(_bet_placed(seat.number, checked_bet(amount, seat, self.state.rules)))

    def sit_out(self, name: str) -> None:
        """Take back a player's bet."""
        self.dealer.announce(ev.BetPlaced(self._checked_seat(Command.SIT_OUT, name).number, 0))

    def deal(self) -> None:
        """Take the bots' bets, deal, and go on to a person's decision or the round's end."""
        self._check(Command.DEAL)
        watching = self._take_bots_bets()
        if not any(seat.bet for seat in self.state.seats.values()):
            hints = [
                f"{name} only watches this round, so someone else must bet." for name in watching
            ]
            raise IllegalMove(" ".join([NO_BETS, *self.faults, *hints[:1]]))
        self.dealer.deal()
        self._play_for_bots()

    def act(self, action: Action) -> None:
        """Decide for the hand in turn, and go on likewise."""
        state = self.state
        if (turn := state.turn) is None:
            raise IllegalMove(actions.NO_TURN)
        seat = state.seats[turn.seat]
        hand, up = seat.hands[turn.hand], state.dealer.cards[0].value
        refuse(actions.why_not(action, state.rules, seat, hand, turn.insuring, up))
        self.dealer.carry_out(turn, action)
        self._play_for_bots()

    def bot_failed(self, number: int, error: Exception, _view: View) -> None:
        """Tell the table that a bot gave no usable answer. No fault stops the game."""
        fault = ev.BotFailed(number, fault_text(error))
        self.dealer.announce(fault)
        self.faults.append(fault.report(self.state))

    def _check(self, command: Command, seat: Seat | None = None) -> None:
        state = self.state
        refuse(why_not_at(command, state.rules, state.seats.values(), state.in_round, seat))

    def _checked_seat(self, command: Command, name: str) -> Seat:
        seat = self.seat(name)
        self._check(command, seat)
        return seat

    def _take_bots_bets(self) -> list[str]:
        """Return the names of the bots that chose to bet nothing."""
        watching = []
        for number, bot in self.bots.items():
            seat = self.state.seats[number]
            if seat.bet or not seat.last_bet or seat.is_out(self.state.rules):
                continue
            view = self.state.view()
            try:
                if dollars := ask_bet(bot, view, seat):
                    self.dealer.announce(ev.BetPlaced(number, dollars))
                else:
                    watching.append(seat.name)
            except Exception as error:
                self.bot_failed(number, error, view)
        return watching

    def _play_for_bots(self) -> None:
        while (turn := self.state.turn) and self.state.seats[turn.seat].bot:
            view = self.state.view()
            action = Action.DECLINE if turn.insuring else Action.STAND
            try:
                if turn.seat not in self.bots:
                    refuse("Its code has not been supplied since the game was resumed.")
                action = ask_action(self.bots[turn.seat], view)
            except Exception as error:
                self.bot_failed(turn.seat, error, view)
            self.dealer.carry_out(turn, action)
