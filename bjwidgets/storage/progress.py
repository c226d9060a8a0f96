"""Practice scores: counts by name, which travel with a game but are no part of it."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from bjwidgets.core.game import Game
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.stored_game import StoredGame

PracticeScores = dict[str, int]
#: The scores of games that are not in the journal, or that it could not take.
_in_memory = WeakKeyDictionary[Game, PracticeScores]()


def progress_of(game: Game) -> PracticeScores:
    """Return a game's scores as they are now."""
    if game not in _in_memory and isinstance(game, StoredGame):
        with suppress(JournalError):
            return game.journal.note(_key(game)) or {}
    return dict(_in_memory.get(game, {}))


def change_progress(game: Game, change: Callable[[PracticeScores], object]) -> None:
    """Let `change` edit the scores in place, with no other tab's answer lost in between."""

    def changed() -> PracticeScores:
        progress = progress_of(game)
        change(progress)
        return progress

    if isinstance(game, StoredGame):
        game.save()
        with suppress(JournalError):  # saving the game reports it
            game.journal.together(lambda: game.journal.keep_note(_key(game), changed() or None))
            _in_memory.pop(game, None)
            return
    _in_memory[game] = changed()


def _key(game: StoredGame) -> str:
    return f"progress {game.id} {game.visitor}"
