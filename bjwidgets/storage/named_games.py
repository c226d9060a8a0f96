"""Games that code stores under a name."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Final

from bjwidgets.core.cards import TypedCards
from bjwidgets.core.errors import quoted
from bjwidgets.core.game import Game
from bjwidgets.core.platform import HAS_DISK
from bjwidgets.core.player import Player
from bjwidgets.core.rules import CASINO, Rules, checked_rules
from bjwidgets.core.table import DEFAULT_PLAYERS, Table, game_of, table_for
from bjwidgets.core.text import tidy_text
from bjwidgets.storage.journal import GameRow, Journal, JournalError
from bjwidgets.storage.stored_game import StoredGame

LONGEST_GAME_NAME: Final = 200


def open_table(
    name: str,
    rules: Rules | None = None,
    players: Iterable[str | Player] = DEFAULT_PLAYERS,
    *,
    seed: int | None = None,
    stack: TypedCards | None = None,
) -> Table:
    """Return the game with this name, which is stored as it is played.

    The first call creates it as `Table` would. A later call resumes it, mid-hand if need be, and
    never overwrites it: other rules or another seed raise `ValueError`. Of its `players` it takes
    only bots of your own, whose code is never stored, back to their seats.
    """
    name = _checked_game_name(name)
    rules_if_new = CASINO if rules is None else checked_rules(rules)
    model = game_of(Table(rules_if_new, players, seed=seed, stack=stack))
    game = _find_or_create(name, model)
    _check_same(name, "rules", asked=rules, stored=game.rules)
    _check_same(name, "seed", asked=model.seed, stored=game.seed)
    for bot in model.position.bots.values():
        game.position.supply(bot)
    if not HAS_DISK:
        warnings.warn(
            f"In a browser, the game {quoted(name)} lasts only as long as this kernel. "
            'To keep it, use bj.save(table, "game.json"), and later bj.load("game.json").',
            RuntimeWarning,
            stacklevel=2,
        )
    return table_for(game)


def _check_same(name: str, what: str, asked: object, stored: object) -> None:
    """Refuse rules or a seed that were asked for, and are not the stored game's."""
    if asked is not None and asked != stored:
        raise ValueError(
            f"The game {quoted(name)} has the {what} {stored!r}, not {asked!r}. "
            f"Leave out the {what} to resume it, or choose another name."
        )


def _find_or_create(name: str, model: Game) -> StoredGame:
    """Return the stored game with this name, or else a new one that is a copy of `model`."""
    journal = Journal()
    try:
        row = journal.find(name)
    except JournalError:
        if journal.path.exists():  # the game may be in it, and a fresh one would look like its loss
            raise
        row = None  # play goes on unsaved, with a warning
    if row:
        return StoredGame.resume(journal, row)

    game = StoredGame.copy_of(journal, model, name=name)
    with suppress(JournalError):
        row = journal.together(partial(_save_unless_taken, game, name))
    if row:  # another kernel has created it in the same moment
        return StoredGame.resume(journal, row)
    if not game.is_saved:
        game.save()  # which warns, and says why it cannot be saved
    return game


def _save_unless_taken(game: StoredGame, name: str) -> GameRow | None:
    """Save a new game, or else return the row of the game that has its name by now."""
    row = game.journal.find(name)
    if row is None:
        game.save()
    return row


def _checked_game_name(name: object) -> str:
    if isinstance(name, str):
        tidy = tidy_text(name, LONGEST_GAME_NAME)
        if 0 < len(tidy) <= LONGEST_GAME_NAME and tidy.isprintable():
            return tidy
    raise ValueError(
        f"A game's name must be text of 1 to {LONGEST_GAME_NAME} printable characters, "
        f"not {quoted(name)}."
    )
