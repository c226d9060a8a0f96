"""Starting a game for the page."""

from collections.abc import Sequence

from bjwidgets.core.game import Game
from bjwidgets.core.setup import Setup
from bjwidgets.core.table import Table, game_of
from bjwidgets.locale import say
from bjwidgets.session.seating import Newcomer, Seating, seats_for


def empty_game(setup: Setup) -> Game:
    """Return a game at which nobody sits yet."""
    return game_of(Table(setup.rules, (), seed=setup.seed, stack=setup.stack))


def new_game(setup: Setup, newcomers: Sequence[Newcomer] = ()) -> Game:
    """Return a game with these players, or else with the usual one."""
    seating = Seating(empty_game(setup))
    players = newcomers or [Newcomer(say("Player {number}", number=1))]
    for number, newcomer in seats_for(players, setup.rules).items():
        seating.join(newcomer.bot or newcomer.name, number)
    return seating.game
