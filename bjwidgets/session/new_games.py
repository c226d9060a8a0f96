"""Starting a game for the page."""

from collections.abc import Sequence

from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.table import DEFAULT_PLAYERS, Table, game_of
from bjwidgets.session.seating import Newcomer, Seating, seats_for


def empty_game(rules: Rules, seed: int | None, stack: str = "") -> Game:
    """With a seed it shuffles every round, so that one round's play cannot change the next deal."""
    return game_of(
        Table(rules if seed is None else rules.replace(penetration=0), (), seed=seed, stack=stack)
    )


def new_game(
    rules: Rules, seed: int | None, newcomers: Sequence[Newcomer] = (), stack: str = ""
) -> Game:
    """Return a game with these players, or else with the usual one."""
    seating = Seating(empty_game(rules, seed, stack))
    seated = newcomers or [Newcomer(name) for name in DEFAULT_PLAYERS]
    for number, newcomer in seats_for(seated, rules).items():
        seating.join(newcomer.bot or newcomer.name, number)
    return seating.game
