"""Practice scores: counts by name, which travel with a game but are no part of it."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.storage import notes
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.stored_game import StoredGame, read_setup

PracticeScores = dict[str, int]
#: The scores of games that are not in the journal, or that it could not take.
_in_memory = WeakKeyDictionary[Game, PracticeScores]()


def progress_of(game: Game) -> PracticeScores:
    """Return a copy of a game's scores as they are now."""
    if game in _in_memory:
        return dict(_in_memory[game])
    if isinstance(game, StoredGame):
        with suppress(JournalError):
            return _note(game).read() or {}
    return {}


def stored_progress(journal: Journal, visitor: str) -> list[tuple[Rules, PracticeScores]]:
    """Return the rules of each stored game in which a visitor has scores, with those scores."""
    found = []
    with suppress(JournalError):
        for game, scores in notes.all_practice_scores(journal, visitor).items():
            with suppress(JournalError):  # one damaged game must not hide the others
                row = journal.game(game)
                if row:
                    rules, _seed, _stack = read_setup(row)
                    found.append((rules, scores))
    return found


def change_progress(game: Game, change: Callable[[PracticeScores], object]) -> None:
    """Let `change` edit the scores in place, with no other tab's answer lost in between."""

    def changed_scores() -> PracticeScores:
        scores = progress_of(game)
        change(scores)
        return scores

    if isinstance(game, StoredGame):
        game.save()
        with suppress(JournalError):  # saving the game has reported it
            game.journal.together(lambda: _note(game).keep(changed_scores() or None))
            _in_memory.pop(game, None)
            return
    _in_memory[game] = changed_scores()


def _note(game: StoredGame) -> notes.Note[PracticeScores]:
    return notes.practice_scores(game.journal, game.id, game.visitor)
