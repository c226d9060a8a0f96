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
from bjwidgets.core.view import Turn, View
from bjwidgets.locale import ENGLISH, say, speaking

_bet_placed: Final = ev.shared(ev.BetPlaced)


class Position:
    """The dealer, the state and the bots at one moment, with a method for each command.

    A command that raises may leave a position half changed, so a `Game` runs each on a copy.

    A bot is a program, so it is asked in English even during a click on a page that is not.
    """

    def __init__(self, dealer: Dealer, bots: Mapping[int, Player], logged: int = 0) -> None:
        self.dealer = dealer
        self.state = dealer.state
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
        # Tidying takes time, so it is done only for a name that did not match as it was.
        wanted = tidy_name(name).casefold()
        for seat in seats:
            if seat.name.casefold() == wanted:
                return seat
        raise IllegalMove(say("Nobody called {name} is at the table.", name=quoted(name)))

    def join(self, player: str | Player, seat: int | None = None) -> None:
        """Seat a person or a bot, or give a bot the seat that was waiting for it."""
        if isinstance(player, Player) and self.supply(player):
            return
        self._check(Command.JOIN)
        number = self._free_seat(seat)
        typed_name = player.name if isinstance(player, Player) else player
        name = checked_name(typed_name, self.state.seats.values())
        self.dealer.announce(ev.Joined(number, name, self.state.rules.bankroll * CENTS))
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
        dollars = checked_bet(amount, seat, self.state.rules)
        self.dealer.announce(_bet_placed(seat.number, dollars))

    def sit_out(self, name: str) -> None:
        """Take back a player's bet."""
        seat = self._checked_seat(Command.SIT_OUT, name)
        self.dealer.announce(ev.BetPlaced(seat.number, 0))

    def deal(self) -> None:
        """Take the bots' bets, deal, and go on to a person's decision or the round's end."""
        self._check(Command.DEAL)
        watching = self._take_bots_bets()
        if not any(seat.bet for seat in self.state.seats.values()):
            reasons = [str(NO_BETS), *self.faults]
            if watching:
                reasons.append(
                    say(
                        "{name} only watches this round, so someone else must bet.",
                        name=watching[0],
                    )
                )
            raise IllegalMove(" ".join(reasons))
        self.dealer.deal()
        self._play_for_bots()

    def act(self, action: Action) -> None:
        """Decide for the hand in turn, and go on to a person's decision or the round's end."""
        state = self.state
        turn = state.turn
        if turn is None:
            raise IllegalMove(str(actions.NO_TURN))
        seat = state.seats[turn.seat]
        hand = seat.hands[turn.hand]
        up = state.dealer.cards[0].value
        refuse(actions.why_not(action, state.rules, seat, hand, turn.insuring, up))
        self.dealer.carry_out(turn, action)
        self._play_for_bots()

    def bot_failed(self, number: int, error: Exception, _view: View) -> None:
        """Tell the table that a bot gave no usable answer. No fault stops the game."""
        with speaking(ENGLISH):  # the fault is stored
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

    def _free_seat(self, wanted: int | None) -> int:
        """Return the number of the seat that is wanted, or else of the first free one."""
        numbers = range(1, self.state.rules.seats + 1)
        free = [number for number in numbers if number not in self.state.seats]
        if wanted is None:
            return free[0]
        number = whole_number(wanted)
        if number is None or number not in free:
            choices = ", ".join(map(str, free))
            raise IllegalMove(
                say(
                    "Seat {number} is not free. Choose from {choices}.",
                    number=quoted(wanted),
                    choices=choices,
                )
            )
        return number

    def _take_bots_bets(self) -> list[str]:
        """Place the bots' bets, and return the names of those that chose to bet nothing."""
        watching = []
        for number, bot in self.bots.items():
            seat = self.state.seats[number]
            is_sitting_out = seat.last_bet == 0
            if seat.bet or is_sitting_out or seat.is_out(self.state.rules):
                continue
            view = self.state.view()
            try:
                with speaking(ENGLISH):
                    dollars = ask_bet(bot, view, seat)
                if dollars:
                    self.dealer.announce(ev.BetPlaced(number, dollars))
                else:
                    watching.append(seat.name)
            except Exception as error:
                self.bot_failed(number, error, view)
        return watching

    def _play_for_bots(self) -> None:
        """Play on for as long as the turn is a bot's."""
        state = self.state
        while state.turn and state.seats[state.turn.seat].bot:
            turn = state.turn
            self.dealer.carry_out(turn, self._bots_decision(turn))

    def _bots_decision(self, turn: Turn) -> Action:
        """Ask the bot in turn. One that fails declines insurance, or stands."""
        view = self.state.view()
        try:
            if turn.seat not in self.bots:
                raise IllegalMove("Its code has not been supplied since the game was resumed.")
            with speaking(ENGLISH):
                return ask_action(self.bots[turn.seat], view)
        except Exception as error:
            self.bot_failed(turn.seat, error, view)
            return Action.DECLINE if turn.insuring else Action.STAND
