"""The table at which a program plays a game."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Final

from bjwidgets.core.actions import Action, read_action
from bjwidgets.core.cards import TypedCards
from bjwidgets.core.errors import quoted
from bjwidgets.core.game import Game
from bjwidgets.core.history import History
from bjwidgets.core.player import Player
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.view import View

DEFAULT_PLAYERS: Final = ("Player 1",)


class Table:
    """A game of Blackjack. A refused command raises `IllegalMove`, and changes nothing.

    `seed` fixes every shuffle, and `stack` names the first cards to be dealt.

    >>> table = Table(players=["Ada"], stack="A 9 K 8")
    >>> table.bet("Ada", 5)
    >>> table.deal()
    >>> table.balance("Ada")
    Decimal('1007.50')
    """

    def __init__(
        self,
        rules: Rules = CASINO,
        players: Iterable[str | Player] = DEFAULT_PLAYERS,
        *,
        seed: int | None = None,
        stack: TypedCards | None = None,
    ) -> None:
        decks = checked_rules(rules).decks
        if stack is None:
            stack = ""
        self._game = Game(rules, Shoe(decks, seed, stack))
        if isinstance(players, str | Player):
            players = [players]  # one player, given without a list
        for player in players:
            self.join(player)

    @property
    def rules(self) -> Rules:
        """The house rules, which last as long as the table."""
        return self._game.rules

    @property
    def seed(self) -> int | None:
        """The seed of the shuffles, if they have one."""
        return self._game.seed

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, from first base."""
        return tuple(seat.name for seat in self.view().seats)

    @property
    def turn(self) -> str | None:
        """The name of the player in turn; None between rounds."""
        state = self._game.current.state
        if state.turn is None:
            return None
        return state.seats[state.turn.seat].name

    @property
    def legal_actions(self) -> frozenset[Action]:
        """What the player in turn may do."""
        return self.view().legal_actions

    @property
    def history(self) -> History:
        """The finished rounds, as a sequence."""
        return self._game.history

    def view(self) -> View:
        """Return what a player at the table can see now."""
        return self._game.view()

    def balance(self, name: str) -> Decimal:
        """Return a player's dollars, apart from any staked in the round being played."""
        return self._game.current.seat(name).balance

    def join(self, player: str | Player, *, seat: int | None = None) -> None:
        """Seat a person or a bot with a fresh bankroll, in the first free seat or a given one.

        A bot of your own that a stored game is waiting for takes its old seat and money.
        """
        self._game.run(lambda position: position.join(player, seat))

    def leave(self, name: str) -> None:
        """Free a player's seat."""
        self._game.run(lambda position: position.leave(name))

    def rename(self, name: str, new_name: str) -> None:
        """Give a player another name; the seat and the money stay."""
        self._game.run(lambda position: position.rename(name, new_name))

    def rebuy(self, name: str) -> None:
        """Give a fresh bankroll to a player who cannot cover the minimum bet."""
        self._game.run(lambda position: position.rebuy(name))

    def bet(self, name: str, amount: int | float | Decimal | str) -> None:
        """Bet whole dollars on the next deal, in place of any earlier bet."""
        self._game.run(lambda position: position.bet(name, amount))

    def sit_out(self, name: str) -> None:
        """Take back a player's bet. The player keeps the seat, and can bet again at any time."""
        self._game.run(lambda position: position.sit_out(name))

    def deal(self) -> None:
        """Start a round for every seat with a bet. Bots bet and play by themselves."""
        self._game.run(lambda position: position.deal(), refuse_if_stale=True)

    def act(self, action: Action | str) -> None:
        """Decide for the hand in turn. After the last decision, the dealer plays and pays."""
        chosen = read_action(action)
        self._game.run(lambda position: position.act(chosen), refuse_if_stale=True)

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


def game_of(table: object, function: str = "game_of") -> Game:
    """Return the game behind a table, or say clearly that `function` was given something else."""
    if not isinstance(table, Table):
        raise ValueError(
            f"{function}() takes a Table, such as bj.Table(bj.VEGAS), not {quoted(table)}."
        )
    return table._game


def table_for(game: Game) -> Table:
    """Return a table at which code can play this game."""
    table = object.__new__(Table)  # `Table()` would start a game of its own
    table._game = game
    return table
